//! Drafts an `[input]` from a problem's cases, and from whatever a statement adds to them.
//!
//! The cases give a [`Sketch`] its shape, and the bounds that nothing else states. Every change to
//! it is printed, parsed and tried on the cases, and is undone unless they all stay legal.

mod bounds;
mod guess;
mod inference;
mod lines;
mod print;
mod sketch;
mod structures;
mod term;
mod values;

pub use bounds::BoundSide;
pub use lines::{Count, LinePart};
pub use print::in_quotes;
pub use sketch::{Id, Notation, ROOT, Sketch, ValueKind, texts};
pub use structures::TaskText;
pub use term::{Sign, Term};

use super::guesses::Guesses;
use super::{Declaration, Size};
use base::Style;
use base::literal::{self, Value};
use base::signature::Signature;
use base::text::printable;
use base::toml_file::TomlFile;
use toml_edit::Table;

/// How many bytes of cases and of drafts may be read, in trying all the changes.
const BUDGET: usize = 16 << 20;
/// Parsing a byte of a draft takes about as long as reading this many of a case.
const DRAFT_WEIGHT: usize = 20;
const MOST_NODES: usize = 120;

pub struct Cases {
    /// The name and the text of each.
    pub inputs: Vec<(String, String)>,
    pub style: Style,
    pub signature: Signature,
}

pub struct Draft {
    /// The keys of an `[input]`.
    pub table: Table,
    pub declaration: Declaration,
    pub reading: Coverage,
}

impl Draft {
    pub fn text(&self) -> String {
        with_header(&self.table)
    }
}

fn with_header(table: &Table) -> String {
    format!("[input]\n{table}")
}

/// What became of a statement's constraints.
#[derive(Default)]
pub struct Coverage {
    pub lines: usize,
    pub unapplied: Vec<(String, NotApplied)>,
    /// Each number that was taken for a flattened power, with that power.
    pub powers: Vec<(String, String)>,
    /// The declared names that the statement does not settle.
    pub from_cases: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum NotApplied {
    /// It was not understood, or the notation cannot say it.
    Unread,
    /// A case would be illegal: its name, and why.
    Doubted(String, String),
}

pub struct Drafter<'a> {
    pub sketch: Sketch,
    cases: &'a Cases,
    budget: usize,
    /// Whether a change must also leave it possible to generate inputs, which is slow to find out.
    is_careful: bool,
}

impl Cases {
    pub fn sketch(&self) -> Option<Sketch> {
        if self.style == Style::Stdio {
            return self.sketch_in(&guess::layout(&self.texts())?);
        }
        let cases =
            self.texts().into_iter().map(|text| literal::parse_str(text).ok().map(Value::List));
        Sketch::of_arguments(&cases.collect::<Option<Vec<_>>>()?, &self.signature)
    }

    /// In the layout that a statement gives, if the cases fit it.
    pub fn sketch_in(&self, lines: &[Vec<LinePart>]) -> Option<Sketch> {
        Sketch::of_lines(lines, &self.texts())
    }

    fn texts(&self) -> Vec<&str> {
        self.inputs.iter().map(|(_, text)| text.as_str()).collect()
    }

    pub fn draft(&self) -> Option<Draft> {
        self.draft_from(self.sketch()?, |drafter| Coverage {
            from_cases: drafter.infer_from_samples(TaskText::Unknown),
            ..Coverage::default()
        })
    }

    /// `None` unless every case is legal under the draft, and inputs can be generated from it.
    pub fn draft_from(
        &self,
        sketch: Sketch,
        refine: impl Fn(&mut Drafter) -> Coverage,
    ) -> Option<Draft> {
        let is_feasible = !self.inputs.is_empty() && sketch.within(ROOT).len() <= MOST_NODES;
        [false, true].into_iter().filter(|_| is_feasible).find_map(|is_careful| {
            let mut drafter =
                Drafter { sketch: sketch.clone(), cases: self, budget: BUDGET, is_careful };
            let reading = refine(&mut drafter);
            let mut table = drafter.sketch.table();
            reading.guesses().add_to(&mut table);
            let declaration = self.check(&with_header(&table)).ok().filter(can_generate)?;
            Some(Draft { table, declaration, reading })
        })
    }

    fn check(&self, text: &str) -> Result<Declaration, NotApplied> {
        let file = TomlFile::new("the draft", text);
        let table = file.entries().ok().and_then(|mut tables| tables.pop());
        let declaration = table
            .and_then(|table| Declaration::parse(&table, &[]).ok())
            .ok_or(NotApplied::Unread)?;
        for (name, case) in &self.inputs {
            let legal =
                declaration.read(case, self.style).and_then(|input| declaration.validate(&input));
            legal.map_err(|fault| NotApplied::Doubted(name.clone(), fault))?;
        }
        Ok(declaration)
    }
}

fn can_generate(declaration: &Declaration) -> bool {
    (0..24).all(|index| declaration.generate(index, Size::UpTo(index as usize / 3)).is_ok())
}

impl Drafter<'_> {
    /// Keeps a change only if it is made whole, and every case is legal after it.
    pub fn attempt(
        &mut self,
        change: impl FnOnce(&mut Sketch) -> Option<()>,
    ) -> Result<(), NotApplied> {
        let mut sketch = self.sketch.clone();
        (self.budget > 0).then(|| change(&mut sketch)).flatten().ok_or(NotApplied::Unread)?;
        self.adopt(sketch)
    }

    /// Not generic, so that it is compiled once.
    fn adopt(&mut self, mut sketch: Sketch) -> Result<(), NotApplied> {
        sketch.sort();
        let text = with_header(&sketch.table());
        let cases: usize = self.cases.inputs.iter().map(|(_, text)| text.len()).sum();
        self.budget = self.budget.saturating_sub(cases + DRAFT_WEIGHT * text.len());
        let declaration = self.cases.check(&text)?;
        if self.is_careful && !can_generate(&declaration) {
            self.budget = self.budget.saturating_sub(BUDGET / 32);
            return Err(NotApplied::Unread);
        }
        self.sketch = sketch;
        Ok(())
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Sketch)) -> Result<(), NotApplied> {
        self.attempt(|sketch| {
            change(sketch);
            Some(())
        })
    }
}

impl Coverage {
    fn guesses(&self) -> Guesses {
        let not_applied = self.unapplied.iter().map(|(line, reason)| match reason {
            NotApplied::Unread => printable(line),
            NotApplied::Doubted(case, fault) => {
                printable(format!("{line} (in doubt: in {case}, {fault})"))
            }
        });
        Guesses {
            from_cases: self.from_cases.clone(),
            not_applied: not_applied.collect(),
            powers: self.powers.iter().map(|(_, power)| power.clone()).collect(),
            ..Guesses::default()
        }
    }
}
