//! Chains of comparisons, such as `1 <= k <= n == nums.length <= 10^5`.

use super::reference::Reference;
use base::text::regex;
use input::draft::{Id, Notation, Sign, Sketch, Term, ValueKind, in_quotes, texts};

/// Each with whether its sides are swapped. A mark comes before any that it starts with.
const SIGNS: [(&str, Sign, bool); 7] = [
    ("<=", Sign::AtMost, false),
    ("<", Sign::Less, false),
    (">=", Sign::AtMost, true),
    (">", Sign::Less, true),
    ("==", Sign::Equal, false),
    ("=", Sign::Equal, false),
    ("!=", Sign::Unequal, false),
];
const MOST_TERMS: usize = 64;

/// What one expression stands for: more than one term if a name in it has several meanings.
type Terms = Vec<Term>;

struct Formula<'a> {
    rest: &'a str,
    sketch: &'a mut Sketch,
    /// A name that is new is taken for a size, as in `n == nums.length`.
    may_define: bool,
}

pub fn apply(text: &str, sketch: &mut Sketch) -> Option<()> {
    if regex!(r"^\s*\w+(\[i\])? ?==? ?[\[(]").is_match(text) && name_parts(text, sketch).is_some() {
        return Some(());
    }
    let may_define = regex!(r"(^|[^<>!])=").is_match(text) && text.contains(".length");

    let mut formula = Formula { rest: text, sketch, may_define };
    // Two indices speak of pairs of items, which no relation can.
    let has_pair = regex!(r"\w\[i\] *[<>!=]+ *\w+\[j\]|\wi *[<>!=]+ *\w+j\b").is_match(text);
    formula.chains().filter(|()| formula.rest.trim().is_empty() && !has_pair)
}

/// `edges[i] = [u, v]`
pub fn name_parts(text: &str, sketch: &mut Sketch) -> Option<()> {
    let found = regex!(r"^\s*(\w+(?:\[\w\])?) ?==? ?[\[(]([^\[\]()]+,[^\[\]()]+)[\])]\s*$")
        .captures(text)?;
    let names: Vec<String> =
        found[2].split(',').map(|name| name.trim().replace(' ', "_")).collect();
    if !names.iter().all(|name| regex!(r"^[A-Za-z가-힣][\w가-힣]*$").is_match(name)) {
        return None;
    }
    let [row] = Reference::read(&mut &found[1], sketch)?.ids[..] else { return None };
    sketch.split(row).filter(|()| sketch[row].parts.len() == names.len())?;
    for (part, name) in sketch[row].parts.clone().into_iter().zip(names) {
        let stem =
            regex!(r"^(.+?)_?[ij]$").captures(&name).map_or(name.clone(), |found| found[1].into());
        let is_edge = matches!(sketch[sketch[row].parent].form, Notation::Graph(_));
        if !is_edge && sketch.called(&stem).is_empty() && stem != "of" {
            sketch[part].name = stem;
        }
        sketch.aliases.extend([(name.replace('_', ""), part), (name, part)]);
    }
    Some(())
}

impl Formula<'_> {
    fn eat(&mut self, mark: &str) -> bool {
        self.rest.trim_start().strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn chains(&mut self) -> Option<()> {
        let mut left = self.group()?;
        let mut links = 0;
        let mut is_bounded = left.iter().flatten().all(|term| term.ids().is_empty());
        while let Some(&(_, sign, swaps)) = SIGNS.iter().find(|known| self.eat(known.0)) {
            let mut right = self.group()?;
            // In `1 <= a <= 5, 1 <= b`, the comma starts another chain.
            let goes_on = self.rest.trim_start().starts_with(['<', '>', '=', '!']);
            let has_constant = right.iter().flatten().any(|term| term.ids().is_empty());
            let next = (goes_on && right.len() > 1 && (has_constant || links > 0 || !is_bounded))
                .then(|| right.split_off(1));
            for (one, other) in pairs(&left.concat(), &right.concat())? {
                let (one, other) = if swaps { (other, one) } else { (one, other) };
                self.relate(one, sign, other)?;
            }
            (links, is_bounded) = if next.is_some() { (0, true) } else { (links + 1, is_bounded) };
            // Both sides of `1 <= a != b <= n` have both bounds.
            if sign == Sign::Unequal && (links > 1 || goes_on) && next.is_none() {
                self.share_lower_bounds(&left.concat(), &right.concat());
                right.append(&mut left);
            }
            left = next.unwrap_or(right);
        }
        (links > 0).then_some(())
    }

    fn share_lower_bounds(&mut self, from: &[Term], to: &[Term]) {
        let relations = self.sketch.relations.clone();
        for bound in relations
            .iter()
            .filter(|relation| relation.1 != Sign::Unequal && from.contains(&relation.2))
        {
            to.iter().for_each(|term| self.sketch.relate(bound.0.clone(), bound.1, term.clone()));
        }
    }

    fn relate(&mut self, left: Term, sign: Sign, right: Term) -> Option<()> {
        let sketch = &*self.sketch;
        let ids = [left.ids(), right.ids()].concat();
        let is_call = |id: &Id| matches!(sketch[*id].form, Notation::Call(_));
        let calls: Vec<Id> =
            ids.iter().filter_map(|&id| sketch.outwards(id).find(is_call)).collect();
        // Bounds on a string are on its length, unless it could be a number.
        let is_digits = |id: Id| texts(&sketch[id].seen).all(|text| text.parse::<f64>().is_ok());
        let measured = |own: &Term, other: &Term| match (own, other) {
            (Term::Whole(id), Term::Number(_)) => (!is_digits(*id)).then_some(Term::Size(*id)),
            (Term::Whole(_), Term::Whole(_) | Term::Literal(_)) if sign == Sign::Unequal => {
                Some(own.clone())
            }
            (Term::Whole(_), _) => None,
            _ => Some(own.clone()),
        };
        let (left, right) = (measured(&left, &right)?, measured(&right, &left)?);
        if !ids.is_empty() && left != right && calls.windows(2).all(|pair| pair[0] == pair[1]) {
            self.sketch.relate(left, sign, right);
        }
        Some(())
    }

    fn group(&mut self) -> Option<Vec<Terms>> {
        let mut group = vec![self.sum()?];
        while self.eat(",") {
            group.push(self.sum()?);
        }
        Some(group)
    }

    fn operations(
        &mut self,
        marks: &str,
        operand: fn(&mut Self) -> Option<Terms>,
    ) -> Option<Terms> {
        let mut left = operand(self)?;
        while let Some(mark) = marks.chars().find(|mark| self.eat(&mark.to_string())) {
            let both = pairs(&left, &operand(self)?)?;
            left = both.into_iter().map(|(left, right)| left.with(mark, right)).collect();
        }
        Some(left)
    }

    fn sum(&mut self) -> Option<Terms> {
        self.operations("+-", |formula| formula.operations("*/%", Self::power))
    }

    fn power(&mut self) -> Option<Terms> {
        if self.eat("-") {
            let negated = |term| match term {
                Term::Number(number) => Term::Number(-number),
                Term::Literal(digits) => Term::Literal(format!("-{digits}")),
                other => Term::Number(0).with('-', other),
            };
            return Some(self.power()?.into_iter().map(negated).collect());
        }
        self.operations("^", Self::atom)
    }

    fn atom(&mut self) -> Option<Terms> {
        self.rest = self.rest.trim_start();
        let text = self.rest;
        let mut take = |pattern: &regex_lite::Regex| {
            pattern
                .find(text)
                .inspect(|found| self.rest = &text[found.end()..])
                .map(|found| found.as_str())
        };
        if let Some(decimal) = take(regex!(r"^\d+\.\d+")) {
            return Some(vec![Term::Literal(decimal.into())]);
        } else if let Some(quoted) = take(regex!(r#"^('[^']*'|"[^"]*")"#)) {
            return Some(vec![Term::Literal(in_quotes(&quoted[1..quoted.len() - 1])?)]);
        } else if let Some(digits) = take(regex!(r"^(\d{1,3}(,\d{3})+\b|\d{1,30}(e\d\d?)?)")) {
            let (digits, zeros) = digits.split_once('e').unwrap_or((digits, "0"));
            let number = digits.replace(',', "") + &"0".repeat(zeros.parse().ok()?);
            let number = Term::Number(number.parse().ok()?);
            let is_factor = self.rest.starts_with(|next: char| next.is_ascii_alphabetic());
            let factors = if is_factor { self.atom()? } else { return Some(vec![number]) };
            return Some(
                factors.into_iter().map(|factor| number.clone().with('*', factor)).collect(),
            );
        } else if let Some(call) = take(regex!(r"^(min|max|abs|gcd|sum|len|floor) ?\(")) {
            let terms = self.call(call.trim_end_matches([' ', '(']))?;
            return self.eat(")").then_some(terms);
        }
        if let Some((_, close)) = [("(", ")"), ("{", "}")].into_iter().find(|pair| self.eat(pair.0))
        {
            return self.sum().filter(|_| self.eat(close));
        } else if self.eat("|") {
            return self.call("len").filter(|_| self.eat("|"));
        }
        self.named()
    }

    fn call(&mut self, function: &str) -> Option<Terms> {
        if function == "len" {
            let reference = Reference::read(&mut self.rest, self.sketch)?;
            return Reference { is_length: true, ..reference }.terms(self.sketch);
        }
        let name = ["min", "max", "abs", "gcd", "sum"].into_iter().find(|known| *known == function);
        let mut terms = self.group()?.concat();
        match (name, terms.len()) {
            (None, _) => Some(terms),
            (Some(name @ ("min" | "max" | "sum")), 1) => {
                Some(vec![Term::Fold(name, terms.pop()?.into())])
            }
            (Some(name), _) => Some(vec![Term::Call(name, terms)]),
        }
    }

    fn named(&mut self) -> Option<Terms> {
        if let Some(reference) = Reference::read(&mut self.rest, self.sketch) {
            return reference.terms(self.sketch);
        }
        let name = regex!(r"^([A-Za-z][A-Za-z_]*)(\d?)($|[^\w.\[(])").captures(self.rest)?;
        self.rest = &self.rest[name[1].len() + name[2].len()..];
        match (&self.sketch.called(&name[1])[..], &name[2]) {
            // `n2` is a square that was copied as text.
            (&[id], "2") if self.sketch[id].kind == ValueKind::Integer => {
                Some(vec![Term::Size(id).with('^', Term::Number(2))])
            }
            (_, digit) if self.may_define && name[1].len() <= 8 && !"ij".contains(&name[1]) => {
                Some(vec![Term::Size(self.sketch.add_implied(&format!("{}{digit}", &name[1])))])
            }
            _ => None,
        }
    }
}

fn pairs(left: &[Term], right: &[Term]) -> Option<Vec<(Term, Term)>> {
    let each = left.iter().flat_map(|one| right.iter().map(|other| (one.clone(), other.clone())));
    (left.len() * right.len() <= MOST_TERMS).then(|| each.collect())
}
