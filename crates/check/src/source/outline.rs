//! The functions and classes of a source file.
//!
//! This is no parser. With comments and strings blanked, matching brackets and a pattern for a
//! function's header are enough to suggest what to try. The compiler and a trial run then decide.

use std::ops::Range;

use regex_lite::{Captures, Regex};

/// A name, in any script.
pub(super) const NAME: &str = r"[\w$\x{80}-\x{10FFFF}]+";

/// Comments and strings in C and the languages that look like it.
pub(super) const C_COMMENT_OR_STRING: &str =
    r#"//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]*|[^'\\\n])'|`[^`]*`"#;

/// Words that can stand before `(…) {` without naming a function.
const KEYWORDS: [&str; 9] =
    ["if", "for", "while", "switch", "catch", "function", "constructor", "synchronized", "try"];

/// A function that is not inside another.
#[derive(Clone, Debug)]
pub(super) struct Function {
    pub(super) name: String,
    /// The classes or namespaces around it, outermost first.
    pub(super) owners: Vec<Owner>,
    /// As written, without `self`.
    pub(super) parameters: Vec<String>,
    /// Whether its first parameter was `self`.
    pub(super) has_self: bool,
    /// From the start of its header to the end of its body.
    pub(super) span: Range<usize>,
}

/// A class, or anything else that holds functions.
#[derive(Clone, Debug)]
pub(super) struct Owner {
    pub(super) name: String,
    pub(super) is_namespace: bool,
    /// All of its definition.
    pub(super) span: Range<usize>,
}

impl Function {
    /// `parameters` is the text between its brackets.
    pub(super) fn new(name: &str, parameters: &str, span: Range<usize>) -> Self {
        let mut parameters = split_at_commas(parameters);
        let is_self = |first: &String| has_word(first, "self");
        let has_self = parameters.first().is_some_and(is_self);
        parameters.drain(..usize::from(has_self));
        Self { name: name.into(), owners: Vec::new(), parameters, has_self, span }
    }

    pub(super) fn is_main(&self) -> bool {
        ["main", "_tmain"].contains(&&*self.name)
    }

    /// Makes it a member of `owner`, whose definition is elsewhere.
    pub(super) fn give_to(&mut self, owner: Option<&str>) {
        let span = self.span.clone();
        self.owners.extend(owner.map(|name| Owner {
            name: name.into(),
            is_namespace: false,
            span,
        }));
    }

    pub(super) fn full_name(&self) -> String {
        self.owners.iter().map(|owner| format!("{}.", owner.name)).collect::<String>() + &self.name
    }

    /// The names of its owners, with `separator` between them.
    pub(super) fn path(&self, separator: &str) -> String {
        Vec::from_iter(self.owners.iter().map(|owner| &*owner.name)).join(separator)
    }
}

/// `pattern`, in which `NAME` stands for any name.
pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(&pattern.replace("NAME", NAME)).expect("the patterns are valid")
}

pub(crate) fn has(text: &str, pattern: &str) -> bool {
    regex(pattern).is_match(text)
}

/// Whether `text` has `word`, other than as part of a longer name.
pub(super) fn has_word(text: &str, word: &str) -> bool {
    let is_in_name = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
    text.match_indices(word).any(|(at, _)| {
        !text[..at].ends_with(is_in_name) && !text[at + word.len()..].starts_with(is_in_name)
    })
}

/// `text`, with spaces in place of all that matches `pattern`. A comment keeps its newlines. A
/// string keeps its outer quotes instead, so that it is still one part of its statement. A match
/// with a group `before` is a JavaScript regular expression: the group is kept, and the rest
/// becomes a blank string.
pub(super) fn blank(text: &str, pattern: &str) -> String {
    let quotes = |string: &str| format!("\"{}\"", " ".repeat(string.len() - 2));
    let blanked = |found: &Captures| match (found.name("before"), &found[0]) {
        (Some(before), all) => before.as_str().to_owned() + &quotes(&all[before.len()..]),
        (_, string) if string.starts_with(['"', '\'', '`']) => quotes(string),
        (_, comment) => spaces(comment),
    };
    regex(pattern).replace_all(text, blanked).into()
}

/// `text` with every byte but the newlines replaced by a space.
pub(super) fn spaces(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

/// The offset just past the bracket that closes the one at `open`, or else the end of `code`.
pub(super) fn after_closing(code: &str, open: usize) -> usize {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += nesting(byte);
        depth == 0
    };
    code[open..].bytes().position(closes).map_or(code.len(), |length| open + length + 1)
}

/// 1 for an opening bracket, −1 for a closing one, and 0 for anything else.
pub(super) fn nesting(byte: u8) -> i32 {
    i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte))
}

/// What is between the bracket at `open` and the one that closes it.
pub(super) fn inside(code: &str, open: usize) -> &str {
    let text = &code[open + 1..after_closing(code, open)];
    text.strip_suffix([')', ']', '}']).unwrap_or(text)
}

fn split_at_commas(list: &str) -> Vec<String> {
    let (mut depth, mut angles, mut previous) = (0, 0, ' ');
    let parts = list.split(|character| {
        depth += u8::try_from(character).map_or(0, nesting);
        // Straight after a name, `<` opens the arguments of a type, as in `map<int, int>`.
        angles += i32::from(character == '<' && previous.is_alphabetic());
        angles -= i32::from(character == '>' && angles > 0);
        previous = character;
        character == ',' && depth == 0 && angles == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).map(String::from).collect()
}

/// How a language with braces writes its functions and classes.
pub(super) struct Braces {
    /// Up to the bracket that opens the parameters. Captures `name`, and may capture `owner`.
    pub(super) header: &'static str,
    /// What may come between the parameters and the body.
    pub(super) after_parameters: &'static str,
    /// Up to the brace that opens a class. Captures `name`.
    pub(super) class: &'static str,
}

impl Braces {
    pub(super) fn functions(&self, code: &str) -> Vec<Function> {
        let class = |(found, all): (Captures, Range<usize>)| Owner {
            name: found["name"].into(),
            is_namespace: found[0].starts_with("namespace"),
            span: all.start..after_closing(code, all.end - 1),
        };
        let classes =
            Vec::from_iter(regex(self.class).captures_iter(code).filter_map(with_whole).map(class));
        let header = regex(self.header);
        let opening = regex(&format!(r"\A\s*(?:{})\s*\{{", self.after_parameters));

        let (mut functions, mut at) = (Vec::new(), 0);
        while let Some((found, all)) = header.captures_at(code, at).and_then(with_whole) {
            at = after_closing(code, all.end - 1);
            let Some(brace) = opening.find(&code[at..]) else { continue };
            at = after_closing(code, at + brace.end() - 1);
            let mut function =
                Function::new(&found["name"], inside(code, all.end - 1), all.start..at);
            let around = classes.iter().filter(|class| class.span.contains(&all.start));
            function.owners = around.cloned().collect();
            function.give_to(found.name("owner").map(|name| name.as_str()));
            let constructs = function.owners.last().is_some_and(|it| it.name == function.name);
            if !constructs && !KEYWORDS.contains(&&*function.name) {
                functions.push(function);
            }
        }
        functions
    }
}

/// A match, with the range of the whole matched text.
pub(super) fn with_whole(found: Captures<'_>) -> Option<(Captures<'_>, Range<usize>)> {
    let all = found.get(0)?.range();
    Some((found, all))
}
