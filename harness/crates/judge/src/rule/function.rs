//! A checker that is a plain function of a case's arguments and the answer, called as solutions are.

use super::{ProgramError, ProgramRole, Reason, Ruling};
use crate::run::{self, Trial};
use anyhow::{Result, anyhow, ensure};
use base::Style;
use base::files::shown;
use base::interrupt::Interrupted;
use base::literal::{Reader, Value};
use base::signature::{Answer, Parameter, Signature, Type};
use base::text::{self, Blob, Spool};
use problem::Problem;
use std::io::Write;
use std::path::Path;
use std::time::Duration;
use toolchain::build::{BuildOptions, BuildRequest, Builder, Built, Source};
use toolchain::language::outline::Function;

const NAME: &str = "check";
/// A script that uses one of these words reads files from its command line, and so is a whole
/// program.
const PROGRAM_WORDS: [&str; 3] = ["argv", "argparse", "testlib"];

pub struct FunctionChecker {
    pub built: Built,
    /// The function has one more parameter, for the expected answer.
    pub takes_expected: bool,
    time: Duration,
}

/// What a checker for this problem is called with.
pub fn signature(problem: &Problem) -> Signature {
    let solution = problem.signature();
    let parameter = |name: &str, kind| Parameter { name: name.into(), kind };
    let mut parameters = match solution.answer {
        Answer::Calls(_) => {
            ["calls", "arguments"].map(|name| parameter(name, Type::Unknown)).into()
        }
        _ => solution.parameters.clone(),
    };
    let name =
        if parameters.iter().any(|other| other.name == "answer") { "returned" } else { "answer" };
    parameters.push(parameter(name, solution.answer_type()));
    Signature { name: NAME.into(), parameters, answer: Answer::Returned(Type::Bool) }
}

impl FunctionChecker {
    /// `None` if the checker is a whole program.
    pub fn build(path: &Path, problem: &Problem, builder: &Builder) -> Result<Option<Self>> {
        let Some(mut functions) =
            entries(path, builder).filter(|_| problem.settings.protocol.is_none())
        else {
            return Ok(None);
        };
        let function = functions.pop().unwrap_or_default();
        ensure!(
            functions.iter().all(|other| other.name == function.name),
            "the checker {} has several functions that could rule; name one `{NAME}`",
            shown(path)
        );
        let mut hint = Signature { name: function.name, ..signature(problem) };
        let takes_expected = function.parameters.len() == hint.parameters.len() + 1;
        if let Some(answer) = hint.parameters.last().filter(|_| takes_expected) {
            hint.parameters.push(Parameter { name: "expected".into(), ..answer.clone() });
        }
        let source = Source::Path(path.into());
        match builder.build(&BuildRequest {
            style: Style::Function,
            signature: &|| hint.clone(),
            ..BuildRequest::for_tool(&source, &BuildOptions::default())
        }) {
            Ok(built) => {
                Ok(Some(Self { built, takes_expected, time: problem.settings.tool_time() }))
            }
            Err(error) if error.is::<Interrupted>() => Err(error),
            Err(error) => Err(anyhow!("cannot build the checker {}:\n{error:#}", shown(path))),
        }
    }

    pub fn check(&self, trial: &Trial, actual: &Blob) -> Result<Ruling> {
        let mut values = Spool::default();
        let expected = trial.expected.as_ref().filter(|_| self.takes_expected);
        for text in [&trial.input, actual].into_iter().chain(expected) {
            text.write_to(&mut values)?;
            values.write_all(b"\n")?;
        }
        let ran = run::call(&self.built, &Trial::new(values.finish()?), self.time)?;
        let role = ProgramRole::Checker;
        let printed = ran.log.trim().lines().last().map(str::to_owned);
        let error = match (ran.fault, Reader::new(&ran.output).value().ok().flatten()) {
            (Some(fault), _) => ProgramError::Failed(fault, ran.log),
            (_, Some(Value::Bool(true))) => return Ok(Reason::Approved(None).into()),
            (_, Some(Value::Bool(false))) => {
                return Ok(Reason::Rejected { role, said: printed }.into());
            }
            _ => ProgramError::NoTruth,
        };
        Ok(Reason::ProgramError { role, error, said: None }.into())
    }
}

/// What could be called: `check`, or else the functions that no other uses.
fn entries(path: &Path, builder: &Builder) -> Option<Vec<Function>> {
    let syntax = builder.languages.of(path).filter(|_| path.is_file())?.syntax?;
    let source = text::read_to_string(path).ok()?;
    let code = syntax.code(&source);
    let outline = syntax.outline(&source);
    let methods = outline.class("Solution").into_iter().flat_map(|class| &class.methods);
    let all: Vec<&Function> = methods.chain(&outline.functions).collect();
    let named = all.iter().find(|function| function.name == NAME || function.name == "solution");
    // Run as a program, a script that only tries its function out would accept every answer.
    let is_function = outline.looks_like_a_function() || named.is_some() && !code.has_word("main");
    let is_unused = |function: &&Function| {
        let uses = |other: &&Function| {
            [&other.uses.calls, &other.uses.bare_functions, &other.uses.own_members]
                .iter()
                .any(|names| names.contains(&function.name))
        };
        !all.iter().filter(|other| other.name != function.name).any(uses)
    };
    let functions = match named {
        Some(&function) => vec![function.clone()],
        None => all.iter().copied().filter(is_unused).cloned().collect(),
    };
    (is_function && !PROGRAM_WORDS.iter().any(|word| code.has_word(word))).then_some(functions)
}
