//! The user's own modules that a script may import. It errs towards too many.

use super::source::SourceFile;
use crate::base::files;
use crate::language::code;
use std::path::PathBuf;

/// The scripts beside or below this one whose whole path is named in an import, at any remove.
pub fn of(script: &SourceFile) -> Vec<SourceFile> {
    let mut others = files::entries(files::folder_of(&script.path));
    others.retain(|path| *path != script.path);
    let (mut found, mut imports) = (Vec::new(), import_lines(&script.text));
    let is_named = |imports: &str, path: &PathBuf| {
        let stem = files::stem(path);
        ["__init__", "index"].contains(&stem.as_str())
            || stem.split('-').all(|word| code::has_word(imports, word))
    };
    let is_script = |path: &PathBuf| path.extension() == script.path.extension();
    while let Some(at) = others.iter().position(|path| {
        is_named(&imports, path) && (is_script(path) || path.is_dir() && !path.is_symlink())
    }) {
        let path = others.swap_remove(at);
        others.extend(files::entries(&path));
        if let Ok(module) = SourceFile::read(&path) {
            imports += &import_lines(&module.text);
            found.push(module);
        }
    }
    found
}

fn import_lines(text: &str) -> String {
    let lines = text.lines().filter(|line| line.contains("import") || line.contains("require"));
    lines.flat_map(|line| [line, "\n"]).collect()
}
