//! Literals and checks, each against a simple model.

use crate::{Check, Mode};
use base::Style;
use base::literal;
use base::text::Blob;
use fastrand::Rng;
use fuzz::{mutated, rounds};

fn random_value(rng: &mut Rng, depth: u32) -> serde_json::Value {
    match rng.u32(..5 + 3 * depth.min(1)) {
        0 => rng.choice([Some(true), Some(false), None]).unwrap().into(),
        1 => (rng.i64(..) >> rng.u32(..64)).into(),
        2 => (f64::from(rng.i32(..)) / 8.0 + 0.0625).into(),
        3 | 4 => (0..rng.u32(..5))
            .map(|_| rng.choice("a\"'\\\n\0 “’가😀,]".chars().collect::<Vec<_>>()).unwrap())
            .collect::<String>()
            .into(),
        _ => (0..rng.u32(..4)).map(|_| random_value(rng, depth - 1)).collect(),
    }
}

fn accepts(mode: Mode, expected: &str, actual: &str) -> bool {
    let [expected, actual] = [expected, actual].map(|text| Blob::from(text.to_owned()));
    Check::new(Some(mode), Style::Stdio, None, false).compare(&expected, &actual).unwrap().is_none()
}

#[test]
fn literals_agree_with_serde_json_and_survive_any_damage() {
    for mut rng in rounds(5000) {
        let json = random_value(&mut rng, 3);
        let text = if rng.bool() { format!("{json}") } else { format!("{json:#}") };
        let written = literal::to_file_text(&literal::parse_str(&text).unwrap());
        assert_eq!(serde_json::from_str::<serde_json::Value>(&written).unwrap(), json);

        let damaged = mutated(&text, &mut rng);
        match literal::parse_str(&damaged) {
            Ok(values) => {
                assert_eq!(literal::parse_str(&literal::to_file_text(&values)).unwrap(), values)
            }
            Err(error) => assert!(error.offset <= damaged.len() as u64, "{damaged}"),
        }
    }
}

#[test]
fn the_value_check_accepts_exactly_equal_values() {
    for mut rng in rounds(2000) {
        let expected = serde_json::json!([random_value(&mut rng, 2), rng.u8(..2)]);
        let mut actual = expected.clone();
        actual[rng.usize(..2)] =
            if rng.bool() { random_value(&mut rng, 2) } else { rng.u8(..2).into() };
        assert_eq!(
            accepts(Mode::Value, &expected.to_string(), &format!("{actual:#}")),
            expected == actual,
            "{expected} {actual}"
        );
        accepts(Mode::Value, &expected.to_string(), &mutated(&actual.to_string(), &mut rng));
    }
}

#[test]
fn the_text_checks_agree_with_their_definitions() {
    let lines = |text: &str| {
        text.trim_end().lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>()
    };
    let sorted = |text: &str| {
        let mut all = lines(text);
        all.sort();
        all
    };
    for mut rng in rounds(5000) {
        let mut text = |most| {
            (0..rng.u32(..most))
                .map(|_| rng.choice(["a", "b", " ", "\n", "\n", "\r\n", "\t"]).unwrap())
                .collect::<String>()
        };
        let (start, end) = (text(6), text(3));
        let [a, b] = [text(4), text(4)].map(|middle| format!("{start}{middle}{end}"));
        let wanted = [
            a == b,
            lines(&a) == lines(&b),
            a.split_whitespace().eq(b.split_whitespace()),
            sorted(&a) == sorted(&b),
        ];
        assert_eq!(
            [Mode::Exact, Mode::Lines, Mode::Tokens, Mode::Unordered]
                .map(|mode| accepts(mode, &a, &b)),
            wanted,
            "{a:?} {b:?}"
        );
    }
}
