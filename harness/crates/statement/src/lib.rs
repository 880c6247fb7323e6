//! A problem's statement, however it was copied, to its examples, signature and rule for answers.
//!
//! `page` turns any markup into lines and tables, and `sections` sorts those by the part of the
//! statement that they are in. Each fact then has a reader of its own, which sees no markup.

mod cell;
mod constraints;
mod examples;
mod found;
mod labelled;
mod page;
mod program;
mod rule;
mod sections;
mod signature;
mod table;
#[cfg(test)]
mod tests;
mod values;

pub use constraints::Constraints;
pub use found::{Found, find, rule_for_answers};

use anyhow::{Result, bail};
use base::signature::{Node, Signature, Type};
use base::text::regex;
use base::text::units::{self, MIB};
use examples::Example;
use problem::Allowance;
use sections::Sections;

/// In bytes, with its markup.
pub const LARGEST: u64 = 8 * MIB;

pub struct Statement {
    pub examples: Vec<Example>,
    pub signature: Signature,
    /// Its examples are written as LeetCode writes them.
    pub is_leetcode: bool,
    /// How a right answer may differ from an example's.
    pub rule: Vec<Allowance>,
    /// Each guess that was made in reading the examples.
    pub notes: Vec<String>,
}

/// `None` if nothing in the text looks like examples.
pub fn read(text: &str) -> Result<Option<Statement>> {
    check_size(text)?;
    let sections = Sections::of(page::blocks(text));
    let Some(mut examples) = examples::read(&sections)? else { return Ok(None) };
    let signature = signature::read(&sections, &examples);
    if signature.answer_type() == Type::Node(Node::Quad) {
        examples.all.iter_mut().for_each(|example| values::settle_quad_tree(&mut example.answer));
    }
    let rule = rule::read(&sections, &examples, &signature);
    let is_heading =
        |(_, line): (_, &str)| regex!(r"^\W*(Example|示例)\s*\d+\s*[:：]").is_match(line);
    let is_leetcode = examples.are_labelled && sections.lines().any(is_heading);
    Ok(Some(Statement {
        examples: examples.all,
        signature,
        is_leetcode,
        rule,
        notes: examples.notes,
    }))
}

fn check_size(text: &str) -> Result<()> {
    if text.len() as u64 > LARGEST {
        bail!("it is larger than the limit of {}; paste only the statement", units::size(LARGEST));
    }
    Ok(())
}
