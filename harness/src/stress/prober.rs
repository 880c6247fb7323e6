//! Tries inputs on the solutions and the reference: many at once in long-lived processes where it
//! can, and then, for any that looks wrong, once more in fresh ones.

use super::inputs::{Label, Specimen};
use super::oracle::Opinion;
use super::{Finding, Stress, Tally};
use crate::base::text::Blob;
use crate::rule::Ruling;
use crate::rule::verdict::Verdict;
use crate::run::{Batch, Pace, Sample, Trial, Warm};
use anyhow::Result;
use std::time::Duration;

/// An input with more values goes alone, so that the reference's patience fits it.
const LARGE: usize = 5000;
const HUGE: usize = 50_000;

pub struct Prober<'a> {
    stress: &'a Stress<'a>,
    pace: Pace,
    reference: Option<Warm<'a>>,
    /// Each with its index among the players.
    players: Vec<(usize, Warm<'a>)>,
    /// The reference's pace for the inputs in hand, if it is asked about them.
    asked: Option<Pace>,
    /// The reference is asked even about inputs that look too large for it.
    pub insists: bool,
    pub tally: Tally,
}

impl<'a> Prober<'a> {
    /// For all the players, or for `only` one.
    pub fn new(stress: &'a Stress<'a>, only: Option<usize>, pace: Pace) -> Self {
        let players = stress.players.iter().map(|runner| runner.warm()).enumerate();
        let players = players.filter(|(index, _)| only.is_none_or(|only| only == *index)).collect();
        let reference = stress.oracle.reference.map(|runner| runner.warm());
        Self {
            stress,
            pace,
            reference,
            players,
            asked: None,
            insists: false,
            tally: Tally::default(),
        }
    }

    /// The first of the inputs that anyone fails on, with its number.
    pub fn first_failure(&mut self, specimens: Vec<Specimen>) -> Result<Option<(u64, Finding)>> {
        let (samples, labels): (Vec<_>, Vec<_>) = specimens.into_iter().unzip();
        let mut start = 0;
        while start < samples.len() {
            let count = self.call_warm(&samples[start..], &labels[start..])?;
            for (at, (sample, label)) in
                samples[start..].iter().zip(&labels[start..]).take(count).enumerate()
            {
                start += 1;
                if !self.looks_right(at, sample, label)?
                    && let Some(finding) = self.confirm(at, sample, label)?
                {
                    return Ok(Some((label.index, finding)));
                } else if self.all().any(|warm| warm.was_lost_by(at)) {
                    // The rest go to a new process.
                    break;
                }
            }
        }
        Ok(None)
    }

    /// How a solution fails on an input. One that the reference fails on counts for nothing.
    pub fn verdict(&mut self, specimen: Specimen) -> Result<Option<Verdict>> {
        Ok(solution_verdict(self.first_failure(vec![specimen])?.map(|(_, finding)| finding)))
    }

    /// The same, but taking a warm answer at its word.
    pub fn suspects(&mut self, (sample, label): &Specimen) -> Result<Option<Verdict>> {
        self.call_warm(std::slice::from_ref(sample), std::slice::from_ref(label))?;
        if self.looks_right(0, sample, label)? {
            Ok(None)
        } else if self
            .asked
            .is_some_and(|pace| self.all().all(|warm| warm.answer(0, pace).is_some()))
        {
            Ok(self.is_legal(&sample.trial())?.then_some(Verdict::WrongAnswer))
        } else {
            self.confirm(0, sample, label).map(solution_verdict)
        }
    }

    /// Whether a try takes no new process.
    pub fn is_quick(&self) -> bool {
        !self.stress.judge.has_referee() && self.all().all(|warm| warm.runner.runs_warm())
    }

    fn all(&self) -> impl Iterator<Item = &Warm<'a>> {
        self.reference
            .iter()
            .filter(|_| self.asked.is_some())
            .chain(self.players.iter().map(|(_, warm)| warm))
    }

    /// Takes as many of the first samples as go together, and tells how many that is.
    fn call_warm(&mut self, samples: &[Sample], labels: &[Label]) -> Result<usize> {
        let oracle = &self.stress.oracle;
        let asks = |label: &Label| {
            self.insists && self.reference.is_some() || oracle.can_answer(label.bulk)
        };
        let is_asked = asks(&labels[0]);
        let count = labels
            .iter()
            .take_while(|it| it.bulk.values < LARGE && asks(it) == is_asked)
            .count()
            .max(1);
        // A new process is little beside a huge input, and a slow run would have to be made twice.
        let batch = Batch::new(&samples[..if labels[0].bulk.values < HUGE { count } else { 0 }]);
        self.players.iter_mut().try_for_each(|(_, warm)| warm.call(&batch, self.pace))?;
        let times =
            self.players.iter().flat_map(|(_, warm)| (0..count).map(|at| warm.time(at, self.pace)));
        // Without a warm time, all that is known of the solution's is its limit.
        let longest =
            times.map(|time| time.unwrap_or(Duration::from_millis(100))).max().unwrap_or_default();
        self.asked = is_asked.then(|| oracle.pace(labels[0].bulk, longest, self.pace));
        if let (Some(warm), Some(pace)) = (&mut self.reference, self.asked) {
            warm.call(&batch, pace)?;
            warm.time(0, pace).into_iter().for_each(|time| oracle.note_answer(time));
        }
        Ok(count)
    }

    /// Runs in a fresh process only what has no warm answer. An input that looks right is counted.
    fn looks_right(&mut self, at: usize, sample: &Sample, label: &Label) -> Result<bool> {
        let (judge, pace) = (self.stress.judge, self.pace);
        let expected =
            self.reference.as_ref().zip(self.asked).and_then(|(warm, pace)| warm.answer(at, pace));
        let answers =
            || self.players.iter().map(|(player, warm)| (*player, warm, warm.answer(at, pace)));
        if answers().any(|(_, warm, answer)| answer.is_none() && warm.runner.runs_warm())
            || answers().all(|it| it.2.is_none()) && expected.is_none()
        {
            return Ok(false);
        }
        let is_plain = |answer: Option<&[u8]>| match self.asked {
            Some(_) => answer == expected && !judge.has_referee(),
            None => !self.stress.oracle.checks_alone,
        };
        if answers().all(|(.., answer)| answer.is_some() && is_plain(answer)) {
            for (player, warm, _) in answers() {
                self.tally.timings.note(player, warm.time(at, pace), sample, label);
            }
            self.count(self.asked.is_some(), None);
            return Ok(true);
        }
        let opinion = match expected {
            Some(expected) => Opinion::Answer(expected.to_vec().into()),
            None => self.ask(at, sample, label, self.asked)?,
        };
        let (trial, mut doubt) = match opinion {
            Opinion::Broken(_) => return Ok(false),
            Opinion::Illegal => {
                self.tally.rejected += 1;
                return Ok(true);
            }
            _ => (self.trial(sample, &opinion), None),
        };
        for (player, warm, answer) in answers() {
            let (ruling, time) = match answer {
                Some(answer) => (
                    judge.assess(&trial, self.stress.style, &answer.to_vec().into())?,
                    warm.time(at, pace),
                ),
                None => judge
                    .judge(warm.runner, &trial, pace)
                    .map(|it| (it.ruling, it.execution.usage.map(|it| it.time())))?,
            };
            if !ruling.verdict.is_clean() {
                return Ok(false);
            }
            self.tally.timings.note(player, time, sample, label);
            doubt = doubt.or(Some(ruling).filter(Ruling::is_unconfirmed));
        }
        self.count(matches!(opinion, Opinion::Answer(_)), doubt);
        Ok(true)
    }

    /// Judges a sample in fresh processes alone.
    fn confirm(&mut self, at: usize, sample: &Sample, label: &Label) -> Result<Option<Finding>> {
        let is_suspect = self.all().any(|warm| warm.runner.runs_warm());
        if is_suspect && !self.is_legal(&sample.trial())? {
            return Ok(None);
        }
        let (mut opinion, mut failure, mut doubt) =
            (self.ask(at, sample, label, self.asked)?, None, None);
        let players = if matches!(opinion, Opinion::Answer(_) | Opinion::None) {
            &self.players[..]
        } else {
            &[]
        };
        for (player, warm) in players {
            let trial = self.trial(sample, &opinion);
            let judged = self.stress.judge.confirm(warm, at, &trial, self.pace)?;
            if !judged.ruling.verdict.is_clean() {
                failure = Some(Finding {
                    player: Some(*player),
                    trial,
                    judged,
                    recipe: label.recipe.clone(),
                    is_compared: matches!(opinion, Opinion::Answer(_)),
                });
                break;
            }
            self.tally.timings.note(
                *player,
                judged.execution.usage.map(|it| it.time()),
                sample,
                label,
            );
            doubt = doubt.or(Some(judged.ruling).filter(Ruling::is_unconfirmed));
        }
        if failure.is_some()
            && self.asked.is_none()
            && self.is_rejected_at_a_glance(sample, label)?
        {
            opinion = Opinion::Illegal;
        }
        let failure = match opinion {
            Opinion::Illegal => {
                self.tally.rejected += 1;
                return Ok(None);
            }
            Opinion::Broken(broken) => Some(*broken),
            _ if failure.is_some() => failure,
            _ => {
                self.count(matches!(opinion, Opinion::Answer(_)), doubt);
                None
            }
        };
        Ok(match failure {
            Some(failure) if is_suspect || self.is_legal(&failure.trial)? => Some(failure),
            _ => None,
        })
    }

    /// The reference may reject an input that is too large for it to answer.
    fn is_rejected_at_a_glance(&self, sample: &Sample, label: &Label) -> Result<bool> {
        let oracle = &self.stress.oracle;
        let may_reject = label.recipe.is_some() || oracle.has_rejected();
        let Some(reference) = oracle.reference.filter(|_| may_reject) else { return Ok(false) };
        let pace = oracle.pace(Default::default(), Duration::ZERO, self.pace);
        let trial = self.trial(sample, &Opinion::None);
        let judged = self.stress.judge.judge(reference, &sample.trial(), pace)?;
        Ok(matches!(oracle.opinion(judged, trial, label.bulk), Opinion::Illegal))
    }

    fn is_legal(&self, trial: &Trial) -> Result<bool> {
        self.stress.validator.as_ref().map_or(Ok(true), |validator| validator.accepts(&trial.input))
    }

    /// Asks the reference in a fresh process.
    fn ask(
        &self,
        at: usize,
        sample: &Sample,
        label: &Label,
        pace: Option<Pace>,
    ) -> Result<Opinion> {
        let (Some(warm), Some(pace)) = (&self.reference, pace) else { return Ok(Opinion::None) };
        // An earlier input of the batch may have shown this one to be too large.
        if !self.insists
            && warm.answer(at, pace).is_none()
            && !self.stress.oracle.can_answer(label.bulk)
        {
            return Ok(Opinion::None);
        }
        let trial = sample.trial();
        Ok(self.stress.oracle.opinion(
            self.stress.judge.confirm(warm, at, &trial, pace)?,
            trial,
            label.bulk,
        ))
    }

    fn trial(&self, sample: &Sample, opinion: &Opinion) -> Trial {
        let is_blind = self.stress.oracle.checks_alone && self.stress.judge.needs_expected();
        sample.trial().expecting(match opinion {
            Opinion::Answer(answer) => Some(answer.clone()),
            _ => is_blind.then(Blob::default),
        })
    }

    fn count(&mut self, was_compared: bool, doubt: Option<Ruling>) {
        self.tally.tried += 1;
        self.tally.uncompared += u64::from(!was_compared && self.reference.is_some());
        self.tally.unjudged += u64::from(doubt.is_some());
        self.tally.doubt = self.tally.doubt.take().or(doubt);
    }
}

fn solution_verdict(found: Option<Finding>) -> Option<Verdict> {
    found.filter(|finding| finding.player.is_some()).map(|finding| finding.verdict())
}
