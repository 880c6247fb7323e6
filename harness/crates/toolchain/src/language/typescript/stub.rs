use crate::language::javascript::stub::VALUES;
use crate::language::stub::{Method, Shape, Spelling, Stub, fields, listed, returning};
use base::signature::{Node, Parameter, Type};

const TYPES: Spelling = Spelling {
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
        if stub.shape == Shape::Class { ("    ", "") } else { ("", "function ") };
    let method = |it: &Method| {
        let body = returning(&format!("{indent}    "), &VALUES.of(&it.result), ";");
        format!(
            "{indent}{keyword}{}({}): {} {{\n{body}{indent}}}\n",
            it.name,
            parameters(&it.parameters),
            spelled(&it.result)
        )
    };
    let members = stub.members(
        format!("    constructor({}) {{\n    }}\n", parameters(&stub.constructor)),
        method,
    );
    let comments = stub.comments("//", definition);
    if stub.shape == Shape::Class {
        format!("{comments}class {} {{\n{members}}}\n", stub.class)
    } else {
        comments + &members
    }
}
