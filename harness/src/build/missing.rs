//! Bringing in the files that a compiler missed among the copies. Since it is the compiler that
//! asks, a neighbour that the program does not need is never seen, however it is named.

use super::launch::{self, mirrored};
use super::source::{SourceFile, Unit};
use super::stage::Stage;
use crate::base::files;
use crate::base::text::regex;
use crate::language::{Syntax, code};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Whether the failed compilation is now worth another try.
pub fn fetch(stage: &mut Stage, unit: &Unit, log: &[u8]) -> Result<bool> {
    let log = String::from_utf8_lossy(log);
    let is_java = unit.language.syntax == Some(Syntax::Java);
    let wanted = match unit.language.syntax {
        Some(Syntax::Java) => java_classes(stage, unit, &log),
        Some(Syntax::Rust) => rust_files(&log),
        _ => Vec::new(),
    };
    let mut found_any = false;
    for path in wanted {
        stage.inputs.files.insert(path.clone());
        let is_own = is_java && unit.files.iter().any(|file| file.path == path);
        if is_own || !path.is_file() || stage.folder.join(mirrored(&path)).exists() {
            continue;
        }
        found_any = true;
        if is_java {
            stage.sources.push(stage.mirror(&SourceFile::read(&path)?)?);
        } else {
            stage.copy(&path, &mirrored(&path))?;
        }
    }
    Ok(found_any)
}

/// What `include_str!` and its kin, or a `mod` line in an unusual place, could not read.
fn rust_files(log: &str) -> Vec<PathBuf> {
    let complaints =
        log.lines().filter(|it| it.contains("couldn't read") || it.contains("create file"));
    let quoted = complaints.flat_map(|line| line.split(['`', '"']));
    quoted.filter_map(launch::original).map(files::absolute).collect()
}

/// The files in which `javac` would look for the names that it could not find.
fn java_classes(stage: &Stage, unit: &Unit, log: &str) -> Vec<PathBuf> {
    let sources = stage.inputs.files.iter().filter_map(|path| SourceFile::read(path).ok());
    let unknown = regex!(r"symbol:\s+(?:class|variable) ([^\s<]+)|package (\S+) does not exist");
    let names: Vec<&str> = unknown
        .captures_iter(log)
        .filter_map(|it| Some(it.get(1).or(it.get(2))?.as_str()))
        .collect();
    let main = &unit.main().path;
    let mut places = Vec::new();
    for source in sources {
        let code = code::bare(Syntax::Java, &source.text);
        let folder = files::folder_of(&source.path);
        let package = regex!(r"\bpackage\s+([^\s;]+)").captures(&code);
        let depth = package.map_or(0, |found| found[1].split('.').count());
        let roots = [folder.ancestors().nth(depth).unwrap_or(folder), files::folder_of(main)];
        for name in &names {
            // `Helper`, `Helper.Inner`, or a package.
            let first = name.split('.').next().unwrap_or(name);
            if code::has_word(&code, first) {
                places.push(folder.join(format!("{first}.java")));
            }
            for path in roots.map(|root| root.join(name.replace('.', "/"))) {
                places.extend(classes_used(&path, &code));
                places.extend(name.contains('.').then(|| path.with_extension("java")));
            }
        }
        // A package that has been found in part still lacks its other classes.
        for found in regex!(r"\bimport\s+([^\s;]+)\.").captures_iter(&code) {
            let classes =
                roots.map(|root| classes_used(&root.join(found[1].replace('.', "/")), &code));
            places.extend(
                classes.concat().into_iter().filter(|it| names.contains(&&*files::stem(it))),
            );
        }
    }
    places
}

fn classes_used(package: &Path, code: &str) -> Vec<PathBuf> {
    let mut paths = files::entries(package);
    paths.retain(|it| files::name(it).ends_with(".java") && code::has_word(code, &files::stem(it)));
    paths
}
