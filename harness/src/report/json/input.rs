//! The document of `--input`.

use super::{document, milliseconds};
use crate::report::advice;
use crate::report::input::Answered;
use judge::rule::Judged;
use serde_json::json;
use std::io::{self, Write};

pub fn input(out: &mut dyn Write, problem: &str, answers: &[Answered]) -> io::Result<()> {
    let row = |Answered { solution, judged: Judged { execution, ruling } }: &Answered| {
        Ok(json!({
            "solution": solution.name,
            "verdict": ruling.verdict.code(),
            "message": ruling.reason.message().filter(|_| !ruling.verdict.is_clean()),
            "hint": ruling.hint.as_ref().map(advice::hint),
            "output": String::from_utf8_lossy(&execution.output.bytes()?),
            "log": execution.log,
            "cpu_ms": execution.usage.and_then(|usage| usage.cpu).map(milliseconds),
            "memory_kib": execution.usage.and_then(|usage| Some(usage.memory? / 1024)),
        }))
    };
    let results = answers.iter().map(row).collect::<io::Result<Vec<_>>>()?;
    document(out, json!({ "problem": problem, "results": results }))
}
