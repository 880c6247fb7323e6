//! Linked structures on their way to a driver and back.

use crate::call::{CallCodec, Malformed};
use base::literal::{self, Value};
use base::signature::{Answer, Node, Parameter, Signature, Type};

fn value(text: &str) -> Value {
    literal::parse_str(text).unwrap().remove(0)
}

/// For a function that takes one structure and returns one of the same kind.
fn codec(node: Node) -> CallCodec {
    let signature = Signature {
        name: "solve".into(),
        parameters: vec![Parameter { name: "root".into(), kind: Type::Node(node) }],
        answer: Answer::Returned(Type::Node(node)),
    };
    CallCodec::new(signature, true, &Signature::default())
}

/// A driver's message: the structure's tag, and then the rest.
fn message(node: Node, rest: &str) -> Value {
    value(&format!("[\"{}\", {rest}]", node.tag()))
}

#[test]
fn a_tree_is_sent_as_its_root_and_a_row_for_each_node() {
    let case = [value("[5, null, 7, 6]")];
    let sent = codec(Node::Tree).encode(&case).unwrap();
    assert_eq!(sent[..], [message(Node::Tree, "0, [5, -1, 1], [7, 2, -1], [6, -1, -1]")]);
}

#[test]
fn a_returned_structure_is_printed_as_the_site_prints_it() {
    for (node, case, rows, answer) in [
        // Reversed in place, so the first row is the node that was sent last.
        (Node::List, "[1, 2, 3]", "[2, 3, 1], [1, 2, 2], [0, 1, -1]", "[3, 2, 1]"),
        // The only child moves to the right, and gets a new child.
        (Node::Tree, "[1, 2]", "[0, 1, -1, 1], [1, 2, 2, -1], [-1, 9, -1, -1]", "[1, null, 2, 9]"),
        (Node::Nary, "[1]", "[0, 1, [1, 2]], [-1, 2, []], [-1, 3, []]", "[1, null, 2, 3]"),
    ] {
        assert_eq!(codec(node).decode(message(node, rows), &[value(case)]), Ok(value(answer)));
    }
    assert_eq!(codec(Node::Tree).decode(Value::Null, &[value("[1]")]), Ok(value("[]")));
}

#[test]
fn a_returned_list_with_a_cycle_names_the_link_that_closes_it() {
    let reply = message(Node::List, "[0, 1, 1], [1, 2, 2], [2, 3, 1]");
    let answer = codec(Node::List).decode(reply, &[value("[1, 2, 3]")]);
    assert_eq!(answer, Err(Malformed::Cycle(Value::Int(3), Value::Int(2))));
}

#[test]
fn a_position_links_the_tail_back_and_must_be_in_the_list() {
    let case = [value("[8, 9]"), Value::Int(0)];
    assert_eq!(
        codec(Node::List).encode(&case).unwrap()[..],
        [message(Node::List, "0, [8, 1], [9, 0]")]
    );
    let case = [value("[8, 9]"), Value::Int(2)];
    assert_eq!(codec(Node::List).encode(&case).unwrap_err().argument, 1);
}

#[test]
fn a_list_that_spells_no_structure_is_refused() {
    for (node, case) in [
        (Node::Tree, "[1, null, null, 2]"),
        (Node::List, "[1, [2]]"),
        (Node::Graph, "[[2], [3]]"),
        (Node::Random, "[[7, 1]]"),
    ] {
        assert!(codec(node).encode(&[value(case)]).is_err(), "{case}");
    }
}
