//! Kattis's default validator, as a rule.

use super::{MatchRule, Spacing, number};

/// The rule of Kattis's default validator, given its flags.
pub fn kattis_rule(flags: &[String]) -> Result<MatchRule, String> {
    let mut rule = MatchRule { ignore_case: true, ..MatchRule::new(Spacing::Ignored) };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let (is_absolute, is_relative) = match flag.as_str() {
            "float_tolerance" => (true, true),
            "float_absolute_tolerance" => (true, false),
            "float_relative_tolerance" => (false, true),
            "case_sensitive" => {
                rule.ignore_case = false;
                continue;
            }
            "space_change_sensitive" => {
                rule.spacing = Spacing::Exact;
                continue;
            }
            _ => return Err(format!("`{flag}` is not a flag of the default validator")),
        };
        let error = flags.next().and_then(|word| number::parse(word.as_bytes()));
        let error = error.ok_or_else(|| format!("`{flag}` needs a number after it"))?;
        let tolerance = rule.tolerance.get_or_insert_default();
        tolerance.between_integers = true;
        if is_absolute {
            tolerance.absolute = error;
        }
        if is_relative {
            tolerance.relative = error;
        }
    }
    Ok(rule)
}
