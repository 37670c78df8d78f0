//! The registry's account of each algorithm, with its real source.

use std::fs;
use std::path::Path;

use dicesum::registry::{self, Numbers, Threads};
use dicesum_report::results::{Algorithm, Excerpt, Theory};
use dicesum_report::results::{Entrant, Expectation, Method};

use crate::{Error, race, size};

/// Every algorithm, with its code as it stands in the workspace at `root`.
pub(crate) fn registry(root: &Path) -> Result<Vec<Algorithm>, Error> {
    registry::algorithms().iter().map(|algorithm| describe(algorithm, root)).collect()
}

/// Which code each algorithm runs in each kind of number, and what to expect of it.
pub(crate) fn methods() -> Vec<Method> {
    let method = |(algorithm, numbers): (&registry::Algorithm, Numbers)| {
        let functions = algorithm.source.iter().flat_map(|source| source.1);
        let expectation = algorithm.expectation(numbers).map(|expectation| {
            let value = |count| (count as u64, expectation.at(size::dice(count, 6)));
            let counts = (1..28).flat_map(|power| [2 << power, 3 << power]);
            Expectation {
                formula: expectation.formula.to_owned(),
                values: counts.map(value).collect(),
            }
        });
        Method {
            algorithm: algorithm.name.to_owned(),
            numbers,
            functions: functions
                .filter(|it| algorithm.runs(it, numbers))
                .map(|&it| it.to_owned())
                .collect(),
            expectation,
            control_for: algorithm.control_for(numbers).map(str::to_owned),
            remark: algorithm.remark(numbers).map(str::to_owned),
        }
    };
    let all =
        registry::algorithms().iter().flat_map(|it| Numbers::ALL.map(|numbers| (it, numbers)));
    all.filter(|&(algorithm, numbers)| algorithm.has_own(numbers)).map(method).collect()
}

/// Each way to find one total, with its code and no attempts.
pub(crate) fn race(root: &Path) -> Result<Vec<Entrant>, Error> {
    let entrant = |way: &race::Way| {
        Ok(Entrant {
            name: way.name.to_owned(),
            idea: way.idea.to_owned(),
            growth: way.class.name().to_owned(),
            source: excerpts(root, "", way.source)?,
            middle: Vec::new(),
            tail: Vec::new(),
        })
    };
    race::WAYS.iter().map(entrant).collect()
}

/// The code of the `listed` functions, whose files are under `folder`.
fn excerpts(root: &Path, folder: &str, listed: &[(&str, &[&str])]) -> Result<Vec<Excerpt>, Error> {
    let mut source = Vec::new();
    for (file, functions) in listed {
        let file = format!("{folder}{file}");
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
    Ok(source)
}

fn describe(algorithm: &registry::Algorithm, root: &Path) -> Result<Algorithm, Error> {
    let source = excerpts(root, "crates/", algorithm.source)?;
    let theory = |numbers| {
        let complexity = algorithm.complexity(numbers);
        Theory {
            time: complexity.time.to_owned(),
            space: complexity.space.to_owned(),
            growth: complexity.growth.to_owned(),
            space_growth: complexity.space_class.name().to_owned(),
            is_upper_bound: complexity.is_upper_bound,
        }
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
    fn each_kind_of_number_lists_the_code_that_it_runs() {
        let methods = methods();
        let functions = |name: &str, numbers| {
            let method = methods.iter().find(|it| it.algorithm == name && it.numbers == numbers);
            method.map(|method| method.functions.join(" "))
        };
        assert_eq!(functions("fft", Numbers::Float).unwrap(), "probabilities power");
        assert_eq!(functions("fft", Numbers::Exact).unwrap(), "ways ways_modulo transform");
        assert_eq!(functions("recurrence", Numbers::Float).unwrap(), "solve probabilities");
        assert_eq!(functions("recurrence", Numbers::Exact).unwrap(), "solve");
        assert_eq!(functions("fft-by-hand", Numbers::Exact), None);
        assert!(race(&crate::folders::workspace_root()).is_ok());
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
