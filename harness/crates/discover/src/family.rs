//! Which sources of a folder answer which problem, by their names and those of the cases.

use super::marks;
use base::files;
use base::text::regex;
use problem::Case;
use std::collections::BTreeSet;
use std::path::Path;
use toolchain::language::Languages;

/// The stems of a folder's sources. A family is a source with its variants: `a`, `a_brute`.
pub struct Families(Vec<String>);

/// The start of a name that is a contest's letter or a judge's number: `a`, `E2`, `boj_1000`.
pub fn problem_id(name: &str) -> Option<&str> {
    let id = regex!(r"(?i)^([a-z]*[_-]?\d{3,}(?:[_-]?[a-z]\d?)?|[a-p]|[a-h]\d)(?:$|[_\-. ])");
    Some(id.captures(name)?.get(1)?.as_str())
}

impl Families {
    pub fn in_folder(folder: &Path, languages: &Languages) -> Self {
        let sources = files::entries(folder).into_iter().filter(|it| languages.of(it).is_some());
        let stems = sources.map(|path| files::stem(&path).to_lowercase());
        Self(stems.filter(|stem| !marks::is_tool(stem)).collect())
    }

    /// With a source that may not be among them, such as a compiled program.
    pub fn with(mut self, source: &Path) -> Self {
        self.0.push(files::stem(source).to_lowercase());
        self
    }

    /// In lower case.
    pub fn of(&self, source: &Path) -> String {
        self.of_stem(&files::stem(source).to_lowercase()).into()
    }

    fn of_stem<'a>(&self, stem: &'a str) -> &'a str {
        let mut starts = stem.match_indices(['_', '-', '.']).map(|(at, _)| &stem[..at]);
        let root = starts.find(|start| self.0.iter().any(|other| other == start)).unwrap_or(stem);
        problem_id(root).unwrap_or(root)
    }

    /// The family that a case is named after (`a_1`, `a_input0`, `a/1`), and the rest of its name.
    pub fn owner(&self, case: &Case) -> Option<(String, String)> {
        let name = case.name.to_lowercase();
        let rest_after = |stem: &str| {
            let rest = name.strip_prefix(stem)?;
            let runs_on = rest.starts_with(char::is_numeric) && !stem.ends_with(char::is_numeric);
            (rest.is_empty() || rest.starts_with(['_', '-', '.', '/']) || runs_on).then_some(rest)
        };
        let names =
            self.0.iter().flat_map(|stem| [Some(stem.as_str()), problem_id(stem)]).flatten();
        let (stem, rest) = names
            .filter_map(|stem| Some((stem, rest_after(stem)?)))
            .max_by_key(|(stem, _)| stem.len())?;
        Some((self.of_stem(stem).into(), rest.into()))
    }

    /// Whether any of the cases is every source's. The files of a run by hand do not count.
    pub fn share_any(&self, cases: &[Case]) -> bool {
        let is_kept = |case: &&Case| case.expected.is_some() && case.name != "input";
        cases.iter().filter(is_kept).any(|case| self.owner(case).is_none())
    }

    /// How many have a problem's letter or number for a name.
    pub fn numbered(&self) -> usize {
        let names = self.0.iter().filter_map(|stem| problem_id(self.of_stem(stem)));
        names.collect::<BTreeSet<_>>().len()
    }

    /// Whether they are several problems, and not solutions to one that share its cases.
    pub fn are_apart(&self, cases: &[Case]) -> bool {
        let owned: Vec<_> = cases.iter().filter_map(|case| self.owner(case)).collect();
        let owners: BTreeSet<&str> = owned.iter().map(|(owner, _)| owner.as_str()).collect();
        let numbered = owners.iter().filter_map(|owner| problem_id(owner)).count();
        // `bfs_1` is a case of the problem bfs, but `bfs_killer` is one that is aimed at a solution.
        let counts = regex!(r"^/|^[_\-.]?(sample|case|stress|test)?[_\-]?\d*$");
        match self.share_any(cases) {
            true => numbered > 1,
            false if numbered > 0 && self.numbered() > 1 => true,
            false => owners.len() > 1 && owned.iter().all(|(_, rest)| counts.is_match(rest)),
        }
    }
}
