//! Solutions side by side: where they disagree, and which is faster.

mod agreement;
mod ranking;
mod scale;
mod statistics;
mod timing;

pub use agreement::{Camp, Disagreement};
pub use ranking::{Place, Ranking, rank};
pub use scale::{Curve, Scaling};
pub use statistics::Ratio;

use crate::base::progress::Progress;
use crate::base::sort::Sort;
use crate::input::Declaration;
use crate::language::Style;
use crate::rule::verdict::{Status, Verdict};
use crate::run::{Runner, Trial};
use crate::suite::{self, Lineup, Results, Standing};
use anyhow::Result;
use std::time::Duration;

pub struct Comparison<'a> {
    pub lineup: &'a Lineup<'a>,
    pub results: Results<'a>,
    pub disagreements: Vec<Disagreement>,
    /// One for each solution, in the same order.
    pub entries: Vec<Entry>,
    pub scaling: Option<Scaling>,
}

pub struct Entry {
    pub name: String,
    pub verdict: Verdict,
    pub memory: Option<u64>,
    pub timing: Option<Timing>,
}

pub struct Timing {
    /// For one case, on average over the cases.
    pub median_ns: f64,
    /// Half the distance between the quartiles.
    pub spread_ns: f64,
    pub samples: usize,
    /// To the fastest solution that is not wrong, if there is one.
    pub ratio: Option<Ratio>,
    /// It is of the call alone, and not of a whole process.
    pub is_call: bool,
    /// Its calls shared a process.
    pub is_warm: bool,
    /// Earlier calls change its answers or its speed, so no function's calls shared a process.
    pub keeps_state: bool,
}

/// With a declaration to `scale` by, time is also measured against size.
pub fn compare<'a>(
    lineup: &'a Lineup<'a>,
    budget: Duration,
    scale: Option<&Declaration>,
) -> Result<Comparison<'a>> {
    let options = suite::Options { keep_answers: true, ..suite::Options::default() };
    let lineups = std::slice::from_ref(lineup);
    let results = suite::run(lineups, suite::pairs(lineups, None), options)?;
    if results.interrupted {
        return Err(crate::process::interrupt::Interrupted.into());
    }
    let disagreements = agreement::disagreements(lineup, &results)?;

    let mut entries: Vec<Entry> = results.standings().map(|it| Entry::untimed(&it)).collect();
    let timed = that_always_answer(lineup, &results);
    let runners: Vec<&Runner> = timed.iter().map(|(_, runner)| *runner).collect();
    let trials = if runners.is_empty() { Vec::new() } else { trials_to_time(lineup)? };
    let progress = Progress::new("timing", None);
    let budget = if scale.is_some() { budget / 3 } else { budget };
    let samples = timing::measure(&lineup.judge, &runners, &trials, budget, &progress)?;

    let is_stateful = |runner: &Runner| runner.style() == Style::Function && !runner.runs_warm();
    let keeps_state: Vec<usize> =
        timed.iter().filter(|(_, it)| is_stateful(it)).map(|(at, _)| *at).collect();
    let any_keeps_state = !keeps_state.is_empty();

    let scaling = scale
        .map(|it| scale::measure(lineup, it, timed.clone(), 2 * budget, &progress))
        .transpose()?;

    let medians: Vec<f64> =
        samples.iter().map(|samples| statistics::quantile(samples, 0.5)).collect();
    let may_win = |at: &usize| {
        let index = timed[*at].0;
        let is_outvoted =
            disagreements.iter().any(|it| agreement::doubted(lineup, &it.camps).contains(&index))
                || scaling.as_ref().is_some_and(|it| it.disputes(index));
        !samples[*at].is_empty() && entries[index].verdict.is_clean() && !is_outvoted
    };
    let eligible: Vec<usize> = (0..runners.len()).filter(may_win).collect();
    let fastest = eligible.iter().copied().min_by(|a, b| medians[*a].total_cmp(&medians[*b]));
    for (at, (index, runner)) in timed.iter().enumerate().filter(|(at, _)| !samples[*at].is_empty())
    {
        let quartile = |part| statistics::quantile(&samples[at], part);
        entries[*index].timing = Some(Timing {
            median_ns: medians[at],
            spread_ns: (quartile(0.75) - quartile(0.25)) / 2.0,
            samples: samples[at].len(),
            ratio: fastest.map(|best| {
                Ratio::between(&samples[at], &samples[best], at == best, eligible.contains(&at))
            }),
            is_call: runner.style() == Style::Function,
            is_warm: runner.style() == Style::Function && !any_keeps_state,
            keeps_state: keeps_state.contains(index),
        });
    }

    Ok(Comparison { lineup, results, disagreements, entries, scaling })
}

/// The solutions that can be timed, each with its index.
fn that_always_answer<'a>(lineup: &'a Lineup, results: &Results) -> Vec<(usize, &'a Runner)> {
    let mut timed = Vec::new();
    for (index, standing) in results.standings().enumerate() {
        let always_answers = standing.rows.iter().all(|row| row.verdict() <= Verdict::WrongAnswer);
        if let (true, Ok(runner)) = (always_answers, &lineup.runners[index]) {
            timed.push((index, runner));
        }
    }
    timed
}

/// Enough to be typical, and few enough to hold open.
fn trials_to_time(lineup: &Lineup) -> Result<Vec<Trial>> {
    let (cases, style) = (&lineup.problem().cases, lineup.style().unwrap_or(Style::Stdio));
    let sample = cases.iter().step_by(cases.len().div_ceil(200).max(1));
    sample.map(|case| lineup.judge.load(case, style)).collect()
}

impl Entry {
    fn untimed(standing: &Standing) -> Self {
        let (name, verdict) = (standing.solution.name.clone(), standing.verdict());
        let memory = standing.peak().map_or(Some(0), |peak| peak.memory);
        Self { name, verdict, memory, timing: None }
    }
}

impl Comparison<'_> {
    pub fn agree(&self) -> bool {
        let mut curves = self.scaling.iter().flat_map(|scaling| &scaling.curves);
        self.disagreements.is_empty() && curves.all(|curve| curve.disputed_at.is_none())
    }

    pub fn status(&self) -> Status {
        let worst = self.results.standings().map(|standing| standing.status()).max();
        let agreement = if self.agree() { Status::Success } else { Status::Failure };
        worst.map_or(Status::Error, |worst| worst.max(agreement))
    }

    /// The entries from fastest to slowest, with those that cannot win after those that can.
    pub fn ranking(&self) -> Vec<&Entry> {
        let mut entries: Vec<&Entry> = self.entries.iter().collect();
        let key = |entry: &Entry| match &entry.timing {
            Some(timing) => (!timing.ratio.is_some_and(|ratio| ratio.may_win), timing.median_ns),
            None => (true, f64::INFINITY),
        };
        entries.order_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
        entries
    }
}
