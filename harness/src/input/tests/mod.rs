//! Seeded random tests of declarations.

use super::{Declaration, Input, Size};
use crate::base::literal::Value;
use crate::base::toml_file::TomlFile;
use crate::language::Style;
use crate::properties::{mutated, rounds};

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

fn declaration(table: &str) -> anyhow::Result<Declaration> {
    Declaration::parse(&TomlFile::new("test", &format!("[input]\n{table}")).entries()?[0])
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

/// Shrinks large inputs that have a property, every step being legal, and gives what they end as.
fn shrunk(table: &str, fails: impl Fn(&Input) -> bool) -> Vec<String> {
    let declaration = declaration(table).unwrap();
    let inputs = (0..).map(|seed| declaration.generate(seed, Size::Near(25)).unwrap());
    let shrink = |start| {
        let end = declaration.shrink(start, &mut |input| {
            assert_eq!(declaration.validate(input).err(), None);
            Ok(Some(fails(input)))
        });
        declaration.write(end.unwrap(), Style::Stdio)
    };
    let mut ends: Vec<_> = inputs.take(500).filter(&fails).take(5).map(shrink).collect();
    ends.dedup();
    ends
}

#[test]
fn shrinking_ends_at_the_least_input_that_fails() {
    let large = |value: &Value| *value >= Value::Int(700);
    let two_large = |input: &Input| input[1].items().iter().filter(|it| large(it)).count() >= 2;
    assert_eq!(shrunk("n = '1..99'\na = 'n of 1..1000'", two_large), ["2\n700 700\n"]);
    let has_wall = |input: &Input| input[2].to_string().contains('#');
    assert_eq!(
        shrunk("h = '1..30'\nw = '1..30'\ng = 'h x w chars of .#'", has_wall),
        ["1\n1\n#\n"]
    );
}

#[test]
fn a_declaration_too_large_to_generate_still_reads_and_is_refused_with_the_limit() {
    for shape in
        ["1000 of 1000 x 1000 of 0..1", "10^6 of 10^6 of 10^6 of 0 of 1", "10^15 chars of a"]
    {
        let declaration = declaration(&format!("a = '{shape}'")).unwrap();
        let error = declaration.generate(0, Size::UpTo(1)).unwrap_err().to_string();
        assert!(error.contains("3,000,000 values"), "{error}");
        assert!(
            declaration.read("1", Style::Stdio).and_then(|it| declaration.validate(&it)).is_err()
        );
    }
}
