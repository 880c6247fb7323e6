//! One line of English constraints: rewritten towards a formula, then given to each reader in turn.

use super::reference::Reference;
use super::{formula, letters, properties, rewritten};
use base::text::regex;
use input::draft::{Drafter, NotApplied, Sign, Term, ValueKind, in_quotes};

super::rewrites! { REWRITES:
    r"\.$|,? \(?inclusive\)?|\s*\(1 ?<= ?i ?<=? ?\w+(-1)?\)|,? for (all|each|every|any) (valid )?(index )?i$" => "",
    r"(?i)^(it('s| is) (also )?guaranteed|note|you (may|can) assume|(the )?(input|test ?cases|test data|tests|graph) (is|are|will be) generated (such|so)),?( that)?,? " => "",
    r"(?i)\b(is|are) guaranteed to be\b|\bwill (always )?be\b" => "is",
    r"(?i)\b(is|are) guaranteed to " => "",
    r"(?i)^(?:at most,?|there is at most|no more than) (.+?) (?:total )?(?:calls|operations)\b.*" => "1 <= Calls.length <= $1",
    r"(?i)^the (?:total )?number of (?:function )?calls(?: to .+?| in total)? (is|does|will)" => "Calls.length $1",
    r"(?i)^the (?:total )?number of (?:the )?nodes? (?:in|of) (?:the )?(root\d?|subRoot|head\w?|list\d)(?: tree)? " => "$1.length ",
    r"(?i)^the (?:total )?number of (?:the )?nodes?(?: (?:in|of) (?:the|each|both|a|this)(?: [\w-]+){0,3}? (?:trees?|lists?))? (is|are|does|will)" => "Node.length $1",
    r"(?i)^(?:each node's value|the values? of (?:each|the|every|all) nodes?(?: in the (?:\w+ )?(?:tree|list))?|node values)" => "Node.val",
    r"(?i)(?:the )?(?:sum|total) (?:of (?:the )?)?lengths? of (?:all )?(?:the )?(?:\w+ in )?(\w+)(?:\[i\])?" => "sum($1[i].length)",
    r"(?i)(?:the )?(?:length|size) of (?:the )?(?:string |array )?(\w+(?:\[\w\])*)" => "$1.length",
    r"(?i)(?:the )?(?:total )?sum of (?:all )?(?:the )?(?:(?:elements|values) (?:of|in) )?([\w\[\].]+)(?: (?:over|across|in) all \w+(?: cases)?)?" => "sum($1)",
    r"^(\S+) is a (?:\w+ )?string of length (\S+) consisting (.+)" => "$1.length == $2; $1 consists $3",
    r"^(\S+) is a (?:\w+ )?string of length between (\S+) and (\S+?),? consisting (.+)" => "$2 <= $1.length <= $3; $1 consists $4",
    r"^(\S+) is a string consisting" => "$1 consists",
    r"^(.+?) (?:is|are)(?: an?)?(?: valid)?(?: integers?)?(?: (?:with)?in)?(?: the)?(?: inclusive)? (?:range(?: of)?|between) \[(-?\d[^,]*?)(?:,| -) ?(.+)\]$" => "$2 <= $1 <= $3",
    r"^(.+?) (?:is|are)(?: an?)?(?: valid)?(?: integers?)? (?:between|from) (-?\d.*?) (?:and|to) (.+)$" => "$2 <= $1 <= $3",
    r" (?:(?:does|do|will) not exceed|(?:doesn't|won't) exceed|is at most|is (?:no|not) (?:more|greater|larger) than|is (?:less|smaller) than or equal(?: to)?) " => " <= ",
    r" (?:is at least|is greater than or equal to) " => " >= ",
    r" is (?:less|smaller) than " => " < ",
    r"(\.length|\)) (?:is|equals) (\w+)$" => "$1 == $2",
    r"(\.length|\)) == (even|odd)$" => "$1 is $2",
    r"^All (\S+)\.length (?:is|are) (?:equal|the same)$" => "$1 have the same length",
    r"^sum(\(.+\)) is even$" => "sum$1 % 2 == 0",
    r"^(\S+) is (?:divisible by|a multiple of) (\S+)$" => "$1 % $2 == 0",
    r"(<=? \S+) and (\S+ <)" => "$1, $2",
    r"^(\w+)\[i\] != \w+\[j\]( for .*| if .*| when .*)?$" => "$1 is distinct",
    r"^[\[(](\w+)i, (\w+)i[\])] != [\[(]\w+j, \w+j[\])].*" => "(${1}i, ${2}i) is distinct",
    r"^(\S+) is -1 or a valid index in the linked.list$" => "-1 <= $1 < Node.length",
    r"^(\S+) (?:is|==) (?:either )?-1 or (?:in the range \[[01], ?(.+)\]|[01] <= \S+ <= (.+))$" => "-1 <= $1 <= $2$3",
}

/// A line that cannot be read whole is read as far as it can be, and still counts as not applied.
pub fn apply(line: &str, drafter: &mut Drafter) -> Result<(), NotApplied> {
    let text = rewritten(line, &REWRITES);
    let whole = clause(&text, drafter);
    let joint = regex!(
        r"[.;] |,? and ((?:is|are|has|have|does|consists?|contains?) )|, and | and (\S+ [<>=!])"
    );
    let Some(found) = joint.captures(&text).filter(|_| whole == Err(NotApplied::Unread)) else {
        return whole;
    };
    let span = found.get(0).map_or(0..0, |whole| whole.range());
    let subject = text.split(' ').next().filter(|_| found.get(1).is_some()).unwrap_or_default();
    let resumes = found.get(1).or(found.get(2)).map_or(span.end, |group| group.start());
    let first = apply(&text[..span.start], drafter);
    first.and(apply(format!("{subject} {}", &text[resumes..]).trim(), drafter))
}

fn clause(text: &str, drafter: &mut Drafter) -> Result<(), NotApplied> {
    type ClauseReader = fn(&str, &mut Drafter) -> Result<(), NotApplied>;
    let readers: [ClauseReader; 7] = [
        |text, drafter| drafter.attempt(|sketch| formula::apply(text, sketch)),
        |text, drafter| drafter.attempt(|sketch| letters::apply(text, sketch)),
        neighbours,
        unequal,
        occurrences,
        membership,
        properties::apply,
    ];
    let mut reason = NotApplied::Unread;
    for read in readers {
        match read(text, drafter) {
            Ok(()) => return Ok(()),
            Err(NotApplied::Unread) => {}
            Err(doubt) => reason = doubt,
        }
    }
    Err(reason)
}

/// `nums[i] != nums[i + 1]`
fn neighbours(text: &str, drafter: &mut Drafter) -> Result<(), NotApplied> {
    let pair = regex!(
        r"^(\w+?)(?:\[i(?: ?- ?1)?\]|_?i) (<=?|>=?|!=) (\w+?)(?:\[i(?: ?\+ ?1)?\]|_?i\+1)( for .*| where i .*)?$"
    );
    drafter.attempt(|sketch| {
        let found = pair.captures(text).filter(|found| found[0].contains('1'))?;
        let mut id = |name: &str| {
            let reference = Reference::read(&mut &*format!("{name}i"), sketch);
            reference?.ids.first().map(|&id| sketch.named(id))
        };
        let (earlier, later) = (id(&found[1])?, id(&found[3])?);
        let (one, other) = (&sketch[earlier].name, &sketch[later].name);
        let condition = format!("all(prev({one}) {} {other})", &found[2]);
        let list = sketch.outwards(later).last()?;
        let is_plain = earlier == later && sketch[list].kind == ValueKind::List && list == later;
        match &found[2] {
            "<" | "<=" if is_plain => {
                (sketch[list].order, sketch[list].is_distinct) = (Some("sorted"), &found[2] == "<")
            }
            _ => sketch[list].conditions.push(condition),
        }
        Some(())
    })
}

/// `u and v are distinct`, of two numbers that stand side by side.
fn unequal(text: &str, drafter: &mut Drafter) -> Result<(), NotApplied> {
    let sentence = regex!(r"^(.+) (?:is|are) (?:distinct|different)$");
    drafter.attempt(|sketch| {
        let named = Reference::all(&sentence.captures(text)?[1], sketch)?;
        let [one, other] =
            named.into_iter().flat_map(|reference| reference.ids).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let is_number = |id| sketch[id].kind == ValueKind::Integer;
        (is_number(one) && is_number(other) && sketch[one].parent == sketch[other].parent)
            .then(|| sketch.relate(Term::Size(one), Sign::Unequal, Term::Size(other)))
    })
}

/// `s contains at least one '1'`, `There is exactly one 2 in grid`
fn occurrences(text: &str, drafter: &mut Drafter) -> Result<(), NotApplied> {
    let text = regex!(r"(?i)^there (?:is|are|exists?) (.+) in (?:the )?(\w+)$")
        .replace(text, "$2 contains $1");
    let sentence = regex!(
        r#"^(?:Each |The )?(\S+) (?:contains?|ha(?:s|ve)) (at least|at most|exactly|only) (one|two|\d+) (?:character |letter )?(?:['"](.)['"]|(-?\d+))(?:'?s| characters?| cells?)?$"#
    );
    drafter.attempt(|sketch| {
        let found = sentence.captures(&text)?;
        let [id] = Reference::all(&found[1], sketch)?.pop()?.ids[..] else { return None };
        let is_text = sketch.leaves(id).iter().all(|&leaf| sketch[leaf].kind == ValueKind::Text);
        let value = found.get(4).or(found.get(5))?.as_str();
        let value = if is_text { in_quotes(value)? } else { value.into() };
        let sign = match &found[2] {
            "at least" => ">=",
            "at most" => "<=",
            _ => "=",
        };
        let count = found[3].replace("one", "1").replace("two", "2");
        (sketch.named(id) == id)
            .then(|| sketch[id].conditions.push(format!("count(@ = {value}) {sign} {count}")))
    })
}

/// `p and q exist in the tree`
fn membership(text: &str, drafter: &mut Drafter) -> Result<(), NotApplied> {
    let sentence = regex!(
        r"^(?:Both )?(.+?) (?:(?:will )?exists?|is|are|appears?|occurs?)(?: (?:a|the) (?:value of (?:a|one of the) )?nodes?| present| values| a value)? (?:in|from) (?:the (?:given |binary )*(tree|BST|list)|(\w+))$"
    );
    drafter.attempt(|sketch| {
        let found = sentence.captures(text)?;
        let pool = found.get(3).map_or(super::reference::NODES, |name| name.as_str());
        let [pool] = Reference::all(pool, sketch)?.pop()?.ids[..] else { return None };
        sketch.item(pool)?;
        for id in Reference::all(&found[1], sketch)?.into_iter().flat_map(|reference| reference.ids)
        {
            sketch[id].pool = Some(pool).filter(|_| sketch[id].kind != ValueKind::List);
            sketch[id].pool?;
        }
        sketch.relate(Term::Number(1), Sign::AtMost, Term::Size(pool));
        Some(())
    })
}
