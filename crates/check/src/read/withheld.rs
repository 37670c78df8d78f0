//! What languages print in place of an array's values.

/// Finds such a placeholder in `text`. Gives what happened, the remedy, and its offset.
pub(super) fn find(text: &str) -> Option<(&'static str, &'static str, usize)> {
    let is_after_count = |&at: &usize| {
        text[..at].trim_end_matches(|last: char| last.is_ascii_digit()).ends_with("... ")
    };
    let node = text.rfind(" more item").filter(is_after_count).map(|at| {
        (
            "the end of the list is left out",
            "Node's console.log cuts a list after 100 items. To print all of it, write \
             console.log(JSON.stringify(list)).",
            at,
        )
    });
    let java = ["[D@", "[F@", "[I@", "[J@", "[Ljava."].iter().filter_map(|sign| text.rfind(sign));
    let java = java.max().map(|at| {
        (
            "it has the address of an array, and not its values",
            "That is how Java prints an array. Print java.util.Arrays.toString(array).",
            at,
        )
    });
    node.or(java)
}
