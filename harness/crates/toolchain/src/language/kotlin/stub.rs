//! The Kotlin that `new` writes, and the definitions of linked structures.

use crate::language::stub::{Stub, StubMethod, StubShape, TypeWords, fields, listed, returning};
use base::signature::{Node, Parameter, Type};

const TYPES: TypeWords =
    TypeWords { plain: "Unit|Boolean|Int|Long|Double|Char|String", list: "", node: "_?" };
const VALUES: TypeWords =
    TypeWords { plain: "|false|0|0|0.0|' '|\"\"", list: "arrayOf()", node: "null" };

fn spelled(kind: &Type) -> String {
    match kind {
        Type::List(item) if **item < Type::Text => format!("{}Array", TYPES.of(item)),
        Type::List(item) => format!("Array<{}>", spelled(item)),
        _ => TYPES.of(kind),
    }
}

pub fn definition(node: Node, name: &str) -> String {
    let member = |field: &str, kind: &Type| match kind {
        Type::List(_) if node == Node::Graph => {
            format!("var {field}: ArrayList<{name}?> = ArrayList()")
        }
        Type::List(_) => format!("var {field}: List<{name}?> = listOf()"),
        Type::Node(_) => format!("var {field}: {name}? = null"),
        _ => format!("var {}: {}", if field == "val" { "`val`" } else { field }, spelled(kind)),
    };
    format!("class {name}({})\n", fields(node, ", ", member))
}

pub fn stub(stub: &Stub) -> String {
    let parameters = |parameters: &[Parameter]| {
        listed(parameters, |name, kind| format!("{name}: {}", spelled(kind)))
    };
    let method = |method: &StubMethod| {
        let result = spelled(&method.result);
        let value = if result.ends_with("Array") {
            format!("{result}(0)")
        } else {
            VALUES.of(&method.result)
        };
        format!(
            "    fun {}({}): {result} {{\n{}    }}\n",
            method.name,
            parameters(&method.parameters),
            returning("        ", &value, "")
        )
    };
    let constructor = if stub.shape == StubShape::Class {
        format!("({})", parameters(&stub.constructor))
    } else {
        String::new()
    };
    format!(
        "{}class {}{constructor} {{\n{}}}\n",
        stub.comments("//", definition),
        stub.class,
        stub.members(String::new(), method)
    )
}
