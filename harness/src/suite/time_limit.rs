//! The time limit of a problem that leaves it to follow from its accepted solutions.

use crate::base::files;
use crate::base::progress::Progress;
use crate::base::text::hash;
use crate::build::Builder;
use crate::problem::{Calibration, Case, Note, Selected, Solution};
use crate::process::interrupt::Interrupted;
use crate::rule::Judge;
use crate::rule::verdict::Verdict;
use crate::run::{Pace, Runner};
use anyhow::Result;
use rayon::prelude::*;
use std::time::Duration;

/// A solution that needs longer has no say.
const LONGEST: Duration = Duration::from_secs(10);

/// Sets the limit, and gives the note that says so. It is measured once for the same files.
pub(super) fn infer(selected: &mut Selected, builder: &Builder) -> Result<Option<Note>> {
    let Some(calibration) = selected.problem.calibration.take() else { return Ok(None) };
    let sources = calibration.solutions.iter().filter_map(Solution::path);
    let sources = sources.flat_map(|path| files::entries(path).into_iter().chain([path.into()]));
    let paths = sources.chain(calibration.cases.iter().map(|case| case.input.clone()));
    let stamps: Vec<_> = paths.map(|path| (files::stamp(&path), path)).collect();
    let kept = builder.cache.shared_folder(hash(&stamps))?.join("slowest.json");

    let mut slowest = std::fs::read(&kept).ok().and_then(|it| serde_json::from_slice(&it).ok());
    if slowest.is_none() {
        selected.problem.settings.time_limit = Some(LONGEST);
        slowest = measure(selected, &calibration, builder)?;
        files::replace(&kept, &serde_json::to_vec(&slowest)?)?;
    }
    let Calibration { multiplier, step, .. } = calibration;
    let note = slowest.map(|(solution, time): (String, Duration)| {
        let steps = (time.div_duration_f64(step) * multiplier).ceil().clamp(1.0, 1e6);
        (step.mul_f64(steps), solution, time)
    });
    selected.problem.settings.time_limit = note.as_ref().map(|(limit, ..)| *limit);
    Ok(note.map(|(limit, solution, time)| Note::InferredTime { limit, solution, time }))
}

/// The solution that took longest on a case, among those that pass them all.
fn measure(
    selected: &Selected,
    Calibration { solutions, cases, .. }: &Calibration,
    builder: &Builder,
) -> Result<Option<(String, Duration)>> {
    let progress = Progress::new("finding the time limit", Some(solutions.len() * cases.len()));
    // What cannot be built is reported by the run itself.
    let Some(judge) = unless_failed(Judge::new(&selected.problem, builder))? else {
        return Ok(None);
    };
    let longest = |solution: &Solution| {
        let runner = Runner::build(solution, selected, builder)?;
        let time = |case: &Case| {
            let trial = judge.load(case, runner.style())?;
            let judged = judge.judge(&runner, &trial, Pace::among(cases.len()))?;
            progress.advance();
            anyhow::ensure!(judged.ruling.verdict <= Verdict::Partial);
            Ok(judged.execution.usage.unwrap_or_default().cpu)
        };
        let times = cases.par_iter().map(time).collect::<Result<Vec<_>>>()?;
        Ok((solution.name.clone(), times.into_iter().max().unwrap_or_default()))
    };
    let all =
        solutions.par_iter().map(|it| unless_failed(longest(it))).collect::<Result<Vec<_>>>()?;
    Ok(all.into_iter().flatten().max_by_key(|(_, time)| *time))
}

fn unless_failed<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.is::<Interrupted>() => Err(error),
        _ => Ok(outcome.ok()),
    }
}
