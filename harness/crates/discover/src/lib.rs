//! From what the user typed to problems, whichever tool laid out their folders.

mod atcoder_tools;
mod beside;
mod cases;
mod family;
mod layout;
mod marks;
mod of_source;
mod package;
mod place;
mod project;
mod received;
mod select;
mod split;

pub use family::problem_id;
pub use layout::expected_path_for;
pub use place::Place;
pub use project::Project;
pub use received::short_names;
pub use select::Selection;

use anyhow::{Result, anyhow};
use base::files;
use base::text::{quoted, words};
use std::path::PathBuf;
use toolchain::language::Languages;

/// Words that are taken for a command where a target could stand.
pub const COMMANDS: [&str; 11] = [
    "run",
    "compare",
    "stress",
    "add",
    "declare",
    "bless",
    "new",
    "list",
    "listen",
    "completions",
    "help",
];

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
        // `add main` starts a problem of that name, whatever sources are here.
        Ok([(place, _)]) if place.is_family && problem_id(word).is_none() => {
            Project::here().place_for(word)
        }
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
        return Ok(vec![(Place::of_source(&path, &Languages::load()?), vec![path])]);
    }
    if path.is_dir() {
        let whole = Project::around(&path).filter(|it| it.root == path || it.cases() == path);
        let places = whole.map(|project| project.places()).filter(|places| !places.is_empty());
        let places = places.unwrap_or_else(|| vec![Place::of_folder(&path)]);
        return Ok(places.into_iter().map(|place| (place, Vec::new())).collect());
    }
    if let Some(place) = by_short_name(word, project)? {
        return Ok(vec![(place, Vec::new())]);
    }
    let neighbours =
        files::entries(files::working_directory()).into_iter().map(|it| files::name(&it));
    // BaekjoonHub's names have a kind of space that no keyboard has.
    let looks_alike =
        |name: &String| name != word && name.split(char::is_whitespace).eq(word.split(' '));
    if let Some(name) = neighbours.clone().find(looks_alike) {
        return locate_one(&name, project);
    }
    let names = places.iter().map(|place| place.name.clone());
    let known = names.clone().chain(neighbours).chain(COMMANDS.map(String::from));
    let advice = match words::nearest(word, known) {
        Some(near) => format!("did you mean {}?", quoted(near)),
        None if places.is_empty() => "no cases/ folder here has any problem".into(),
        None => words::suggestion(word, names),
    };
    Err(anyhow!("there is no problem, folder or file {}; {advice}", quoted(word)))
}

/// `c` for the problem C that `listen` received, or for `c.cpp` and its variants.
fn by_short_name(word: &str, project: Option<&Project>) -> Result<Option<Place>> {
    if let Some(place) = project.and_then(|project| project.received_as(word)) {
        return Ok(Some(place));
    }
    let (here, languages) = (files::working_directory(), Languages::load()?);
    let families = family::Families::in_folder(here, &languages);
    let mut sources = split::sources_in(here, &languages);
    sources.retain(|source| families.of(source) == word.to_lowercase());
    let first = sources.iter().min_by_key(|source| files::stem(source).len());
    Ok(first.map(|source| Place::of_family(source, &languages)))
}
