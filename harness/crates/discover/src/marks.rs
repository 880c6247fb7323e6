//! Which of the sources in a user's own folder are solutions. One that is named needs no mark.

use base::files;
use base::text::{self, regex};
use std::path::{Path, PathBuf};
use toolchain::language::Languages;

/// Of languages that people compete in, to tell a solution that cannot be built from other files.
const SOURCE_EXTENSIONS: &str = "adb c cc clj cob cpp cr cs cxx d dart erl ex exs f90 fs go groovy \
    hs java jl js kt lisp lua ml nim pas php pl pp py r rb rkt rs scala scm swift ts vb zig";
/// Of those whose ways of printing and of defining a function are in [`is_solution`].
const UNDERSTOOD: [&str; 8] = ["py", "js", "cjs", "mjs", "java", "c", "cpp", "rs"];
const LARGEST_READ: u64 = 1 << 20;

/// By the names that people give to what only helps a solution along.
pub fn is_tool(stem: &str) -> bool {
    let tool = regex!(
        r"(?i)^(gen(erator|erate)?|checker|validator|interactor|stress|submit|download|cleanup|setup|conftest)([_\-.\d].*)?$"
    );
    tool.is_match(stem)
}

/// A file that reads input, with no prompt, is marked by that. Beside the cases, one that prints or
/// defines something is too, unless it writes files. Nothing is that removes files, starts programs
/// or uses the network.
pub fn is_solution(path: &Path, is_beside_cases: bool, are_functions: bool) -> bool {
    let is_small = path.metadata().is_ok_and(|file| file.len() < LARGEST_READ);
    let source = is_small.then(|| text::read_to_string(path).ok()).flatten().unwrap_or_default();
    let reads = regex!(
        r"(?i)\binput *\( *\)|stdin|\b(f?scanf|cin|getchar|gets|fileinput|solution|freopen)\b|System\.in\b|read_?line|\b(open|read|readFileSync) *\( *0|\.in['\x22]|input\.txt"
    );
    let acts = regex!(
        r"\b(import|from) +(subprocess|shutil|requests|urllib|getpass)\b|\b(child_process|os\.(system|remove|unlink|rename|rmdir)|(unlink|rm)Sync)\b|\.unlink\(\)"
    );
    let writes =
        regex!(r"\bwriteFileSync\b|\.(write_text|touch)\(|\bopen\([^)]*['\x22][wa]b?['\x22]");
    let shows = regex!(
        r"print|puts|stdout|\bcout\b|console\.|\bmain *\(|\bfunction\b|=>|\bthrow\b|\braise\b"
    );
    let is_understood = path.extension().is_some_and(|it| UNDERSTOOD.iter().any(|one| it == *one));
    // A file that cannot be read, or is only begun, is left for the build to report.
    let may_show = are_functions || !is_understood || source.trim().is_empty();
    !is_tool(&files::stem(path))
        && !acts.is_match(&source)
        && (reads.is_match(&source)
            || !writes.is_match(&source)
                && is_beside_cases
                && (may_show || shows.is_match(&source))
            || !is_understood && !source.is_empty())
}

/// The sources in a folder that no row of the table of languages claims.
pub fn foreign_sources(folder: &Path, languages: &Languages) -> Vec<PathBuf> {
    let is_source = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        SOURCE_EXTENSIONS.split(' ').any(|known| extension.eq_ignore_ascii_case(known))
    };
    let mut paths = files::entries(folder);
    paths.retain(|path| is_source(path) && languages.of(path).is_none() && path.is_file());
    paths
}
