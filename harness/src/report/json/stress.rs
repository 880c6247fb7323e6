//! The document of `stress`.

use super::{document, milliseconds};
use crate::report::headline::{self, Rerun};
use crate::report::stress::{message, shares};
use base::files::shown;
use base::text::{Blob, printable_lines};
use base::verdict::Verdict;
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::Path;
use stress::{Finding, Headline, SearchSummary, Stress};

pub fn stress(
    out: &mut dyn Write,
    stress: &Stress,
    summary: &SearchSummary,
    headline: &Headline,
    rerun: &Rerun,
    saved: Option<&Path>,
) -> io::Result<()> {
    let (finding, counts) = (summary.finding.as_ref(), &summary.counts);
    let verdict = |it: &Finding| if it.is_error() { Verdict::Error } else { it.verdict() };
    let slowest = summary.slowest.iter().map(|it| {
        json!({
            "solution": stress.solutions[it.solution].name(),
            "time_ms": milliseconds(it.time),
            "time_limit_ms": milliseconds(it.limit),
            "bytes": it.bytes,
            "shape": it.shape,
        })
    });
    let [condition, validator, reference] = shares(stress, summary);
    let uncompared =
        if stress.oracle.reference.is_some() { counts.uncompared } else { counts.tried };
    let checks_answers = stress.oracle.checks_answers();
    let gap = if let Headline::Inconclusive(gap) = headline { Some(gap) } else { None };
    let fields = json!({
        "certain": matches!(headline, Headline::Counterexample),
        "doubts": headline::doubts(headline),
        "inconclusive": gap.map(|gap| headline::cause(gap, stress, summary)),
        "next_step": gap.and_then(|gap| headline::step(gap, stress, rerun)),
        "compared": if checks_answers { counts.different() } else { 0 },
        "exhausted": checks_answers && matches!(headline, Headline::NoFailure { is_exhaustive: true, .. }),
        "difference": whole(counts.unjudged.finding.as_ref().map(|it| &it.trial.input))?,
        "found": finding.is_some_and(|it| !it.is_error()),
        "seed": stress.inputs.seed(),
        "iterations": summary.iterations,
        "elapsed_ms": milliseconds(summary.elapsed),
        "solution": finding.map(|it| stress.culprit(it)),
        "verdict": finding.map(|it| verdict(it).code()),
        "message": finding.map(|it| printable_lines(message(it))),
        "input": whole(finding.map(|it| &it.trial.input))?,
        "expected": whole(finding.and_then(|it| it.expected()))?,
        "actual": whole(finding.map(|it| &it.judged.execution.output))?,
        "saved": saved.map(shown),
        "original": whole(finding.map(|_| &summary.original))?,
        "shape": summary.shape,
        "slowest": slowest.collect::<Value>(),
        "skipped": { "condition": condition, "validator": validator, "reference": reference },
        "without_reference": uncompared,
        "unjudged": counts.unjudged.count,
    });
    document(out, fields)
}

fn whole(text: Option<&Blob>) -> io::Result<Option<String>> {
    text.map(|text| Ok(String::from_utf8_lossy(&text.bytes()?).into_owned())).transpose()
}
