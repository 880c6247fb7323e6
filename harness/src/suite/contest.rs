//! A problem with everything built.

use crate::base::progress::Progress;
use crate::build::{Builder, Built, CompileError};
use crate::judge::Judge;
use crate::language::Style;
use crate::problem::{CONFIG_FILE, Problem, Solution};
use crate::process::interrupt::Interrupted;
use crate::rule::verdict::Verdict;
use anyhow::Result;
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;

pub struct Contest<'a> {
    pub judge: Judge<'a>,
    pub entrants: Vec<Entrant>,
}

pub struct Entrant {
    pub solution: Solution,
    /// The error is CE or ERROR, and its message.
    pub built: Result<Built, (Verdict, Arc<str>)>,
    /// What a build that failed had read.
    failed_inputs: Vec<PathBuf>,
}

impl<'a> Contest<'a> {
    pub fn problem(&self) -> &'a Problem {
        self.judge.problem
    }

    /// Every file that a verdict depends on.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let built = self.entrants.iter().filter_map(|entrant| entrant.built.as_ref().ok());
        let sources = built.chain(self.judge.referees()).flat_map(|built| &built.inputs);
        let cases =
            self.problem().cases.iter().flat_map(|case| case.expected.iter().chain([&case.input]));
        let unbuilt = self.entrants.iter().flat_map(|entrant| &entrant.failed_inputs);
        sources
            .chain(unbuilt)
            .chain(cases)
            .cloned()
            .chain([self.problem().folder.join(CONFIG_FILE)])
    }

    /// The style in which the cases are written.
    pub fn style(&self) -> Option<Style> {
        let mut built = self.entrants.iter().filter_map(|entrant| entrant.built.as_ref().ok());
        self.problem().settings.style.or_else(|| built.next().map(|built| built.style))
    }
}

impl Entrant {
    pub fn build(solution: &Solution, problem: &Problem, builder: &Builder) -> Result<Self> {
        let settings = &problem.settings;
        let built = builder.build(&solution.source, settings.style, settings.memory());
        let failure = built.as_ref().err().and_then(|error| error.downcast_ref::<CompileError>());
        let failed_inputs = failure.map(|it| it.inputs.clone()).unwrap_or_default();
        let built = match built {
            Ok(built) => Ok(built),
            Err(error) => Err(build_failure(error)?),
        };
        Ok(Self { solution: solution.clone(), built, failed_inputs })
    }
}

fn build_failure(error: anyhow::Error) -> Result<(Verdict, Arc<str>)> {
    let verdict = if error.is::<CompileError>() { Verdict::CompileError } else { Verdict::Error };
    let message = format!("{error:#}").trim_end().into();
    if error.is::<Interrupted>() { Err(error) } else { Ok((verdict, message)) }
}

/// Builds the chosen solutions of all the problems, in parallel.
pub fn prepare<'a>(problems: &'a [Problem], builder: &'a Builder) -> Result<Vec<Contest<'a>>> {
    let progress = Progress::new("building", Some(problems.iter().map(|it| it.chosen.len()).sum()));
    let contest = |problem: &'a Problem| {
        let build = |solution: &Solution| {
            progress.say(|| format!("{}/{}", problem.name, solution.name));
            Entrant::build(solution, problem, builder).inspect(|_| progress.advance())
        };
        let entrants =
            || problem.chosen.par_iter().with_max_len(1).map(build).collect::<Result<Vec<_>>>();
        let (judge, entrants) = rayon::join(|| Judge::new(problem, builder), entrants);
        let mut entrants = entrants?;
        let judge = judge.or_else(|error| {
            let failure = build_failure(error)?;
            entrants.iter_mut().for_each(|entrant| entrant.built = Err(failure.clone()));
            anyhow::Ok(Judge::without_referees(problem))
        })?;
        Ok(Contest { judge, entrants })
    };
    problems.par_iter().with_max_len(1).map(contest).collect()
}
