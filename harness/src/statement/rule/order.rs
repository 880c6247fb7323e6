//! Whether the items of a returned list may come in any order, and theirs too.

use super::{Allowance, Basis, Freedom};
use crate::base::literal::Value;
use crate::base::text::regex;
use crate::language::signature::{Answer, Signature};
use crate::rule::check::{Answers, Mode, shows_inner_order};
use crate::statement::examples::Examples;
use crate::statement::sections::Sections;

/// The order that is free, if any, and then the doubt about the rest, if any.
pub fn read(sections: &Sections, examples: &Examples, signature: &Signature) -> Vec<Allowance> {
    if !examples.answers().all(|answer| matches!(answer, Value::List(_))) {
        return Vec::new();
    }
    let rows: Vec<&Value> = examples
        .answers()
        .flat_map(Value::items)
        .filter(|it| matches!(it, Value::List(_)))
        .collect();
    let allow = |freedom, basis: &Basis| Allowance { freedom, basis: basis.clone() };
    let doubt = Freedom::Answers(Answers::Reordered);
    let is_class = matches!(signature.answer, Answer::Calls(_));
    let stated = sections.sentences().find_map(|it| Some((it, frees_order(it)?)));
    let basis = match (stated, asks_for_a_set(sections)) {
        (Some((sentence, words)), _) => {
            let basis = Basis::Says(words.into());
            let inside = regex!(
                r"(?i)\b(in|of|within) (the|each|both) (inner |two )?(lists|list may|rows?)\b"
            );
            if is_class || inside.is_match(sentence) && !rows.is_empty() {
                let freedom = (!rows.is_empty()).then_some(Freedom::Order(Mode::UnorderedInside));
                return freedom.map(|it| allow(it, &basis)).into_iter().collect();
            }
            basis
        }
        _ if is_class => return Vec::new(),
        (None, Some((words, true))) => Basis::NamesNoOrder(words.into()),
        (None, Some((words, false))) => {
            return vec![allow(doubt, &Basis::NamesNoOrder(words.into()))];
        }
        (None, None) => return Vec::new(),
    };

    let groups = regex!(
        r"(?i)\ball (\w+ ){0,4}(triplets|quadruplets|combinations|subsets|groups)\b|\bgroup (the|all|together)\b|(그룹|묶음|조합|집합) (안|내)[^.]*순서"
    );
    let sequences = regex!(
        r"(?i)(\breturn|\bfind).*\b(permutations?|paths?|(sub)?sequences?|sorted|trees?|subtrees|BST|partition\w*|squares)\b"
    );
    let outer = allow(Freedom::Order(Mode::Unordered), &basis);
    if rows.is_empty() || examples.answers().any(|it| shows_inner_order(it.items().to_vec())) {
        vec![outer]
    } else if sections.task().any(|sentence| groups.is_match(sentence))
        || super::several::alternatives(sections, examples)
            .any(|(other, _)| examples.answers().any(|it| differs_only_inside(it, &other)))
    {
        vec![allow(Freedom::Order(Mode::UnorderedDeep), &basis)]
    } else if rows.iter().all(|row| row.items().len() == rows[0].items().len())
        || sections.task().any(|sentence| sequences.is_match(sentence))
    {
        vec![outer]
    } else {
        vec![outer, allow(doubt, &basis)]
    }
}

fn differs_only_inside(answer: &Value, other: &Value) -> bool {
    !Mode::Unordered.equates(answer, other) && Mode::UnorderedDeep.equates(answer, other)
}

/// The words, if the sentence frees the order of the answer and not of some step towards it.
fn frees_order(sentence: &str) -> Option<&str> {
    let phrase = regex!(
        r"(?i)\b(in |with )?(any|an arbitrary|no particular)( arbitrary)? order\b|\border\b[^.]*(does ?n[o'’]t matter|is (not important|irrelevant))|순서[는가와에]? ?(상관|관계)이? ?없\S*|순서[는가와]? (무관|중요하지 않)\S*|(아무|어떤|임의의) 순서\S*"
    )
    .find(sentence)?;
    let (before, after) = (&sentence[..phrase.start()], &sentence[phrase.end()..]);
    let is_about_answer =
        regex!(r"(?i)\b(return(s|ed)?|output|answers?)\b|\bresult (can|may)|반환|리턴|정답|결과|원소의 순서는")
            .is_match(sentence);
    let is_about_steps = regex!(
        r"(?i)\b(operations?|applying|performing|concatenating|removing|(re)?arrang\w+|reorder\w*)( \w+){0,2} $"
    );
    let is_about_steps = is_about_steps.is_match(before)
        || before.ends_with("given ")
        || regex!(r"(?i)^ (that|which|will|you choose)\b").is_match(after)
        || regex!(r"정렬|오름차순|내림차순").is_match(sentence);
    (is_about_answer && !is_about_steps).then_some(phrase.as_str())
}

/// The words that ask for all things of some kind, and whether they surely mean a set. "A list of
/// all" may mean the order in which one meets them.
fn asks_for_a_set(sections: &Sections) -> Option<(&str, bool)> {
    let names_order = regex!(
        r"(?i)\b(order(ed|ing)?|sort(ed)?|lexicographic\w*|(a|de)scending|(in|de)creasing)\b|\b(ans\w*|res\w*|output)\[i\] (is|should)\b|\bquer(y|ies)\b"
    );
    let has_return = sections.task().any(|it| regex!(r"(?i)\breturn").is_match(it));
    let is_about_answer = |it: &&str| regex!(r"(?i)\b(return|answer|output|result)").is_match(it);
    let is_ordered = sections.task().filter(is_about_answer).any(|it| names_order.is_match(it));
    let may_be_ordered = sections.task().any(|it| regex!(r"(?i)\b(order|sort)").is_match(it));
    let asks = regex!(
        r"(?i)\b(?:(return|find|generate) all|(return) an? (?:2D )?(?:list|array) of (?:\w+ )?coordinates|return (?:an?|the) (?:\w+ )?(?:list|array) (?:of|containing|with) all)\b"
    );
    let found = sections
        .task()
        .filter_map(|it| asks.captures(it))
        .find(|found| !has_return || found[0].to_lowercase().starts_with("return"))?;
    let is_sure = found.get(1).or(found.get(2)).is_some() && !may_be_ordered;
    (!is_ordered).then_some((found.get(0)?.as_str(), is_sure))
}
