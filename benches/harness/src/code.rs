//! The algorithms' source as it stands, for the page to show and for the next run to compare with.

use std::fs;
use std::path::Path;

use dicesum::registry::{self, Algorithm};
use dicesum_report::results::{Excerpt, LONGEST_TEXT};

use crate::Error;
use crate::baselines::list;

/// Every algorithm is written over the numbers in this folder.
const CORE: &str = "crates/core/src/";

/// The code of the `listed` functions, whose files are under `folder`. One that an edit has renamed
/// is left out, and its code is then part of the [`support`].
pub(crate) fn excerpts(
    root: &Path,
    folder: &str,
    listed: &[(&str, &[&str])],
) -> Result<Vec<Excerpt>, Error> {
    let mut source = Vec::new();
    for (file, functions) in listed {
        let file = format!("{folder}{file}");
        let text = read(root, &file)?;
        source.extend(functions.iter().filter_map(|&function| {
            let (line, code) = find_function(&text, function)?;
            Some(Excerpt { file: file.clone(), function: function.to_owned(), line, code })
        }));
    }
    Ok(source)
}

/// The code that the registry does not list: for each file in `core` and the algorithms' crates,
/// what is left without the listed functions, the comments and the tests.
pub(crate) fn support(root: &Path) -> Result<Vec<Excerpt>, Error> {
    let mut listed = Vec::new();
    let mut files = rust_files(root, CORE);
    for algorithm in registry::algorithms() {
        listed.extend(excerpts(root, "crates/", algorithm.source)?);
        files.extend(crates_of(algorithm).flat_map(|folder| rust_files(root, &folder)));
    }
    files.sort();
    files.dedup();
    let rest = |file: String| {
        let text = read(root, &file)?;
        let mut lines: Vec<&str> = text.lines().take_while(|&it| it != "#[cfg(test)]").collect();
        for function in listed.iter().filter(|it| it.file == file) {
            let lines = lines.iter_mut().skip(function.line as usize - 1);
            let length = function.code.lines().skip_while(|it| it.starts_with("///")).count();
            lines.take(length).for_each(|line| *line = "");
        }
        lines.retain(|line| !line.trim().is_empty() && !line.trim_start().starts_with("//"));
        Ok(Excerpt { code: lines.join("\n"), file, function: String::new(), line: 1 })
    };
    files.into_iter().map(rest).collect()
}

/// The files of the `support` that an algorithm may run: `core`, and those of its crate that do not
/// belong to another algorithm. The user's own has no crate.
pub(crate) fn files_of(algorithm: Option<&Algorithm>, support: &[Excerpt]) -> Vec<String> {
    let lists = |one: &Algorithm, file: &str| one.source.iter().any(|it| file.ends_with(it.0));
    let is_its_own = |own: &Algorithm, file: &str| {
        let is_anothers = registry::algorithms().iter().any(|other| lists(other, file));
        lists(own, file) || (!is_anothers && crates_of(own).any(|it| file.starts_with(&it)))
    };
    let is_used =
        |file: &&String| file.starts_with(CORE) || algorithm.is_some_and(|it| is_its_own(it, file));
    support.iter().map(|rest| &rest.file).filter(is_used).cloned().collect()
}

/// `text` with nothing in it that a results file may not hold.
pub(crate) fn printable(text: &str) -> String {
    let is_kept = |&it: &char| !it.is_control() && it != '\u{feff}' || matches!(it, '\n' | '\t');
    text.chars().filter(is_kept).take(LONGEST_TEXT / 4).collect()
}

/// The source folder of each crate that holds some of its listed code.
fn crates_of(algorithm: &Algorithm) -> impl Iterator<Item = String> {
    algorithm
        .source
        .iter()
        .filter_map(|it| Some(format!("crates/{}/src/", it.0.split_once("/src/")?.0)))
}

/// The Rust files at any depth in `folder`, apart from tests, with `/` between the parts of a path.
fn rust_files(root: &Path, folder: &str) -> Vec<String> {
    let within = |path: &Path| match &*path.file_name().unwrap_or_default().to_string_lossy() {
        name if path.is_dir() => rust_files(root, &format!("{folder}{name}/")),
        name if name.starts_with('.') || name == "tests.rs" || !name.ends_with(".rs") => vec![],
        name => vec![format!("{folder}{name}")],
    };
    list(&root.join(folder)).iter().flat_map(|path| within(path)).collect()
}

fn read(root: &Path, file: &str) -> Result<String, Error> {
    let path = root.join(file);
    Ok(printable(&fs::read_to_string(&path).map_err(|source| Error::Io { path, source })?))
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
    fn every_function_that_the_registry_or_the_race_names_is_there() {
        let root = crate::folders::workspace_root();
        let algorithms = registry::algorithms().iter().map(|it| ("crates/", it.source));
        for (folder, listed) in
            algorithms.chain(dicesum_calls::race::WAYS.iter().map(|it| ("", it.source)))
        {
            let found = excerpts(&root, folder, listed).unwrap();
            assert_eq!(
                found.len(),
                listed.iter().map(|it| it.1.len()).sum::<usize>(),
                "{listed:?}"
            );
            for Excerpt { code, .. } in found {
                assert_eq!(code.matches('{').count(), code.matches('}').count(), "{code}");
            }
        }
    }

    #[test]
    fn an_algorithms_support_has_its_helpers_but_not_its_variants_or_what_is_listed() {
        let support = support(&crate::folders::workspace_root()).unwrap();
        let has = |name, file: &str| {
            files_of(registry::find(name), &support).iter().any(|it| it.ends_with(file))
        };
        assert!(has("rolling", "rolling/src/lib.rs") && has("rolling", "core/src/number.rs"));
        assert!(has("fft", "fft/src/prime.rs") && !has("rolling", "half_table.rs"));
        let rest = support.iter().find(|it| it.file.ends_with("rolling/src/lib.rs")).unwrap();
        assert!(rest.code.contains("mod blocked;") && !rest.code.contains("fn solve"));
    }
}
