//! The block that explains one failure.

use super::{advice, badge, diff, picture, width};
use base::text::{Excerpt, printable, printable_lines, units};
use base::verdict::Verdict;
use check::Picture;
use colored::Colorize;
use judge::rule::{ProgramError, Reason, Ruling};
use judge::suite::Detail;
use process::Speaker;
use std::io::{self, Write};

const MOST_MESSAGE_LINES: usize = 40;
const MOST_LOG_LINES: usize = 12;

pub struct Failure<'a> {
    pub verdict: Verdict,
    pub title: String,
    pub message: &'a str,
    pub ruling: &'a Ruling,
    pub detail: Option<&'a Detail>,
    pub input_name: String,
    /// The most lines of the input to show, if any.
    pub input_lines: usize,
}

pub fn write(out: &mut dyn Write, failure: &Failure) -> io::Result<()> {
    writeln!(out, "{} {}", badge(failure.verdict), printable(&failure.title).bold())?;
    let message = printable_lines(failure.message);
    let lines: Vec<&str> = message.lines().collect();
    for line in lines.iter().take(MOST_MESSAGE_LINES) {
        writeln!(out, "  {}", console::truncate_str(line, 4 * width(), "…"))?;
    }
    if lines.len() > MOST_MESSAGE_LINES {
        writeln!(
            out,
            "  {}",
            format!("… and {} more lines", lines.len() - MOST_MESSAGE_LINES).dimmed()
        )?;
    }
    let Some(detail) = failure.detail else { return Ok(()) };
    if let Some(extent) = failure.ruling.mismatch().and_then(|mismatch| mismatch.extent.as_ref()) {
        writeln!(out, "  {}", extent.dimmed())?;
    }
    hint(out, failure.ruling)?;
    let rows = failure.ruling.mismatch().map_or(&[][..], |mismatch| &mismatch.rows);
    let drawn = failure.ruling.mismatch().and_then(|mismatch| mismatch.picture.as_ref());
    let is_drawn = drawn.map_or(Ok(false), |drawn| picture::write(out, drawn, width()))?;
    if !rows.is_empty() && !is_drawn {
        writeln!(out)?;
        diff::write(out, rows, width())?;
    }
    // The calls that are shown stand for a class's input and output.
    let shows_calls = matches!(drawn, Some(Picture::Calls(_)));
    if failure.input_lines > 0 && !shows_calls {
        writeln!(out)?;
        excerpt(out, "input", &failure.input_name, &detail.input, failure.input_lines)?;
    }
    if rows.is_empty()
        && !shows_calls
        && (detail.output.len > 0 || failure.verdict == Verdict::Unjudged)
    {
        if let Some(expected) =
            detail.expected.as_ref().filter(|_| failure.verdict <= Verdict::WrongAnswer)
        {
            excerpt(out, "expected", "", expected, 6)?;
        }
        excerpt(
            out,
            "output",
            "",
            &detail.output,
            if failure.verdict.is_clean() { 12 } else { 6 },
        )?;
    }
    dialogue(out, &detail.dialogue)?;
    match &failure.ruling.reason {
        Reason::ProgramError { error: ProgramError::Failed(_, own), .. } if !own.is_empty() => {
            log(out, own, MOST_LOG_LINES)
        }
        _ => log(out, &detail.log, MOST_LOG_LINES),
    }
}

pub fn hint(out: &mut dyn Write, ruling: &Ruling) -> io::Result<()> {
    let Some(hint) = &ruling.hint else { return Ok(()) };
    writeln!(out, "  {} {}", "hint:".cyan(), printable(advice::hint(hint)))
}

/// A line that ends a block, such as the command to run next.
pub fn footer(out: &mut dyn Write, label: &str, text: &str) -> io::Result<()> {
    writeln!(out, "  {} {text}", label.dimmed())
}

/// How an answer differs from the expected one, without the rest of a block.
pub fn show_difference(out: &mut dyn Write, ruling: &Ruling) -> io::Result<()> {
    writeln!(out, "  {}", printable_lines(ruling.reason.to_string()))?;
    ruling.mismatch().iter().try_for_each(|mismatch| diff::write(out, &mismatch.rows, width()))
}

fn quote(out: &mut dyn Write, line: &str) -> io::Result<()> {
    writeln!(out, "    {}", console::truncate_str(line, width() - 5, "…"))
}

pub fn excerpt(
    out: &mut dyn Write,
    label: &str,
    name: &str,
    text: &Excerpt,
    most: usize,
) -> io::Result<()> {
    let lines: Vec<&[u8]> = text.start.trim_ascii_end().split(|&byte| byte == b'\n').collect();
    let is_whole = lines.len() <= most && text.start.len() as u64 == text.len;
    let size = match text.len {
        0 => "(empty)".into(),
        _ if is_whole => String::new(),
        len => format!("(the start of {})", units::size(len)),
    };
    writeln!(
        out,
        "  {}",
        [label, &printable(name), &size].join(" ").replace("  ", " ").trim_end().dimmed()
    )?;
    let shown = if is_whole { most } else { most.min(4).min(lines.len()) };
    for line in lines.iter().take(shown).filter(|_| text.len > 0) {
        quote(out, &printable_lines(line))?;
    }
    if is_whole { Ok(()) } else { quote(out, &"⋮".dimmed().to_string()) }
}

fn dialogue(out: &mut dyn Write, lines: &[(Speaker, Vec<u8>)]) -> io::Result<()> {
    if !lines.is_empty() {
        writeln!(out, "  {}", "end of the dialogue".dimmed())?;
    }
    lines.iter().try_for_each(|(speaker, line)| {
        let name = if *speaker == Speaker::Solution {
            "  solution:".cyan()
        } else {
            "interactor:".yellow()
        };
        quote(out, &format!("{name} {}", printable_lines(line)))
    })
}

/// Shows both ends of a long log, since debug text is at the start and a crash is at the end.
pub fn log(out: &mut dyn Write, log: &str, most: usize) -> io::Result<()> {
    let text = printable_lines(log);
    let mut lines: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
    if lines.len() > most {
        lines.splice(most / 2..lines.len() - most / 2, ["⋮"]);
    }
    if !lines.is_empty() {
        writeln!(out, "  {}", "it printed".dimmed())?;
    }
    lines.iter().try_for_each(|line| quote(out, line))
}
