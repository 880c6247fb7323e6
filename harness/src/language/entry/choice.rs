//! Which of a source's functions or classes is the one to judge.

use super::Form;
use crate::base::text::{quoted, words};
use crate::language::outline::{Class, Function, Outline, Uses};
use crate::language::signature::{Answer, Signature, same_name};

const PAIRS: [(&str, &str); 2] = [("serialize", "deserialize"), ("encode", "decode")];

pub struct Choice {
    pub class: Option<String>,
    pub form: Form,
    /// What else could as well have been called.
    pub rivals: Vec<String>,
}

impl Choice {
    fn new(class: Option<&Class>, form: Form) -> Self {
        Self { class: class.map(|class| class.name.clone()), form, rivals: Vec::new() }
    }
}

/// Something that could be called. A class that takes calls is its constructor.
struct Candidate<'a> {
    class: Option<&'a Class>,
    function: Option<&'a Function>,
}

/// `any_name` is whether the site's template is a function outside any class. The error says
/// what the file lacks.
pub fn choose(outline: &Outline, hint: &Signature, any_name: bool) -> Result<Choice, String> {
    let solution = outline.class("Solution");
    let named = outline.classes.iter().rfind(|class| same_name(&class.name, &hint.name));
    let takes_calls =
        matches!(hint.answer, Answer::Calls(_)) && (named.is_some() || !outline.names_a_solution());
    let is_constructed = |class: &&Class| {
        class.constructors.iter().all(|it| !it.parameters.is_empty())
            && !class.constructors.is_empty()
    };
    if let Some(class) = named.filter(|_| takes_calls).or(solution.filter(is_constructed)) {
        return Ok(calls(class, hint));
    }

    let (candidates, best) = likeliest(outline, hint, any_name, takes_calls);
    let Some(first) = candidates.iter().min_by_key(|it| (it.name().len(), it.arity())) else {
        return Err(match solution {
            _ if takes_calls => format!("it defines no class {}", quoted(&hint.name)),
            Some(_) => "its class `Solution` has no method to call".into(),
            None => "it defines no `solution` function and no class `Solution`; \
                     if it is a whole program, judge it with --style stdio"
                .into(),
        });
    };
    let siblings = first.class.map_or(&outline.functions, |class| &class.methods);
    let is_half = |name: &str| PAIRS.iter().any(|pair| name == pair.0 || name == pair.1);
    if !takes_calls
        && (first.function.is_none() || is_half(first.name()))
        && let Some(form) = round_trip(siblings)
    {
        return Ok(Choice::new(first.class, form));
    }
    // `twoSum` goes before `twoSumSlowly`, and of functions that call each other the first leads.
    let is_clear = candidates.iter().all(|it| it.name().starts_with(first.name()));
    let chosen = match best {
        _ if is_clear => first,
        Some(Rank { is_uncalled: false, .. }) => &candidates[0],
        _ => {
            let names = words::listed(candidates.iter().map(|it| quoted(it.name())), 6);
            let owner = if solution.is_some() {
                "its class `Solution` has the public methods"
            } else {
                "it defines"
            };
            return Err(format!("{owner} {names}; name the one to judge `solution`"));
        }
    };
    let choice = match (chosen.class, chosen.function) {
        (Some(class), None) => calls(class, hint),
        (class, function) => Choice::new(class, Form::Call(function.cloned().unwrap_or_default())),
    };
    let rivals = candidates.iter().map(Candidate::name).filter(|name| *name != chosen.name());
    Ok(Choice { rivals: rivals.map(Into::into).collect(), ..choice })
}

/// All that rank best, with their rank.
fn likeliest<'a>(
    outline: &'a Outline,
    hint: &Signature,
    any_name: bool,
    takes_calls: bool,
) -> (Vec<Candidate<'a>>, Option<Rank>) {
    let solution = outline.class("Solution");
    let is_named = |it: &Function| it.name == "solution" || same_name(&it.name, &hint.name);
    let free = outline.functions.iter().map(|it| Candidate { class: None, function: Some(it) });
    let mut candidates: Vec<_> = free.chain(solution.into_iter().flat_map(methods)).collect();
    candidates.retain(|it| it.name() != "main" && !takes_calls);
    if candidates.iter().any(|it| it.function.is_some_and(is_named)) {
        candidates.retain(|it| it.function.is_some_and(is_named));
    } else if solution.is_some() && !takes_calls {
        candidates.retain(|it| it.class.is_some());
    } else {
        candidates.retain(|_| any_name);
        let is_program = |class: &Class| class.methods.iter().any(|it| it.name == "main");
        let may_take_calls =
            |it: &&Class| !it.methods.is_empty() && (takes_calls || !is_program(it));
        let classes = outline.classes.iter().filter(may_take_calls);
        candidates.extend(classes.map(|class| Candidate { class: Some(class), function: None }));
    }

    let classes = outline.classes.iter().map(|class| (&*class.name, &class.uses));
    let in_file = Uses::by_others(users(&outline.functions).chain(classes));
    let in_solution = Uses::by_others(solution.into_iter().flat_map(|it| users(&it.methods)));
    let rank = |candidate: &Candidate| {
        let is_method = candidate.class.is_some() && candidate.function.is_some();
        candidate.rank(if is_method { &in_solution } else { &in_file }, hint)
    };
    let best = candidates.iter().map(rank).max();
    candidates.retain(|it| Some(rank(it)) == best);
    (candidates, best)
}

/// What `main` calls is no less likely to be the entry.
fn users(functions: &[Function]) -> impl Iterator<Item = (&str, &Uses)> {
    functions.iter().filter(|it| it.name != "main").map(|it| (&*it.name, &it.uses))
}

fn methods(class: &Class) -> impl Iterator<Item = Candidate<'_>> {
    class.methods.iter().map(move |method| Candidate { class: Some(class), function: Some(method) })
}

fn calls(class: &Class, hint: &Signature) -> Choice {
    let rank = |it: &&Function| (it.is_private, it.parameters.len() != hint.parameters.len());
    let constructor = class.constructors.iter().min_by_key(rank).cloned().unwrap_or_default();
    let methods = class.methods.iter().filter(|it| !it.is_private && !it.is_static).cloned();
    let constructor = Function { result: String::new(), ..constructor };
    Choice::new(Some(class), Form::Class(constructor, methods.collect()))
}

fn round_trip(functions: &[Function]) -> Option<Form> {
    let find = |name: &str| {
        let all = functions.iter().filter(|it| it.name == name && it.parameters.len() == 1);
        all.min_by_key(|it| it.is_private).cloned()
    };
    PAIRS.iter().find_map(|pair| Some(Form::RoundTrip(find(pair.0)?, find(pair.1)?)))
}

/// People leave helpers public, so the entry is told by what does not use it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_public: bool,
    is_uncalled: bool,
    has_the_names: bool,
    is_unmentioned: bool,
    has_the_count: bool,
    is_function: bool,
}

impl Candidate<'_> {
    fn name(&self) -> &str {
        self.function.map(|it| &it.name).or(self.class.map(|it| &it.name)).map_or("", |name| name)
    }

    fn arity(&self) -> usize {
        self.function.map_or(0, |function| function.parameters.len())
    }

    fn rank(&self, others: &Uses, hint: &Signature) -> Rank {
        let name = self.name();
        let is_unmentioned = !others.mentions.contains(name);
        let has_the_count = self.function.is_some() && self.arity() == hint.parameters.len();
        let names = self.function.iter().flat_map(|it| &it.parameters).zip(&hint.parameters);
        Rank {
            is_public: self.function.is_none_or(|function| !function.is_private),
            is_uncalled: match self.function {
                Some(_) => !others.calls.contains(name),
                None => is_unmentioned,
            },
            has_the_names: has_the_count && { names }
                .all(|(own, hinted)| same_name(&own.name, &hinted.name)),
            is_unmentioned,
            has_the_count,
            is_function: self.function.is_some(),
        }
    }
}
