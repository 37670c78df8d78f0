//! Source code, highlighted, in pieces that fit on a slide.

use std::sync::LazyLock;

use askama::Template;
use regex::Regex;

use crate::results::Excerpt;

/// The most lines that a slide holds.
const SLIDE: usize = 24;

static RUST: LazyLock<Regex> = LazyLock::new(|| {
    tokens(
        "//",
        "as break const continue else fn for if impl in let loop match move mut pub return while",
    )
});
static PYTHON: LazyLock<Regex> =
    LazyLock::new(|| tokens(r"\#", "def else for from if import in not return"));

/// The pattern of a language's tokens. Each capture group is named after its CSS class.
fn tokens(comment: &str, keywords: &str) -> Regex {
    let keywords = keywords.replace(' ', "|");
    let pattern = format!(
        r#"(?x-u)
          (?<comment>  {comment}(?u:.*) )
        | (?<literal>  "(?u:[^"]*)" | \b[0-9][0-9_]*(?:\.[0-9]+)?(?:e-?[0-9]+)? | \b(?:true|false)\b )
        | (?<keyword>  \b(?:{keywords})\b )
        | (?<type>     \b(?:[A-Z]\w*|[fiu](?:32|64|128|size)|bool|complex|float|int)\b )
        | (?<function> \b[a-z_]\w*!? ) \("#
    );
    Regex::new(&pattern).expect("the pattern is valid")
}

#[derive(Template)]
#[template(path = "parts/source.html")]
pub(super) struct Source {
    caption: String,
    rows: Vec<Row>,
}

impl askama::filters::HtmlSafe for Source {}

struct Row {
    indent: usize,
    /// Stretches of text, each with its CSS class if it has one.
    pieces: Vec<(Option<&'static str>, String)>,
}

impl Source {
    /// The excerpts in order, with neighbours from one file joined and long ones cut.
    pub(super) fn rust<'a>(excerpts: impl IntoIterator<Item = &'a Excerpt>) -> Vec<Self> {
        let mut slides: Vec<(&str, usize, Vec<&str>)> = Vec::new();
        for excerpt in excerpts {
            let lines: Vec<&str> = excerpt.code.lines().collect();
            match slides.last_mut() {
                Some((file, _, all))
                    if *file == excerpt.file && all.len() + lines.len() < SLIDE =>
                {
                    all.push("");
                    all.extend(lines);
                }
                _ => {
                    // Cut it into as few pieces as will fit, all of about one length.
                    let length = lines.len().div_ceil(lines.len().div_ceil(SLIDE).max(1)).max(1);
                    let starts = (excerpt.line as usize..).step_by(length);
                    let pieces = starts.zip(lines.chunks(length));
                    slides.extend(
                        pieces.map(|(line, piece)| (&excerpt.file[..], line, piece.into())),
                    );
                }
            }
        }
        let source = |(file, line, lines)| Self::new(format!("{file}, line {line}"), lines, &RUST);
        slides.into_iter().map(source).collect()
    }

    /// Each function of a Python file, with the imports in front of the first.
    pub(super) fn python(code: &str) -> Vec<Self> {
        let code = code.replace("\r\n", "\n");
        // Two blank lines part the functions from each other, and from the imports.
        let has_imports = !code.split("\n\n\n").next().unwrap_or_default().contains("def ");
        let code = code.replacen("\n\n\n", "\n\n", has_imports.into());
        let source = |part: &str| Self::new("Python".to_owned(), part.lines().collect(), &PYTHON);
        code.split("\n\n\n").map(source).collect()
    }

    fn new(caption: String, lines: Vec<&str>, tokens: &'static Regex) -> Self {
        let row = |line: &str| Row {
            indent: line.len() - line.trim_start().len(),
            pieces: highlight(line, tokens),
        };
        Self { caption, rows: lines.into_iter().map(row).collect() }
    }
}

fn highlight(line: &str, tokens: &'static Regex) -> Vec<(Option<&'static str>, String)> {
    let mut pieces = Vec::new();
    let mut done = 0;
    for groups in tokens.captures_iter(line) {
        for class in tokens.capture_names().flatten() {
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
