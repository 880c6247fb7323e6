//! Which of a source's functions or classes is the one to judge.
//!
//! A name settles it. Otherwise helpers and what cannot take the cases are ruled out, and all that
//! remain are rivals: nothing in the source says which of them the site calls.

use super::CallForm;
use crate::language::outline::{Class, Declared, Function, Outline};
use base::signature::{Answer, Signature, same_name};
use base::text::quoted;
use std::collections::{BTreeMap, BTreeSet};

const PAIRS: [(&str, &str); 2] = [("serialize", "deserialize"), ("encode", "decode")];

pub struct Choice {
    pub class: Option<String>,
    pub form: CallForm,
    /// What else the site may as well call.
    pub rivals: Vec<String>,
}

impl Choice {
    fn new(class: Option<&Class>, form: CallForm) -> Self {
        Self { class: class.map(|class| class.name.clone()), form, rivals: Vec::new() }
    }
}

/// Something that could be called. A class that takes calls is its constructor.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    class: Option<&'a Class>,
    function: Option<&'a Function>,
}

/// `any_name` is whether the site's template is a function outside any class. The error says
/// what the file lacks. Of several rivals, one that `is_typed` comes first, as it is sure to build.
pub fn choose(
    outline: &Outline,
    hint: &Signature,
    any_name: bool,
    is_typed: impl Fn(&Function) -> bool,
) -> Result<Choice, String> {
    let solution = outline.class("Solution");
    let named = outline.classes.iter().rfind(|class| same_name(&class.name, &hint.name));
    let takes_calls =
        matches!(hint.answer, Answer::Calls(_)) && (named.is_some() || !outline.names_a_solution());
    let is_constructed = |class: &&Class| {
        class.constructors.iter().all(|it| it.parameters.iter().any(|it| !it.is_optional))
            && !class.constructors.is_empty()
    };
    if let Some(class) = named.filter(|_| takes_calls).or(solution.filter(is_constructed)) {
        return Ok(calls(class, hint));
    }

    let candidates = likeliest(outline, hint, any_name, takes_calls);
    let order =
        |it: &&Candidate| (!it.function.is_none_or(&is_typed), !it.has_the_names(hint), it.arity());
    let Some(first) = candidates.iter().min_by_key(order) else {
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
    let choice = match (first.class, first.function) {
        (Some(class), None) => calls(class, hint),
        (class, function) => {
            Choice::new(class, CallForm::Call(function.cloned().unwrap_or_default()))
        }
    };
    let names: BTreeSet<_> = candidates.iter().map(Candidate::name).collect();
    let rivals = names.into_iter().filter(|name| !same_name(name, first.name()));
    Ok(Choice { rivals: rivals.map(Into::into).collect(), ..choice })
}

/// All that rank best.
fn likeliest<'a>(
    outline: &'a Outline,
    hint: &Signature,
    any_name: bool,
    takes_calls: bool,
) -> Vec<Candidate<'a>> {
    let is_program = |class: &Class| class.methods.iter().any(|it| it.name == "main");
    let solution = outline.class("Solution").filter(|_| !takes_calls);
    let free = outline.functions.iter().map(|it| Candidate { class: None, function: Some(it) });
    let classes = outline.classes.iter().filter(|it| takes_calls || !is_program(it));
    let classes = classes.map(|class| Candidate { class: Some(class), function: None });
    let is_main = |it: &Candidate| it.name() == "main";
    let in_file: Vec<_> = free.chain(classes).filter(|it| !is_main(it)).collect();
    let in_solution: Vec<_> =
        solution.into_iter().flat_map(methods).filter(|it| !is_main(it)).collect();

    let may_be_called = |it: &&Candidate| match it.function {
        Some(_) => !takes_calls,
        None => solution.is_none() && it.class.is_some_and(|class| !class.methods.is_empty()),
    };
    let all = || in_file.iter().chain(&in_solution).filter(may_be_called).copied();
    let mut candidates: Vec<_> = all().filter(|it| same_name(it.name(), &hint.name)).collect();
    if candidates.is_empty() {
        candidates.extend(all().filter(|it| it.name() == "solution"));
    }
    if candidates.is_empty() {
        let is_bare = |it: &Candidate| it.class.is_none();
        candidates.extend(all().filter(|it| !is_bare(it) || any_name && solution.is_none()));
    }

    let helpers = helpers(if solution.is_some() { &in_solution } else { &in_file }, hint);
    let rank = |candidate: &Candidate| Rank {
        is_public: candidate.function.is_none_or(|function| !function.is_private),
        is_no_helper: !helpers.contains(candidate.name()),
        takes_the_cases: candidate.function.is_some_and(|function| takes(function, hint)),
        is_function: candidate.function.is_some(),
    };
    let best = candidates.iter().map(rank).max();
    candidates.retain(|it| Some(rank(it)) == best);
    candidates
}

/// People leave helpers public, so they are told by being reached from what nothing else uses. An
/// unused function with no parameters only tries the others out, as `main` does.
fn helpers<'a>(all: &[Candidate<'a>], hint: &Signature) -> BTreeSet<&'a str> {
    let classes = all.iter().filter(|it| it.function.is_none()).map(Candidate::name).collect();
    let mut uses = BTreeMap::<_, Vec<_>>::new();
    for candidate in all {
        uses.entry(candidate.name()).or_default().extend(candidate.uses(&classes));
    }
    let used =
        |uses: &BTreeMap<_, Vec<&'a str>>| BTreeSet::from_iter(uses.values().flatten().copied());
    let by_any = used(&uses);
    for trial in all.iter().filter(|it| it.function.is_some() && !by_any.contains(it.name())) {
        if trial.arity() == 0 && !hint.parameters.is_empty() {
            uses.remove(trial.name());
        }
    }

    let (by_others, mut helpers) = (used(&uses), BTreeSet::new());
    let mut waiting: Vec<_> = uses.keys().copied().filter(|it| !by_others.contains(it)).collect();
    while let Some(name) = waiting.pop() {
        waiting.extend(uses.get(name).into_iter().flatten().filter(|it| helpers.insert(**it)));
    }
    helpers
}

/// Whether it takes as many arguments as a case has. A list's `pos` is no argument.
fn takes(function: &Function, hint: &Signature) -> bool {
    let required = function.parameters.iter().filter(|it| !it.is_optional).count();
    let most = if function.is_variadic { usize::MAX } else { function.parameters.len() };
    let is_list = |it: &Declared| it.name.starts_with("head") || it.spelling.contains("ListNode");
    let takes_position = matches!((&function.parameters[..], &hint.parameters[..]),
        ([list], [_, number]) if is_list(list) && ["", "pos"].contains(&number.name.as_str()));
    (required..=most).contains(&hint.parameters.len()) || takes_position
}

fn methods(class: &Class) -> impl Iterator<Item = Candidate<'_>> {
    class.methods.iter().map(move |method| Candidate { class: Some(class), function: Some(method) })
}

fn calls(class: &Class, hint: &Signature) -> Choice {
    let rank = |it: &&Function| (it.is_private, it.parameters.len() != hint.parameters.len());
    let constructor = class.constructors.iter().min_by_key(rank).cloned().unwrap_or_default();
    let methods = class.methods.iter().filter(|it| !it.is_private && !it.is_static).cloned();
    let constructor = Function { result: String::new(), ..constructor };
    Choice::new(Some(class), CallForm::Class(constructor, methods.collect()))
}

fn round_trip(functions: &[Function]) -> Option<CallForm> {
    let find = |name: &str| {
        let all = functions.iter().filter(|it| it.name == name && it.parameters.len() == 1);
        all.min_by_key(|it| it.is_private).cloned()
    };
    PAIRS.iter().find_map(|pair| Some(CallForm::RoundTrip(find(pair.0)?, find(pair.1)?)))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_public: bool,
    is_no_helper: bool,
    takes_the_cases: bool,
    is_function: bool,
}

impl<'a> Candidate<'a> {
    fn name(&self) -> &'a str {
        self.function.map(|it| &it.name).or(self.class.map(|it| &it.name)).map_or("", |name| name)
    }

    fn arity(&self) -> usize {
        self.function.map_or(0, |function| function.parameters.len())
    }

    fn has_the_names(&self, hint: &Signature) -> bool {
        let mut pairs = self.function.iter().flat_map(|it| &it.parameters).zip(&hint.parameters);
        pairs.all(|(own, hinted)| same_name(&own.name, &hinted.name))
    }

    /// The other functions, and those of `classes`, that it may use.
    fn uses(&self, classes: &BTreeSet<&str>) -> Vec<&'a str> {
        let uses = self.function.map(|it| &it.uses).or(self.class.map(|it| &it.uses));
        let names = uses.into_iter().flat_map(|uses| {
            let types = uses.mentions.iter().filter(|name| classes.contains(name.as_str()));
            let members = uses.own_members.iter().filter(|_| self.function.is_some());
            uses.bare_functions.iter().chain(members).chain(types)
        });
        let parameters = self.function.map_or(&[][..], |function| &function.parameters);
        let is_other =
            |name: &&str| *name != self.name() && parameters.iter().all(|it| it.name != *name);
        names.map(String::as_str).filter(is_other).collect()
    }
}
