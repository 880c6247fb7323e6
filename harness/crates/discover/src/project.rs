//! The judge's own layout: `cases/<problem>/` and `solutions/src/<problem>/`.

use super::Place;
use super::cases::{self, Depth};
use anyhow::{Result, bail};
use base::files::{self, shown};
use base::text::quoted;
use std::path::{Path, PathBuf};

pub struct Project {
    pub root: PathBuf,
}

impl Project {
    /// The nearest folder at or above this one that holds `cases/`.
    pub fn around(folder: &Path) -> Option<Self> {
        folder
            .ancestors()
            .find(|root| root.join("cases").is_dir())
            .map(|root| Self { root: root.into() })
    }

    /// The project here, or the one that the first file written will start.
    pub fn here() -> Self {
        let here = files::working_directory();
        Self::around(here).unwrap_or(Self { root: here.into() })
    }

    pub fn cases(&self) -> PathBuf {
        self.root.join("cases")
    }

    pub fn sources(&self) -> PathBuf {
        self.root.join("solutions").join("src")
    }

    /// None if `cases/` is no more than one problem's folder of cases.
    pub(super) fn places(&self) -> Vec<Place> {
        let mut folders = files::entries(&self.cases());
        folders.retain(|folder| folder.is_dir() && !super::layout::is_side(&files::name(folder)));
        if !self.sources().is_dir() && cases::any_in(&self.cases(), Depth::Flat) {
            folders.clear();
        }
        folders.iter().map(|folder| self.place(&files::name(folder))).collect()
    }

    /// What to type to reach its first problem.
    pub fn first_target(&self) -> Option<String> {
        self.places().into_iter().next().map(|place| place.target)
    }

    /// The problem whose cases or solutions are in a folder.
    pub(super) fn place_holding(&self, folder: &Path) -> Option<Place> {
        let holds =
            |place: &Place| folder.starts_with(&place.home) || folder.starts_with(&place.solutions);
        self.places().into_iter().find(holds)
    }

    /// Where a problem of this name is, or would be.
    pub fn place_for(&self, name: &str) -> Result<Place> {
        if name.is_empty()
            || name.contains(|it: char| std::path::is_separator(it) || it.is_control())
            || files::is_clutter(name)
            || name.starts_with('-')
            || super::layout::is_side(name)
        {
            bail!(
                "{} cannot name a problem; use a plain folder name, such as two-sum",
                quoted(name)
            );
        }
        if let Some(why) = files::why_name_is_invalid(name) {
            bail!("{} cannot name a problem: {why}", quoted(name));
        }
        Ok(self.place(name))
    }

    fn place(&self, name: &str) -> Place {
        let home = self.cases().join(name);
        let is_here =
            Self::around(files::working_directory()).is_none_or(|it| it.root == self.root);
        Place {
            target: if is_here { name.into() } else { shown(&home) },
            solutions: self.sources().join(name),
            ..Place::plain(name.into(), &home)
        }
    }
}
