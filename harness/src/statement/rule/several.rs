//! Whether an input may have right answers other than its example's.

use super::{Allowance, Basis, Freedom};
use crate::base::literal::{self, Value};
use crate::base::text::regex;
use crate::language::signature::{Answer, Signature};
use crate::rule::check::Answers;
use crate::statement::examples::Examples;
use crate::statement::sections::Sections;
use std::collections::BTreeSet;
use std::mem::discriminant;

/// Each is compared with every example, so their number is bounded.
const MOST_ALTERNATIVES: usize = 16;

pub fn read(
    sections: &Sections,
    examples: &Examples,
    signature: &Signature,
    order: Option<&Allowance>,
) -> Option<Allowance> {
    if examples.answers().all(|answer| matches!(answer, Value::Bool(_))) {
        return None;
    }
    let allow = |calls, words: &str| Allowance {
        freedom: Freedom::Answers(Answers::Several(calls)),
        basis: Basis::Says(words.into()),
    };
    if matches!(signature.answer, Answer::Calls(_))
        && let calls @ [_, ..] = &random_calls(sections, examples)[..]
    {
        return Some(allow(calls.to_vec(), "random"));
    }
    let is_covered = |other: &Value| match order.map(|it| &it.freedom) {
        Some(Freedom::Order(mode)) => examples.answers().any(|it| mode.equates(it, other)),
        _ => false,
    };
    let words = sections.sentences().find_map(allows_any).or_else(|| {
        alternatives(sections, examples).find(|(other, _)| !is_covered(other)).map(|it| it.1)
    })?;
    Some(allow(Vec::new(), words))
}

fn allows_any(sentence: &str) -> Option<&str> {
    let patterns = [
        regex!(
            r"(?i)\b(return|output|print)( the \w+ (to|of)| an? [\w ]{1,20} representing)? any\b( \w+){0,3}"
        ),
        regex!(
            r"(?i)\b(multiples?|several|many|more than one)( \w+)? (answers?|solutions?|results?)\b.*\b(any (one|of them)|is (fine|accepted))"
        ),
        regex!(
            r"(?i)\b(multiple|several|more than one) (correct|valid|accepted) (answers?|outputs?)( exists?)?\.?$|multiple answers are allowed"
        ),
        regex!(
            r"(?i)\bany (valid |such )?(answer|solution|of them)\b.*\b(accepted|(as|considered) correct)"
        ),
        regex!(
            r"(?i)\b(can|may) return either\b|\bin any order that\b|\bgenerates a uniform random\b"
        ),
        regex!(
            r"(여러|(둘|두 개|2개) 이상).*(아무|어느|어떤|그 ?중 하나).*(return|반환|리턴|출력|정답)|도 정답(으로|입니다|이 됩)"
        ),
    ];
    // These are about the order alone, or about a tolerance.
    let is_narrower = regex!(
        r"(?i)any (arbitrary )?order($|[^ ]| [^t])|\berror\b|\bwithin 10\W*-|오차|(아무|어떤) 순서"
    );
    let found = patterns.iter().find_map(|pattern| pattern.find(sentence))?;
    let rest = &sentence[found.start()..];
    let is_order = regex!(r"(?i)^\w+ any (?:\w+ )?(?:such|valid|of|one)\b").is_match(rest);
    (is_order || !is_narrower.is_match(rest)).then_some(found.as_str())
}

/// The other answers that the explanations accept, each with the words that say so. Only a list or
/// a string counts, and only where the answer is one: the others explain how a number came about.
pub fn alternatives<'a>(
    sections: &'a Sections,
    examples: &'a Examples,
) -> impl Iterator<Item = (Value, &'a str)> {
    let accepts = regex!(
        r"(?i)\balso (be |have been |an? |considered )*(accept\w+|correct\b|(valid|possible) (answer|output|solution))|\b(another|other|one) (valid|correct|accept\w+|possible) (answer|output)|\b(both|are) accept\w+"
    );
    let literal = regex!(r#""[^"]*"|\[[-\[\]\w\s,."'@]*\]"#);
    let lines = sections.paragraphs().filter_map(|line| Some((line, accepts.find(line)?.as_str())));
    let offered = lines.take(MOST_ALTERNATIVES).flat_map(|(line, words)| {
        let texts = literal.find_iter(line).take(MOST_ALTERNATIVES);
        let values = texts.filter_map(|text| literal::parse_str(text.as_str()).ok());
        values.flatten().map(move |value| (value, words))
    });
    let kind = examples.answers().next().map(discriminant);
    offered.filter(move |(value, _)| Some(discriminant(value)) == kind).take(MOST_ALTERNATIVES)
}

/// The methods that the examples call and the statement describes as random.
fn random_calls(sections: &Sections, examples: &Examples) -> Vec<String> {
    let is_random = regex!(r"(?i)\brandom(ly)?\b");
    let sentences = sections.task().filter(|sentence| is_random.is_match(sentence));
    let named = sentences.filter_map(|sentence| regex!(r"(\w+)\(").captures(sentence));
    let named: BTreeSet<String> = named.map(|found| found[1].into()).collect();
    let calls = examples.all.iter().flat_map(|it| it.arguments[0].items().iter().skip(1));
    let called = calls.filter_map(|call| match call {
        Value::Text(name) => named.get(name).cloned(),
        _ => None,
    });
    called.collect::<BTreeSet<_>>().into_iter().collect()
}
