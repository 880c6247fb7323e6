//! Time against the size of generated inputs.

use super::statistics::{exponent, quantile};
use super::timing::{self, Runner};
use crate::base::progress::Progress;
use crate::input::{Declaration, Size};
use crate::judge::Trial;
use crate::language::Style;
use crate::rule::verdict::Verdict;
use crate::suite::Contest;
use anyhow::Result;
use std::time::Duration;

const STEPS: u32 = 8;
const INPUTS_PER_SIZE: u64 = 2;
/// A solution that is slower than this is not tried on anything larger; its curve is extended.
const SLOWEST_NS: f64 = 1e8;

pub struct Scaling {
    /// `None` if every legal input is of one size.
    pub largest: Option<usize>,
    pub curves: Vec<Curve>,
}

pub struct Curve {
    pub entrant: usize,
    /// Sizes and nanoseconds.
    pub points: Vec<(f64, f64)>,
    /// The size at which it crashed or passed a limit.
    pub failed_at: Option<usize>,
    /// The first size at which its answer was not the reference's, or else not the majority's.
    pub disputed_at: Option<usize>,
}

impl Scaling {
    pub fn disputes(&self, entrant: usize) -> bool {
        self.curves.iter().any(|curve| curve.entrant == entrant && curve.disputed_at.is_some())
    }
}

impl Curve {
    /// Fitted to the largest sizes, where fixed costs matter least.
    pub fn exponent(&self) -> Option<f64> {
        let floor = self.points.iter().map(|&(_, time)| time).fold(f64::INFINITY, f64::min);
        let clear = self.points.iter().filter(|(_, time)| *time > 4.0 * floor).count();
        exponent(&self.points[self.points.len().saturating_sub(clear.clamp(2, 4))..])
    }

    /// Nanoseconds at a size, and whether that was measured rather than extrapolated.
    pub fn time_at(&self, size: usize) -> Option<(f64, bool)> {
        let &(last, time) = self.points.last()?;
        match last >= size as f64 {
            true => Some((time, true)),
            false => Some((time * (size as f64 / last).powf(self.exponent()?), false)),
        }
    }
}

pub fn measure(
    contest: &Contest,
    declaration: &Declaration,
    mut runners: Vec<Runner>,
    budget: Duration,
    progress: &Progress,
) -> Result<Scaling> {
    let (largest, style) = (declaration.largest_size(), contest.style().unwrap_or(Style::Stdio));
    let curve = |runner: &Runner| Curve {
        entrant: runner.entrant,
        points: Vec::new(),
        failed_at: None,
        disputed_at: None,
    };
    let mut curves: Vec<Curve> = runners.iter().map(curve).collect();

    for size in sizes(largest.unwrap_or(1)) {
        let trial = |seed| {
            Ok(Trial::new(
                declaration.write(declaration.generate(seed, Size::Near(size))?, style).into(),
            ))
        };
        let trials = (0..INPUTS_PER_SIZE).map(trial).collect::<Result<Vec<_>>>()?;
        for entrant in disputed(contest, &runners, &trials)? {
            let own = curves.iter_mut().filter(|curve| curve.entrant == entrant);
            own.for_each(|curve| _ = curve.disputed_at.get_or_insert(size));
        }
        let samples =
            timing::measure(&contest.judge, &mut runners, &trials, budget / STEPS, progress)?;
        let mut samples = samples.iter();
        runners.retain(|runner| {
            let time = samples.next().map_or(f64::NAN, |samples| quantile(samples, 0.5));
            for curve in curves.iter_mut().filter(|curve| curve.entrant == runner.entrant) {
                match time.is_nan() {
                    true => curve.failed_at = Some(size),
                    false => curve.points.push((size as f64, time)),
                }
            }
            time < SLOWEST_NS
        });
        if runners.is_empty() {
            break;
        }
    }
    Ok(Scaling { largest, curves })
}

/// The entrants whose answers are in doubt. Speed means nothing on an input that one gets wrong.
fn disputed(contest: &Contest, runners: &[Runner], trials: &[Trial]) -> Result<Vec<usize>> {
    let (judge, mut disputed) = (&contest.judge, Vec::new());
    let reference = contest.problem().reference(None).ok().map(|solution| solution.source);
    let is_reference = |runner: &Runner| {
        Some(&contest.entrants[runner.entrant].solution.source) == reference.as_ref()
    };
    for trial in trials {
        let mut answers = Vec::new();
        for runner in runners {
            let outcome = judge.judge(runner.built, trial, judge.pace(1))?;
            answers
                .extend((outcome.verdict == Verdict::Unjudged).then_some((runner, outcome.output)));
        }
        let has_reference = answers.iter().any(|(runner, _)| is_reference(runner));
        let voters: Vec<_> =
            answers.iter().filter(|(runner, _)| !has_reference || is_reference(runner)).collect();
        for (runner, answer) in &answers {
            let mut votes = 0;
            for (_, expected) in &voters {
                let ruling = judge.assess(
                    &trial.expecting(Some(expected.clone())),
                    runner.built.style,
                    answer,
                )?;
                votes += usize::from(ruling.verdict == Verdict::Accepted);
            }
            disputed.extend((2 * votes <= voters.len()).then_some(runner.entrant));
        }
    }
    Ok(disputed)
}

/// Evenly spaced on a logarithmic axis, ending at the largest.
fn sizes(largest: usize) -> Vec<usize> {
    let smallest = largest.min(if largest > 32 { 8 } else { 2 }) as f64;
    let size = |step: u32| {
        (smallest * (largest as f64 / smallest).powf(f64::from(step) / f64::from(STEPS - 1)))
            .round() as usize
    };
    let mut sizes: Vec<usize> = (0..STEPS - 1).map(size).chain([largest]).collect();
    sizes.dedup();
    sizes
}
