//! The same for a whole program, whose output has no shape to check the words against.

use super::{Allowance, Basis, Freedom, several, stated_places};
use crate::base::text::regex;
use crate::rule::check::Answers;
use crate::statement::sections::Sections;

pub fn of_program(sections: &Sections) -> Vec<Allowance> {
    let said = |pattern: &regex_lite::Regex| {
        sections.sentences().find_map(|it| Some(pattern.find(it)?.as_str()))
    };
    let any = regex!(
        r"(?i)^스페셜 저지|스페셜 저지$|아무\s?거나|どれを出力しても|いずれを出力しても|\b(print|output)\b.{0,60}\bin any order\b"
    );
    let any_case = regex!(
        r"(?i)\bin any (letter )?case \(|\b(print|output)\b.{0,40}\bin any case\b|case-insensitive\b.{0,20}\b(checker|judge)"
    );
    // "You may print any letter in any case" allows no other answer.
    let about_answers = sections.sentences().filter(|sentence| !any_case.is_match(sentence));
    let tolerance = stated_places(sections).and_then(|(places, basis)| {
        Some(Allowance { freedom: Freedom::Tolerance(format!("1e-{places}").parse().ok()?), basis })
    });
    let several = about_answers.filter_map(several::allows_any).next();
    // Baekjoon marks a problem with a tolerance as it does one with several answers.
    let several = several.or_else(|| said(any).filter(|_| tolerance.is_none()));
    let allow = |freedom, words: &str| Allowance { freedom, basis: Basis::Says(words.into()) };
    let several = several.map(|words| allow(Freedom::Answers(Answers::Several(Vec::new())), words));
    let case =
        said(any_case).map(|words| allow(Freedom::IgnoreCase, words.trim_end_matches([' ', '('])));
    [tolerance, several, case].into_iter().flatten().collect()
}
