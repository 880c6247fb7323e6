use super::{Input, Size, Style, catalogue, declaration};

/// Shrinks inputs whose text has a property, every step being legal, and gives what they end as.
fn shrunk(table: &str, style: Style, fails: impl Fn(&str) -> bool) -> Vec<String> {
    let declaration = declaration(table).unwrap();
    let fails = |input: &Input| fails(&declaration.write(input.clone(), style));
    let inputs = (0..500).map(|seed| declaration.generate(seed, Size::Near(12)).unwrap());
    let shrink = |start| {
        let end = declaration.shrink(start, None, &mut |input| {
            assert_eq!(declaration.validate(input).err(), None);
            Ok(fails(input))
        });
        declaration.write(end.unwrap(), style)
    };
    let mut ends: Vec<_> = inputs.filter(fails).take(3).map(shrink).collect();
    ends.dedup();
    ends
}

#[test]
fn shrinking_ends_at_the_least_input_that_fails() {
    let large = |text: &str| {
        text.split_whitespace().filter(|word| word.parse::<u32>().unwrap() >= 700).count()
    };
    assert_eq!(
        shrunk("n = '1..99'\na = 'n of 1..1000'", Style::Stdio, |text| large(text) > 1),
        ["2\n700 700\n"]
    );
    let table = "n = 'even 2..99'\na = 'n increasing of 1..1000 where last(a) = 1000'";
    assert_eq!(shrunk(table, Style::Stdio, |text| large(text) > 1), ["2\n700 1000\n"]);

    let cases = [
        ("h = '1..30'\nw = '1..30'\ng = 'h x w chars of .#'", "#", "1\n1\n[\"#\"]\n"),
        ("s = \"2..99 balanced chars of '()'\"", "(((", "\"((()))\"\n"),
        ("root = 'binary tree of 1..99 nodes of 0..9'", "null", "[0, null, 0]\n"),
        ("root = 'binary search tree of 1..99 nodes of 1..999'", "null", "[1, null, 2]\n"),
        ("a = '1..99 of 1..3 chars of ab'\nb = 'len(a)-1 from a'", "bb", "[\"bb\"]\n[]\n"),
        (
            "c = \"class S() then 1..99 calls of push(1..9) or pop() if earlier('push') > earlier('pop')\"",
            "pop",
            "[\"S\", \"push\", \"pop\"]\n[[], [1], []]\n",
        ),
    ];
    for (table, needle, least) in cases {
        assert_eq!(shrunk(table, Style::Function, |text| text.contains(needle)), [least]);
    }
}

#[test]
fn every_form_shrinks_to_about_the_size_of_its_smallest_inputs() {
    for table in catalogue() {
        let declaration = declaration(table).unwrap();
        let size = |input: &Input| declaration.validate(input).unwrap().values;
        let smallest =
            (0..20).map(|seed| size(&declaration.generate(seed, Size::UpTo(1)).unwrap())).min();
        let start = declaration.generate(1, Size::Near(10)).unwrap();
        let end = declaration.shrink(start, None, &mut |_| Ok(true)).unwrap();
        assert!(Some(size(&end)) <= smallest, "{table}\n{}", declaration.write(end, Style::Stdio));
    }
}
