//! Narrows problems down to the solutions and the cases that were asked for.

use super::Target;
use anyhow::{Context, Result, bail};
use base::files::{self, shown};
use base::text::{quoted, words};
use problem::{Case, Problem, Selected, Settings, Solution};
use toolchain::build::Source;
use toolchain::language::Languages;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Selection", about = None, long_about = None)]
pub struct Selection {
    /// Only this solution; may be repeated
    #[arg(short, long = "solution", value_name = "NAME|FILE")]
    pub solutions: Vec<String>,
    /// A shell-quoted command line as the solution, in stdio style
    #[arg(long = "command", value_name = "CMD")]
    pub commands: Vec<String>,
    /// Only the cases that match, such as 'sample-*'; may be repeated
    #[arg(long = "case", value_name = "GLOB", allow_hyphen_values = true)]
    pub cases: Vec<String>,
}

impl Selection {
    /// Opens the targets, each with its name. One that cannot be read is an inner error, and the others go on.
    pub fn open(
        &self,
        targets: &[Target],
        flags: &Settings,
        languages: &Languages,
    ) -> Result<Vec<(String, Result<Selected>)>> {
        let open = |(place, sources): &Target| {
            // Solutions that are named are judged on all that the folder holds.
            let parts = (!self.names_solutions() && sources.is_empty())
                .then(|| place.open_parts(flags, languages));
            let whole = || vec![(place.clone(), place.open_with_examples(flags, languages))];
            let parts = parts.flatten().unwrap_or_else(whole).into_iter();
            parts.map(|(place, selected)| ((place, sources.clone()), selected)).collect::<Vec<_>>()
        };
        let (targets, mut opened): (Vec<Target>, Vec<_>) = targets.iter().flat_map(open).unzip();
        if opened.iter().all(Result::is_ok) {
            self.check_that_all_match(
                &opened.iter().flatten().map(|it| &it.problem).collect::<Vec<_>>(),
            )?;
        }
        // A file that is one problem's solution is not meant for the others.
        let is_listed = |name: &&String| {
            opened
                .iter()
                .flatten()
                .any(|one| one.problem.solutions_called(name).iter().any(|it| it.is_listed))
        };
        let listed: Vec<&String> = self.solutions.iter().filter(is_listed).collect();

        for (selected, (place, sources)) in opened.iter_mut().zip(&targets) {
            let Ok(selected) = selected else { continue };
            let problem = &selected.problem;
            let mut chosen =
                self.commands.iter().map(|line| command(line)).collect::<Result<Vec<_>>>()?;
            chosen.extend(sources.iter().flat_map(|path| problem.solutions_called(&shown(path))));
            for name in &self.solutions {
                let found = problem.solutions_called(name).into_iter();
                chosen.extend(found.filter(|it| it.is_listed || !listed.contains(&name)));
            }
            if !self.names_solutions() && sources.is_empty() {
                chosen = place.marked_solutions(selected, languages);
            }
            let problem = &mut selected.problem;
            let all = problem.cases.len();
            problem.cases.retain(|case| {
                self.cases.is_empty() || self.cases.iter().any(|it| matches(it, case))
            });
            selected.is_partial |= problem.cases.len() < all;
            selected.choose(chosen);
        }
        let is_left_out = |one: &Selected| {
            self.names_solutions() && one.chosen.is_empty()
                || !self.cases.is_empty() && one.problem.cases.is_empty()
        };
        let named = targets.iter().map(|(place, _)| place.name.clone()).zip(opened);
        Ok(named.filter(|(_, selected)| !selected.as_ref().is_ok_and(is_left_out)).collect())
    }

    /// For the commands that work on a single problem.
    pub fn open_one(
        &self,
        typed: &str,
        flags: &Settings,
        languages: &Languages,
    ) -> Result<Selected> {
        let targets = super::locate(&[typed.into()])?;
        match <[_; 1]>::try_from(self.open(&targets, flags, languages)?) {
            Ok([(_, selected)]) => selected,
            Err(_) => bail!("{} holds several problems; name one of them", quoted(typed)),
        }
    }

    pub fn names_solutions(&self) -> bool {
        !self.solutions.is_empty() || !self.commands.is_empty()
    }

    fn check_that_all_match(&self, problems: &[&Problem]) -> Result<()> {
        for name in &self.solutions {
            if problems.iter().all(|problem| problem.solutions_called(name).is_empty()) {
                return Err(problem::unknown_solution(name, problems.iter().copied()));
            }
        }
        let cases = || problems.iter().flat_map(|problem| &problem.cases);
        match self.cases.iter().find(|pattern| !cases().any(|case| matches(pattern, case))) {
            Some(pattern) => {
                let suggestion =
                    words::suggestion(pattern, cases().take(2000).map(|case| &case.name));
                bail!("no case matches {}; {suggestion}", quoted(pattern))
            }
            None => Ok(()),
        }
    }
}

fn command(line: &str) -> Result<Solution> {
    let words = words::split_command(line).filter(|words| !words.is_empty());
    let words = words
        .with_context(|| format!("--command {} is empty, or has an open quote", quoted(line)))?;
    Ok(Solution {
        name: line.into(),
        source: Source::Command(words),
        expectation: None,
        build_options: None,
        is_listed: false,
    })
}

/// By its name, or by its input's path as the shell completes it.
fn matches(pattern: &str, case: &Case) -> bool {
    case.name == pattern
        || glob::Pattern::new(pattern).is_ok_and(|glob| glob.matches(&case.name))
        || pattern.contains('.')
            && case
                .input
                .own_file()
                .is_some_and(|path| path.ends_with(pattern) || path == files::absolute(pattern))
}
