//! A source is read at every save, so most of what the readers see is half written.

use crate::language::Syntax;
use crate::language::entry_point::EntryPoint;
use crate::language::stub::Stub;
use base::signature::Signature;
use fuzz::{mutated, reworded, rounds};

/// Each with its extension.
const LANGUAGES: [(&str, &str); 8] = [
    ("rust", "rs"),
    ("cpp", "cpp"),
    ("python", "py"),
    ("java", "java"),
    ("javascript", "js"),
    ("typescript", "ts"),
    ("go", "go"),
    ("kotlin", "kt"),
];
const SIGNATURES: [&str; 6] = [
    "()",
    "twoSum(nums: int[], target: int) -> int[]",
    "(lists: ListNode[], board: char[][]) -> board",
    "(nums: int[]) -> nums[..k]",
    "(root: TreeNode) -> round trip",
    "class Shelf(size: int) { get(key: long) -> GraphNode; put(key: string, value) -> void }",
];

/// A solution to each kind of problem, and a stub for each signature.
fn sources(syntax: &Syntax, extension: &str) -> Vec<String> {
    let kinds = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/kinds");
    let solutions = base::files::entries(kinds.as_ref())
        .into_iter()
        .map(|kind| std::fs::read_to_string(kind.join("a").with_extension(extension)).unwrap());
    let stubs = SIGNATURES.map(|text| (syntax.stub)(&Stub::new(&text.parse().unwrap())));
    solutions.chain(stubs).collect()
}

fn signature_in(source: &str, syntax: &Syntax, given: &Signature) -> Option<Signature> {
    let code = syntax.code(source);
    let entry = EntryPoint::find(syntax, &code, &(syntax.read)(&code), given).ok()?;
    _ = (entry.call(given), entry.plan());
    Some(entry.signature)
}

#[test]
fn a_damaged_source_is_refused_or_has_a_signature() {
    for (name, extension) in LANGUAGES {
        let syntax = Syntax::named(name).unwrap();
        let (sources, mut found, mut total) = (sources(syntax, extension), 0, 0);
        for mut rng in rounds(300) {
            let [source, other] = [(); 2].map(|()| rng.choice(&sources).unwrap());
            let damaged = match rng.u32(..4) {
                0 => source[..source.floor_char_boundary(rng.usize(..source.len()))].into(),
                1 => mutated(source, &mut rng),
                _ => reworded(source, other, &mut rng),
            };
            let given = rng.choice(SIGNATURES).unwrap().parse().unwrap();
            total += 1;
            let Some(signature) = signature_in(&damaged, syntax, &given) else { continue };
            found += 1;
            let kept = signature.kept();
            assert!(kept.is_none_or(|index| index < signature.parameters.len()), "{damaged}");
        }
        // Much of the damage falls inside a function, and must not keep it from being found.
        assert!(3 * found > total, "{name}: {found} of {total}");
    }
}

#[test]
fn line_ends_and_comments_change_no_signature() {
    for (name, extension) in LANGUAGES {
        let (syntax, given) = (Syntax::named(name).unwrap(), Signature::default());
        let comment = format!(" {} solution(\"{{ it's\n", syntax.lexicon.line_comment);
        for source in sources(syntax, extension) {
            let signature = signature_in(&source, syntax, &given);
            // In a string of several lines, it would be no comment.
            let comment = if source.contains("\"\"\"") { "\n" } else { &comment };
            for end in ["\r\n", " \t\n\n", comment] {
                let respelled = format!("\u{feff}\n{}", source.replace('\n', end));
                assert_eq!(signature_in(&respelled, syntax, &given), signature, "{respelled}");
            }
        }
    }
}

#[test]
fn a_damaged_signature_is_refused_or_reads_back_as_it_prints() {
    for mut rng in rounds(2000) {
        let [text, other] = [(); 2].map(|()| rng.choice(SIGNATURES).unwrap());
        let damaged =
            if rng.bool() { mutated(text, &mut rng) } else { reworded(text, other, &mut rng) };
        let Ok(signature) = damaged.parse::<Signature>() else { continue };
        let printed = signature.to_string();
        let again = printed.parse::<Signature>().map(|signature| signature.to_string());
        assert_eq!(again, Ok(printed), "{damaged}");
    }
}

/// Each would take minutes if a pass over it were quadratic, or else overflow the stack.
#[test]
fn a_long_run_of_anything_comes_to_an_end() {
    let runs = [
        ("rust", "", "fn a struct b ", "", false),
        ("cpp", "", "\"\\", "", false),
        ("cpp", "int solution(", "T a, ", "int b) {}", false),
        ("cpp", "int solution(int a", "[][][]", ") {}", true),
        ("cpp", "typedef ", "A ", "A; int solution(A a) {}", true),
        ("python", "class Solution:\n def f(s): 0\n", " def f#(s): 0\n", "", true),
    ];
    for (name, start, piece, end, is_found) in runs {
        let run: String = (0..30_000).map(|index| piece.replace('#', &index.to_string())).collect();
        let (syntax, given) = (Syntax::named(name).unwrap(), Signature::default());
        let signature = signature_in(&format!("{start}{run}{end}"), syntax, &given);
        assert_eq!(signature.is_some(), is_found, "{piece}");
    }
}
