//! Lets a tester that starts the solution itself talk with one that runs under a supervisor.

use crate::Program;
use anyhow::{Context, Result};

/// The command that the tester starts is a pair of `cat`s, which named pipes join to this script's
/// streams. The script waits until the tester's last output has been passed on.
const SCRIPT: &str = r#"
input=$1 output=$2; shift 2
rm -f said heard; mkfifo said heard || exit 125
exec 3<&0
cat <&3 >heard &
cat said & speaker=$!
exec 4>said
"$@" sh -c 'exec 3<&0; cat <&3 >"$0/said" & exec cat "$0/heard"' "$PWD" <"$input" >"$output" 3<&- 4>&-
code=$?
exec 4>&-
wait $speaker
exit $code"#;

/// An interactor made of `tester COMMAND < input > output`. Its directory must be a scratch folder.
pub fn relayed(tester: Program, input: String, output: String) -> Result<Program> {
    let words = ["sh", "-c", SCRIPT, "tester", &input, &output].map(String::from);
    let shell = Program::find([&words[..], &tester.words].concat()).context("sh was not found")?;
    Ok(Program { words: shell.words, ..tester })
}
