//! What each solution gives for an input that is no case.

use super::failure::{self, Failure};
use super::{advice, badge, reason};
use crate::base::text::{printable, printable_lines};
use crate::problem::Solution;
use crate::rule::Judged;
use crate::rule::verdict::Verdict;
use crate::run::Trial;
use crate::suite::Detail;
use colored::Colorize;
use serde_json::json;
use std::io::{self, Write};

pub struct Answered<'a> {
    pub solution: &'a Solution,
    pub judged: Judged,
}

pub fn write(out: &mut dyn Write, trial: &Trial, answers: &[Answered]) -> io::Result<()> {
    for (index, Answered { solution, judged }) in answers.iter().enumerate() {
        let Judged { execution, ruling } = judged;
        if index > 0 {
            writeln!(out)?;
        }
        let Some(usage) = execution.usage.filter(|_| ruling.verdict.is_clean()) else {
            let detail = Detail::new(trial, execution)?;
            let failure = Failure {
                verdict: ruling.verdict,
                title: solution.name.clone(),
                message: &ruling.reason.to_string(),
                ruling,
                detail: Some(&detail),
                input_name: String::new(),
                input_lines: 0,
            };
            failure::write(out, &failure)?;
            continue;
        };
        // A referee can rule without an expected answer.
        let verdict =
            (ruling.verdict == Verdict::Accepted).then(|| format!("{} ", badge(ruling.verdict)));
        let cost = super::cost(usage).join(", ");
        let name = printable(&solution.name).bold();
        writeln!(out, "{}{name}  {}", verdict.unwrap_or_default(), cost.dimmed())?;
        match execution.output.bytes()?.trim_ascii_end() {
            [] => writeln!(out, "{}", "(no output)".dimmed())?,
            output => writeln!(out, "{}", printable_lines(output))?,
        }
        failure::log(out, &execution.log, usize::MAX)?;
    }
    Ok(())
}

pub fn json(out: &mut dyn Write, problem: &str, answers: &[Answered]) -> io::Result<()> {
    let row = |Answered { solution, judged: Judged { execution, ruling } }: &Answered| {
        Ok(json!({
            "solution": solution.name,
            "verdict": ruling.verdict.code(),
            "message": reason::message(&ruling.reason).filter(|_| !ruling.verdict.is_clean()),
            "hint": ruling.hint.as_ref().map(advice::hint),
            "output": String::from_utf8_lossy(&execution.output.bytes()?),
            "log": execution.log,
            "cpu_ms": execution.usage.and_then(|usage| Some(usage.cpu?.as_secs_f64() * 1e3)),
            "memory_kib": execution.usage.and_then(|usage| Some(usage.memory? / 1024)),
        }))
    };
    let results = answers.iter().map(row).collect::<io::Result<Vec<_>>>()?;
    writeln!(out, "{:#}", json!({"version": 1, "problem": problem, "results": results}))
}
