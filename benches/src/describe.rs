//! The registry's account of each algorithm, with its real source.

use std::fs;
use std::path::Path;

use dicesum::registry::{self, Numbers, Threads};
use dicesum_report::results::{Algorithm, Excerpt, Theory};

use crate::Error;

/// Every algorithm, with its code as it stands in the workspace at `root`.
pub(crate) fn registry(root: &Path) -> Result<Vec<Algorithm>, Error> {
    registry::algorithms().iter().map(|algorithm| describe(algorithm, root)).collect()
}

fn describe(algorithm: &registry::Algorithm, root: &Path) -> Result<Algorithm, Error> {
    let mut source = Vec::new();
    for (file, functions) in algorithm.source {
        let file = format!("crates/{file}");
        let path = root.join(&file);
        let text = fs::read_to_string(&path).map_err(|source| Error::Io { path, source })?;
        for &function in *functions {
            let (file, function) = (file.clone(), function.to_owned());
            let Some((line, code)) = find_function(&text, &function) else {
                return Err(Error::NoSource { file, function });
            };
            source.push(Excerpt { file, function, line, code });
        }
    }
    let theory = |numbers| {
        let registry::Complexity { time, space, growth, .. } = algorithm.complexity(numbers);
        Theory { time: time.to_owned(), space: space.to_owned(), growth: growth.to_owned() }
    };
    Ok(Algorithm {
        name: algorithm.name.to_owned(),
        variant_of: algorithm.variant_of.map(str::to_owned),
        idea: algorithm.idea.to_owned(),
        threaded: algorithm.threads == Threads::All,
        exact: theory(Numbers::Exact),
        float: theory(Numbers::Float),
        source,
    })
}

/// The line on which the function called `name` starts, and its summary and code.
///
/// rustfmt puts a function's closing brace alone under its first letter, so no parser is needed.
fn find_function(text: &str, name: &str) -> Option<(u32, String)> {
    let lines: Vec<&str> = text.lines().collect();
    let is_comment = |line: &str| line.trim_start().starts_with("//");
    let openings = [format!("fn {name}("), format!("fn {name}<")];
    let first = lines.iter().position(|line| {
        !is_comment(line) && openings.iter().any(|opening| line.contains(opening))
    })?;
    let indent = &lines[first][..lines[first].len() - lines[first].trim_start().len()];
    let length = lines[first..].iter().position(|line| line.strip_prefix(indent) == Some("}"))?;

    let is_preamble = |line: &&&str| is_comment(line) || line.trim_start().starts_with("#[");
    let preamble = lines[..first].iter().rev().take_while(is_preamble).count();
    let summary = lines[first - preamble..first]
        .iter()
        .take_while(|line| line.trim_start().starts_with("/// "));
    let code: Vec<&str> = (summary.chain(&lines[first..=first + length]))
        .map(|line| line.strip_prefix(indent).unwrap_or(line))
        .collect();
    Some((first as u32 + 1, code.join("\n")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_comes_with_its_summary_and_without_its_indent() {
        let text = "// fn roll(old)\r\nfn roll_all() {\r\n}\r\nimpl Die {\r\n    /// Rolls.\r\n    \
                    ///\r\n    /// More.\r\n    #[inline]\r\n    pub fn roll<N>() {\r\n        \
                    if fair {\r\n        }\r\n\r\n    }\r\n}\r\n";
        let code = "/// Rolls.\npub fn roll<N>() {\n    if fair {\n    }\n\n}";
        assert_eq!(find_function(text, "roll"), Some((9, code.to_owned())));
        assert_eq!(find_function(text, "all"), None);
    }

    #[test]
    fn every_function_that_the_registry_names_is_there() {
        for algorithm in registry(&crate::folders::workspace_root()).unwrap() {
            assert!(!algorithm.source.is_empty(), "{}", algorithm.name);
            for Excerpt { code, .. } in algorithm.source {
                assert_eq!(code.matches('{').count(), code.matches('}').count(), "{code}");
            }
        }
    }
}
