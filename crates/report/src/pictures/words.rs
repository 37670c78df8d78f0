//! Small phrases that the pictures share.

pub(super) fn dice(count: usize) -> String {
    counted(count, "die", "dice")
}

pub(super) fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// `1 + 2 = 3`, or the total alone if there is nothing to add.
pub(super) fn sum(terms: impl IntoIterator<Item = impl ToString>, total: u32) -> String {
    let terms: Vec<String> = terms.into_iter().map(|term| term.to_string()).collect();
    if terms.len() > 1 { format!("{} = {total}", terms.join(" + ")) } else { total.to_string() }
}
