//! The names that a statement's sentences give, for its constraints to use.

use super::{formula, phrases};
use crate::sections::sentences;
use base::text::regex;
use input::draft::{BoundSide, Drafter, Id, Notation, ROOT, Sign, Sketch, Term, ValueKind};

const MOST_MENTIONS: usize = 12;

/// `edges[i] = [u, v]`, or "each edge is a pair `[ui, vi]`"
pub fn name_rows(task: &str, drafter: &mut Drafter) {
    let row = regex!(r"\w+(?:\[\w\])? ?==? ?[\[(][A-Za-z][\w ]*(?:,[\w ]+)+[\])]");
    for found in row.find_iter(task).take(MOST_MENTIONS) {
        _ = drafter.attempt(|sketch| formula::name_parts(found.as_str(), sketch));
    }
    for found in regex!(r"\[([a-z]\w*)(?:, ?[a-z]\w*)+\]").captures_iter(task).take(MOST_MENTIONS) {
        _ = drafter.attempt(|sketch| {
            let is_table =
                |&id: &Id| sketch.item(id).is_some_and(|row| sketch[row].kind == ValueKind::List);
            let table = sketch[ROOT].parts.iter().copied().find(is_table)?;
            if !sketch.called(&found[1]).is_empty() {
                return None;
            }
            formula::name_parts(&format!("{}[i] = {}", sketch[table].name, &found[0]), sketch)
        });
    }
}

/// `renew(string tokenId, int currentTime)`, which a signature leaves out for want of a result.
pub fn name_parameters(task: &str, drafter: &mut Drafter) {
    _ = drafter.change(|sketch| {
        for found in regex!(r"(?m)^(\w+)\(([^()]+)\)").captures_iter(task) {
            let names: Vec<_> =
                found[2].split(',').filter_map(|parameter| parameter.rsplit(' ').next()).collect();
            for row in sketch.all(|node| {
                node.form == Notation::Call(found[1].into()) && node.parts.len() == names.len()
            }) {
                for (part, name) in sketch[row].parts.clone().into_iter().zip(&names) {
                    sketch[part].name = name.to_string();
                }
            }
        }
    });
}

/// "an m x n grid", "nums of length n"
pub fn name_sizes(task: &str, constraints: &str, drafter: &mut Drafter) {
    let sketch = &drafter.sketch;
    let is_grid = |&id: &Id| sketch.item(id).is_some_and(|row| sketch[row].has_length());
    let grids: Vec<Id> = sketch[ROOT].parts.iter().copied().filter(is_grid).collect();
    let mut formulas = Vec::new();
    for found in regex!(r"\b([a-zA-Z])(?: x | ?\* ?)([a-zA-Z])\b").captures_iter(task).take(1) {
        for name in grids.iter().map(|&id| &sketch[id].name) {
            formulas
                .push(format!("{} == {name}.length, {} == {name}[i].length", &found[1], &found[2]));
        }
    }
    let sized = regex!(
        r"(\w+)(?:,? and (\w+))?,? (?:both |each )?(?:of|with) (?:the same |equal )?(?:length|size) (\d?[a-z]\b(?: [-+] 1)?)"
    );
    for found in sized.captures_iter(task).take(MOST_MENTIONS) {
        let names = [found.get(1), found.get(2)].into_iter().flatten();
        formulas.extend(names.map(|name| format!("{}.length == {}", name.as_str(), &found[3])));
    }
    for formula in formulas {
        _ = drafter.attempt(|sketch| formula::apply(&formula, sketch));
    }
    // An `n` that is bounded and never explained is the length of what has no other.
    if drafter.sketch.called("n").is_empty() && regex!(r"<=? ?n\b").is_match(constraints) {
        for id in drafter.sketch.all(|node| node.has_length() && node.parent == ROOT) {
            _ = drafter.attempt(|sketch| {
                if sketch.stated(id, BoundSide::High).is_some() {
                    return None;
                }
                let size = sketch.called("n").pop().unwrap_or_else(|| sketch.add_implied("n"));
                sketch.relate(Term::Size(id), Sign::Equal, Term::Size(size));
                Some(())
            });
        }
    }
}

/// The sentences that give the input with more than its types and names, as in "Given a sorted array".
/// No reader applies them.
pub fn unread_givens(task: &str, sketch: &Sketch) -> Vec<String> {
    let is_plain = |word: &str| {
        word.len() == 1
            || phrases::is_filler(word)
            || regex!(r"(?i)^(you|two|three|indexed|length|size|root|head|grid|matrix|2D)$")
                .is_match(word)
            || !sketch.called(word).is_empty()
    };
    let says_more = |sentence: &&str| {
        let given = regex!(r"(?i)\b(return|find|determine)\b").split(sentence).next().unwrap_or("");
        let given = given.replace("binary tree", "tree");
        regex!(r"(?i)\bgiven\b").is_match(&given)
            && !regex!(r"\w+").find_iter(&given).all(|word| is_plain(word.as_str()))
    };
    task.lines().flat_map(sentences).filter(says_more).take(MOST_MENTIONS).map(Into::into).collect()
}

/// Gives the values of a layout that was guessed the letters of an input section, in their order.
/// If they differ in number, only the first line's are certain.
pub fn name_in_order(section: &str, sketch: &mut Sketch) {
    let mut names: Vec<&str> = Vec::new();
    let letter = regex!(r"(?:^|[^\w'\x22-])([A-Za-z])(_?[\dijn]|_\{[^}]*\})?\b( [a-z]{2})?");
    let mut at = 0;
    while let Some((found, name)) =
        letter.captures_at(section, at).and_then(|found| found.get(1).map(|name| (found, name)))
    {
        at = name.end();
        let is_article = "aAI".contains(name.as_str())
            && found.get(2).is_none()
            && found.get(3).is_some_and(|next| next.as_str() != " an");
        if !is_article && !"ij".contains(name.as_str()) && !names.contains(&name.as_str()) {
            names.push(name.as_str());
        }
    }
    let is_value = |sketch: &Sketch, id: Id| {
        !sketch[id].name.is_empty()
            && sketch.within(id).iter().all(|&inner| sketch[inner].kind != ValueKind::Row)
    };
    let mut values = sketch.all(|_| true);
    values.retain(|&id| is_value(sketch, id));
    if values.len() != names.len() {
        let leading =
            values.iter().take_while(|&&id| sketch[id].kind == ValueKind::Integer).count();
        values.truncate(leading.min(names.len()));
    }
    for (id, name) in values.into_iter().zip(names) {
        for other in sketch.called(name).into_iter().filter(|&other| other != id) {
            sketch[other].name = sketch.fresh_name("zyxwvu");
        }
        sketch[id].name = name.into();
    }
}
