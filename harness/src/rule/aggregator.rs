//! A problem's own program for adding up a subtask, which Kattis calls a grader.

use super::Judge;
use super::verdict::Verdict;
use crate::run;
use anyhow::{Context, Result};

impl Judge<'_> {
    /// Gives it a line such as `AC 12.5` for each member. `None` if its own line is no `AC`.
    pub fn aggregate(&self, flags: &[String], members: &[(Verdict, f64)]) -> Result<Option<f64>> {
        let line = |(verdict, points): &(Verdict, f64)| match verdict {
            Verdict::Accepted | Verdict::Partial => format!("AC {points}\n"),
            Verdict::WrongAnswer | Verdict::OutputLimit => "WA 0\n".into(),
            Verdict::TimeLimit => "TLE 0\n".into(),
            _ => "RTE 0\n".into(),
        };
        let input = members.iter().map(line).collect::<String>().into();
        let program = self.aggregator.as_ref().context("it was not built")?;
        let ran = run::tool(program, flags.into(), self.problem.settings.tool_time(), &input)?;
        let printed = String::from_utf8_lossy(&ran.output.slice(0, 256)?).into_owned();
        let result = printed.trim().split_once(' ').filter(|_| ran.fault.is_none());
        let result = result.and_then(|(code, points)| match code {
            "AC" => points.trim().parse().ok().filter(|it: &f64| it.is_finite()).map(Some),
            "WA" | "TLE" | "RTE" => Some(None),
            _ => None,
        });
        result
            .with_context(|| format!("it gave no verdict and score\n{}", ran.log).trim().to_owned())
    }
}
