//! Seeded random tests of the parsers, the checks and the shrinker, each against a simple model.
//! `FUZZ_ROUNDS` multiplies their length, for a long hunt.

use crate::base::literal::{self, Value};
use crate::base::text::{Blob, hash};
use crate::base::toml_file::TomlFile;
use crate::input::{Declaration, Input, Size};
use crate::language::Style;
use crate::rule::check::{Check, Mode};
use fastrand::Rng;

const DECLARATIONS: [&str; 9] = [
    "n = '1..30'\nm = '1..n'\ngrid = 'n x m chars of .#'\ncell = '(0..n-1, 0..m-1)'\ngiven = 'n m, grid, cell'",
    "n = '0..50'\na = 'n sorted distinct of -n..2*n'\nk = '0..len(a)'",
    "n = '1..40'\np = 'permutation of 0..n-1'\ngiven = 'p'",
    "n = '1..40'\nedges = 'tree on 1..n weighted float 0..1 with 2 decimals'",
    "n = '2..20'\nm = 'n-1..n*(n-1)/2'\ne = 'connected graph on 1..n with m edges'\ngiven = 'n m, e'",
    "n = '1..20'\nm = '0..30'\ne = 'directed acyclic graph on 0..n with m edges'\nf = 'directed multigraph on 0..n with 3 edges'",
    "n = '1..99'\nq = '1..20'\nops = \"q of ('add', 1..n) or ('sum', l: 1..n, l..n) or ('flip', bool)\"",
    "t = '1..9'\ntests = 't of (n: 1..9, k: 1..n, n of -10^18..10^18, 1..5 chars of a-z)'",
    "n = '1..9'\nrows = 'n lines of (k: 0..4, k of 1..n)'\ntext = \"0..20 chars of 'ab '\"",
];

fn rounds(usual: u64) -> impl Iterator<Item = Rng> {
    let factor = std::env::var("FUZZ_ROUNDS").map_or(1, |text| text.parse().unwrap());
    (0..usual * factor).map(Rng::with_seed)
}

/// Splices pieces of the text, and marks that mean something, into the text.
fn mutated(text: &str, rng: &mut Rng) -> String {
    let marks = [
        "[",
        "]",
        "(",
        ")",
        ",",
        "\"",
        "'",
        "\\",
        "\\u",
        "\n",
        "\t",
        "|",
        "<td>",
        "</table>",
        "-",
        "..",
        "^",
        "99999999999999999999",
        "0",
        "가",
        "“",
        "\u{a0}",
        " of ",
        "=",
        "e",
    ];
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..rng.usize(1..4) {
        let mut run = || {
            let start = rng.usize(..=characters.len());
            start..characters.len().min(start + rng.usize(..6))
        };
        let (target, copied) = (run(), characters[run()].to_vec());
        let piece = if rng.bool() { copied } else { rng.choice(marks).unwrap().chars().collect() };
        characters.splice(target, piece);
    }
    characters.into_iter().collect()
}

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

fn declaration(table: &str) -> anyhow::Result<Declaration> {
    Declaration::parse(&TomlFile::new("test", &format!("[input]\n{table}")).entries()?[0])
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
    for mut rng in rounds(5000) {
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
    for mut rng in rounds(20_000) {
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

#[test]
fn generated_inputs_are_legal_and_read_back_as_written() {
    for table in DECLARATIONS {
        let declaration = declaration(table).unwrap();
        for mut rng in rounds(300) {
            let input = declaration.generate(rng.u64(..), Size::UpTo(rng.usize(1..40))).unwrap();
            assert_eq!(declaration.validate(&input).err(), None, "{table}\n{input:?}");
            for style in [Style::Function, Style::Stdio] {
                let text = declaration.write(input.clone(), style);
                assert_eq!(declaration.read(&text, style).as_ref(), Ok(&input), "{table}\n{text}");
                _ = declaration
                    .read(&mutated(&text, &mut rng), style)
                    .map(|it| declaration.validate(&it));
            }
        }
    }
}

#[test]
fn the_validator_knows_a_tree_by_its_definition() {
    let declaration = declaration("edges = 'tree on 0..3'").unwrap();
    let edge = |code: i128| Value::List(vec![Value::Int(code % 4), Value::Int(code / 4 % 4)]);
    let lists = (0..16 * 16 * 16)
        .map(|code| vec![Value::List([1, 16, 256].map(|place| edge(code / place)).into())]);
    // Cayley's 4² trees, with their three edges in any order and either way round.
    assert_eq!(lists.filter(|input| declaration.validate(input).is_ok()).count(), 16 * 6 * 8);
}

#[test]
fn every_step_of_shrinking_is_legal_and_the_result_still_fails() {
    for table in DECLARATIONS {
        let declaration = declaration(table).unwrap();
        for mut rng in rounds(10) {
            let start = declaration.generate(rng.u64(..), Size::UpTo(12)).unwrap();
            let fails = |input: &Input| *input == start || hash(input).is_multiple_of(3);
            let mut test = |input: &Input| {
                let text = declaration.write(input.clone(), Style::Function);
                assert!(
                    declaration
                        .validate(&declaration.read(&text, Style::Function).unwrap())
                        .is_ok(),
                    "{text}"
                );
                Ok(Some(fails(input)))
            };
            let end = declaration.shrink(start.clone(), &mut test).unwrap();
            assert!(
                fails(&end)
                    && declaration.validate(&end).unwrap() <= declaration.validate(&start).unwrap()
            );
        }
    }
}

#[test]
fn a_damaged_declaration_is_refused_with_its_place_or_still_works() {
    for mut rng in rounds(3000) {
        let table = mutated(rng.choice(DECLARATIONS).unwrap(), &mut rng);
        match declaration(&table) {
            Ok(declaration) => {
                let Ok(input) = declaration.generate(1, Size::UpTo(4)) else { continue };
                let weight =
                    declaration.validate(&input).unwrap_or_else(|fault| panic!("{table}\n{fault}"));
                declaration.largest_size();
                if weight.values < 300 {
                    declaration.shrink(input, &mut |_| Ok(Some(rng.bool()))).unwrap();
                }
            }
            Err(error) => assert!(error.to_string().starts_with("test:"), "{error}"),
        }
    }
}

#[test]
fn a_damaged_table_is_refused_or_gives_whole_cases() {
    let tables = [
        "입출력 예\ns\tn\tresult\n[a, b]\t1,000\t\"x\"\n[[1],\n[2]]\t2\t\"y\"",
        "| no | a | answer |\n|---|---|---|\n| 1 | `[1]` | true |",
        "<h5>입출력 예</h5><table><tr><th>매개변수</th><th>값</th></tr><tr><td>n</td><td>5</td></tr><tr><td>출력</td><td>&lt;</td></tr></table>",
        "Input: a = [1], b = \"c\"\nOutput: [\n1]\nExplanation: none",
    ];
    for mut rng in rounds(5000) {
        let text = mutated(rng.choice(tables).unwrap(), &mut rng);
        for (mut values, result) in
            crate::statement::read(&text).ok().flatten().unwrap_or_default().cases
        {
            values.push(result);
            assert_eq!(
                literal::parse_str(&literal::to_file_text(&values)).ok(),
                Some(values),
                "{text}"
            );
        }
    }
}
