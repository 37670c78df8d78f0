//! Rust source, highlighted.

use std::sync::LazyLock;

use askama::Template;
use syntect::easy::ScopeRegionIterator;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

use crate::results::Excerpt;

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);

/// syntect's scopes, and the style sheet's class for each. The first that applies is taken.
const CLASSES: [(&str, &str); 10] = [
    ("comment", "comment"),
    ("string", "literal"),
    ("constant", "literal"),
    ("keyword.control", "keyword"),
    ("keyword.other", "keyword"),
    ("storage", "keyword"),
    ("entity.name.function", "function"),
    ("support.function", "function"),
    ("support.macro", "function"),
    ("support.type", "type"),
];

/// The highlighter's patterns backtrack, so a longer line than any real one is left plain.
const LONGEST_LINE: usize = 200;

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
        let rust = SYNTAXES.find_syntax_by_extension("rs").expect("syntect comes with Rust");
        let (mut parser, mut scopes) = (ParseState::new(rust), ScopeStack::new());
        let row = |line: &str| Row {
            indent: line.len() - line.trim_start().len(),
            pieces: highlight(&format!("{line}\n"), &mut parser, &mut scopes)
                .unwrap_or_else(|| vec![(None, format!("{line}\n"))]),
        };
        Self { excerpt, rows: excerpt.code.lines().map(row).collect() }
    }
}

fn highlight(
    line: &str,
    parser: &mut ParseState,
    scopes: &mut ScopeStack,
) -> Option<Vec<(Option<&'static str>, String)>> {
    if line.len() > LONGEST_LINE {
        return None;
    }
    let changes = parser.parse_line(line, &SYNTAXES).ok()?;
    let mut pieces: Vec<(Option<&str>, String)> = Vec::new();
    for (text, change) in ScopeRegionIterator::new(&changes, line) {
        scopes.apply(change).ok()?;
        let is_open = |name: &str| {
            Scope::new(name).is_ok_and(|kind| scopes.scopes.iter().any(|&it| kind.is_prefix_of(it)))
        };
        let class = CLASSES.iter().find(|(scope, _)| is_open(scope)).map(|&(_, class)| class);
        match pieces.last_mut() {
            _ if text.is_empty() => {}
            Some((last, so_far)) if *last == class => so_far.push_str(text),
            _ => pieces.push((class, text.to_owned())),
        }
    }
    Some(pieces)
}
