//! A problem with its checker, its interactor and its chosen solutions built.

use crate::rule::{Judge, Reason, Ruling};
use crate::run::Runner;
use anyhow::Result;
use base::Style;
use base::interrupt::Interrupted;
use base::progress::Progress;
use problem::{Problem, Selected, Solution};
use rayon::prelude::*;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use toolchain::build::{Builder, CompileError};

pub struct BuiltProblem<'a> {
    pub selected: &'a Selected,
    pub judge: Judge<'a>,
    /// One for each chosen solution, in the same order.
    pub runners: Vec<Result<Runner, Unbuilt>>,
    pub builder: &'a Builder,
    /// How long the command waited for the builds.
    pub building: Duration,
}

#[derive(Clone)]
pub struct Unbuilt {
    /// CE or ERROR.
    pub ruling: Arc<Ruling>,
    /// What the compiler had read.
    pub inputs: Vec<PathBuf>,
}

impl<'a> BuiltProblem<'a> {
    pub fn problem(&self) -> &'a Problem {
        &self.selected.problem
    }

    /// The style in which the cases are written.
    pub fn style(&self) -> Option<Style> {
        self.problem()
            .settings
            .style
            .or_else(|| Some(self.runners.iter().flatten().next()?.style()))
    }
}

impl Unbuilt {
    /// Ctrl-C is no fault of a solution's, and stays an error.
    fn new(error: anyhow::Error) -> Result<Self> {
        let message = format!("{error:#}").trim_end().into();
        let (reason, inputs) = match error.downcast::<CompileError>() {
            Ok(error) => (Reason::CompileError(message), error.inputs),
            Err(error) if error.is::<Interrupted>() => return Err(error),
            Err(_) => (Reason::CannotBuild(message), Vec::new()),
        };
        Ok(Self { ruling: Arc::new(reason.into()), inputs })
    }
}

/// Builds the chosen solutions of all the problems, in parallel.
pub fn prepare<'a>(
    problems: &'a [Selected],
    builder: &'a Builder,
) -> Result<Vec<BuiltProblem<'a>>> {
    let progress = Progress::new(
        "building",
        Some(problems.iter().map(|selected| selected.chosen.len()).sum()),
    );
    let started = Instant::now();
    let built_problem = |selected: &'a Selected| {
        let problem = &selected.problem;
        let build = |solution: &Solution| {
            progress.say(|| format!("{}/{}", problem.name, solution.name));
            let runner = Runner::build(solution, selected, builder);
            progress.advance();
            runner.map(Ok).or_else(|error| Unbuilt::new(error).map(Err))
        };
        let runners =
            || selected.chosen.par_iter().with_max_len(1).map(build).collect::<Result<Vec<_>>>();
        let (judge, runners) = rayon::join(|| Judge::new(problem, builder), runners);
        let mut runners = runners?;
        let judge = judge.or_else(|error| {
            let unbuilt = Unbuilt::new(error)?;
            runners.fill_with(|| Err(unbuilt.clone()));
            anyhow::Ok(Judge::without_programs(problem))
        })?;
        Ok(BuiltProblem { selected, judge, runners, builder, building: started.elapsed() })
    };
    problems.par_iter().with_max_len(1).map(built_problem).collect()
}
