//! The C++ that `new` writes, and the definitions of linked structures.

use crate::language::stub::{Stub, StubMethod, StubShape, TypeWords, fields, listed, returning};
use base::signature::{Node, Type};

pub const PROGRAM: &str = "#include <iostream>

using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
}
";
const TYPES: TypeWords = TypeWords {
    plain: "void|bool|int|long long|double|char|string",
    list: "vector<_>",
    node: "_*",
};
const VALUES: TypeWords =
    TypeWords { plain: "|false|0|0|0.0|' '|\"\"", list: "{}", node: "nullptr" };

pub fn definition(node: Node, name: &str) -> String {
    let spelled = |kind: &Type| {
        TYPES.of(kind).replace("vector", "std::vector").replace(node.class_name(), name)
    };
    let members = fields(node, "", |field, kind| format!("    {} {field};\n", spelled(kind)));
    let parameters = fields(node, ", ", |field, kind| {
        format!("{} {field} = {}", spelled(kind), VALUES.of(kind))
    });
    let starts = fields(node, ", ", |field, _| format!("{field}({field})"));
    format!("struct {name} {{\n{members}    {name}({parameters}) : {starts} {{}}\n}};\n")
}

pub fn stub(stub: &Stub) -> String {
    let is_free = stub.shape == StubShape::Programmers;
    let parameter = |name: &str, kind: &Type| {
        let reference = if matches!(kind, Type::List(_)) && !is_free { "&" } else { "" };
        format!("{}{reference} {name}", TYPES.of(kind))
    };
    let indent = if is_free { "" } else { "    " };
    let method = |method: &StubMethod| {
        let body = returning(&format!("{indent}    "), &VALUES.of(&method.result), ";");
        format!(
            "{indent}{} {}({}) {{\n{body}{indent}}}\n",
            TYPES.of(&method.result),
            method.name,
            listed(&method.parameters, parameter)
        )
    };
    let class = &stub.class;
    let members = stub.members(
        format!("    {class}({}) {{\n    }}\n", listed(&stub.constructor, parameter)),
        method,
    );
    match is_free {
        true => {
            format!("#include <string>\n#include <vector>\n\nusing namespace std;\n\n{members}")
        }
        false => {
            format!("{}class {class} {{\npublic:\n{members}}};\n", stub.comments("//", definition))
        }
    }
}
