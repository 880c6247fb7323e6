//! A wrong answer in its problem's terms: the call or the node at which it first goes wrong.

use super::value::brief;
use super::{Answers, Check, Leniency, Mismatch};
use anyhow::Result;
use base::literal::{self, Value};
use base::signature::{Answer, Node, Signature, Type};
use base::text::Blob;

/// A picture needs the texts parsed whole, so larger ones get none.
const LARGEST: u64 = 16 << 20;
const CALLS_SHOWN: usize = 10;
/// A perfect tree of five levels.
const NODES_DRAWN: usize = 31;
/// A long path to a node is shown as this many steps from each of its ends.
const STEPS_SHOWN: usize = 4;

/// What a report can draw in place of a diff.
#[derive(Clone, Debug)]
pub enum Picture {
    /// The constructor, the last calls before the wrong one, and then that one.
    Calls(Vec<MethodCall>),
    /// The expected tree, and the one given.
    Trees([DrawnTree; 2]),
}

#[derive(Clone, Debug)]
pub struct MethodCall {
    /// The call's index in the case. The constructor is call 0.
    pub number: usize,
    pub text: String,
    /// Empty for a method that returns nothing.
    pub result: String,
}

#[derive(Clone, Debug)]
pub struct DrawnTree {
    /// The root first, and every parent before its children.
    pub nodes: Vec<TreeNode>,
    /// The index of the first node that differs from the other tree.
    pub marked: usize,
}

#[derive(Clone, Debug)]
pub struct TreeNode {
    /// `Null` stands where a node is missing.
    pub value: Value,
    pub children: [Option<usize>; 2],
}

impl Check {
    /// Rewords a mismatch for a class or a tree. Any other is left as it is.
    pub fn illustrate(
        self,
        mismatch: &mut Mismatch,
        signature: &Signature,
        answers: &Answers,
        [input, expected, actual]: [&Blob; 3],
    ) -> Result<()> {
        let is_class = matches!(signature.answer, Answer::Calls(_));
        let is_tree = signature.answer_type() == Type::Node(Node::Tree);
        if !(is_class || is_tree) || input.len().max(expected.len()).max(actual.len()) > LARGEST {
            return Ok(());
        }
        let [input, expected, actual] =
            [input, expected, actual].map(|text| literal::parse(text).unwrap_or_default());
        let ([Value::List(expected)], [Value::List(actual)]) = (&expected[..], &actual[..]) else {
            return Ok(());
        };
        match (&input[..], self) {
            ([names, arguments], _) if is_class => {
                self.illustrate_calls(
                    mismatch,
                    answers,
                    [names.items(), arguments.items(), expected, actual],
                )?;
            }
            (_, Self::Value(rule)) if is_tree => {
                illustrate_trees(mismatch, [expected, actual], |a, b| rule.same_value(a, b));
            }
            _ => {}
        }
        Ok(())
    }

    /// The numbers of the calls whose results differ.
    pub fn wrong_calls(self, expected: &[Value], actual: &[Value]) -> Result<Vec<usize>> {
        let alone = |result: &Value| Blob::from(format!("[{result}]"));
        let mut wrong = Vec::new();
        for (number, (wanted, got)) in expected.iter().zip(actual).enumerate() {
            if wanted != got && self.compare(&alone(wanted), &alone(got))?.is_some() {
                wrong.push(number);
            }
        }
        Ok(wrong)
    }

    fn illustrate_calls(
        self,
        mismatch: &mut Mismatch,
        answers: &Answers,
        lists: [&[Value]; 4],
    ) -> Result<()> {
        let [names, arguments, expected, actual] = lists;
        let wrong = self.wrong_calls(expected, actual)?;
        let is_whole = lists.iter().all(|list| list.len() == names.len());
        let surely_wrong = wrong.iter().find(|&&number| !answers.frees(names.get(number)));
        let Some(&first) = surely_wrong.or(wrong.first()).filter(|_| is_whole) else {
            return Ok(());
        };
        let call = |number: usize| {
            let given: Vec<String> = arguments[number].items().iter().map(brief).collect();
            let text = format!("{}({})", brief(&names[number]).trim_matches('"'), given.join(", "));
            let is_void = actual[number] == Value::Null && number != first;
            MethodCall {
                number,
                text,
                result: if is_void { String::new() } else { brief(&actual[number]) },
            }
        };
        let (wanted, got) = (&expected[first], &actual[first]);
        let recent = first.saturating_sub(CALLS_SHOWN).max(1)..=first;
        let lists = [wanted, got].map(|value| Blob::from(value.to_string()));
        let inner = Self::new(None, base::Style::Function, None, false);
        let inner = inner.compare(&lists[0], &lists[1])?.filter(|_| !wanted.items().is_empty());
        let place = format!("call {first}, {}", call(first).text);
        mismatch.first = format!("{place}: expected {}, got {}", brief(wanted), brief(got));
        mismatch.extent = Some(super::mismatch::extent(wrong.len(), Some(names.len() - 1), "call"));
        mismatch.leniency =
            mismatch.leniency.filter(|leniency| !matches!(leniency, Leniency::Order(_)));
        mismatch.rows = inner.map(|inner| inner.rows).unwrap_or_default();
        mismatch.picture = Some(Picture::Calls([0].into_iter().chain(recent).map(call).collect()));
        Ok(())
    }
}

impl DrawnTree {
    fn from_level_order(values: &[Value]) -> Self {
        let mut nodes = Vec::<TreeNode>::new();
        for (index, value) in values.iter().enumerate().filter(|(_, value)| **value != Value::Null)
        {
            let place = nodes.len();
            if let Some(slot) = index.checked_sub(1) {
                let Some(parent) = nodes.get_mut(slot / 2) else { break };
                parent.children[slot % 2] = Some(place);
            }
            nodes.push(TreeNode { value: value.clone(), children: [None; 2] });
        }
        Self { nodes, marked: 0 }
    }

    /// Marks a node, or else the place under `parent` where it is missing.
    fn mark(&mut self, node: Option<usize>, parent: Option<(usize, usize)>) {
        self.marked = node.unwrap_or(self.nodes.len());
        if node.is_none() {
            self.nodes.push(TreeNode { value: Value::Null, children: [None; 2] });
            if let Some((parent, side)) = parent {
                self.nodes[parent].children[side] = Some(self.marked);
            }
        }
    }
}

fn illustrate_trees(
    mismatch: &mut Mismatch,
    values: [&[Value]; 2],
    same: impl Fn(&Value, &Value) -> bool,
) {
    let mut trees = values.map(DrawnTree::from_level_order);
    // Until the first difference both trees number their nodes alike.
    let mut parents = vec![None];
    let mut pair = trees.each_ref().map(|tree| (!tree.nodes.is_empty()).then_some(0));
    let mut parent = None;
    for slot in 0.. {
        match pair {
            [Some(a), Some(b)] if same(&trees[0].nodes[a].value, &trees[1].nodes[b].value) => {
                parents.resize(a + 1, parent);
            }
            [None, None] => {}
            _ => break,
        }
        if slot / 2 >= trees[0].nodes.len() {
            return;
        }
        parent = Some((slot / 2, slot % 2));
        pair = trees.each_ref().map(|tree| tree.nodes[slot / 2].children[slot % 2]);
    }
    let way = std::iter::successors(parent, |(at, _)| parents[*at]);
    let mut steps: Vec<&str> = way.map(|(_, side)| ["left", "right"][side]).collect();
    steps.push("root");
    steps.reverse();
    if steps.len() > 2 * STEPS_SHOWN + 1 {
        steps.splice(STEPS_SHOWN..steps.len() - STEPS_SHOWN, ["…"]);
    }
    let [wanted, got] = [0, 1]
        .map(|side| pair[side].map_or("no node".into(), |at| brief(&trees[side].nodes[at].value)));
    mismatch.first = format!("{}: expected {wanted}, got {got}", steps.join("."));
    mismatch.extent = None;
    mismatch.leniency = None;
    if trees.iter().all(|tree| tree.nodes.len() <= NODES_DRAWN) {
        trees.iter_mut().zip(pair).for_each(|(tree, node)| tree.mark(node, parent));
        mismatch.picture = Some(Picture::Trees(trees));
    }
}
