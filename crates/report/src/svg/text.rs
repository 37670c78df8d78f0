//! How much room text takes.

/// A slight overestimate of the width of `text` in Helvetica, since plotters has no font metrics.
pub(crate) fn text_width(text: &str, font: f64) -> f64 {
    let ems = |letter: char| match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '\u{a0}' | '.' | ',' | ':' => 0.29,
        'f' | 't' | 'r' | '-' | '(' | ')' | '{' | '}' => 0.37,
        '¹' | '²' | '³' | '⁰'..='ⁿ' => 0.42,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '…' => 0.95,
        'A'..='Z' | '&' => 0.75,
        '\u{2e80}'.. => 1.1,
        _ => 0.6,
    };
    text.chars().map(ems).sum::<f64>() * font
}

/// `text`, cut short with an ellipsis if it is wider than `width`.
pub(crate) fn shortened(text: &str, font: f64, width: f64) -> String {
    if text_width(text, font) <= width {
        return text.to_owned();
    }
    let mut used = text_width("…", font);
    let fits = |letter: &char| {
        used += text_width(&letter.to_string(), font);
        used <= width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// `text` in at most three rows, no wider than `width`.
pub(crate) fn wrapped(text: &str, font: f64, width: f64) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match rows.last_mut() {
            Some(row) if text_width(&format!("{row} {word}"), font) <= width => {
                *row = format!("{row} {word}");
            }
            _ => rows.push(shortened(word, font, width)),
        }
    }
    rows.truncate(3);
    rows
}
