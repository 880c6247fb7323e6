//! The Go that `new` writes, and the definitions of linked structures.

use crate::language::stub::{Stub, StubMethod, StubShape, TypeWords, fields, listed, returning};
use base::signature::{Node, Parameter};

pub const PROGRAM: &str = "package main

import (
\t\"bufio\"
\t\"fmt\"
\t\"os\"
)

func main() {
\tin, out := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
\tdefer out.Flush()
\tvar word string
\tfmt.Fscan(in, &word)
}
";
const TYPES: TypeWords =
    TypeWords { plain: "|bool|int|int64|float64|byte|string", list: "[]_", node: "*_" };
const VALUES: TypeWords = TypeWords { plain: "|false|0|0|0|' '|\"\"", list: "nil", node: "nil" };

pub fn exported(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}

pub fn definition(node: Node, name: &str) -> String {
    let members =
        fields(node, "", |field, kind| format!("\t{} {}\n", exported(field), TYPES.of(kind)));
    format!("type {name} struct {{\n{members}}}\n")
}

pub fn stub(stub: &Stub) -> String {
    let parameters = |parameters: &[Parameter]| {
        listed(parameters, |name, kind| format!("{name} {}", TYPES.of(kind)))
    };
    let class = &stub.class;
    let method = |method: &StubMethod| {
        let name = match stub.shape {
            StubShape::Class => format!("(this *{class}) {}", exported(&method.name)),
            StubShape::Pair => format!("(this *{class}) {}", method.name),
            StubShape::Programmers | StubShape::LeetCode => method.name.clone(),
        };
        let head =
            format!("func {name}({}) {}", parameters(&method.parameters), TYPES.of(&method.result));
        format!("{} {{\n{}}}\n", head.trim_end(), returning("\t", &VALUES.of(&method.result), ""))
    };
    let constructor = format!(
        "type {class} struct {{\n}}\n\nfunc Constructor({}) {class} {{\n\treturn {class}{{}}\n}}\n",
        parameters(&stub.constructor)
    );
    let for_pair =
        if stub.shape == StubShape::Pair { format!("{constructor}\n") } else { String::new() };
    stub.comments("//", definition) + &for_pair + &stub.members(constructor, method)
}
