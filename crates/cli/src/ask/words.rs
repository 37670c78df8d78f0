//! Unquoted pools, which the shell splits into words and whose minus signs look like options.

use std::ffi::OsString;

/// Rewrites a command line so that the option parser reads it as the user meant.
///
/// A word such as `-d6` or `-3` gets a space in front, which no option has and every pool and
/// number ignores. A pool after `--versus` becomes one word, or in `3d6 --versus 2d6 + 3` the
/// `+ 3` would silently join the first pool. A list such as `total, ways` does too.
pub(crate) fn regroup(words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut words = words.into_iter().peekable();
    let mut regrouped: Vec<OsString> = Vec::new();
    while let Some(word) = words.next() {
        let option = regrouped.last().and_then(|last| last.to_str()).unwrap_or_default();
        let Some(mut text) = word.to_str().filter(|_| option != "--plot").map(str::to_owned) else {
            regrouped.push(word);
            continue;
        };
        let is_value_of = |name: &str| option == name || text.starts_with(&format!("{name}="));
        let (is_rival, is_list) = (is_value_of("--versus"), is_value_of("--columns"));
        while let Some(next) = words.peek().and_then(|next| next.to_str())
            && !is_option(next)
            && (is_rival && continues(&text, next) || is_list && text.ends_with(','))
        {
            text = format!("{text} {next}");
            words.next();
        }
        if is_list {
            text = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        } else if text.starts_with('-') && !is_option(&text) {
            text.insert(0, ' ');
        }
        regrouped.push(text.into());
    }
    regrouped
}

fn is_option(word: &str) -> bool {
    let starts_a_name = |c: char| c == '-' || c.is_ascii_alphabetic() && !"dDwW".contains(c);
    word.strip_prefix('-').is_some_and(|rest| rest.starts_with(starts_a_name))
}

/// Whether `next` belongs to the pool `so_far`: it completes it, or makes it a longer one.
fn continues(so_far: &str, next: &str) -> bool {
    let so_far = so_far.trim_start_matches("--versus=");
    let is_pool = |text: String| text.parse::<dicesum::Pool>().is_ok();
    let goes_on = ["", " 6", " d6"].iter().any(|end| is_pool(format!("{so_far} {next}{end}")));
    goes_on || !is_pool(so_far.to_owned())
}
