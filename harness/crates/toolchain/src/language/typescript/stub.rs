//! The TypeScript that `new` writes, and the definitions of linked structures.

use crate::language::javascript::stub::VALUES;
use crate::language::stub::{Stub, StubMethod, StubShape, TypeWords, fields, listed, returning};
use base::signature::{Node, Parameter, Type};

const TYPES: TypeWords = TypeWords {
    plain: "void|boolean|number|number|number|string|string",
    list: "_[]",
    node: "_ | null",
};

fn spelled(kind: &Type) -> String {
    match kind {
        Type::List(item) if item.node().is_some() => format!("Array<{}>", spelled(item)),
        _ => TYPES.of(kind),
    }
}

pub fn definition(node: Node, name: &str) -> String {
    let spelled = |kind: &Type| spelled(kind).replace(node.class_name(), name);
    let members = fields(node, "", |field, kind| format!("    {field}: {};\n", spelled(kind)));
    let parameters = fields(node, ", ", |field, kind| format!("{field}?: {}", spelled(kind)));
    format!("class {name} {{\n{members}    constructor({parameters});\n}}\n")
}

pub fn stub(stub: &Stub) -> String {
    let parameters = |parameters: &[Parameter]| {
        listed(parameters, |name, kind| format!("{name}: {}", spelled(kind)))
    };
    let (indent, keyword) =
        if stub.shape == StubShape::Class { ("    ", "") } else { ("", "function ") };
    let method = |method: &StubMethod| {
        let body = returning(&format!("{indent}    "), &VALUES.of(&method.result), ";");
        format!(
            "{indent}{keyword}{}({}): {} {{\n{body}{indent}}}\n",
            method.name,
            parameters(&method.parameters),
            spelled(&method.result)
        )
    };
    let members = stub.members(
        format!("    constructor({}) {{\n    }}\n", parameters(&stub.constructor)),
        method,
    );
    let comments = stub.comments("//", definition);
    if stub.shape == StubShape::Class {
        format!("{comments}class {} {{\n{members}}}\n", stub.class)
    } else {
        comments + &members
    }
}
