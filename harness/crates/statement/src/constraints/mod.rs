//! A statement's constraints, applied one line at a time to a draft of `[input]`.

mod english;
mod format;
mod formula;
mod korean;
mod letters;
mod phrases;
mod properties;
mod reference;
mod spelling;
mod task;
#[cfg(test)]
mod tests;

use super::page;
use super::sections::{Section, Sections, sentences};
use base::Style;
use base::text::regex;
use input::draft::{Cases, Coverage, Draft, Drafter, NotApplied, TaskText};
use regex_lite::Regex;

/// Longer lines, and later ones, are listed as not applied.
const LONGEST_LINE: usize = 400;
const MOST_LINES: usize = 100;
/// How many bytes of sentences are searched.
const MOST_PROSE: usize = 32 << 10;

/// A table of patterns, each with what replaces it.
macro_rules! rewrites {
    ($name:ident: $($pattern:literal => $replacement:literal,)*) => {
        static $name: std::sync::LazyLock<Vec<(&regex_lite::Regex, &str)>> =
            std::sync::LazyLock::new(|| vec![$((regex!($pattern), $replacement)),*]);
    };
}
use rewrites;

fn rewritten(text: &str, rewrites: &[(&Regex, &str)]) -> String {
    let rewrite =
        |text: String, (pattern, new): &(&Regex, &str)| pattern.replace_all(&text, *new).into();
    rewrites.iter().fold(text.into(), rewrite)
}

#[derive(Default)]
pub struct Constraints {
    lines: Vec<String>,
    /// The sentences that set the task.
    task: String,
    /// The lines of a whole program's input section.
    input: Vec<String>,
    powers: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Task,
    Constraints,
    Input,
    Elsewhere,
}

/// The headings that matter here and not to the examples.
fn heading_of(line: &str) -> Option<Heading> {
    let title = line.trim_matches(|mark: char| mark.is_whitespace() || "#*_[]:".contains(mark));
    let ends = regex!(
        r"(?i)^((output|출력|出力|note|scoring|hints?|accepted|部分点|code|test ?(result|case))$|class \w+ ?[:{]|def \w+\(|follow.?up|sample |예제 |入力例|출력 형식|테스트 케이스 구성)"
    );
    match title {
        "Input" | "Input Format" | "Input format" | "입력" | "入力" => Some(Heading::Input),
        "制約" | "Constraints" | "제한" | "입력 형식" => Some(Heading::Constraints),
        _ => ends.is_match(title).then_some(Heading::Elsewhere),
    }
}

impl Constraints {
    pub fn of(text: &str) -> anyhow::Result<Self> {
        super::check_size(text)?;
        let sections = Sections::of(page::blocks(&spelling::rejoined(text)));
        let mut this = Self::default();
        let mut place = Heading::Task;
        let mut last = Section::Task;
        let mut prose = 0;
        for (part, line) in sections.lines().take_while(|(part, _)| *part != Section::After) {
            let heading = match part {
                _ if part == last => heading_of(line).filter(|heading| {
                    *heading != Heading::Input || this.input.is_empty() && part != Section::Examples
                }),
                Section::Constraints => Some(Heading::Constraints),
                _ => Some(Heading::Elsewhere),
            };
            let ends_list = line.starts_with('#') && place != Heading::Task;
            last = part;
            place = heading.unwrap_or(if ends_list { Heading::Elsewhere } else { place });
            if heading.is_some() || place == Heading::Elsewhere || prose > MOST_PROSE {
                continue;
            }
            let line = spelling::plain(&line[..line.floor_char_boundary(MOST_PROSE)]);
            prose += line.len();
            match place {
                Heading::Constraints => this.lines.push(line),
                Heading::Input => this.input.push(line),
                _ => this.task += &(line + "\n"),
            }
        }
        this.lines.extend(this.input.iter().flat_map(|line| bounds_in(line)));
        let promise = regex!(r"(?i)guaranteed|\b(may|can) assume|generated (such|so) that");
        let sentences = this.task.lines().flat_map(sentences);
        let promises =
            sentences.filter(|sentence| !this.lines.is_empty() && promise.is_match(sentence));
        let promises: Vec<String> = promises.map(Into::into).collect();
        this.lines.extend(promises);
        this.lines.retain(|line| !says_nothing(line));
        let has_powers = text.contains("</") || this.lines.iter().any(|line| line.contains('^'));
        for line in this.lines.iter_mut().filter(|line| !has_powers && !korean::is_korean(line)) {
            *line = spelling::with_powers(line, &mut this.powers);
        }
        Ok(this)
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.input.is_empty()
    }

    pub fn draft(&self, cases: &Cases) -> Option<Draft> {
        if self.is_empty() {
            return cases.draft();
        }
        let block: Vec<String> = self
            .input
            .iter()
            .filter(|line| format::could_be_line(line))
            .take(MOST_LINES)
            .cloned()
            .collect();
        let format = format::read(&block).filter(|_| cases.style == Style::Stdio);
        let stated = format.and_then(|lines| cases.sketch_in(&lines));
        let draft = |sketch, block: &[String]| {
            cases.draft_from(sketch, |drafter| self.apply(drafter, &self.passed_over(block)))
        };
        stated.and_then(|sketch| draft(sketch, &block)).or_else(|| {
            let mut sketch = cases.sketch()?;
            if cases.style == Style::Stdio {
                task::name_in_order(&self.input.join("\n"), &mut sketch);
            }
            draft(sketch, &[])
        })
    }

    /// The sentences of the input section that no reader is given. `block` has the lines that gave
    /// the layout, if any did.
    fn passed_over(&self, block: &[String]) -> Vec<String> {
        // AtCoder opens the section with a line that only announces the block.
        let announces_block = |(at, line): &(usize, &String)| {
            *at == 0 && !block.is_empty() && sentences(line).count() == 1
        };
        let lines = self.input.iter().enumerate().filter(|numbered| !announces_block(numbered));
        let prose = lines.map(|(_, line)| line).filter(|line| !block.contains(line));
        let is_unread = |sentence: &&str| {
            !is_bound(sentence)
                && !says_nothing(&regex!(r"\([^()]*[<>][^()]*\)").replace_all(sentence, ""))
        };
        let unread = prose.flat_map(|line| sentences(line)).filter(is_unread);
        unread.take(MOST_LINES).map(Into::into).collect()
    }

    /// A line may use a name that a later line defines, so those that fail are tried again.
    fn apply(&self, drafter: &mut Drafter, passed_over: &[String]) -> Coverage {
        let mut unapplied: Vec<_> =
            self.lines.iter().map(|line| (line.clone(), NotApplied::Unread)).collect();
        task::name_parameters(&self.task, drafter);
        let text = format!("{}{}", self.task, self.lines.join("\n"));
        task::name_rows(&text, drafter);
        for round in 0..3 {
            let mut tried = 0..MOST_LINES;
            unapplied.retain_mut(|(line, reason)| {
                let is_tried = line.len() <= LONGEST_LINE && tried.next().is_some();
                !is_tried || apply_line(line, drafter).map_err(|cause| *reason = cause).is_err()
            });
            if round == 0 {
                task::name_sizes(&text, &self.lines.join("\n"), drafter);
            }
        }
        let words = format!("{}{}", self.task, self.input.join("\n")).to_lowercase();
        let from_cases = drafter.infer_from_samples(TaskText::Stated(&words));
        let mut unread = task::unread_givens(&self.task, &drafter.sketch);
        unread.retain(|sentence| !self.lines.contains(sentence));
        unread.extend_from_slice(passed_over);
        let lines = self.lines.len() + unread.len();
        unapplied.extend(unread.into_iter().map(|sentence| (sentence, NotApplied::Unread)));
        Coverage { lines, unapplied, powers: self.powers.clone(), from_cases }
    }
}

fn apply_line(line: &str, drafter: &mut Drafter) -> Result<(), NotApplied> {
    let clauses = match korean::is_korean(line) {
        true => korean::sentences(line).lines().flat_map(korean::clauses).collect(),
        false => vec![line.into()],
    };
    clauses.iter().map(|clause| english::apply(clause, drafter)).fold(Ok(()), Result::and)
}

fn brackets() -> &'static Regex {
    regex!(r"\(((?:[^()]|\([^()]*\))*)\)")
}

/// The bounds in the brackets of an input section's line, and its sentences that promise or compare.
fn bounds_in(line: &str) -> Vec<String> {
    let bracketed = brackets().captures_iter(line).map(|found| found[1].to_owned());
    let bounds = bracketed.filter(|inside| inside.contains(['<', '>']));
    bounds.chain(sentences(line).filter(|sentence| is_bound(sentence)).map(Into::into)).collect()
}

fn is_bound(sentence: &str) -> bool {
    let promise = regex!(
        r"(?i)guaranteed|exceed|are (pairwise )?distinct|consist|이하|보다 작|넘지 않|이루어"
    );
    match sentence.contains('<') {
        true => regex!(r"\w ?<=? ?[-\w]").is_match(&brackets().replace_all(sentence, "")),
        false => promise.is_match(sentence),
    }
}

/// Whether a line is about the answer, or allows something, or says what the cases show anyway.
fn says_nothing(line: &str) -> bool {
    let pattern = regex!(
        r"(?i)^note: this (question|problem) is the same|^answers? .*(within|accepted)|^(there|the graph|\w+) (may|might|can) (be|have|contain|not be) (multiple|duplicate|repeated|connected)[\w ]*\.?$|^(all (input )?values( in (the )?input)?|[\w, ]+) (is an integer|are (all )?integers)\.?$|^入力.*整数|^[\w, ]+[은는] 정수(입니다)?\.?$|있을 수 있습니다\.?$|return ?(하|해|합|값)"
    );
    let explains = regex!(r"(의미합|나타냅)니다\.?$").is_match(line)
        && !regex!(r"[<\[]\w*[ ,=]|이[상하]|만 |하나").is_match(line);
    !line.contains(char::is_alphanumeric) || explains || pattern.is_match(line)
}
