//! The Cargo package that a Rust file belongs to, and building with that package's dependencies.
//!
//! Cargo works on a generated package in the cache, so nothing is written to the user's own.

use super::launch::{BINARY, DEPFILE};
use super::source::Unit;
use super::stage::Stage;
use super::{Cache, CompileError, text, toolchain};
use crate::base::files;
use crate::base::text::hash;
use crate::language::{Syntax, code};
use crate::process::Program;
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Package {
    /// The first file of the crate that holds the solution.
    pub root: PathBuf,
    pub edition: String,
    /// The files that say what it depends on, which need not all exist.
    pub manifests: Vec<PathBuf>,
    workspace: PathBuf,
    features: Value,
    /// As in a manifest's `[dependencies]`.
    dependencies: serde_json::Map<String, Value>,
}

pub fn manifest_above(unit: &Unit) -> Option<PathBuf> {
    let is_rust = unit.language.syntax == Some(Syntax::Rust);
    let folders = unit.main().path.ancestors().skip(1).filter(|_| is_rust);
    folders.map(|folder| folder.join("Cargo.toml")).find(|manifest| manifest.is_file())
}

impl Package {
    /// `None` if the file is neither a target of a package nor among its library's sources.
    pub fn holding(unit: &Unit) -> Result<Option<Self>> {
        let Some(manifest) = manifest_above(unit) else { return Ok(None) };
        let (file, folder) = (&unit.main().path, files::folder_of(&manifest));
        let command = ["metadata", "--no-deps", "--format-version=1", "--offline"];
        let output = toolchain::run(&cargo(&command, &manifest, folder)?)?
            .map_err(|log| CompileError::new(String::from_utf8_lossy(&log).into()))?;
        let metadata: Value =
            serde_json::from_slice(&output).context("cannot read cargo's reply")?;

        let is_ours = |package: &&Value| path(&package["manifest_path"]) == manifest;
        let Some(package) = items(&metadata["packages"]).find(is_ours) else { return Ok(None) };
        let targets = || items(&package["targets"]);
        let has_kind = |target: &Value, kind: &str| items(&target["kind"]).any(|one| one == kind);
        let library = targets().find(|target| has_kind(target, "lib") || has_kind(target, "rlib"));
        let holds = |target: &&Value| file.starts_with(files::folder_of(path(&target["src_path"])));
        let main = targets().filter(|target| path(&target["src_path"]).ends_with("main.rs"));
        let own = targets().find(|target| path(&target["src_path"]) == file);
        let Some(target) = own.or_else(|| library.into_iter().chain(main).find(holds)) else {
            return Ok(None);
        };

        let wanted = |needed: &&Value| needed["kind"].is_null() && needed["target"].is_null();
        let mut dependencies: serde_json::Map<_, _> =
            items(&package["dependencies"]).filter(wanted).map(dependency).collect();
        let is_used = |library: &Value| {
            own.is_none()
                || code::has_word(&unit.main().text, string(&library["name"]))
                || unit.main().text.contains("mod ")
        };
        if library.is_some_and(|library| library != target && is_used(library)) {
            dependencies.insert(string(&package["name"]).into(), json!({ "path": text(folder)? }));
        }
        let workspace = path(&metadata["workspace_root"]).to_owned();
        Ok(Some(Self {
            root: path(&target["src_path"]).into(),
            edition: string(&target["edition"]).into(),
            manifests: vec![manifest, workspace.join("Cargo.toml"), workspace.join("Cargo.lock")],
            workspace,
            features: package["features"].clone(),
            dependencies,
        }))
    }

    /// Without dependencies rustc alone does the same, sooner and in parallel with other builds.
    pub fn needs_cargo(&self) -> bool {
        !self.dependencies.is_empty()
    }

    pub fn build(&self, stage: &Stage, unit: &Unit, cache: &Cache) -> Result<toolchain::Outcome> {
        let name = format!("solution-{:x}", hash(&stage.folder) as u64);
        let manifest = json!({
            "package": { "name": name, "version": "0.0.0", "edition": self.edition },
            "bin": [{ "name": name, "path": text(&stage.sources[0])? }],
            "dependencies": self.dependencies,
            "features": self.features,
            "workspace": {},
        });
        let lines: Vec<String> =
            manifest.as_object().into_iter().flatten().map(toml_entry).collect();
        let manifest = stage.folder.join(stage.write("Cargo.toml", lines.join("\n"))?);
        if let Ok(lock) = fs::read(self.workspace.join("Cargo.lock")) {
            stage.write("Cargo.lock", lock)?;
        }

        let target = cache.shared_folder(hash(&self.workspace))?;
        let command = ["build", "--release", "--quiet", "--target-dir", &text(&target)?];
        // Run in the package, for its toolchain file and its .cargo/config.toml.
        let mut program = cargo(&command, &manifest, files::folder_of(&self.manifests[0]))?;
        let flags = [&unit.language.flags[..], &["-Awarnings".into()]].concat().join("\x1f");
        program.environment.push(("CARGO_ENCODED_RUSTFLAGS".into(), flags));
        let outcome = toolchain::run(&program)?;
        if outcome.is_ok() {
            for (made, kept) in [(name.clone(), BINARY), (format!("{name}.d"), DEPFILE)] {
                fs::rename(target.join("release").join(made), stage.folder.join(kept))
                    .context("cargo did not leave the program where it was expected")?;
            }
        }
        // The name is used once, so what else bears it would only pile up.
        let kinds = ["deps", ".fingerprint"].map(|kind| target.join("release").join(kind));
        for path in kinds.iter().flat_map(|folder| files::entries(folder)) {
            if files::name(&path).replace('_', "-").starts_with(&name) {
                super::cache::remove(&path);
            }
        }
        Ok(outcome)
    }
}

fn cargo(arguments: &[&str], manifest: &Path, directory: &Path) -> Result<Program> {
    let tail = ["--color=never", "--manifest-path", &text(manifest)?];
    let words = [&["cargo"], arguments, &tail].concat().into_iter().map(str::to_owned);
    Ok(Program { directory: Some(text(directory)?), ..toolchain::find(words.collect())? })
}

/// From how `cargo metadata` lists a dependency to how a manifest declares it.
fn dependency(listed: &Value) -> (String, Value) {
    let mut declared = json!({
        "package": listed["name"],
        "features": listed["features"],
        "default-features": listed["uses_default_features"],
        "optional": listed["optional"],
    });
    if let Some(url) = string(&listed["source"]).strip_prefix("git+") {
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        declared["git"] = url.into();
        if let Some((branch_tag_or_rev, value)) = query.split_once('=') {
            declared[branch_tag_or_rev] = value.into();
        }
    } else if listed["path"].is_string() {
        declared["path"] = listed["path"].clone();
    } else {
        declared["version"] = listed["req"].clone();
    }
    (listed["rename"].as_str().unwrap_or(string(&listed["name"])).into(), declared)
}

/// TOML's inline values are JSON's, but for the `=`.
fn toml_entry((key, value): (&String, &Value)) -> String {
    fn inline(value: &Value) -> String {
        let joined = |parts: Vec<String>| parts.join(", ");
        match value {
            Value::Object(table) => {
                format!("{{{}}}", joined(table.iter().map(toml_entry).collect()))
            }
            Value::Array(items) => format!("[{}]", joined(items.iter().map(inline).collect())),
            other => other.to_string(),
        }
    }
    format!("{} = {}", json!(key), inline(value))
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn path(value: &Value) -> &Path {
    string(value).as_ref()
}
