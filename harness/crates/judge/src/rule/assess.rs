//! Whether an answer is right, apart from the run that gave it.

use super::{Doubt, Judge, Reason, Ruling, doubt};
use crate::run::Trial;
use anyhow::Result;
use base::Style;
use base::text::Blob;
use base::verdict::Verdict;
use check::{Answers, BadExpected, Check, Freedom};
use problem::Group;

impl Judge<'_> {
    /// Whether the second answer could be right if the first were the expected one.
    pub fn alike(&self, trial: &Trial, style: Style, first: &Blob, second: &Blob) -> Result<bool> {
        Ok(check::identical(first, second)?
            || self
                .assess(&trial.expecting(Some(first.clone())), style, second)?
                .verdict
                .is_clean())
    }

    /// Whether an answer is right, by the problem's checker or else its check.
    pub fn assess(&self, trial: &Trial, style: Style, actual: &Blob) -> Result<Ruling> {
        if let Some(function) = &self.function
            && (trial.expected.as_ref())
                .map_or(!self.needs_expected(), |it| doubt::is_same_kind(it, actual))
        {
            return function.check(trial, actual);
        }
        if let Some(checker) = &self.checker
            && (trial.expected.is_some() || !self.needs_expected())
        {
            return checker.check(trial, actual, self.arguments(trial));
        }
        let Some(expected) = &trial.expected else { return Ok(Reason::NoExpected.into()) };
        let check = self.check(style, trial.group.as_deref());
        if style == Style::Function
            && matches!(check, Check::Value(_) | Check::UnorderedItems(_))
            && let Err(fault) = trial.expected_is_one_value()
        {
            return Ok(Reason::BadFile(fault).into());
        }
        let reason = match check.compare(expected, actual) {
            Ok(None) => Reason::Matches,
            Ok(Some(mismatch)) => {
                match self.doubt(check, style, [&trial.input, expected, actual])? {
                    Some(doubt) => Reason::Unconfirmed(mismatch, doubt),
                    None => Reason::Differs(mismatch),
                }
            }
            Err(error) => {
                let BadExpected(fault) = error.downcast()?;
                Reason::BadFile(fault.in_file(&trial.expected_name(), expected))
            }
        };
        Ok(reason.into())
    }

    /// Takes back a ruling that the solution may owe to how it was run, and not to its own code.
    pub(super) fn without_guesses(&self, ruling: Ruling, trial: &Trial) -> Ruling {
        if self.problem.settings.interactive && !self.is_interactive() {
            // A sample is one possible dialogue, so its replies need not fit this solution's questions.
            if ruling.verdict == Verdict::Error {
                ruling
            } else {
                Reason::Undecided(Doubt::Interactive).into()
            }
        } else if let Some(guess) = trial.notes.first()
            && ruling.verdict.is_failure()
        {
            let verdict = ruling.verdict;
            let fault = format!("{guess}, which may be why it got {verdict}; save it as UTF-8");
            Reason::BadFile(fault).into()
        } else {
            ruling
        }
    }

    pub(super) fn check(&self, style: Style, group: Option<&Group>) -> Check {
        let settings = &self.problem.settings;
        let (tolerance, ignore_case) = (settings.tolerance, settings.ignore_case);
        match group.unwrap_or(&self.problem.group).rule.filter(|_| settings.check.is_none()) {
            Some(rule) => Check::Text(rule.with(tolerance, ignore_case)),
            None => {
                let style = settings.style.unwrap_or(style);
                let check = Check::new(settings.check, style, tolerance, ignore_case);
                if settings.loose_quotes { check.allowing(Freedom::LooseQuotes) } else { check }
            }
        }
    }

    pub(super) fn answers(&self) -> Answers {
        self.problem.settings.answers.clone().unwrap_or_default()
    }
}
