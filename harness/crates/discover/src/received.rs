//! The short names of problems that `listen` received: `c` for "C. Two Sum", `1000` for its address.

use super::family::problem_id;
use super::{Place, Project};
use base::{files, text};
use problem::{Config, Note, Settings};
use std::path::{Path, PathBuf};
use toolchain::language::Languages;

/// The letter that its title starts with, and the last part of its address.
pub fn short_names(home: &Path) -> Vec<String> {
    let Settings { title, url, .. } = Config::read(home).unwrap_or_default().settings;
    let [title, url] = [title, url].map(|text| text.unwrap_or_default().to_lowercase());
    let address = Some(url.as_str()).filter(|url| !url.is_empty());
    let last = address
        .and_then(|it| it.split(['?', '#']).next()?.trim_end_matches('/').rsplit('/').next());
    let letter = text::regex!(r"^(?:problem )?([a-z][a-z\d]?)(?:[.:)] | - )").captures(&title);
    let letter = letter.as_ref().map(|found| &found[1]);
    [letter, last].into_iter().flatten().map(String::from).collect()
}

impl Project {
    /// Of several contests' problems C, it is the latest.
    pub fn received_as(&self, word: &str) -> Option<Place> {
        let word = word.to_lowercase();
        let mut places = self.places();
        places.retain(|place| short_names(&place.home).contains(&word));
        places.sort_by_cached_key(|place| {
            let folder = place.home.metadata().ok()?;
            folder.created().or_else(|_| folder.modified()).ok()
        });
        let mut latest = places.pop()?;
        let others: Vec<String> = places.into_iter().map(|place| place.name).collect();
        let chosen = latest.name.clone();
        latest.note = (!others.is_empty()).then_some(Note::Latest { word, chosen, others });
        Some(latest)
    }

    /// The sources at the top of the project that are named after a problem.
    pub(super) fn sources_for(&self, place: &Place, languages: &Languages) -> Vec<PathBuf> {
        let mut sources = super::split::sources_in(&self.root, languages);
        if sources.is_empty() {
            return sources;
        }
        let names = [short_names(&place.home), vec![place.name.to_lowercase()]].concat();
        sources.retain(|source| {
            let stem = files::stem(source).to_lowercase();
            names.iter().any(|name| stem.starts_with(name))
                && self.problem_for(source).is_some_and(|its| its.home == place.home)
        });
        sources
    }

    /// The problem that a source at the top of the project is named after.
    pub(super) fn problem_for(&self, source: &Path) -> Option<Place> {
        let stem = files::stem(source).to_lowercase();
        let by_name =
            |name: &str| self.places().into_iter().find(|it| it.name.to_lowercase() == name);
        let names = [Some(stem.as_str()), problem_id(&stem)].into_iter().flatten();
        names.into_iter().find_map(|name| by_name(name).or_else(|| self.received_as(name)))
    }
}
