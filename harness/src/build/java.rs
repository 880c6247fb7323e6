//! Stages Java, whose compiler wants each file named after its public class.

use super::CompileError;
use super::source::Unit;
use super::stage::Stage;
use crate::base::files::shown;
use crate::base::text::regex;
use crate::language::code::{self, outermost};
use crate::language::{Callee, Outline, Syntax};
use anyhow::Result;

const DRIVER: &str = include_str!("../../drivers/HarnessDriver.java");

pub fn stage(stage: &mut Stage, unit: &Unit, callee: Option<Callee>) -> Result<()> {
    for (index, file) in unit.files.iter().enumerate() {
        let code = Outline::new(Syntax::Java, &file.text).code;
        let package = regex!(r"\bpackage\s+([\w.]+)\s*;").captures(&code);
        let public = regex!(r"\bpublic\s[\w\s]*\b(?:class|interface|enum|record)\s+([^\s{<(]+)");
        let name = match outermost(public, &code).next() {
            Some(class) => format!("{}.java", &class[1]),
            None => format!("Source{index}.java"),
        };
        let mut text = file.text.clone();
        if matches!(&callee, Some(Callee::Method(name)) if name != "solution") {
            // LeetCode imports these for its users. On an existing line, so that numbers hold.
            let at = package.as_ref().map_or(0, |found| code::start(found) + found[0].len());
            text.insert_str(at, "import java.util.*; import java.util.function.*; ");
        }
        stage.sources.push(stage.write(&name, text)?);
        stage.launch.renamed.push((name, file.path.clone()));

        if index == 0 {
            let prefix = package.map(|found| format!("{}.", &found[1])).unwrap_or_default();
            stage.launch.class = match (&callee, main_class(&code)) {
                (Some(Callee::Method(name) | Callee::Function(name)), _) => {
                    vec!["HarnessDriver".into(), format!("{prefix}Solution.{name}")]
                }
                (None, Some(class)) => vec![format!("{prefix}{class}")],
                (None, None) => {
                    let lack = "no class has a `main` method, and there is no class `Solution`";
                    return Err(CompileError::new(format!("{}: {lack}", shown(&file.path))).into());
                }
            };
        }
    }
    if callee.is_some() {
        stage.sources.push(stage.write("HarnessDriver.java", DRIVER)?);
    }
    Ok(())
}

/// The outermost class that holds `main`.
fn main_class(code: &str) -> Option<String> {
    let main = regex!(r"\bvoid\s+main\s*\(").find(code)?.start();
    let classes = regex!(r"\b(?:class|interface|enum|record)\s+([^\s{<(]+)");
    outermost(classes, &code[..main]).last().map(|class| class[1].to_owned())
}
