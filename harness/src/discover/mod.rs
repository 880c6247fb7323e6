//! From what the user typed to problems, whichever tool laid out their folders.

mod cases;
mod kattis;
mod layout;
mod project;
mod select;

pub use layout::expected_path_for;
pub use project::Project;
pub use select::Selection;

use crate::files::{self, shown};
use crate::language::Languages;
use crate::problem::{self, CONFIG_FILE, Config, Problem, Settings, Solution};
use crate::text::{quoted, words};
use anyhow::{Result, anyhow};
use cases::Depth;
use std::path::{Path, PathBuf};

/// Words that are taken for a command where a target could stand.
pub const COMMANDS: [&str; 10] =
    ["run", "compare", "stress", "add", "bless", "new", "list", "listen", "completions", "help"];

/// Where tools keep the cases of the sources beside them.
const CASE_FOLDERS: [&str; 3] = ["test", "tests", "testcases"];

/// Where the parts of a problem are.
#[derive(Clone, PartialEq)]
pub struct Place {
    name: String,
    target: String,
    /// Holds `problem.toml`, if there is one.
    home: PathBuf,
    cases: PathBuf,
    depth: Depth,
    solutions: PathBuf,
    /// The source that was named, whose own cases may be told from its neighbours' by its stem.
    source_stem: Option<String>,
}

/// A place, and the sources that were named to get there.
pub type Target = (Place, Vec<PathBuf>);

/// With nothing typed: every problem of the project, or else the working directory.
pub fn locate(typed: &[String]) -> Result<Vec<Target>> {
    let project = Project::around(files::working_directory());
    if typed.is_empty() {
        let places = match project.map(|project| project.places()) {
            Some(places) if !places.is_empty() => places,
            _ => vec![Place::of_folder(files::working_directory())],
        };
        return Ok(places.into_iter().map(|place| (place, Vec::new())).collect());
    }
    let mut targets: Vec<Target> = Vec::new();
    for (place, sources) in typed
        .iter()
        .map(|word| locate_one(word, project.as_ref()))
        .collect::<Result<Vec<_>>>()?
        .concat()
    {
        match targets.iter_mut().find(|(known, _)| *known == place) {
            Some((_, known)) if known.is_empty() || sources.is_empty() => known.clear(),
            Some((_, known)) => known.extend(sources),
            None => targets.push((place, sources)),
        }
    }
    Ok(targets)
}

/// The same for one word, which may also be the name of a problem that is yet to be made.
pub fn locate_or_make(word: &str) -> Result<Place> {
    match locate(&[word.into()]).as_deref() {
        Ok([(place, _)]) => Ok(place.clone()),
        _ => Project::here().place_for(word),
    }
}

fn locate_one(word: &str, project: Option<&Project>) -> Result<Vec<Target>> {
    let path = files::absolute(word);
    let places = project.map(Project::places).unwrap_or_default();
    if let Some(place) = places.iter().find(|place| place.name == word) {
        return Ok(vec![(place.clone(), Vec::new())]);
    }
    if path.is_file() {
        return Ok(vec![(Place::of_source(&path), vec![path])]);
    }
    if path.is_dir() {
        let whole = Project::around(&path).filter(|it| it.root == path || it.cases() == path);
        let places = whole.map(|project| project.places()).filter(|places| !places.is_empty());
        let places = places.unwrap_or_else(|| vec![Place::of_folder(&path)]);
        return Ok(places.into_iter().map(|place| (place, Vec::new())).collect());
    }
    let neighbours =
        files::entries(files::working_directory()).into_iter().map(|it| files::name(&it));
    let names = places.iter().map(|place| place.name.clone());
    let known = names.clone().chain(neighbours).chain(COMMANDS.map(String::from));
    let advice = match words::nearest(word, known) {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None if places.is_empty() => "no cases/ folder here has any problem".into(),
        None => words::suggestion(word, names),
    };
    Err(anyhow!("there is no problem, folder or file {}; {advice}", quoted(word)))
}

impl Place {
    fn of_folder(folder: &Path) -> Self {
        if let Some(place) =
            Project::around(folder).and_then(|project| project.place_holding(folder))
        {
            return match folder.starts_with(&place.home) && folder != place.home {
                true => Self { cases: folder.into(), target: shown(folder), ..place },
                false => place,
            };
        }
        let name = files::name(folder);
        let is_inner = CASE_FOLDERS.contains(&name.as_str()) || name == "cases";
        let owner = if is_inner { files::folder_of(folder) } else { folder };
        let home = if folder.join(CONFIG_FILE).is_file() { folder } else { owner };
        Self {
            name: files::name(owner),
            target: shown(folder),
            home: home.into(),
            cases: folder.into(),
            depth: Depth::Any,
            solutions: owner.into(),
            source_stem: None,
        }
    }

    fn of_source(source: &Path) -> Self {
        let folder = files::folder_of(source);
        if let Some(place) =
            Project::around(folder).and_then(|project| project.place_holding(folder))
        {
            return place;
        }
        let submitted =
            source.ancestors().filter(|above| above.ends_with("submissions")).map(files::folder_of);
        if let Some(package) = submitted.chain([folder]).find(|it| kattis::is_package(it)) {
            return Self::of_folder(package);
        }
        // A contest's Cargo package keeps the cases of `src/bin/a.rs` in `testcases/a`.
        let package = folder.ancestors().take(3).find(|above| above.join("Cargo.toml").is_file());
        let stem = files::stem(source);
        let inner = [Some(folder), package].into_iter().flatten().flat_map(|owner| {
            let folders = CASE_FOLDERS.into_iter().chain(["cases"]).map(|name| owner.join(name));
            folders.flat_map(|all| [all.join(&stem), all]).map(|cases| (cases, Depth::Any))
        });
        let beside = (folder.to_owned(), Depth::Flat);
        let mut candidates = [beside.clone()].into_iter().chain(inner);
        let (cases, depth) =
            candidates.find(|(cases, depth)| cases::any_in(cases, *depth)).unwrap_or(beside);
        let home = if cases.join(CONFIG_FILE).is_file() { cases.clone() } else { folder.into() };
        let (name, target) = (files::name(folder), shown(source));
        Self { name, target, home, cases, depth, solutions: folder.into(), source_stem: Some(stem) }
    }

    /// The folders in which a change can matter, each with whether that goes for those inside it.
    pub fn folders(&self) -> [(&Path, bool); 3] {
        [(&self.home, false), (&self.solutions, false), (&self.cases, self.depth == Depth::Any)]
    }

    /// Reads the problem. `flags` beat its own settings.
    pub fn open(&self, flags: &Settings, languages: &Languages) -> Result<Problem> {
        let mut config = Config::read(&self.home)?;
        let mut problem = Problem {
            name: self.name.clone(),
            target: self.target.clone(),
            folder: self.home.clone(),
            cases_folder: self.cases.clone(),
            solutions_folder: self.solutions.clone(),
            settings: flags.clone().or(config.settings.clone()),
            declaration: config.declaration.take(),
            parameters: std::mem::take(&mut config.parameters),
            is_partial: self.cases != self.home
                && self.home.parent().is_some_and(|it| it.ends_with("cases")),
            ..Problem::default()
        };
        let is_package = kattis::is_package(&self.home);
        if is_package {
            kattis::read(&mut problem, languages)?;
        } else {
            problem.cases = cases::find(&self.cases, self.depth, &mut problem.warnings);
            if let Some(stem) = &self.source_stem {
                cases::keep_those_of(stem, &mut problem.cases);
            }
        }
        if !is_package || self.solutions != self.home {
            let tools: Vec<_> = problem.settings.tools().chain(config.settings.tools()).collect();
            let is_solution = |path: &PathBuf| {
                path.is_file()
                    && languages.of(path).is_some()
                    && !path.ends_with("mod.rs")
                    && !tools.contains(&path)
            };
            let sources = files::entries(&self.solutions).into_iter().filter(is_solution);
            problem
                .solutions
                .extend(sources.map(|path| Solution { is_listed: true, ..Solution::at(&path) }));
        }
        problem::give_distinct_names(&mut problem.solutions);
        config.mark_expected(&mut problem.solutions)?;
        Ok(problem)
    }
}
