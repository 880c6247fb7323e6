//! The user's own modules that a script may load. It errs towards too many.

use super::inputs::Inputs;
use super::source::{FILE_LIMIT, SourceFile, Unit};
use crate::base::files;
use crate::base::text::regex;
use crate::language::Syntax;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Parts of the standard libraries that load nothing of the user's. Any other might be anything.
const PYTHON_LIBRARY: &str = "__future__ abc array atexit bisect builtins cmath collections copy \
    dataclasses datetime decimal enum fractions functools gc graphlib heapq io itertools json math \
    numbers operator os pathlib pprint queue random re resource statistics string struct sys \
    threading time types typing";
const NODE_LIBRARY: &str = "assert buffer console events fs os path perf_hooks process readline \
    stream string_decoder url util";

#[derive(Default)]
pub struct Imports {
    pub modules: Vec<SourceFile>,
    /// Every place where a module is or would be found.
    pub inputs: Inputs,
    /// Python's search path.
    roots: Vec<PathBuf>,
}

impl Imports {
    pub fn of(unit: &Unit) -> Self {
        let mut imports = Self::default();
        let places = match unit.language.syntax {
            Some(Syntax::Python) => Self::python,
            Some(Syntax::Javascript) => Self::javascript,
            _ => {
                // Nothing is known of what another language's scripts load.
                let is_script = unit.language.compile.is_none();
                imports.inputs.are_partial = is_script && !unit.language.is_self_contained;
                return imports;
            }
        };
        // A flag such as `--require` loads more.
        imports.inputs.are_partial = !unit.language.flags.is_empty();
        let set = unit.language.environment.iter().rfind(|(name, _)| name == "PYTHONPATH");
        let list = set.map(|(_, list)| list.into()).or_else(|| std::env::var_os("PYTHONPATH"));
        imports.roots.push(real_folder(&unit.main().path));
        imports.roots.extend(list.iter().flat_map(std::env::split_paths).map(files::absolute));

        let mut unread = places(&mut imports, unit.main());
        let mut read = BTreeSet::new();
        while let Some(path) = unread.pop() {
            imports.inputs.files.insert(path.clone());
            if !path.is_file() || !read.insert(path.canonicalize().ok()) {
                continue;
            }
            match SourceFile::read(&path) {
                Ok(module) if read.len() <= FILE_LIMIT => {
                    unread.extend(places(&mut imports, &module));
                    imports.modules.push(module);
                }
                _ => imports.inputs.are_partial = true,
            }
        }
        imports
    }

    fn javascript(&mut self, file: &SourceFile) -> Vec<PathBuf> {
        let load = regex!(
            r#"\b(?:(?:require|import)\s*\(|from|import)\s*["'`]([^"'`$]+)["'`]\s*(\+)?|\b(?:require|import|eval)\s*\("#
        );
        let folder = real_folder(&file.path);
        let mut places = Vec::new();
        for found in lines_with(file, &["require", "import", "from", "eval"])
            .flat_map(|it| load.captures_iter(it))
        {
            let name = found.get(1).filter(|_| found.get(2).is_none()).map_or("", |it| it.as_str());
            if name.starts_with(['.', '/']) {
                let endings = ["", ".js", ".json", "/index.js", "/index.json", "/package.json"];
                places
                    .extend(endings.map(|it| files::absolute(folder.join(format!("{name}{it}")))));
                self.inputs.are_partial |= folder.join(name).join("package.json").exists();
            } else {
                let package = name.trim_start_matches("node:").split('/').next().unwrap_or(name);
                self.inputs.are_partial |= !NODE_LIBRARY.split(' ').any(|it| it == package);
            }
        }
        places.retain(|path| !path.is_dir());
        places
    }

    fn python(&mut self, file: &SourceFile) -> Vec<PathBuf> {
        let folder = real_folder(&file.path);
        let changes_path = regex!(r"\bsys\.path\b|\bpath\.(append|insert|extend)\b|addsitedir");
        if lines_with(file, &["path", "addsitedir"]).any(|line| changes_path.is_match(line)) {
            self.inputs.are_partial = true;
            self.guess_roots(file, &folder);
        }
        self.inputs.are_partial |= ["__import__", "exec("].iter().any(|it| file.text.contains(it));

        let statement =
            regex!(r"(?:^|[;:])\s*(?:from\s+(\.*)([^\s.]\S*)?\s+)?import\b\s*\(?([^;#()]*)");
        let mut places = Vec::new();
        for line in logical_lines(&file.text).filter(|line| line.contains("import")) {
            for found in statement.captures_iter(&line) {
                let [dots, package] = [1, 2].map(|at| found.get(at).map_or("", |it| it.as_str()));
                let roots = match dots.len() {
                    0 => self.roots.clone(),
                    up => folder.ancestors().skip(up - 1).take(1).map(Path::to_owned).collect(),
                };
                for name in found[3].split(',').filter_map(|it| it.split_whitespace().next()) {
                    let parts: Vec<&str> = package
                        .split('.')
                        .chain(name.split('.'))
                        .filter(|it| !it.is_empty())
                        .collect();
                    let own: Vec<_> =
                        roots.iter().flat_map(|root| module_places(root, &parts)).collect();
                    let is_standard =
                        PYTHON_LIBRARY.split(' ').any(|it| parts.first() == Some(&it));
                    self.inputs.are_partial |= !is_standard && !own.iter().any(|it| it.is_file());
                    places.extend(own);
                }
            }
        }
        places
    }

    /// What is added to `sys.path` is nearly always some quoted names after a folder close by.
    fn guess_roots(&mut self, file: &SourceFile, folder: &Path) {
        let mut tails = BTreeSet::from([PathBuf::new()]);
        for line in lines_with(file, &["path", "Path", "__file__", "/", "addsitedir"]).take(50) {
            let quoted = regex!(r#"["']([^"']+)["']"#).captures_iter(line);
            let names: Vec<String> = quoted.map(|found| found[1].to_owned()).collect();
            tails.extend(names.last().map(PathBuf::from));
            tails.insert(
                names
                    .iter()
                    .map(|it| it.rsplit('}').next().unwrap_or(it).trim_start_matches('/'))
                    .collect(),
            );
        }
        for base in folder.ancestors().take(4).chain([files::working_directory()]) {
            for root in tails.iter().map(|tail| files::absolute(base.join(tail))) {
                if (base == folder || root.is_dir()) && !self.roots.contains(&root) {
                    self.roots.push(root);
                }
            }
        }
    }
}

/// The files that importing `a.b.c` would run, as far down as its folders exist.
fn module_places(root: &Path, parts: &[&str]) -> Vec<PathBuf> {
    let (mut places, mut folder) = (Vec::new(), root.to_owned());
    for part in parts.iter().take_while(|part| **part != "*") {
        places.extend([folder.join(format!("{part}.py")), folder.join(part).join("__init__.py")]);
        folder.push(part);
        if !folder.is_dir() {
            break;
        }
    }
    places
}

/// Lines, with an import that goes on after `\` or inside brackets joined into one.
fn logical_lines(text: &str) -> impl Iterator<Item = String> {
    let mut lines = text.lines().map(|line| line.split('#').next().unwrap_or(line).trim_end());
    std::iter::from_fn(move || {
        let mut line = lines.next()?.to_owned();
        let is_bracketed = line.trim_start().starts_with("from ") && line.contains('(');
        while (line.ends_with('\\') || is_bracketed && !line.ends_with(')'))
            && let Some(next) = lines.next()
        {
            line.truncate(line.trim_end_matches('\\').len());
            line.extend([" ", next]);
        }
        Some(line)
    })
}

/// Patterns are slow, so they are tried only on lines that might match.
fn lines_with<'a>(file: &'a SourceFile, words: &'a [&str]) -> impl Iterator<Item = &'a str> {
    file.text.lines().filter(|line| words.iter().any(|word| line.contains(word)))
}

/// Both runtimes look beside the file that a link leads to.
fn real_folder(path: &Path) -> PathBuf {
    let real = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
    files::folder_of(real.as_deref().unwrap_or(path)).into()
}
