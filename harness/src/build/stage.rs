//! Lays out what the compiler is given: the user's files, copies where they must differ, a driver.

use super::cargo::Package;
use super::source::{SourceFile, Unit};
use super::{CompileError, java, rust, text};
use crate::files::{self, shown};
use crate::language::code;
use crate::language::{Callee, Placeholders, Style, Syntax};
use crate::text::regex;
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};

pub const CPP_DRIVER: &str = include_str!("../../drivers/driver.hpp");
pub const PYTHON_DRIVER: &str = include_str!("../../drivers/driver.py");
pub const JAVASCRIPT_DRIVER: &str = include_str!("../../drivers/driver.cjs");
pub const BINARY: &str = "program";
pub const DEPFILE: &str = "program.d";
/// A copy sits at its original's absolute path below this folder. Relative paths between copies
/// then still work, and a message names the original once this word is cut out.
const MIRROR: &str = "__source__";

/// How to start a build and read its messages. Relative paths are inside the build's folder.
#[derive(Default, Serialize, Deserialize)]
pub struct Launch {
    pub source: PathBuf,
    /// A script that goes before the source, and the function's name, which goes after.
    pub driver: Option<(PathBuf, String)>,
    pub class: Vec<String>,
    /// Copies that could not keep their names, with their originals.
    pub renamed: Vec<(String, PathBuf)>,
}

impl Launch {
    pub fn fill(&self, values: &mut Placeholders, folder: &Path) -> Result<()> {
        let inside = |path: &Path| text(&folder.join(path));
        let source = match &self.driver {
            Some((script, name)) => vec![inside(script)?, inside(&self.source)?, name.clone()],
            None => vec![inside(&self.source)?],
        };
        values.insert("source", source);
        values.insert("class", self.class.clone());
        values.insert("build", vec![text(folder)?]);
        values.insert("binary", vec![inside(BINARY.as_ref())?]);
        Ok(())
    }

    pub fn translate(&self, log: &[u8], folder: &Path) -> String {
        let driver_frames = regex!(concat!(
            r#"(?m)^ *File "[^"]*/driver\.py".*\n(    .*\n)*"#,
            r"|^\s+at .*(HarnessDriver|\.reflect\.|/driver\.cjs|node:internal|Array\.map).*\n",
            r"|^note: run with `RUST_BACKTRACE.*\n|^Node\.js v.*\n"
        ));
        let mut log = driver_frames.replace_all(&String::from_utf8_lossy(log), "").into_owned();
        // After a mistake of the user's, what the compiler says of the driver is only an echo.
        if let Some(echo) = regex!(r"(?m)^driver:").find(&log).map(|found| found.start())
            && log[..echo].contains("error")
        {
            log.truncate(echo);
        }
        let without = |log: String, folder: &Path| match folder.parent() {
            Some(_) => log.replace(&format!("{}/", folder.display()), ""),
            None => log,
        };
        log = without(log, folder).replace(MIRROR, "");
        for (copy, original) in &self.renamed {
            log = log.replace(&format!("{copy}:"), &format!("{}:", original.display()));
        }
        without(log, files::working_directory())
    }
}

pub struct Stage {
    pub folder: PathBuf,
    /// What the compiler is given.
    pub sources: Vec<PathBuf>,
    /// The user's files that the build depends on.
    pub inputs: Vec<PathBuf>,
    pub launch: Launch,
    pub package: Option<Package>,
}

impl Stage {
    pub fn prepare(unit: &Unit, style: Style, folder: &Path) -> Result<Self> {
        let mut stage = Self {
            folder: folder.into(),
            sources: Vec::new(),
            inputs: unit.files.iter().map(|file| file.path.clone()).collect(),
            launch: Launch::default(),
            package: None,
        };
        let callee = if style == Style::Function { Some(callee(unit)?) } else { None };
        match (unit.language.syntax, callee) {
            _ if unit.is_scripted => stage.copy_scripts(unit)?,
            (Some(Syntax::Rust), callee) => rust::stage(&mut stage, unit, callee)?,
            (Some(Syntax::Java), callee) => java::stage(&mut stage, unit, callee)?,
            (Some(Syntax::Cpp), Some(callee)) => stage.cpp_function(unit.main(), callee)?,
            (Some(syntax @ (Syntax::Python | Syntax::Javascript)), callee) => {
                stage.script(syntax, unit.main(), callee)?;
            }
            _ => {
                for file in &unit.files {
                    let path =
                        if file.needs_decoding { stage.mirror(file)? } else { file.path.clone() };
                    stage.sources.push(path);
                }
            }
        }
        stage.launch.source = stage.sources.first().cloned().unwrap_or_default();
        Ok(stage)
    }

    pub fn fill(&self, values: &mut Placeholders) -> Result<()> {
        let sources: Result<Vec<String>> = self.sources.iter().map(|path| text(path)).collect();
        let sources = sources?;
        self.launch.fill(values, &self.folder)?;
        values.insert("source", sources.iter().take(1).cloned().collect());
        values.insert("sources", sources);
        // Relative, as rustc splits its list of outputs at commas.
        values.insert("binary", vec![BINARY.into()]);
        values.insert("depfile", vec![DEPFILE.into()]);
        if let Some(package) = &self.package {
            values.insert("edition", vec![package.edition.clone()]);
        }
        Ok(())
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let full = self.folder.join(&path);
        fs::create_dir_all(files::folder_of(&full))
            .and_then(|()| fs::write(&full, contents))
            .with_context(|| super::cache::cannot_write(&self.folder))?;
        Ok(path.as_ref().into())
    }

    pub fn mirror(&self, file: &SourceFile) -> Result<PathBuf> {
        self.write(mirrored(&file.path), &file.text)
    }

    /// Adds the inputs that the compiler reported, in Makefile syntax.
    pub fn read_depfile(&mut self) {
        let listing = fs::read_to_string(self.folder.join(DEPFILE)).unwrap_or_default();
        for word in regex!(r"(?:\\[ #]|\S)+").find_iter(&listing) {
            let path = word.as_str().replace("\\ ", " ").replace("\\#", "#").replace("$$", "$");
            let path = PathBuf::from(path);
            if path.is_absolute() && !path.starts_with(&self.folder) && path.is_file() {
                self.inputs.push(path);
            }
        }
        self.inputs.sort();
        self.inputs.dedup();
    }

    fn copy_scripts(&mut self, unit: &Unit) -> Result<()> {
        for file in &unit.files {
            fs::copy(&file.path, self.folder.join(files::name(&file.path)))?;
        }
        Ok(())
    }

    fn cpp_function(&mut self, file: &SourceFile, callee: Callee) -> Result<()> {
        let (prelude, name) = match callee {
            Callee::Function(name) => (String::new(), name),
            Callee::Method(name) => {
                // LeetCode includes the library for its users.
                let headers = "algorithm array bitset climits cmath cstring deque functional \
                    iostream list map numeric queue set sstream stack unordered_map unordered_set";
                let includes = headers.split(' ').map(|header| format!("#include <{header}>\n"));
                (
                    includes.collect::<String>() + "using namespace std;",
                    format!("&Solution::{name}"),
                )
            }
        };
        let (path, source) = (serde_json::to_string(&text(&file.path)?)?, &file.text);
        let program = format!(
            "{CPP_DRIVER}{prelude}\n#define main own_main\n#line 1 {path}\n{source}\n#undef main\n\
             #line 1 \"driver\"\nsigned main() {{ return harness_driver::serve({name}, harness_driver::Rank<4>()); }}\n"
        );
        self.sources.push(self.write("main.cpp", program)?);
        Ok(())
    }

    /// A script runs where it is, unless it has to be decoded.
    fn script(&mut self, syntax: Syntax, file: &SourceFile, callee: Option<Callee>) -> Result<()> {
        let imported = neighbours_mentioned(file);
        let declares_encoding = regex!(r"^(.*\n)?\s*#.*coding[:=]").is_match(&file.text);
        if file.needs_decoding && !declares_encoding {
            imported.iter().try_for_each(|module| self.mirror(module).map(drop))?;
            self.sources.push(self.mirror(file)?);
        } else {
            self.sources.push(file.path.clone());
        }
        self.inputs.extend(imported.into_iter().map(|module| module.path));
        let name = match callee {
            Some(Callee::Function(name)) => name,
            Some(Callee::Method(name)) => format!("Solution.{name}"),
            None => return Ok(()),
        };
        let script = match syntax {
            Syntax::Python => self.write("driver.py", PYTHON_DRIVER)?,
            _ => self.write("driver.cjs", JAVASCRIPT_DRIVER)?,
        };
        self.launch.driver = Some((script, name));
        Ok(())
    }
}

pub fn mirrored(original: &Path) -> PathBuf {
    Path::new(MIRROR).join(original.strip_prefix("/").unwrap_or(original))
}

fn callee(unit: &Unit) -> Result<Callee> {
    let file = shown(&unit.main().path);
    let Some(outline) = unit.outline() else {
        bail!("{file}: {} is judged in stdio style only", unit.language.name);
    };
    if let Some(name) = outline.linked_type() {
        bail!(
            "{file}: the type `{name}` is not supported; use numbers, strings and lists of those"
        );
    }
    Ok(outline.callee().map_err(|lack| CompileError(format!("{file}: {lack}")))?)
}

/// The scripts in the same folder that this one may import, at any remove.
fn neighbours_mentioned(script: &SourceFile) -> Vec<SourceFile> {
    let mut others = files::entries(files::folder_of(&script.path));
    others.retain(|path| path.extension() == script.path.extension() && *path != script.path);
    let imports = |text: &str| -> String {
        let lines = text.lines().filter(|line| line.contains("import") || line.contains("require"));
        lines.flat_map(|line| [line, "\n"]).collect()
    };
    let (mut found, mut unread) = (Vec::new(), vec![imports(&script.text)]);
    while let Some(lines) = unread.pop() {
        let named = others.extract_if(.., |path| code::has_word(&lines, &files::stem(path)));
        for module in named.filter_map(|path| SourceFile::read(&path).ok()) {
            unread.push(imports(&module.text));
            found.push(module);
        }
    }
    found
}
