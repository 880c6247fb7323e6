//! The JavaScript that `new` writes, and the definitions of linked structures.

use crate::language::stub::{Stub, StubMethod, StubShape, TypeWords, fields, listed, returning};
use base::signature::{Node, Parameter, Type};

const TYPES: TypeWords = TypeWords {
    plain: "void|boolean|number|number|number|character|string",
    list: "_[]",
    node: "_",
};
pub const VALUES: TypeWords =
    TypeWords { plain: "|false|0|0|0|\"\"|\"\"", list: "[]", node: "null" };

fn definition(node: Node, name: &str) -> String {
    let body = fields(node, "", |field, kind| {
        format!("    this.{field} = {field} ?? {};\n", VALUES.of(kind))
    });
    format!("function {name}({}) {{\n{body}}}\n", fields(node, ", ", |field, _| field.into()))
}

pub fn stub(stub: &Stub) -> String {
    let doc = |parameters: &[Parameter], result: Option<&Type>| {
        let lines = parameters.iter().map(|parameter| {
            format!(" * @param {{{}}} {}\n", TYPES.of(&parameter.kind), parameter.name)
        });
        let result = result.map(|kind| format!(" * @return {{{}}}\n", TYPES.of(kind)));
        format!("/**\n{} */\n", lines.chain(result).collect::<String>())
    };
    let names = |parameters: &[Parameter]| listed(parameters, |name, _| name.into());
    let class = &stub.class;
    let method = |method: &StubMethod| {
        let (head, end) = match stub.shape {
            StubShape::Programmers => (format!("function {}", method.name), ""),
            StubShape::Class => (format!("{class}.prototype.{} = function", method.name), ";"),
            StubShape::LeetCode | StubShape::Pair => {
                (format!("var {} = function", method.name), ";")
            }
        };
        let doc = doc(&method.parameters, Some(&method.result));
        let body = returning("    ", &VALUES.of(&method.result), ";");
        format!("{doc}{head}({}) {{\n{body}}}{end}\n", names(&method.parameters))
    };
    let constructor = format!(
        "{}var {class} = function({}) {{\n}};\n",
        doc(&stub.constructor, None),
        names(&stub.constructor)
    );
    stub.comments("//", definition) + &stub.members(constructor, method)
}
