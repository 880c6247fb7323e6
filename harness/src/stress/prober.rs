//! Tries inputs on the reference and the solutions: many at once in long-lived processes where it
//! can, and then, for any that looks wrong, once more in fresh ones.

use super::{Finding, Stress};
use crate::rule::verdict::Verdict;
use crate::run::{Batch, Pace, Sample, Trial, Warm};
use anyhow::Result;

pub struct Prober<'a> {
    stress: &'a Stress<'a>,
    pace: Pace,
    reference: Option<Warm<'a>>,
    /// Each with its index among the players.
    players: Vec<(usize, Warm<'a>)>,
}

impl<'a> Prober<'a> {
    /// For all the players, or for `only` one.
    pub fn new(stress: &'a Stress<'a>, only: Option<usize>, pace: Pace) -> Self {
        let players = stress.players.iter().map(|runner| runner.warm()).enumerate();
        let players = players.filter(|(index, _)| only.is_none_or(|only| only == *index)).collect();
        Self { stress, pace, reference: stress.reference.map(|runner| runner.warm()), players }
    }

    /// The first of the samples that anyone fails on, by its index.
    pub fn first_failure(&mut self, samples: &[Sample]) -> Result<Option<(usize, Finding)>> {
        self.call_warm(samples)?;
        self.first_confirmed(samples)
    }

    /// How a solution fails on a sample. A sample that the reference fails on counts for nothing.
    pub fn verdict(&mut self, sample: Sample) -> Result<Option<Verdict>> {
        Ok(solution_verdict(self.first_failure(&[sample])?))
    }

    /// The same, but taking a warm answer at its word.
    pub fn suspects(&mut self, sample: Sample) -> Result<Option<Verdict>> {
        let samples = [sample];
        self.call_warm(&samples)?;
        if self.is_answered(0) {
            return Ok((!self.looks_right(0, &samples[0])?).then_some(Verdict::WrongAnswer));
        }
        Ok(solution_verdict(self.first_confirmed(&samples)?))
    }

    /// The samples that a warm process answers wrongly, unconfirmed.
    pub fn wrong_answers(&mut self, samples: Vec<Sample>) -> Result<Vec<Sample>> {
        self.call_warm(&samples)?;
        let mut wrong = Vec::new();
        for (index, sample) in samples.into_iter().enumerate() {
            if self.is_answered(index) && !self.looks_right(index, &sample)? {
                wrong.push(sample);
            }
        }
        Ok(wrong)
    }

    fn is_answered(&self, index: usize) -> bool {
        self.all().all(|warm| warm.answer(index, self.pace).is_some())
    }

    /// Whether a try takes calls, and not processes.
    pub fn is_quick(&self) -> bool {
        !self.stress.judge.has_referee() && self.all().all(|warm| warm.runner.runs_warm())
    }

    fn call_warm(&mut self, samples: &[Sample]) -> Result<()> {
        let (batch, players) = (Batch::new(samples), self.players.iter_mut().map(|(_, warm)| warm));
        self.reference.iter_mut().chain(players).try_for_each(|warm| warm.call(&batch, self.pace))
    }

    fn first_confirmed(&self, samples: &[Sample]) -> Result<Option<(usize, Finding)>> {
        for (index, sample) in samples.iter().enumerate() {
            if !self.looks_right(index, sample)?
                && let Some(finding) = self.confirm(index, sample)?
            {
                return Ok(Some((index, finding)));
            }
        }
        Ok(None)
    }

    fn all(&self) -> impl Iterator<Item = &Warm<'a>> {
        self.reference.iter().chain(self.players.iter().map(|(_, warm)| warm))
    }

    /// Runs in a fresh process only what has no warm answer.
    fn looks_right(&self, index: usize, sample: &Sample) -> Result<bool> {
        let (judge, pace) = (self.stress.judge, self.pace);
        let expected = self.reference.as_ref().and_then(|warm| warm.answer(index, pace));
        let answers = || self.players.iter().map(|(_, warm)| (warm, warm.answer(index, pace)));
        if expected.is_some() && !judge.has_referee() && answers().all(|(_, it)| it == expected) {
            return Ok(true);
        } else if self.all().all(|warm| warm.answer(index, pace).is_none())
            || self.all().any(|warm| warm.was_lost_by(index))
        {
            return Ok(false);
        }
        let trial = match expected {
            Some(expected) => sample.trial().expecting(Some(expected.to_vec().into())),
            None => match self.with_expected(index, sample)? {
                Ok(trial) => trial,
                Err(_) => return Ok(false),
            },
        };
        for (warm, answer) in answers() {
            let ruling = match answer {
                Some(answer) => judge.assess(&trial, self.stress.style, &answer.to_vec().into())?,
                None => judge.judge(warm.runner, &trial, pace)?.ruling,
            };
            if ruling.verdict != Verdict::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Judges a sample in fresh processes alone.
    fn confirm(&self, index: usize, sample: &Sample) -> Result<Option<Finding>> {
        let trial = match self.with_expected(index, sample)? {
            Ok(trial) => trial,
            Err(finding) => return Ok(Some(*finding)),
        };
        for (player, warm) in &self.players {
            let judged = self.stress.judge.confirm(warm, index, &trial, self.pace)?;
            if judged.ruling.verdict != Verdict::Accepted {
                return Ok(Some(Finding { player: Some(*player), trial, judged }));
            }
        }
        Ok(None)
    }

    /// The inner error is how the reference failed.
    fn with_expected(&self, index: usize, sample: &Sample) -> Result<Result<Trial, Box<Finding>>> {
        let trial = sample.trial();
        let Some(warm) = &self.reference else { return Ok(Ok(trial)) };
        let judged = self.stress.judge.confirm(warm, index, &trial, self.pace.unhurried())?;
        Ok(match judged.ruling.verdict.is_clean() {
            true => Ok(trial.expecting(Some(judged.execution.output))),
            false => Err(Finding { player: None, trial, judged }.into()),
        })
    }
}

fn solution_verdict(found: Option<(usize, Finding)>) -> Option<Verdict> {
    found.filter(|(_, finding)| finding.player.is_some()).map(|(_, it)| it.verdict())
}
