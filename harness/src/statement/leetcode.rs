//! `Input: nums = [2,7], target = 9` and then `Output: [0,1]`.

use super::Examples;
use crate::base::literal::{self, Value};
use crate::base::text::{quoted, regex};
use anyhow::{Result, anyhow, bail};

pub fn read(text: &str) -> Result<Option<Examples>> {
    let text = regex!(r"\*\*(Input|Output|Explanation)(:?)\*\*").replace_all(text, "$1$2");
    let mut examples = Examples::default();
    for (number, part) in (1..).zip(regex!(r"(?m)^[\s>`]*Input\s*:").split(&text).skip(1)) {
        let Some((input, output)) = part.split_once("Output:") else {
            bail!("example {number} has an `Input:` but no `Output:`");
        };
        let values = |text: &str| {
            let text = text.trim_matches(|it: char| it.is_whitespace() || "`>".contains(it));
            literal::parse_str(text)
                .map_err(|error| anyhow!("example {number}, {}: {}", quoted(text), error.message))
        };
        let Ok([result]) = <[Value; 1]>::try_from(values(first_literal(output))?) else {
            bail!(
                "example {number}: expected one value after `Output:`, found {}",
                quoted(first_literal(output))
            );
        };
        let bare = regex!(r#""(?:\\.|[^"\\])*"|'[^']*'"#).replace_all(input, "");
        examples.parameters =
            regex!(r"(\w+)\s*=").captures_iter(&bare).map(|name| name[1].into()).collect();
        examples.cases.push((values(input)?, result));
    }
    Ok((!examples.cases.is_empty()).then_some(examples))
}

/// The first line, or as many as it takes to close a list. Prose follows it.
fn first_literal(text: &str) -> &str {
    let text = text.trim_start();
    let ends = text.match_indices('\n').map(|(end, _)| end).chain([text.len()]);
    let mut candidates = ends.take(200).map(|end| &text[..end]);
    let first = text.lines().next().unwrap_or_default();
    candidates.find(|lines| literal::parse_str(lines).is_ok()).unwrap_or(first)
}
