//! The harness beside the bare machine, and beside oj and stressed where they are on `PATH`.
//!
//! `cargo bench -p harness --profile dev --bench floor` runs every part; words after `--` choose
//! some. `HARNESS_BASELINE` names an older commit, or a build of one, to take turns with this build.

mod bench;
mod cases;
mod discovery;
mod first;
mod race;
mod saves;
mod stress;

use bench::Bench;

type Part = fn(&Bench);

const PARTS: [(&str, Part); 9] = [
    ("first", first::build_and_install),
    ("tiny", cases::tiny),
    ("many", cases::many),
    ("output", cases::large_output),
    ("warm", cases::warm_run),
    ("list", discovery::list),
    ("stress", stress::beside_stressed),
    ("programs", stress::whole_programs),
    ("saves", saves::beside_compilers),
];

fn main() {
    // Cargo's long search path would slow the start of every program that is measured.
    // SAFETY: there is no other thread yet.
    unsafe { std::env::remove_var("LD_LIBRARY_PATH") };
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names = PARTS.map(|(name, _)| name);
    if let Some(word) = chosen.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("there is no part `{word}`; the parts are {}", names.join(", "));
        std::process::exit(2);
    }
    let bench = Bench::new();
    for (name, part) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part(&bench);
        }
    }
}
