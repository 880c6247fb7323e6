//! What a search has shown. The report's first line, the exit code and the JSON all come from this.

use super::{Finding, InputSize, Inputs, SearchCounts, SearchSummary, Stress};
use anyhow::Result;
use base::verdict::Status;
use input::guesses::Guesses;
use judge::rule::Doubt;

/// Fewer different inputs say little, and would not reach a search's first large one.
const MANY_INPUTS: u64 = 40;
/// `102` is the least number that is ever read as a power, so below it both readings agree.
const BELOW_ANY_POWER: usize = 100;

pub enum Headline<'a> {
    /// The input is legal and the answer wrong, by all that was stated.
    Counterexample,
    Possible {
        /// The input is legal only if these are right.
        guesses: Guesses,
        /// A checker that may need the right answer rejected this one without it.
        is_blind: bool,
    },
    NoFailure {
        /// Every input that the declaration allows was checked.
        is_exhaustive: bool,
    },
    Inconclusive(InconclusiveCause<'a>),
    /// The reference or the set-up failed.
    Error,
}

/// Why finding nothing means little.
pub enum InconclusiveCause<'a> {
    Interrupted,
    Unjudged(&'a Doubt),
    BoundsFromCases(&'a Guesses),
    /// The reference failed on an input that may be legal.
    Accident(&'a Finding),
    MostRejectedByValidator,
    MostRejectedByReference,
    MostUncompared,
    /// The same few inputs came again and again.
    Repeats,
    /// The time ran out after a few inputs.
    TooSlow,
}

impl Headline<'_> {
    pub fn status(&self) -> Status {
        match self {
            Self::Counterexample | Self::Possible { .. } => Status::Failure,
            Self::NoFailure { .. } => Status::Success,
            Self::Inconclusive(_) => Status::Undecided,
            Self::Error => Status::Error,
        }
    }
}

impl Stress<'_> {
    pub fn headline<'a>(&'a self, summary: &'a SearchSummary) -> Result<Headline<'a>> {
        Ok(match &summary.finding {
            Some(finding) if finding.is_error() => Headline::Error,
            Some(finding) => {
                let guesses = self.guesses_behind(finding, summary)?;
                let is_blind = self.oracle.checks_blind
                    && !finding.is_compared
                    && finding.judged.execution.fault.is_none();
                match guesses.is_empty() && !is_blind {
                    true => Headline::Counterexample,
                    false => Headline::Possible { guesses, is_blind },
                }
            }
            None => {
                let is_exhaustive = self.is_exhausted(&summary.counts);
                let gap = self.gap(summary, is_exhaustive);
                gap.map_or(Headline::NoFailure { is_exhaustive }, Headline::Inconclusive)
            }
        })
    }

    /// What the search's own inputs rest on. A generator is its author's word.
    fn guesses(&self) -> Option<&Guesses> {
        let Inputs::Declared { declaration, .. } = &self.inputs else { return None };
        Some(&declaration.guesses)
    }

    /// Whether an input that the search makes is legal by all that was stated.
    pub(super) fn makes_legal_inputs(&self) -> bool {
        self.validator.is_some() || self.guesses().is_none_or(Guesses::is_empty)
    }

    fn guesses_behind(&self, finding: &Finding, summary: &SearchSummary) -> Result<Guesses> {
        let input = &finding.trial.input;
        let is_generators_own =
            self.guesses().is_none() && input.bytes()? == summary.original.bytes()?;
        let is_vouched_for = finding.is_case || is_generators_own || self.validator.is_some();
        let declaration = self.judge.problem.declaration.as_ref().filter(|_| !is_vouched_for);
        let Some(declaration) = declaration else { return Ok(Guesses::default()) };
        let mut guesses = declaration.guesses.clone();
        let values = super::inputs::read(declaration, &finding.trial, self.style)?;
        if values.map(|values| InputSize::of(&values)).is_ok_and(|size| {
            size.values <= BELOW_ANY_POWER && size.magnitude <= BELOW_ANY_POWER as u128
        }) {
            guesses.powers.clear();
        }
        Ok(guesses)
    }

    fn is_exhausted(&self, counts: &SearchCounts) -> bool {
        let Inputs::Declared { declaration, .. } = &self.inputs else { return false };
        counts.checked.is_exact() && declaration.count() == Some(counts.different())
    }

    fn gap<'a>(
        &'a self,
        summary: &'a SearchSummary,
        is_exhaustive: bool,
    ) -> Option<InconclusiveCause<'a>> {
        let counts = &summary.counts;
        let doubt = counts.unjudged.finding.as_ref().and_then(|it| it.judged.ruling.doubt());
        let from_cases = self.guesses().filter(|guesses| !guesses.from_cases.is_empty());
        let (invalid, screened) = self.validator.as_ref().map_or((0, 0), |it| it.share());
        let unchecked = if self.oracle.checks_alone { 0 } else { counts.uncompared };
        if summary.interrupted {
            Some(InconclusiveCause::Interrupted)
        } else if self.lacks_interactor() {
            Some(InconclusiveCause::Unjudged(&Doubt::Interactive))
        } else if let Some(doubt) = doubt {
            Some(InconclusiveCause::Unjudged(doubt))
        } else if let Some(guesses) = from_cases {
            Some(InconclusiveCause::BoundsFromCases(guesses))
        } else if let Some(accident) = &counts.accidents.finding {
            Some(InconclusiveCause::Accident(accident))
        } else if is_exhaustive {
            None
        } else if 2 * invalid > screened {
            Some(InconclusiveCause::MostRejectedByValidator)
        } else if 2 * (counts.rejected + unchecked) > counts.rejected + counts.tried {
            Some(match counts.rejected > unchecked {
                true => InconclusiveCause::MostRejectedByReference,
                false => InconclusiveCause::MostUncompared,
            })
        } else if counts.different() >= self.inputs_needed(summary) {
            None
        } else if 2 * counts.different() <= counts.tried {
            Some(InconclusiveCause::Repeats)
        } else {
            Some(InconclusiveCause::TooSlow)
        }
    }

    /// Someone who asks for a few inputs, and gets them, has what they wanted if those differ.
    fn inputs_needed(&self, summary: &SearchSummary) -> u64 {
        match self.iterations.filter(|_| self.duration.is_none_or(|it| summary.elapsed < it)) {
            Some(asked) => (asked / 4).clamp(asked.min(2), MANY_INPUTS),
            None => MANY_INPUTS,
        }
    }
}
