//! A format block, which shows a whole program's input with a name in place of each value.

use base::text::regex;
use input::draft::{Count, LinePart};

pub type FormatLines = Vec<Vec<LinePart>>;

/// `a_{i,j}`
#[derive(Clone, PartialEq)]
struct Symbol {
    name: String,
    indices: Vec<String>,
}

/// What a line holds: one symbol, or a run from the first to the last.
#[derive(Clone)]
struct SymbolRun {
    first: Symbol,
    last: Symbol,
    /// Its symbols touch, as the letters of a string do.
    is_joined: bool,
}

pub fn is_dots(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|mark| ".:：・ ".contains(mark))
}

pub fn could_be_line(line: &str) -> bool {
    let words = regex!(r"(^| )[A-Za-z]{3,}\b").find_iter(line).count();
    let is_sentence = words > 2 && regex!(r"[.:,]$|\b(the|is|are|of)\b").is_match(line)
        || !line.is_ascii() && !is_dots(line);
    !is_sentence
        && !line.contains(['<', '=', '#'])
        && !line.starts_with(|first: char| first.is_ascii_digit())
}

/// The symbols in a word. Most have an underscore before their indices, and some only digits.
fn symbols(word: &str) -> Vec<Symbol> {
    let symbol = regex!(
        r"([A-Za-z]+)_?(?:\{([^{}]*)\}|\(([^()]*)\))|([A-Za-z]+)_(\d+(?:,\w+)?|[A-Za-z](?:-1)?(?:,\w)?)|([A-Za-z]+?)([\dA-Z],[\dA-Z]|\d+)|([A-Za-z_]+)"
    );
    let each = symbol.captures_iter(word).filter_map(|found| {
        let mut groups = found.iter().skip(1).flatten().map(|group| group.as_str());
        let name = groups.next()?.into();
        let indices = groups.next().unwrap_or_default();
        let indices =
            indices.split(',').map(|index| index.trim_matches([' ', '(', ')']).to_owned());
        Some(Symbol { name, indices: indices.filter(|index| !index.is_empty()).collect() })
    });
    each.collect()
}

fn cells(line: &str) -> Vec<SymbolRun> {
    let line = regex!(r"\{[^{}]*\}")
        .replace_all(line, |found: &regex_lite::Captures| found[0].replace(' ', ""));
    let mut cells = Vec::<SymbolRun>::new();
    let mut is_run = false;
    for word in line.split(' ') {
        let found = symbols(word);
        let (Some(first), Some(last)) = (found.first().cloned(), found.last().cloned()) else {
            is_run |= is_dots(word);
            continue;
        };
        let mut cell = SymbolRun { first, last, is_joined: found.len() > 1 };
        let continues = is_run || word.starts_with('.');
        // A run takes in all of its symbols that come before the dots, and after them.
        while let Some(before) = cells
            .pop_if(|run| run.first.name == cell.first.name && (continues || run.first != run.last))
        {
            cell.first = before.first;
            cell.is_joined = cell.is_joined || before.is_joined;
        }
        is_run = word.ends_with("..");
        cells.push(cell);
    }
    cells
}

/// How many indices there are from one to another.
fn count(first: &str, last: &str) -> Option<Count> {
    let found = regex!(r"^(\d{1,6})?\*?([A-Za-z]\w*)?([-+]\d{1,6})?$").captures(last)?;
    let number = |group| found.get(group).and_then(|digits| digits.as_str().parse::<i128>().ok());
    let plus =
        number(3).unwrap_or(0) + 1 - first.parse::<i128>().ok().filter(|start| start.abs() < 99)?;
    Some(match found.get(2) {
        Some(name) => Count { name: name.as_str().into(), times: number(1).unwrap_or(1), plus },
        None => Count { name: String::new(), times: 0, plus: plus + number(1)? },
    })
}

fn between(first: &Symbol, last: &Symbol) -> Option<Count> {
    // `c_{11}` has two indices.
    if let ([one], [other]) = (&first.indices[..], &last.indices[..])
        && one == "11"
        && other.len() == 2
    {
        return count("1", other.trim_matches('1'));
    }
    let (first, last) = first.indices.iter().zip(&last.indices).rev().find(|(a, b)| a != b)?;
    count(first, last)
}

fn part(cell: &SymbolRun, is_alone: bool) -> LinePart {
    let Symbol { name, indices } = &cell.first;
    match between(&cell.first, &cell.last) {
        _ if cell.is_joined => LinePart::Letters(name.clone()),
        _ if name.to_lowercase().starts_with("query") => LinePart::Rest(name.clone()),
        Some(count) => {
            LinePart::List(name.clone(), Some(count), LinePart::Word(String::new()).into())
        }
        None if cell.first != cell.last => LinePart::Rest(name.clone()),
        None if is_alone => LinePart::Word(name.clone()),
        None => LinePart::Word(format!("{name}{}", indices.concat())),
    }
}

/// FormatLines of the same names, with dots among them, are a run.
pub fn read(block: &[String]) -> Option<FormatLines> {
    let mut lines = FormatLines::new();
    let mut rest = block;
    let names =
        |line: &str| cells(line).into_iter().map(|cell| cell.first.name).collect::<Vec<_>>();
    while let [line, after @ ..] = rest {
        let is_alike = |other: &&String| is_dots(other) || names(other) == names(line);
        let (run, later) = after.split_at(after.iter().take_while(is_alike).count());
        let (first, last) = (cells(line), cells(run.last().unwrap_or(line)));
        let count = first.first().zip(last.first()).and_then(|(a, b)| between(&a.first, &b.first));
        let Some(count) =
            count.filter(|count| !count.name.is_empty() || run.iter().any(|line| is_dots(line)))
        else {
            lines.extend(
                (!first.is_empty()).then(|| first.iter().map(|cell| part(cell, false)).collect()),
            );
            rest = after;
            continue;
        };
        let runs = lines
            .iter()
            .flatten()
            .filter(|part| matches!(part, LinePart::List(name, ..) if name.starts_with("rows")));
        let name = match (&first[..], runs.count()) {
            ([only], _) => only.first.name.clone(),
            (_, 0) => "rows".into(),
            (_, earlier) => format!("rows{}", earlier + 1),
        };
        rest = later;
        let item = if regex!("(?i)^(test|case)").is_match(&name) {
            read(std::mem::take(&mut rest))?
        } else {
            let is_alone = |cell: &SymbolRun| {
                first.iter().filter(|other| other.first.name == cell.first.name).count() == 1
            };
            let mut row: Vec<LinePart> =
                first.iter().map(|cell| part(cell, is_alone(cell))).collect();
            // `k_1 a_{1,1} ... a_{1,k_1}`
            for part in &mut row {
                if let LinePart::List(_, Some(count), _) = part {
                    count.name = regex!(r"_?\d$").replace(&count.name, "").into();
                }
            }
            vec![row]
        };
        lines.push(vec![LinePart::List(name, Some(count), LinePart::Lines(item).into())]);
    }
    (!lines.is_empty()).then_some(lines)
}
