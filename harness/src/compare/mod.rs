//! Solutions side by side: where they disagree, and which is faster.

mod agreement;
mod scale;
mod statistics;
mod timing;

pub use agreement::{Camp, Disagreement};
pub use scale::{Curve, Scaling};
pub use statistics::Ratio;

use crate::base::progress::Progress;
use crate::input::Declaration;
use crate::language::Style;
use crate::rule::verdict::{Status, Verdict};
use crate::suite::{self, Contest, Results};
use anyhow::Result;
use std::time::Duration;
use timing::Runner;

pub struct Comparison<'a> {
    pub contest: &'a Contest<'a>,
    pub results: Results<'a>,
    pub disagreements: Vec<Disagreement>,
    /// One for each entrant, in the same order.
    pub entries: Vec<Entry>,
    pub scaling: Option<Scaling>,
}

pub struct Entry {
    pub name: String,
    pub verdict: Verdict,
    pub memory: u64,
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
    /// Earlier calls change its answers or its speed, so each call had a process of its own.
    pub keeps_state: bool,
}

/// With a declaration to `scale` by, time is also measured against size.
pub fn compare<'a>(
    contest: &'a Contest<'a>,
    budget: Duration,
    scale: Option<&Declaration>,
) -> Result<Comparison<'a>> {
    let options = suite::Options { keep_answers: true, ..suite::Options::default() };
    let results = suite::run(std::slice::from_ref(contest), options, None)?;
    if results.interrupted {
        return Err(crate::process::interrupt::Interrupted.into());
    }
    let disagreements = agreement::disagreements(contest, &results)?;

    let (mut entries, mut runners) = (Vec::new(), Vec::new());
    for (index, standing) in results.standings().enumerate() {
        let (name, verdict) = (standing.solution.name.clone(), standing.verdict());
        entries.push(Entry { name, verdict, memory: standing.peak().1, timing: None });
        let always_answers = standing.rows.iter().all(|row| row.verdict <= Verdict::WrongAnswer);
        if let (true, Ok(built)) = (always_answers, &contest.entrants[index].built) {
            runners.push(Runner::new(index, built));
        }
    }

    let style = contest.style().unwrap_or(Style::Stdio);
    let cases = &contest.problem().cases;
    // Enough to be typical, and few enough to hold open.
    let sample = cases.iter().step_by(cases.len().div_ceil(200).max(1));
    let trials = sample.map(|case| contest.judge.load(case, style));
    let trials =
        if runners.is_empty() { Vec::new() } else { trials.collect::<Result<Vec<_>>>()? };
    let progress = Progress::new("timing", None);
    let budget = if scale.is_some() { budget / 3 } else { budget };
    let samples = timing::measure(&contest.judge, &mut runners, &trials, budget, &progress)?;

    let scaling = scale
        .map(|it| scale::measure(contest, it, runners.clone(), 2 * budget, &progress))
        .transpose()?;

    let medians: Vec<f64> =
        samples.iter().map(|samples| statistics::quantile(samples, 0.5)).collect();
    let may_win = |at: &usize| {
        let index = runners[*at].entrant;
        let is_outvoted = disagreements.iter().any(|it| it.puts_in_doubt(index))
            || scaling.as_ref().is_some_and(|it| it.disputes(index));
        !samples[*at].is_empty() && entries[index].verdict.is_clean() && !is_outvoted
    };
    let eligible: Vec<usize> = (0..runners.len()).filter(may_win).collect();
    let fastest = eligible.iter().copied().min_by(|a, b| medians[*a].total_cmp(&medians[*b]));
    for (at, runner) in runners.iter().enumerate().filter(|(at, _)| !samples[*at].is_empty()) {
        let quartile = |part| statistics::quantile(&samples[at], part);
        entries[runner.entrant].timing = Some(Timing {
            median_ns: medians[at],
            spread_ns: (quartile(0.75) - quartile(0.25)) / 2.0,
            samples: samples[at].len(),
            ratio: fastest.map(|best| {
                Ratio::between(&samples[at], &samples[best], at == best, eligible.contains(&at))
            }),
            is_call: runner.built.style == Style::Function,
            keeps_state: runner.keeps_state,
        });
    }

    Ok(Comparison { contest, results, disagreements, entries, scaling })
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
        entries.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
        entries
    }
}
