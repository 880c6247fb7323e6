//! Tries inputs on the reference and the solutions: many at once in long-lived processes where it
//! can, and then, for any that looks wrong, once more in fresh ones.

use super::inputs::Sample;
use super::{Finding, Player, Stress};
use crate::judge::{Answer, Outcome, Pace, Session, Trial};

use crate::base::text::Blob;
use crate::rule::verdict::Verdict;
use anyhow::Result;
use std::sync::atomic::Ordering::Relaxed;

pub struct Prober<'a> {
    stress: &'a Stress<'a>,
    pace: Pace,
    reference: Option<Seat<'a>>,
    /// Each with its index among the players.
    players: Vec<(usize, Seat<'a>)>,
}

struct Seat<'a> {
    player: &'a Player<'a>,
    session: Option<Session>,
    /// For the first samples of the current batch. The others need a fresh process.
    answers: Vec<Answer>,
    /// The session died on the current batch.
    broke: bool,
}

impl<'a> Prober<'a> {
    /// For all the players, or for `only` one.
    pub fn new(stress: &'a Stress<'a>, only: Option<usize>, pace: Pace) -> Self {
        let seat = |player| Seat { player, session: None, answers: Vec::new(), broke: false };
        let players = stress.players.iter().map(seat).enumerate();
        let players = players.filter(|(index, _)| only.is_none_or(|only| only == *index)).collect();
        Self { stress, pace, reference: stress.reference.as_ref().map(seat), players }
    }

    /// The first of the samples that anyone fails on, by its index.
    pub fn first_failure(&mut self, samples: &[Sample]) -> Result<Option<(usize, Finding)>> {
        self.call_sessions(samples)?;
        self.first_confirmed(samples)
    }

    /// How a solution fails on a sample. A sample that the reference fails on counts for nothing.
    pub fn verdict(&mut self, sample: Sample) -> Result<Option<Verdict>> {
        Ok(solution_verdict(self.first_failure(&[sample])?))
    }

    /// The same, but taking a session's wrong answer at its word.
    pub fn suspects(&mut self, sample: Sample) -> Result<Option<Verdict>> {
        let samples = [sample];
        self.call_sessions(&samples)?;
        if self.is_answered(0) {
            return Ok((!self.looks_right(0, &samples[0])?).then_some(Verdict::WrongAnswer));
        }
        Ok(solution_verdict(self.first_confirmed(&samples)?))
    }

    /// The samples that a session answers wrongly, unconfirmed.
    pub fn wrong_answers(&mut self, samples: Vec<Sample>) -> Result<Vec<Sample>> {
        self.call_sessions(&samples)?;
        let mut wrong = Vec::new();
        for (index, sample) in samples.into_iter().enumerate() {
            if self.is_answered(index) && !self.looks_right(index, &sample)? {
                wrong.push(sample);
            }
        }
        Ok(wrong)
    }

    fn is_answered(&self, index: usize) -> bool {
        self.seats().all(|seat| self.quick_answer(seat, index).is_some())
    }

    /// Whether a try takes calls, and not processes.
    pub fn is_quick(&self) -> bool {
        !self.stress.judge.has_referee() && self.seats().all(|seat| seat.player.shares_process())
    }

    fn call_sessions(&mut self, samples: &[Sample]) -> Result<()> {
        let (limits, mut requests) =
            (self.stress.judge.limits(None, Pace { jobs: 1, ..self.pace }), String::new());
        for seat in self.reference.iter_mut().chain(self.players.iter_mut().map(|(_, seat)| seat)) {
            let session = seat.session.take();
            (seat.answers, seat.broke) = (Vec::new(), false);
            if seat.player.shares_process() {
                if requests.is_empty() {
                    samples.iter().for_each(|sample| sample.write_request(&mut requests));
                }
                let mut session =
                    session.map_or_else(|| Session::start(seat.player.built, limits), Ok)?;
                seat.answers = session.call(&requests)?;
                seat.broke = seat.answers.len() < samples.len();
                seat.session = (!seat.broke).then_some(session);
            }
        }
        Ok(())
    }

    fn first_confirmed(&self, samples: &[Sample]) -> Result<Option<(usize, Finding)>> {
        for (index, sample) in samples.iter().enumerate() {
            if !self.looks_right(index, sample)?
                && let Some(finding) = self.confirm(index, sample)?
            {
                return Ok(Some((index, finding)));
            }
        }
        // No fresh process failed, so what killed a session was its past, unless it was haste.
        if self.pace.time_limit == self.stress.judge.pace(1).time_limit {
            self.seats()
                .filter(|seat| seat.broke)
                .for_each(|seat| seat.player.broke_a_session.store(true, Relaxed));
        }
        Ok(None)
    }

    fn seats(&self) -> impl Iterator<Item = &Seat<'a>> {
        self.reference.iter().chain(self.players.iter().map(|(_, seat)| seat))
    }

    fn quick_answer<'s>(&self, seat: &'s Seat, index: usize) -> Option<&'s [u8]> {
        seat.answers
            .get(index)
            .filter(|answer| answer.time <= self.pace.time_limit)
            .map(|answer| &answer.line[..])
    }

    /// Runs in a fresh process only what has no answer from a session.
    fn looks_right(&self, index: usize, sample: &Sample) -> Result<bool> {
        let judge = self.stress.judge;
        let expected = self.reference.as_ref().and_then(|seat| self.quick_answer(seat, index));
        let answers =
            || self.players.iter().map(|(_, seat)| (seat, self.quick_answer(seat, index)));
        if expected.is_some() && !judge.has_referee() && answers().all(|(_, it)| it == expected) {
            return Ok(true);
        } else if self.seats().all(|seat| self.quick_answer(seat, index).is_none())
            || self.seats().any(|seat| seat.broke && index >= seat.answers.len())
        {
            return Ok(false);
        }
        let trial = match expected {
            Some(expected) => sample.trial().expecting(Some(expected.to_vec().into())),
            None => match self.with_expected(sample)? {
                Ok(trial) => trial,
                Err(_) => return Ok(false),
            },
        };
        for (seat, answer) in answers() {
            let outcome = match answer {
                Some(answer) => judge.assess(&trial, self.stress.style, &answer.to_vec().into())?,
                None => judge.judge(seat.player.built, &trial, self.pace)?,
            };
            if outcome.verdict != Verdict::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Judges a sample in fresh processes alone.
    fn confirm(&self, index: usize, sample: &Sample) -> Result<Option<Finding>> {
        let trial = match self.with_expected(sample)? {
            Ok(trial) => trial,
            Err(outcome) => {
                return Ok(Some(Finding {
                    player: None,
                    trial: sample.trial(),
                    outcome: *outcome,
                }));
            }
        };
        if let (Some(seat), Some(expected)) = (&self.reference, &trial.expected) {
            seat.note_fresh_answer(index, expected)?;
        }
        for (player, seat) in &self.players {
            let outcome = self.stress.judge.judge(seat.player.built, &trial, self.pace)?;
            if outcome.verdict != Verdict::Accepted {
                return Ok(Some(Finding { player: Some(*player), trial, outcome }));
            }
            seat.note_fresh_answer(index, &outcome.output)?;
        }
        Ok(None)
    }

    /// The inner error is how the reference failed.
    fn with_expected(&self, sample: &Sample) -> Result<Result<Trial, Box<Outcome>>> {
        let trial = sample.trial();
        let Some(seat) = &self.reference else { return Ok(Ok(trial)) };
        let full = Pace { time_limit: self.stress.judge.pace(1).time_limit, ..self.pace };
        let outcome = self.stress.judge.judge(seat.player.built, &trial, full)?;
        Ok(if outcome.verdict.is_clean() {
            Ok(trial.expecting(Some(outcome.output)))
        } else {
            Err(outcome.into())
        })
    }
}

fn solution_verdict(found: Option<(usize, Finding)>) -> Option<Verdict> {
    found.filter(|(_, finding)| finding.player.is_some()).map(|(_, it)| it.outcome.verdict)
}

impl Seat<'_> {
    fn note_fresh_answer(&self, index: usize, fresh: &Blob) -> Result<()> {
        if let Some(answer) = self.answers.get(index)
            && answer.line != *fresh.bytes()?
        {
            self.player.keeps_state.store(true, Relaxed);
        }
        Ok(())
    }
}
