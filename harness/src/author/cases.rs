//! New cases, under free names.

use crate::check::Check;
use crate::language::Style;
use crate::literal;
use crate::problem::Problem;
use crate::text::{self, Blob, Cleaning, hash};
use crate::{discover, files};
use anyhow::Result;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub struct NewCase {
    pub input: Blob,
    pub expected: Option<Blob>,
}

pub enum Added {
    /// The input's path first.
    Written(Vec<PathBuf>),
    AlreadyThere {
        input: PathBuf,
        expects_otherwise: bool,
    },
}

/// Adds them all or none, as `STEM-1`, `STEM-2` and so on, but for inputs that a case has already.
pub fn add_cases(
    problem: &Problem,
    stem: &str,
    new: &[NewCase],
    style: Style,
) -> Result<Vec<Added>> {
    let read = |path: &Path| {
        let as_text =
            text::load(path, Cleaning::Unicode).or_else(|_| text::load(path, Cleaning::Lines));
        as_text.ok().map(|(text, _)| text)
    };
    let mut known = HashMap::new();
    for case in &problem.cases {
        let Some(input) = read(&case.input) else { continue };
        known
            .entry(identity(&input, style)?)
            .or_insert((case.input.clone(), case.expected.clone()));
    }
    let taken: HashSet<String> = files::entries(&problem.cases_folder)
        .iter()
        .map(|path| files::stem(path).to_lowercase())
        .collect();
    let names = (1..).map(|number| format!("{stem}-{number}"));
    let is_free = |name: &String| {
        !taken.contains(&name.to_lowercase()) && problem.cases.iter().all(|case| case.name != *name)
    };
    let mut free = names.filter(is_free);

    let (mut added, mut writes) = (Vec::new(), Vec::<(PathBuf, &Blob)>::new());
    for case in new {
        let identity = identity(&case.input, style)?;
        if let Some((input, expected)) = known.get(&identity) {
            let pending = |path: &Path| {
                writes.iter().find(|(it, _)| it == path).map(|(_, text)| Blob::clone(text))
            };
            let old = expected.as_deref().and_then(|path| pending(path).or_else(|| read(path)));
            let differs = |(old, new): (Blob, &Blob)| {
                !matches!(Check::new(None, style, None, false).compare(&old, new), Ok(None))
            };
            let expects_otherwise = old.zip(case.expected.as_ref()).is_some_and(differs);
            added.push(Added::AlreadyThere { input: input.clone(), expects_otherwise });
            continue;
        }
        let name = free.next().unwrap_or_default();
        let input = problem.cases_folder.join(format!("{name}.in"));
        let expected =
            case.expected.as_ref().map(|text| (discover::expected_path_for(problem, &input), text));
        let expected_path = expected.as_ref().map(|(path, _)| path.clone());
        // The input goes last, as it is what makes a case exist.
        writes.extend(expected.into_iter().chain([(input.clone(), &case.input)]));
        added.push(Added::Written(
            [input.clone()].into_iter().chain(expected_path.clone()).collect(),
        ));
        known.insert(identity, (input, expected_path));
    }
    let contents = writes.iter().map(|(_, text)| text.bytes()).collect::<Result<Vec<_>, _>>()?;
    files::create_all(
        &writes
            .iter()
            .zip(&contents)
            .map(|((path, _), bytes)| (path.as_path(), &**bytes))
            .collect::<Vec<_>>(),
    )?;
    Ok(added)
}

/// The same for two spellings of one input.
fn identity(input: &Blob, style: Style) -> Result<u128> {
    Ok(match literal::parse(input) {
        Ok(values) if style == Style::Function => hash(&values),
        _ => {
            let bytes = input.bytes()?;
            let lines = bytes.trim_ascii_end().split(|&byte| byte == b'\n');
            hash(&lines.map(<[u8]>::trim_ascii_end).collect::<Vec<_>>())
        }
    })
}
