//! Stages Rust: a copy of the solution's crate, less the modules that the solution does not need.
//!
//! `crate::` paths work as they do in the package, while a half-written neighbour breaks nobody
//! else and a file that no `mod` line declares yet is judged all the same.

use super::cargo::{self, Package};
use super::launch::mirrored;
use super::source::{SourceFile, Unit};
use super::stage::Stage;
use crate::base::files;
use crate::base::text::regex;
use crate::language::code::{self, outermost};
use crate::language::{Callee, Outline, Syntax};
use anyhow::Result;
use std::ops::Range;
use std::path::{Path, PathBuf};

const DRIVER: &str = include_str!("../../drivers/driver.rs");

struct Module {
    file: SourceFile,
    code: String,
    /// Where the files of its own `mod` lines are.
    folder: PathBuf,
    /// Its `mod name;` lines that no kept module has needed so far.
    unneeded: Vec<Declaration>,
}

struct Declaration {
    name: String,
    semicolon: Range<usize>,
    path: PathBuf,
    folder: PathBuf,
    has_macros: bool,
}

pub fn stage(stage: &mut Stage, unit: &Unit, callee: Option<Callee>) -> Result<()> {
    let solution = &unit.main().path;
    stage.package = Package::holding(unit)?;
    let root = stage.package.as_ref().map_or(solution, |package| &package.root).clone();
    let mut modules = needed_modules(&root, solution)?;
    // An edit can make a helper needed. Another solution never is, unless this one names it.
    let unneeded = modules.iter().flat_map(|module| &module.unneeded);
    stage
        .inputs
        .files
        .extend(unneeded.filter(|it| it.helper_code().is_some()).map(|it| it.path.clone()));
    modules.iter_mut().for_each(Module::empty_unneeded);
    if callee.is_some() || root != *solution {
        add_entry_point(stage, &mut modules, solution, callee)?;
    }
    for module in &modules {
        stage.mirror(&module.file)?;
        stage.inputs.files.insert(module.file.path.clone());
    }
    stage.inputs.files.extend(cargo::manifest_above(unit));
    if let Some(package) = &stage.package {
        stage.inputs.files.extend(package.manifests.clone());
        stage.launch.environment.extend(package.environment.clone());
    }
    stage.sources.push(mirrored(&root));
    Ok(())
}

/// The root first.
fn needed_modules(root: &Path, solution: &Path) -> Result<Vec<Module>> {
    let mut modules = vec![Module::read(root, files::folder_of(root))?];
    let mut paths_used = modules[0].paths_used();
    let is_read = |modules: &[Module], path: &Path| modules.iter().any(|one| one.file.path == path);
    loop {
        let needed = modules.iter_mut().find_map(|module| {
            // The solution's own modules are part of it, named or not.
            let is_own = root == solution || module.file.path == solution;
            module
                .unneeded
                .extract_if(.., |child| is_own || child.is_needed(solution, &paths_used))
                .next()
        });
        let module = match needed {
            // A missing file is left for rustc to report.
            Some(child) if !child.path.is_file() || is_read(&modules, &child.path) => continue,
            Some(child) => Module::read(&child.path, &child.folder)?,
            None if is_read(&modules, solution) => return Ok(modules),
            None => {
                declare(&mut modules, solution)?;
                Module::read(solution, files::folder_of(solution))?
            }
        };
        paths_used += &module.paths_used();
        modules.push(module);
    }
}

/// Declares the solution in the innermost module whose folder holds it.
fn declare(modules: &mut [Module], solution: &Path) -> Result<()> {
    let holders = modules.iter_mut().filter(|module| solution.starts_with(&module.folder));
    if let Some(parent) = holders.max_by_key(|module| module.folder.as_os_str().len()) {
        let relative = solution.strip_prefix(files::folder_of(&parent.file.path))?;
        parent.file.text += &format!("\n#[path = {relative:?}] mod undeclared_solution;\n");
    }
    Ok(())
}

/// The call goes in the solution's own file, where a private function is in reach. As a method of
/// a type in the root, it can be called from there whatever the modules between them hide.
fn add_entry_point(
    stage: &Stage,
    modules: &mut [Module],
    solution: &Path,
    callee: Option<Callee>,
) -> Result<()> {
    for (index, module) in modules.iter_mut().enumerate() {
        let is_solution = module.file.path == solution;
        if index > 0 && !is_solution {
            continue;
        }
        let text = &mut module.file.text;
        let code = code::bare(Syntax::Rust, text);
        if let Some(main) = outermost(regex!(r"\bfn\s+(main)\b"), &code).find_map(|it| it.get(1)) {
            text.insert_str(main.start(), "own_");
        }
        if is_solution {
            let declares_class = regex!(r"\b(struct|use)\s[^;]*\bSolution\b").is_match(&code);
            let call = match &callee {
                Some(Callee::Function(name)) => format!("crate::harness_driver::serve({name})"),
                Some(Callee::Method(name)) => {
                    // LeetCode declares the type for its users.
                    *text += if declares_class { "" } else { "\nstruct Solution;" };
                    format!("crate::harness_driver::serve(Solution::{name})")
                }
                None => "own_main()".into(),
            };
            *text += &format!(
                "\nimpl crate::HarnessEntry {{ \
                 pub fn run() -> impl std::process::Termination {{ {call} }} }}\n"
            );
        }
    }
    let root = &mut modules[0].file;
    root.text += "\nstruct HarnessEntry;\n\
                  fn main() -> impl std::process::Termination { HarnessEntry::run() }\n";
    if callee.is_some() {
        root.text += "#[allow(warnings, unsafe_code, unused)] mod harness_driver;\n";
        stage.write(mirrored(&root.path.with_file_name("harness_driver.rs")), DRIVER)?;
    }
    Ok(())
}

impl Module {
    fn read(path: &Path, folder: &Path) -> Result<Self> {
        let file = SourceFile::read(path)?;
        let code = code::bare(Syntax::Rust, &file.text);
        let line =
            regex!(r"((?:#\[[^\]]*\]\s*)*)(?:pub(?:\([^)]*\))?\s+)?\bmod\s+(?:r#)?([^\s;{]+)\s*;");
        let declaration = |found: regex_lite::Captures| {
            let (start, name) = (code::start(&found), found[2].to_owned());
            let attributes = &file.text[start..start + found[1].len()];
            let flat = folder.join(format!("{name}.rs"));
            let (path, folder) = match regex!(r#"\bpath\s*=\s*"([^"]*)""#).captures(attributes) {
                Some(given) => {
                    let path = files::absolute(files::folder_of(path).join(&given[1]));
                    (path.clone(), files::folder_of(&path).to_owned())
                }
                None if flat.is_file() => (flat, folder.join(&name)),
                None => (folder.join(&name).join("mod.rs"), folder.join(&name)),
            };
            let end = start + found[0].len();
            let has_macros = attributes.contains("macro_use");
            Declaration { name, semicolon: end - 1..end, path, folder, has_macros }
        };
        let unneeded = outermost(line, &code).map(declaration).collect();
        Ok(Self { file, code, folder: folder.into(), unneeded })
    }

    /// The pieces of code in which a module's name would be a use of it.
    fn paths_used(&self) -> String {
        let paths = regex!(r"\buse\s[^;]*;|[\w\x{80}-\x{10FFFF}]+\s*::").find_iter(&self.code);
        paths.flat_map(|path| [path.as_str(), " "]).collect()
    }

    /// An empty body keeps the line's attributes valid and every line in its place.
    fn empty_unneeded(&mut self) {
        for declaration in self.unneeded.drain(..).rev() {
            self.file.text.replace_range(declaration.semicolon, " {}");
        }
    }
}

impl Declaration {
    fn is_needed(&self, solution: &Path, paths_used: &str) -> bool {
        let holds_solution = solution.starts_with(&self.folder) || self.path == solution;
        holds_solution
            || self.has_macros
            || code::has_word(paths_used, &self.name)
            || self.acts_unnamed()
    }

    /// Macros and `impl` blocks work without their module being named.
    fn acts_unnamed(&self) -> bool {
        let acts =
            |code: String| ["impl", "macro_export"].iter().any(|it| code::has_word(&code, it));
        self.helper_code().is_some_and(acts)
    }

    /// Its code, unless it is a solution itself.
    fn helper_code(&self) -> Option<String> {
        let outline = Outline::new(Syntax::Rust, &SourceFile::read(&self.path).ok()?.text);
        (!outline.defines_callee() && !outline.is_program()).then_some(outline.code)
    }
}
