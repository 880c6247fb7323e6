//! What a file's name says about it, in each of the layouts that people keep cases in.

use base::files;
use problem::Home;
use std::io::Read;
use std::path::{Path, PathBuf};

/// In rising order of preference, where a case has several expected files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Input,
    /// cf-tool's `ans1.txt`. Beside an `out1.txt`, it may be only what a run by hand printed.
    Spare,
    Out,
    Ans,
}

const SIDES: [(&str, Role); 4] =
    [("input", Role::Input), ("output", Role::Out), ("in", Role::Input), ("out", Role::Out)];
const EXTENSIONS: [(&str, Role); 3] =
    [(".in", Role::Input), (".out", Role::Out), (".ans", Role::Ans)];

/// Build tools end these names with `.in` too.
const TEMPLATES: [&str; 7] =
    ["Makefile", "MANIFEST", "configure", "requirements", "config.h", ".pc", ".cmake"];

/// Whether a folder holds one side of its cases.
pub fn is_side(folder: &str) -> bool {
    SIDES.iter().any(|(side, _)| folder.eq_ignore_ascii_case(side))
}

/// The case that a file belongs to and its part in it. `path` starts from the folder of cases.
pub fn classify(path: &str) -> Option<(String, Role)> {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let above = folder.strip_suffix('/').unwrap_or(folder);
    let (above, parent) = above.split_at(above.rfind('/').map_or(0, |slash| slash + 1));
    // Notepad adds `.txt` to any name.
    let text_file = without_suffix(file, ".txt");
    let file = text_file.unwrap_or(file);
    let by_extension = EXTENSIONS
        .iter()
        .find_map(|(extension, role)| Some((without_suffix(file, extension)?, *role)));

    if let Some(&(_, side)) = SIDES.iter().find(|(side, _)| parent.eq_ignore_ascii_case(side)) {
        // in/NAME and out/NAME
        let marked =
            by_extension.map(|(name, role)| (name.to_owned(), role)).or_else(|| by_word(file));
        let stem =
            file.rsplit_once('.').filter(|_| text_file.is_none()).map_or(file, |(stem, _)| stem);
        let (name, role) = marked.unwrap_or((stem.into(), side));
        let is_case = !["readme", "md", "bak", "swp"]
            .iter()
            .any(|word| file.rsplit('.').take(1).any(|it| it.eq_ignore_ascii_case(word)));
        return is_case.then(|| (format!("{above}{name}"), role));
    }
    if by_extension.is_some_and(|(name, _)| TEMPLATES.iter().any(|it| name.ends_with(it))) {
        return None;
    }
    let (name, role) = match by_extension {
        Some((name, role)) => (name.to_owned(), role),
        None if text_file.is_some() => by_word(file).or_else(|| spare(file))?,
        None => by_number(file)?,
    };
    Some((format!("{folder}{name}"), role))
}

/// `input1.txt`, `STEM_output0.txt`, `in2.txt`
fn by_word(stem: &str) -> Option<(String, Role)> {
    let head = stem.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let (number, head) = (&stem[head.len()..], head.trim_end_matches(['_', '-']));
    SIDES.iter().find_map(|(word, role)| {
        let prefix = without_suffix(head, word)
            .filter(|it| it.is_empty() || it.ends_with(['_', '-', '.']))?;
        let name = format!("{prefix}{number}").trim_end_matches(['_', '-', '.']).to_owned();
        Some((if name.is_empty() { "input".into() } else { name }, *role))
    })
}

fn spare(stem: &str) -> Option<(String, Role)> {
    let number = stem.strip_prefix("ans").filter(|number| number.parse::<u64>().is_ok())?;
    Some((number.into(), Role::Spare))
}

/// Polygon's `01` and `01.a`; old USACO's `I.1` and `O.1`.
fn by_number(file: &str) -> Option<(String, Role)> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (number, role) = match file.split_once('.') {
        None => (file, Role::Input),
        Some((number, "a" | "A")) => (number, Role::Ans),
        Some(("I" | "i", number)) => (number, Role::Input),
        Some(("O" | "o", number)) => (number, Role::Out),
        Some(_) => return None,
    };
    is_number(number).then(|| (number.into(), role))
}

fn without_suffix<'a>(name: &'a str, suffix: &str) -> Option<&'a str> {
    let (head, tail) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
    tail.eq_ignore_ascii_case(suffix).then_some(head)
}

/// Compilers leave programs with the names of case files: `a.out`, or `1000` from `1000.cpp`.
pub fn is_program(path: &Path) -> bool {
    let mut magic = [0; 4];
    (path.ends_with("a.out") || path.extension().is_none())
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && [*b"\x7fELF", [0xCF, 0xFA, 0xED, 0xFE]].contains(&magic)
}

/// Where an input's expected file belongs, in the layout that the input is in.
pub fn expected_path_for(home: &Home, input: &Path) -> PathBuf {
    expected_path(input, home.wants_ans)
}

pub fn expected_path(input: &Path, wants_ans: bool) -> PathBuf {
    // `a.out` may be a compiled program.
    if wants_ans || is_program(&input.with_extension("out")) {
        return input.with_extension("ans");
    }
    let output_side = |name: &str| {
        let at = name.to_ascii_lowercase().rfind("in")?;
        Some(format!("{}out{}", &name[..at], &name[at + 2..]))
    };
    let (folder, name) = (files::folder_of(input), files::name(input));
    let folder = match output_side(&files::name(folder)).filter(|_| is_side(&files::name(folder))) {
        Some(side) => folder.with_file_name(side),
        None if by_number(&name).is_some() => {
            return folder.join(
                name.split_once('.')
                    .map_or(format!("{name}.a"), |(_, number)| format!("O.{number}")),
            );
        }
        None => folder.to_owned(),
    };
    let is_marked = classify(&name).is_some_and(|(_, role)| role == Role::Input);
    folder.join(output_side(&name).filter(|_| is_marked).unwrap_or(name))
}
