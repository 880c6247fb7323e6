//! The Python that `new` writes, and the definitions of linked structures.

use crate::language::stub::{Stub, StubMethod, StubShape, TypeWords, fields, listed};
use base::signature::{Node, Parameter, Type};

const TYPES: TypeWords =
    TypeWords { plain: "None|bool|int|int|float|str|str", list: "list[_]", node: "Optional[_]" };
const VALUES: TypeWords = TypeWords { plain: "|False|0|0|0.0|\"\"|\"\"", list: "[]", node: "None" };

fn definition(node: Node, name: &str) -> String {
    let parameters = fields(node, ", ", |field, kind| {
        format!("{field}={}", if kind.node().is_some() { "None" } else { "0" })
    });
    let body = fields(node, "", |field, _| format!("        self.{field} = {field}\n"));
    format!("class {name}:\n    def __init__(self, {parameters}):\n{body}")
}

pub fn stub(stub: &Stub) -> String {
    let is_free = stub.shape == StubShape::Programmers;
    let spelled = |kind: &Type| {
        if is_free { TYPES.of(kind) } else { TYPES.of(kind).replace("list[", "List[") }
    };
    let parameters = |parameters: &[Parameter]| match listed(parameters, |name, kind| {
        format!("{name}: {}", spelled(kind))
    }) {
        own if is_free => own,
        own if own.is_empty() => "self".into(),
        own => format!("self, {own}"),
    };
    let indent = if is_free { "" } else { "    " };
    let method = |method: &StubMethod| {
        let body = if method.result == Type::Void {
            "pass".into()
        } else {
            format!("return {}", VALUES.of(&method.result))
        };
        format!(
            "{indent}def {}({}) -> {}:\n{indent}    {body}\n",
            method.name,
            parameters(&method.parameters),
            spelled(&method.result)
        )
    };
    let members = stub.members(
        format!("    def __init__({}):\n        pass\n", parameters(&stub.constructor)),
        method,
    );
    if is_free {
        members
    } else {
        format!("{}class {}:\n{members}", stub.comments("#", definition), stub.class)
    }
}
