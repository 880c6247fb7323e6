//! When two numbers count as the same.

use super::Leniency;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
    /// Kattis lets two integers be near each other. Nothing else does.
    pub between_integers: bool,
    /// Nobody asked for it. It forgives rounding, but not a float that misses a large integer.
    pub is_implicit: bool,
}

impl Tolerance {
    pub fn either(error: f64) -> Self {
        Self { absolute: error, relative: error, ..Self::default() }
    }

    /// The errors of the kinds that a text names. One that names neither allows both.
    pub fn of_kind(error: f64, is_absolute: bool, is_relative: bool) -> Self {
        match (is_absolute, is_relative) {
            (true, false) => Self { absolute: error, ..Self::default() },
            (false, true) => Self { relative: error, ..Self::default() },
            _ => Self::either(error),
        }
    }

    pub fn accepts(self, expected: &[u8], actual: &[u8]) -> bool {
        let whole = integer(expected);
        if whole.is_some() && integer(actual).is_some() && !self.between_integers {
            return expected == actual;
        }
        let (Some(wanted), Some(got)) = (parse(expected), parse(actual)) else { return false };
        let limit = self.absolute.max(self.relative * wanted.abs());
        // Reading each number rounds it, by enough to make 0.300001 miss 0.3 at 1e-6.
        let rounding = f64::EPSILON * (wanted.abs() + got.abs());
        let allowed = limit + rounding.min(limit / 1e3);
        match whole.filter(|_| self.is_implicit) {
            // Too long for a float to tell it from its neighbours.
            Some(digits) if digits.len() > 15 => format!("{got:.0}").as_bytes() == expected,
            Some(_) => (wanted - got).abs() <= allowed.min(1e-3),
            None => (wanted - got).abs() <= allowed,
        }
    }
}

/// As the setting is written.
impl std::fmt::Display for Tolerance {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.absolute, self.relative) {
            (absolute, relative) if absolute == relative => write!(out, "{absolute:e}"),
            (0.0, relative) => write!(out, "relative {relative:e}"),
            (absolute, _) => write!(out, "absolute {absolute:e}"),
        }
    }
}

/// A finite decimal number. `inf` and `nan` are words, and near nothing.
pub fn parse(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The digits of a token that is written as an integer.
fn integer(token: &[u8]) -> Option<&[u8]> {
    let digits = token.strip_prefix(b"-").or(token.strip_prefix(b"+")).unwrap_or(token);
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit)).then_some(digits)
}

/// An overflow, or the tightest of the usual tolerances that would accept one token for the other.
pub fn leniency(expected: &[u8], actual: &[u8]) -> Option<Leniency> {
    let whole = |token| str::from_utf8(token).ok()?.parse::<i128>().ok();
    if let Some((wanted, got)) = whole(expected).zip(whole(actual))
        && wanted != got
        && wanted as u32 == got as u32
    {
        return Some(Leniency::Overflow);
    }
    let accepts = |power: &i32| Tolerance::either(10f64.powi(-power)).accepts(expected, actual);
    (3..=9).rev().find(accepts).map(Leniency::Tolerance)
}
