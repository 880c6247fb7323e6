use crate::language::stub::{Method, Shape, Spelling, Stub, fields, listed, returning};
use base::signature::{Node, Parameter, Type};

const TYPES: Spelling = Spelling {
    plain: "void|boolean|number|number|number|character|string",
    list: "_[]",
    node: "_",
};
pub const VALUES: Spelling = Spelling { plain: "|false|0|0|0|\"\"|\"\"", list: "[]", node: "null" };

fn definition(node: Node, name: &str) -> String {
    let body = fields(node, "", |field, kind| {
        format!("    this.{field} = {field} ?? {};\n", VALUES.of(kind))
    });
    format!("function {name}({}) {{\n{body}}}\n", fields(node, ", ", |field, _| field.into()))
}

pub fn stub(stub: &Stub) -> String {
    let doc = |parameters: &[Parameter], result: Option<&Type>| {
        let lines = parameters
            .iter()
            .map(|it| format!(" * @param {{{}}} {}\n", TYPES.of(&it.kind), it.name));
        let result = result.map(|kind| format!(" * @return {{{}}}\n", TYPES.of(kind)));
        format!("/**\n{} */\n", lines.chain(result).collect::<String>())
    };
    let names = |parameters: &[Parameter]| listed(parameters, |name, _| name.into());
    let class = &stub.class;
    let method = |it: &Method| {
        let (head, end) = match stub.shape {
            Shape::Programmers => (format!("function {}", it.name), ""),
            Shape::Class => (format!("{class}.prototype.{} = function", it.name), ";"),
            Shape::LeetCode | Shape::Pair => (format!("var {} = function", it.name), ";"),
        };
        let (doc, body) =
            (doc(&it.parameters, Some(&it.result)), returning("    ", &VALUES.of(&it.result), ";"));
        format!("{doc}{head}({}) {{\n{body}}}{end}\n", names(&it.parameters))
    };
    let constructor = format!(
        "{}var {class} = function({}) {{\n}};\n",
        doc(&stub.constructor, None),
        names(&stub.constructor)
    );
    stub.comments("//", definition) + &stub.members(constructor, method)
}
