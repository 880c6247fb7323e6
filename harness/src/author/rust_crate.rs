//! Declares a Rust solution in the `solutions` crate. The judge does not need that; editors do.

use crate::base::files;
use crate::base::text::regex;
use crate::language::Syntax;
use crate::language::code;
use anyhow::Result;
use std::path::{Path, PathBuf};

const MANIFEST: &str = "[package]\nname = \"solutions\"\nversion = \"0.1.0\"\nedition = \"2024\"\n";
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let lib loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// `solution` is `solutions/src/<problem>/<name>.rs`. Returns the files that were written.
pub fn declare(solution: &Path) -> Result<Vec<PathBuf>> {
    let (problem, mut written) = (files::folder_of(solution), Vec::new());
    let (sources, name) = (files::folder_of(problem), files::name(problem));
    let flat = sources.join(format!("{name}.rs"));
    let parent = if flat.is_file() && name != "lib" { flat } else { problem.join("mod.rs") };
    written.extend(add_module(&parent, &files::stem(solution), &files::name(solution))?);
    written.extend(add_module(&sources.join("lib.rs"), &name, &format!("{name}/mod.rs"))?);
    let manifest = sources.with_file_name("Cargo.toml");
    if !manifest.exists() {
        files::create_all(&[(&manifest, MANIFEST.as_bytes())])?;
        written.push(manifest);
    }
    Ok(written)
}

/// Returns the parent's path if it had to change.
fn add_module(parent: &Path, name: &str, file: &str) -> Result<Option<PathBuf>> {
    let mut text =
        if parent.exists() { crate::base::text::read_to_string(parent)? } else { String::new() };
    let code = code::bare(Syntax::Rust, &text);
    let declared: Vec<_> = regex!(r"\bmod\s+([^\s;{]+)")
        .captures_iter(&code)
        .map(|found| found[1].to_owned())
        .collect();
    let is_redirected =
        code.split(';').any(|item| item.contains("#[path") && item.ends_with(&format!(" {name}")));
    if declared.iter().any(|known| known == name) && !is_redirected
        || text.contains(&format!("{file:?}"))
    {
        return Ok(None);
    }
    let mut module = name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "_");
    while !module.starts_with(char::is_alphabetic)
        || KEYWORDS.split(' ').any(|it| it == module)
        || declared.contains(&module)
    {
        module.insert_str(0, "p_");
    }
    let line = match module == name && name.is_ascii() {
        true => format!("pub mod {module};\n"),
        false => format!("#[path = {file:?}]\npub mod {module};\n"),
    };
    // In alphabetical order, where rustfmt would put it.
    let plain = regex!(r"(?m)^(?:#\[.*\]\n)*pub mod (\S+);\n").captures_iter(&code);
    let later = plain.filter(|found| found[1] > *module).map(|found| code::start(&found));
    let is_undocumented =
        |&at: &usize| !text[..at].lines().last().is_some_and(|line| line.starts_with("///"));
    text.insert_str({ later }.find(is_undocumented).unwrap_or(text.len()), &line);
    files::replace(parent, text.as_bytes())?;
    Ok(Some(parent.into()))
}
