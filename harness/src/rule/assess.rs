//! Whether an answer is right, apart from the run that gave it.

use super::check::{self, Answers, BadExpected, Check, Mismatch};
use super::{Doubt, Hint, Judge, Reason, Ruling, doubt, function};
use crate::base::text::Blob;
use crate::language::Style;
use crate::problem::Group;
use crate::run::Trial;
use anyhow::Result;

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
                return self.weigh(mismatch, check, style, [&trial.input, expected, actual]);
            }
            Err(error) => {
                let BadExpected(fault) = error.downcast()?;
                Reason::BadFile(fault.in_file(&trial.expected_name(), expected))
            }
        };
        Ok(reason.into())
    }

    /// The ruling on an answer that the check finds different.
    fn weigh(
        &self,
        mismatch: Mismatch,
        check: Check,
        style: Style,
        texts: [&Blob; 3],
    ) -> Result<Ruling> {
        let doubt = Doubt::about(&mismatch, &self.answers(), check, style, texts)?;
        let Some(doubt) = doubt else { return Ok(Reason::Differs(mismatch).into()) };
        let hint = match doubt {
            Doubt::Order(mode) => Hint::SettleOrder(mode),
            Doubt::Several => Hint::WriteChecker(
                (style == Style::Function).then(|| function::signature(self.problem)),
            ),
        };
        Ok(Ruling { hint: Some(hint), ..Reason::Unconfirmed(mismatch, doubt).into() })
    }

    pub(super) fn check(&self, style: Style, group: Option<&Group>) -> Check {
        let settings = &self.problem.settings;
        let (tolerance, ignore_case) = (settings.tolerance, settings.ignore_case);
        match group.unwrap_or(&self.problem.group).rule.filter(|_| settings.check.is_none()) {
            Some(rule) => Check::Text(rule.with(tolerance, ignore_case)),
            None => {
                Check::new(settings.check, settings.style.unwrap_or(style), tolerance, ignore_case)
                    .with_loose_quotes(settings.loose_quotes)
            }
        }
    }

    pub(super) fn answers(&self) -> Answers {
        self.problem.settings.answers.clone().unwrap_or_default()
    }
}
