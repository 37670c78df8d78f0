//! Rust source, highlighted.

use std::sync::LazyLock;

use askama::Template;
use regex::Regex;

use crate::results::Excerpt;

/// Each group is named for its class in the style sheet.
static TOKENS: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?x-u)
          (?<comment>  //(?u:.*) )
        | (?<literal>  "(?u:[^"]*)" | \b[0-9][0-9_]*(?:\.[0-9]+)?(?:e-?[0-9]+)? | \b(?:true|false)\b )
        | (?<keyword>  \b(?:as|break|const|continue|else|fn|for|if|impl|in|let|loop|match|move|mut
                           |pub|return|while)\b )
        | (?<type>     \b(?:[A-Z]\w*|[fiu](?:32|64|128|size)|bool)\b )
        | (?<function> \b[a-z_]\w*!? ) \(
    "#;
    Regex::new(pattern).expect("the pattern is valid")
});

#[derive(Template)]
#[template(path = "parts/source.html")]
pub(super) struct Source<'a> {
    excerpt: &'a Excerpt,
    rows: Vec<Row>,
}

impl askama::filters::HtmlSafe for Source<'_> {}

struct Row {
    indent: usize,
    /// Stretches of text, each after its class if it has one.
    pieces: Vec<(Option<&'static str>, String)>,
}

impl<'a> Source<'a> {
    pub(super) fn new(excerpt: &'a Excerpt) -> Self {
        let row = |line: &str| Row {
            indent: line.len() - line.trim_start().len(),
            pieces: highlight(line),
        };
        Self { excerpt, rows: excerpt.code.lines().map(row).collect() }
    }
}

fn highlight(line: &str) -> Vec<(Option<&'static str>, String)> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for groups in TOKENS.captures_iter(line) {
        for class in TOKENS.capture_names().flatten() {
            if let Some(token) = groups.name(class) {
                pieces.push((None, line[done..token.start()].to_owned()));
                pieces.push((Some(class), token.as_str().to_owned()));
                done = token.end();
            }
        }
    }
    pieces.push((None, format!("{}\n", &line[done..])));
    pieces
}
