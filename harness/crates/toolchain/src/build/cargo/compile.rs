//! Running Cargo on the stand-in package.

use super::target::Target;
use super::{Package, cargo, manifest, string};
use crate::build::inputs::Inputs;
use crate::build::launch::{BINARY, mirrored};
use crate::build::source::SourceFile;
use crate::build::stage::Stage;
use crate::build::{Cache, text, toolchain};
use crate::language::Language;
use anyhow::{Context, Result};
use base::files;
use base::text::{hash, regex};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

impl Package {
    /// Also gives what Cargo turned out to read.
    pub fn build(
        &self,
        stage: &Stage,
        language: &Language,
        cache: &Cache,
    ) -> Result<(toolchain::Outcome, Inputs)> {
        let name = format!("solution-{:x}", hash(&stage.folder) as u64);
        // The profile decides how far to optimise, where the flags only repeat its default.
        let mut flags = language.flags.clone();
        if let Some(at) = flags.windows(2).position(|pair| pair == ["-C", "opt-level=3"]) {
            flags.drain(at..at + 2);
        }
        let manifest = self.stage_manifest(stage, &name, &flags)?;
        let target = Target::open(cache.shared_folder(hash(&self.workspace))?)?;
        let folder = text(&target.folder)?;
        let command = ["rustc", "--release", "--quiet", "--target-dir", &folder];
        // Run in the package, for its toolchain file and its .cargo/config.toml.
        let mut program = cargo(&command, &manifest, &self.folder)?;
        program.words.extend(["--", "-Awarnings", "--cfg=ONLINE_JUDGE"].map(str::to_owned));
        program.words.extend(flags);
        program.environment = language.environment.clone();
        program.environment.push(("CARGO_BUILD_BUILD_DIR".into(), folder));
        let outcome = toolchain::run(&program)?.map_err(|log| {
            let log = String::from_utf8_lossy(&log).replace(&name, string(&self.listed["name"]));
            // What comes before is the dependencies' warnings.
            log.as_bytes()[regex!("(?m)^error").find(&log).map_or(0, |found| found.start())..]
                .to_vec()
        });

        let mut inputs = Inputs { are_partial: self.script.is_some(), ..Inputs::default() };
        inputs.files.extend(self.script.clone());
        if outcome.is_ok() {
            let lost = "cargo did not leave the program where it was expected";
            let made = target
                .profiles()
                .map(|it| it.join(name.clone() + EXE_SUFFIX))
                .find(|it| it.is_file())
                .context(lost)?;
            inputs.add(with_their_manifests(
                target.own_inputs(&made.with_extension("d")).context(lost)?,
            ));
            inputs.variables.extend(target.variables().chain(self.environment.keys().cloned()));
            // These are set for the compiler whatever they were outside.
            inputs.variables.retain(|name| !name.starts_with("CARGO_"));
            fs::rename(made, stage.folder.join(BINARY)).context(lost)?;
        } else if let Err(log) = &outcome {
            inputs.files.extend(files_blamed(log));
        }
        // The name is used once, so what else bears it would only pile up.
        target.remove(|stem| stem.replace('_', "-").starts_with(&name));
        target.record();
        Ok((outcome, inputs))
    }

    /// The stand-in's manifest, with its lock file and its build script beside it.
    fn stage_manifest(&self, stage: &Stage, name: &str, flags: &[String]) -> Result<PathBuf> {
        let script =
            self.script.as_ref().map(|script| self.stage_script(stage, script)).transpose()?;
        let is_checked =
            flags.iter().any(|flag| regex!("overflow.checks(=(on|y|yes|true))?$").is_match(flag));
        let manifest =
            manifest::write(self, name, &text(&stage.sources[0])?, script.as_deref(), is_checked);
        let manifest = stage.folder.join(stage.write("Cargo.toml", manifest)?);
        if let Ok(lock) = fs::read(self.workspace.join("Cargo.lock")) {
            stage.write("Cargo.lock", lock)?;
        }
        Ok(manifest)
    }

    /// A copy of the build script that runs in the user's package, under the package's own name.
    fn stage_script(&self, stage: &Stage, path: &Path) -> Result<String> {
        let mut script = SourceFile::read(path)?;
        let own = regex!(r"\bfn\s+main\b").replace_all(&script.text, "fn own_main");
        let variables: Vec<_> = self.environment.iter().collect();
        let folder = text(&self.folder)?;
        script.text = format!(
            "{own}\n#[allow(unsafe_code, unused_unsafe)] fn main() -> impl std::process::Termination {{ \
             std::env::set_current_dir({folder:?}).unwrap(); \
             for &(name, value) in &{variables:?} {{ unsafe {{ std::env::set_var(name, value) }} }} \
             own_main() }}\n"
        );
        stage.mirror(&script)?;
        text(&mirrored(path))
    }
}

/// Cargo lists path dependencies' sources, but not their manifests, nor all that a script reads.
fn with_their_manifests(mut inputs: Inputs) -> Inputs {
    for source in inputs.files.clone() {
        let mut packages =
            source.ancestors().filter(|it| it.join("Cargo.toml").is_file()).peekable();
        if let Some(script) = packages.peek().map(|package| package.join("build.rs")) {
            inputs.are_partial |= script.is_file();
            inputs.files.insert(script);
        }
        inputs.files.extend(packages.map(|package| package.join("Cargo.toml")));
    }
    inputs
}

/// The dependencies' files that have errors, one of which the user is about to change.
fn files_blamed(log: &[u8]) -> Vec<PathBuf> {
    let log = String::from_utf8_lossy(log);
    let places = regex!(r"--> (.+):\d+:\d+").captures_iter(&log).map(|it| PathBuf::from(&it[1]));
    places.filter(|path| path.is_absolute()).map(files::absolute).collect()
}
