//! Durations and sizes, as people write and read them.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;
const LARGEST_SIZE: u64 = 1 << 40;
const DAY_IN_SECONDS: f64 = 86_400.0;

/// Reads `2s`, `500ms`, `1m` or bare seconds.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let malformed = || "expected a time such as 2s or 500ms".to_owned();
    let (number, unit) = split_unit(text).ok_or_else(malformed)?;
    let seconds = match unit.as_str() {
        "" if number >= 1000.0 => {
            return Err(format!("a bare number means seconds; did you mean {number}ms?"));
        }
        "" | "s" | "sec" | "second" | "seconds" => number,
        "ms" => number / 1000.0,
        "m" | "min" => number * 60.0,
        "h" => number * 3600.0,
        _ => return Err(malformed()),
    };
    match (0.001..=DAY_IN_SECONDS).contains(&seconds) {
        true => Ok(Duration::from_secs_f64(seconds)),
        false => Err("expected a time from 1ms to 24h, such as 2s".into()),
    }
}

/// Reads `256MB`, `1GiB`, `512KB` or bare megabytes. All units are powers of 1024, as on judges.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let malformed = || "expected a size such as 256MB".to_owned();
    let (number, unit) = split_unit(text).ok_or_else(malformed)?;
    let factor = match unit.as_str() {
        "" if number > 65_536.0 => {
            return Err(format!("a bare number means MB; did you mean {number}KB or {number}B?"));
        }
        "b" => 1,
        "k" | "kb" | "kib" => 1 << 10,
        "" | "m" | "mb" | "mib" => MIB,
        "g" | "gb" | "gib" => 1 << 30,
        _ => return Err(malformed()),
    };
    match (number * factor as f64) as u64 {
        bytes @ 1..=LARGEST_SIZE => Ok(bytes),
        _ => Err("expected a size from 1B to 1024GB, such as 256MB".into()),
    }
}

fn split_unit(text: &str) -> Option<(f64, String)> {
    let number = text.trim().trim_end_matches(char::is_alphabetic);
    Some((number.trim().parse().ok()?, text.trim()[number.len()..].to_lowercase()))
}

pub fn duration(time: Duration) -> String {
    nanoseconds(time.as_nanos() as f64)
}

pub fn nanoseconds(count: f64) -> String {
    scaled(count, 1000.0, &["ns", "µs", "ms", "s"])
}

pub fn size(bytes: u64) -> String {
    scaled(bytes as f64, 1024.0, &["B", "KB", "MB", "GB"])
}

/// About three significant digits, in the largest unit that keeps the number at 1 or more.
fn scaled(number: f64, step: f64, units: &[&str]) -> String {
    if number >= step - 0.5 && units.len() > 1 {
        return scaled(number / step, step, &units[1..]);
    }
    let decimals = usize::from(number < 99.95) + usize::from(number < 9.995);
    let digits = format!("{number:.decimals$}");
    let digits =
        if decimals > 0 { digits.trim_end_matches('0').trim_end_matches('.') } else { &digits };
    format!("{digits} {}", units[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_read_as_judges_write_them() {
        assert_eq!(parse_duration("1.5 Sec"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_size("256"), Ok(268_435_456));
        assert_eq!(parse_size("512 KiB"), Ok(524_288));
        for mistake in ["2000", "0s", "-1s", "25h", "s", "1 fortnight"] {
            assert!(parse_duration(mistake).is_err(), "{mistake}");
        }
        for mistake in ["262144", "0", "2000GB", "1e999MB"] {
            assert!(parse_size(mistake).is_err(), "{mistake}");
        }
    }

    #[test]
    fn rounding_up_moves_to_the_next_unit() {
        let shown = [999.0, 999.6, 12_345.0, 2e12].map(nanoseconds);
        assert_eq!(shown, ["999 ns", "1 µs", "12.3 µs", "2000 s"]);
        assert_eq!(size(1536), "1.5 KB");
    }
}
