//! What each check accepts, and what it says of the rest.

use crate::{BadExpected, Check, Freedom, Leniency, Mismatch, Mode, Tolerance, kattis_rule};
use base::Style;
use base::text::Blob;

fn check(mode: Mode, style: Style) -> Check {
    Check::new(Some(mode), style, None, false)
}

fn compare(check: Check, expected: &str, actual: &str) -> Option<Mismatch> {
    check.compare(&Blob::from(expected.to_owned()), &Blob::from(actual.to_owned())).unwrap()
}

#[test]
fn a_tolerance_agrees_with_exact_arithmetic_in_millionths() {
    let decimal =
        |millionths: i64| format!("{}.{:06}", millionths / 1_000_000, millionths % 1_000_000);
    for mut rng in fuzz::rounds(3000) {
        let expected = rng.i64(20..5_000_000);
        let actual = expected + rng.i64(-12..=12);
        let within_absolute = (expected - actual).abs() <= 2;
        let within_relative = (expected - actual).abs() * 1_000_000 <= 2 * expected;
        // Rounding may stretch a tolerance a little, but by far less than one millionth.
        for (is_absolute, is_relative) in [(true, false), (false, true), (true, true)] {
            assert_eq!(
                Tolerance::of_kind(2e-6, is_absolute, is_relative)
                    .accepts(decimal(expected).as_bytes(), decimal(actual).as_bytes()),
                is_absolute && within_absolute || is_relative && within_relative,
                "{expected} {actual} {is_absolute} {is_relative}"
            );
        }
    }
}

#[test]
fn only_kattis_lets_two_integers_differ() {
    let ours = Check::new(None, Style::Stdio, Some(Tolerance::either(1e-3)), false);
    assert!(compare(ours, "1000000", "1000001").is_some());
    assert!(compare(ours, "1000000", "1000001.0").is_none());
    let kattis = Check::Text(kattis_rule(&["float_tolerance".into(), "1e-3".into()]).unwrap());
    assert!(compare(kattis, "1000000 YES", "1000001\nyes").is_none());
    assert!(kattis_rule(&["float_tolerance".into()]).is_err());
}

#[test]
fn the_implicit_tolerance_forgives_rounding_but_not_a_missed_integer() {
    let value = check(Mode::Value, Style::Function);
    assert!(compare(value, "0.3", "0.30000000000000004").is_none());
    assert!(compare(value, "1000000000000", "1000000000001.0").is_some());
    assert!(compare(value, "9007199254740993", "9007199254740992.0").is_some());
}

#[test]
fn a_near_miss_names_what_would_have_to_be_overlooked() {
    let lines = check(Mode::Lines, Style::Stdio);
    let value = check(Mode::Value, Style::Function);
    for (check, expected, actual, leniency) in [
        (check(Mode::Exact, Style::Stdio), "1\n", "1\r\n", Some(Leniency::LineEnds)),
        (lines, "1 2\n", "1\n2\n", Some(Leniency::Spacing)),
        (lines, "YES\n", "Yes\n", Some(Leniency::LetterCase)),
        (lines, "a\nb\n", "b\na\n", Some(Leniency::Order(Mode::Unordered))),
        (lines, "2147483648\n", "-2147483648\n", Some(Leniency::Overflow)),
        (lines, "0.5\n", "0.500003\n", Some(Leniency::Tolerance(5))),
        (lines, "1\n", "2\n", None),
        (value, "[[1,2],[3,4]]", "[[4,3],[2,1]]", Some(Leniency::Order(Mode::UnorderedDeep))),
        (value, "12", "\"12\"", Some(Leniency::Type)),
        (value, "[1]", "null", Some(Leniency::NoResult)),
    ] {
        assert_eq!(compare(check, expected, actual).unwrap().leniency, leniency, "{actual:?}");
    }
}

#[test]
fn the_first_wrong_row_is_the_line_that_was_changed() {
    for mut rng in fuzz::rounds(200) {
        let mut lines: Vec<String> =
            (0..rng.usize(1..300)).map(|_| rng.u32(..).to_string()).collect();
        let expected = lines.join("\n");
        let changed = rng.usize(..lines.len());
        lines[changed].push('x');
        let mismatch = compare(check(Mode::Lines, Style::Stdio), &expected, &lines.join("\n"));
        let rows = mismatch.unwrap().rows;
        let wrong: Vec<_> = rows.into_iter().filter(|row| !row.same).collect();
        assert_eq!(wrong.len(), 1);
        let actual = wrong[0].actual.as_ref().unwrap();
        assert_eq!((actual.number, &actual.bytes[..]), (changed + 1, lines[changed].as_bytes()));
    }
}

#[test]
fn each_order_frees_only_its_own_level() {
    let expected = "[[1,2],[3,4]]";
    for (mode, frees_outer, frees_inner) in [
        (Mode::Value, false, false),
        (Mode::Unordered, true, false),
        (Mode::UnorderedInside, false, true),
        (Mode::UnorderedDeep, true, true),
    ] {
        let loosened = check(Mode::Value, Style::Function).allowing(Freedom::Order(mode));
        for check in [check(mode, Style::Function), loosened] {
            assert_eq!(compare(check, expected, "[[3,4],[1,2]]").is_none(), frees_outer, "{mode}");
            assert_eq!(compare(check, expected, "[[2,1],[4,3]]").is_none(), frees_inner, "{mode}");
            assert!(compare(check, expected, "[[1,3],[2,4]]").is_some(), "{mode}");
        }
    }
}

#[test]
fn a_list_of_permutations_keeps_the_order_inside_each() {
    let deep = check(Mode::UnorderedDeep, Style::Function);
    assert!(compare(deep, "[[1,2],[2,1]]", "[[2,1],[1,2]]").is_none());
    assert!(compare(deep, "[[1,2],[2,1]]", "[[1,2],[1,2]]").is_some());
}

#[test]
fn a_broken_literal_is_blamed_on_the_side_that_has_it() {
    let [whole, broken] = ["[1, 2]", "[1, 2"].map(|text| Blob::from(text.to_owned()));
    for mode in [Mode::Value, Mode::Unordered] {
        let check = check(mode, Style::Function);
        assert!(check.compare(&whole, &broken).unwrap().is_some());
        assert!(check.compare(&broken, &whole).unwrap_err().is::<BadExpected>());
    }
}
