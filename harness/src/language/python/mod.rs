//! Python

mod imports;
mod read;
mod stub;

use super::entry::Entry;
use super::host::{self, Host};
use super::reports::Reports;
use super::syntax::{Loading, Syntax};
use super::tokens::{Lexicon, Quote};
use crate::base::text::regex;
use crate::build::{Stage, Unit};
use anyhow::Result;

pub static SYNTAX: Syntax = Syntax {
    name: "python",
    lexicon: Lexicon {
        line_comment: "#",
        block_comment: None,
        quotes: &[Quote::block("\"\"\""), Quote::block("'''"), Quote::line("\""), Quote::line("'")],
        has_characters: false,
        ..Lexicon::C
    },
    read: read::read,
    vocabulary: &[
        ("Optional typing", ""),
        ("None", "void"),
        ("list Sequence", "[]"),
        ("Callable", "!"),
    ],
    has_bare_functions: false,
    stage,
    loading: Loading::Imports(imports::places),
    flags_for: None,
    answer_probe: |_| None,
    stub: stub::stub,
    program: "import sys\n\nwords = sys.stdin.read().split()\n",
    host: &Host {
        file: "host.py",
        text: include_str!("host.py"),
        compile: &[],
        suits: |_| crate::process::HOSTS_CAN_FORK,
        start: |program, folder| host::before_script(program, &folder.join("host.py")),
    },
    reports: Reports {
        crashes: &[
            r#"(?m)^ +File "(?<file>.+)", line (?<line>\d+).*\n(?: {4}.*\n| +\[Prev.*\n)*(?<what>[A-Za-z_].*)"#,
        ],
        out_of_memory: "(?m)^MemoryError",
        stack_overflow: "(?m)^RecursionError: more than",
        recursion_limit: "^RecursionError",
        end_of_input: "EOFError",
        noise: r#"(?m)^ *File "[^"]*[/\\]driver\.py".*\n(    .*\n)*"#,
        undefined: r"NameError: name '(\w+)'",
    },
};

fn stage(stage: &mut Stage, unit: &Unit, entry: Option<&Entry>) -> Result<()> {
    let file = unit.main();
    let declares_encoding = || regex!(r"^(.*\n)?\s*#.*coding[:=]").is_match(&file.text);
    stage.add_script(unit, file.needs_decoding && !declares_encoding())?;
    if let Some(entry) = entry {
        let site =
            if entry.is_leetcode() || entry.class.is_some() { "leetcode" } else { "programmers" };
        let words = [vec![site.to_owned()], entry.plan()].concat();
        stage.launch.driver = Some((stage.write("driver.py", include_str!("driver.py"))?, words));
    }
    Ok(())
}
