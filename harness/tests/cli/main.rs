//! The product as its users meet it: the real binary, real files and real processes.

mod support;

mod answers;
mod authoring;
mod building;
mod cargo;
mod checks;
mod comparing;
mod currency;
mod declaring;
mod diffs;
mod discovery;
mod files;
mod flags;
mod function_checkers;
mod functions;
mod head_starts;
mod hosted;
mod kinds;
mod languages;
mod limits;
mod listening;
mod named_files;
mod package_formats;
mod packages;
mod referees;
mod running;
mod scores;
mod searching;
mod selection;
mod shipped;
mod sites;
mod statements;
mod strain;
mod stressing;
mod watching;
