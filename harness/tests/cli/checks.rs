use crate::support::Folder;

#[track_caller]
fn assert_verdicts(flags: &str, rows: &[(&str, &str, bool)]) {
    for (expected, actual, accepted) in rows {
        let run = Folder::judge_output(actual, expected, flags);
        assert_eq!(
            run.code,
            i32::from(!accepted),
            "{flags}: {expected:?} and {actual:?}\n{}",
            run.all()
        );
    }
}

#[test]
fn lines_forgives_only_line_ends_and_trailing_blanks() {
    assert_verdicts(
        "",
        &[
            ("1 2\n3\n", "1 2  \r\n3\t\n\n\n", true),
            ("1\n\n\n", "1", true),
            ("", "\n", true),
            ("1 2\n", " 1 2\n", false),
            ("1 2\n", "1  2\n", false),
            ("1 2\n", "1\n2\n", false),
            ("1\n2\n", "1\n\n2\n", false),
            ("1\n", "1\n2\n", false),
            ("1\n", "", false),
            ("1.0\n", "1\n", false),
        ],
    );
}

#[test]
fn tokens_forgives_all_spacing() {
    assert_verdicts(
        "--check tokens",
        &[
            ("1 2\n3\n", "\n 1\t2 3", true),
            ("1 2", "12", false),
            ("1", "1 1", false),
            ("a", "A", false),
        ],
    );
    assert_verdicts("--check tokens --ignore-case", &[("Yes", "YES", true)]);
}

#[test]
fn a_tolerance_is_absolute_or_relative_and_only_for_fractions() {
    assert_verdicts(
        "--tolerance 1e-6",
        &[
            ("0.3", "0.300001", true),
            ("0.3", "0.300002", false),
            ("1000000000.0", "1000000999", true),
            ("1000000000", "1000000001", false),
            ("2", "2.0000001", true),
            ("1000000000000000000", "1.0000001e18", true),
            ("0.0", "-1e-7", true),
            ("1.0", "nan", false),
            ("inf", "1e999", false),
            ("1.0 m", "1.0 km", false),
        ],
    );
}

#[test]
fn value_compares_what_is_parsed() {
    assert_verdicts(
        "--check value",
        &[
            ("[1,0]", "[1, 0]", true),
            ("5", "5.0", true),
            ("0.1", "0.10000000000000002", true),
            ("[None, 'a']", "[null, \"a\"]", true),
            ("9007199254740993", "9007199254740992", false),
            ("9007199254740993", "9007199254740992.0", false),
            ("1000000000000000001", "1e18", false),
            ("50000005000000", "50000004960000.0", false),
            (&"9".repeat(60), &("9".repeat(59) + "8"), false),
            ("1", "true", false),
            ("1", "\"1\"", false),
            ("[[1], [2]]", "[[1, 2]]", false),
            ("[1]", "[1", false),
        ],
    );
}

#[test]
fn unordered_counts_repeats() {
    assert_verdicts(
        "--check unordered",
        &[
            ("a\nb b\na\n", "b b \na\na\n\n", true),
            ("a\na\nb\n", "a\nb\nb\n", false),
            ("1 2\n", "2 1\n", false),
        ],
    );
    assert_verdicts(
        "--check unordered --tolerance 1e-3",
        &[("0.5\n10.0\n", "9.9999\n0.5001\n", true), ("0.5\n0.5\n", "0.5\n0.6\n", false)],
    );
}

#[test]
fn unordered_matches_any_number_of_near_lines() {
    let lines = |first: &str| (0..300).map(|n| format!("{first} {n}\n")).collect::<String>();
    assert_verdicts(
        "--check unordered --tolerance 1e-6",
        &[(&lines("0.5"), &lines("0.5000001"), true)],
    );
}

#[test]
fn unordered_takes_a_functions_items() {
    let folder = Folder::new();
    folder.write("a.rs", "fn solution(a: Vec<Vec<i32>>) -> Vec<Vec<i32>> { a }");
    folder.case("1", "[[1,2],[3]]", "[[3],[1,2.0]]").case("2", "[[1,2],[3]]", "[[3],[2,1]]");
    folder.json("a.rs --check unordered").gives("AC WA").says("missing [2, 1]; unexpected [1, 2]");
}

#[test]
fn a_word_longer_than_any_buffer_is_compared_whole() {
    let word = "x".repeat(1 << 16);
    let long = word.repeat(3);
    assert_verdicts(
        "--check tokens",
        &[
            (&long, &format!(" {long}"), true),
            (&long, &format!("{word} {word}{word}"), false),
            (&long, &format!("{long}x"), false),
        ],
    );
}
