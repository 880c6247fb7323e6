//! Sentences that name a property: unique, sorted, a permutation, a tree, no leading zeros.
//!
//! A sentence is understood if it is nothing but names, the phrases for properties, and filler.

use super::phrases::{self, Property, Property::*};
use super::reference::Reference;
use base::text::regex;
use input::draft::{Drafter, Id, NotApplied, Notation, Sign, Sketch, Term, ValueKind};

pub fn apply(text: &str, drafter: &mut Drafter) -> Result<(), NotApplied> {
    let (properties, rest) = phrases::taken_from(text);
    let span = regex!(
        r"(?:from|between|range|of) \[?(\d)(?: to | and |, ?\.\.\., ?|, ?\d, ?\.\.\., ?|, ?)([\w.]+(?: ?[-+] ?1)?)\]?"
    );
    let values = span.captures(&rest).filter(|_| properties.contains(&Permutation));
    let values = values.map(|found| (found[1].to_owned(), found[2].to_owned()));
    let rest = if values.is_some() { span.replace(&rest, " ").into() } else { rest };
    let named = subjects(&rest, &mut drafter.sketch.clone()).filter(|_| !properties.is_empty());
    let named = named.ok_or(NotApplied::Unread)?;
    properties.into_iter().try_for_each(|property| {
        let is_edges = matches!(property, Graph(_) | NoLoops);
        let mut each = |subject: &Reference, id: Id| match property {
            Graph("") => drafter
                .attempt(|sketch| sketch.make_graph(id, ""))
                .or_else(|_| drafter.attempt(|sketch| sketch.make_graph(id, "directed"))),
            Permutation => permutation(id, &named, values.as_ref(), drafter),
            _ => drafter.attempt(|sketch| give(property, subject, id, text, sketch)),
        };
        if named.iter().any(|reference| !is_edges || !reference.is_length) {
            let count = if property == Permutation && values.is_none() { 1 } else { named.len() };
            return named[..count].iter().try_for_each(|reference| {
                reference.ids.iter().try_for_each(|&id| each(reference, id))
            });
        }
        unnamed(property, text, drafter)
    })
}

/// With no name to go by, it is about whatever can have the property.
fn unnamed(property: Property, text: &str, drafter: &mut Drafter) -> Result<(), NotApplied> {
    let sketch = &drafter.sketch;
    let nodes = sketch.all(|node| matches!(node.form, Notation::Linked | Notation::BinaryTree(_)));
    let mut ids = match property {
        Condition(_) | SameLength => sketch.all(|node| node.kind == ValueKind::Text),
        _ if !nodes.is_empty() => nodes,
        _ => sketch.all(|node| node.kind == ValueKind::List),
    };
    ids.retain(|&id| {
        sketch[id].kind == ValueKind::Text
            || sketch.depth(id) == 0
            || sketch[id].form != Notation::Plain
    });
    if matches!(property, Graph(_) | NoLoops) {
        ids.retain(|&id| sketch.item(id).is_some_and(|row| !sketch[row].parts.is_empty()));
        ids.truncate(1);
    }
    let mut result = Err(NotApplied::Unread);
    for id in ids {
        let subject = Reference::default();
        let given = drafter.attempt(|sketch| give(property, &subject, id, text, sketch));
        let is_simple = property == Graph("");
        result = result.or(given.or_else(|reason| match is_simple {
            true => drafter.attempt(|sketch| sketch.make_graph(id, "directed")),
            false => Err(reason),
        }));
    }
    result
}

/// `None` if the text has a word that is neither a name nor filler.
fn subjects(mut text: &str, sketch: &mut Sketch) -> Option<Vec<Reference>> {
    let mut named = Vec::new();
    loop {
        text = text.trim_start_matches(|mark: char| " ,.()[]".contains(mark));
        let Some(word) = text.split([' ', ',']).next().filter(|word| !word.is_empty()) else {
            return Some(named);
        };
        let is_filler = phrases::is_filler(word);
        let is_article = word.eq_ignore_ascii_case("a")
            && text[1..].starts_with(' ')
            && !text.starts_with("a and");
        let is_name =
            !is_filler || !is_article && word != "node" && !sketch.called(word).is_empty();
        match is_name {
            true => named.push(Reference::read(&mut text, sketch)?),
            false => text = &text[word.len()..],
        }
    }
}

fn give(
    property: Property,
    subject: &Reference,
    id: Id,
    text: &str,
    sketch: &mut Sketch,
) -> Option<()> {
    let list = sketch.outwards(id).find(|&outer| sketch[outer].kind == ValueKind::List);
    let whole = if sketch[id].has_length() { Some(id) } else { list };
    let texts =
        || sketch.leaves(id).into_iter().filter(|&leaf| sketch[leaf].kind == ValueKind::Text);
    let is_part = sketch[sketch[id].parent].kind == ValueKind::Row && sketch.depth(id) > 0;
    match property {
        Distinct => return make_distinct(id, is_part, text, sketch),
        Order(_) | Increasing | Decreasing
            if is_part && sketch[sketch[id].parent].parts[0] != id =>
        {
            return None;
        }
        Order("") => _ = sketch[whole?].order.get_or_insert("sorted"),
        Order("sorted") if sketch[whole?].order == Some("rotated") => {}
        Order(order) => sketch[whole?].order = Some(order),
        Increasing | Decreasing => {
            sketch[whole?].is_distinct = true;
            sketch[whole?].order =
                Some(if property == Increasing { "sorted" } else { "non-increasing" });
        }
        Sieve(word) => {
            let sizes = Reference { ids: vec![id], ..subject.clone() }.terms(sketch)?;
            for size in sizes {
                let mut id = size.size()?;
                id = sketch.exact(id).and_then(Term::size).unwrap_or(id);
                sketch[id].sieve = Some(word);
            }
        }
        BinaryTree(words) => {
            matches!(sketch[id].form, Notation::BinaryTree(_))
                .then(|| sketch[id].form = Notation::BinaryTree(words))?;
        }
        Graph(word) => sketch.make_graph(list?, word)?,
        NoLoops => {
            sketch.split(sketch.item(list?)?)?;
            let [from, to] = sketch.ends(list?)?;
            sketch.relate(Term::Size(from), Sign::Unequal, Term::Size(to));
        }
        Condition(condition) => {
            let texts: Vec<Id> = texts().collect();
            texts.first()?;
            texts.into_iter().for_each(|id| sketch[id].conditions.push(condition.into()));
        }
        NotEmpty => sketch.relate(Term::Number(1), Sign::AtMost, Term::Size(whole?)),
        SameLength => {
            let id = sketch.item(id).filter(|&item| sketch[item].has_length()).unwrap_or(id);
            let size =
                sketch.called("length").pop().unwrap_or_else(|| sketch.add_implied("length"));
            sketch.relate(Term::Size(id), Sign::Equal, Term::Size(size));
        }
        Permutation => return None,
    }
    Some(())
}

/// `is_part` is whether it is one column of a list's rows.
fn make_distinct(id: Id, is_part: bool, text: &str, sketch: &mut Sketch) -> Option<()> {
    let list = sketch.outwards(id).find(|&outer| sketch[outer].kind == ValueKind::List);
    let is_pair = regex!(r"[(\[][\w\[\]]+, ?[\w\[\]]+").is_match(text);
    let is_grid = sketch.item(id).is_some_and(|item| sketch[item].kind == ValueKind::List);
    match sketch[id].kind {
        _ if is_pair => sketch[list.filter(|_| is_part)?].is_distinct = true,
        kind if is_part && kind != ValueKind::List => {
            let outer = sketch.outwards(id).last()?;
            let name = sketch[id].name.clone();
            sketch[outer].conditions.push(format!("distinct({name})"));
        }
        ValueKind::Text if list.is_none() || regex!("characters|letters").is_match(text) => {
            sketch[id].is_distinct = true;
        }
        _ if is_grid && regex!("integers|numbers|values|elements").is_match(text) => {
            sketch[id].conditions.push("distinct(@)".into());
        }
        _ => sketch[list?].is_distinct = true,
    }
    Some(())
}

/// Of a range, of another list, or of the range that its items have already.
fn permutation(
    id: Id,
    named: &[Reference],
    values: Option<&(String, String)>,
    drafter: &mut Drafter,
) -> Result<(), NotApplied> {
    drafter.attempt(|sketch| {
        if let ([_, other], None) = (named, values) {
            sketch[id].pool = Some(*other.ids.first()?);
            return Some(());
        }
        let item = sketch.item(id)?;
        let name = sketch[id].name.clone();
        if let Some((low, high)) = values {
            let has_name = regex!(r"^[a-z]\b")
                .find(high)
                .filter(|size| sketch.called(size.as_str()).is_empty());
            if let Some(size) = has_name {
                super::formula::apply(&format!("{} == {name}.length", size.as_str()), sketch)?;
            }
            super::formula::apply(&format!("{low} <= {name}[i] <= {high}"), sketch)?;
        }
        let (low, high) = sketch.range(item);
        let count = high.plus(1 - low.constant()?);
        if count != Term::Size(id) && count.constant().is_none() {
            sketch.relate(Term::Size(id), Sign::Equal, count);
        }
        sketch[id].is_distinct = true;
        Some(())
    })
}
