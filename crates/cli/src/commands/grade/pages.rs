//! A page of feedback for each student, and an overview of the class.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use askama::Template;
use dicesum_check::{Passed, Verdict};

use super::marking::Row;

pub(super) const OVERVIEW: &str = "index.html";

pub(super) const NO_SANDBOX: &str = "This is no sandbox: a submission can do all that you can. \
                                     Grade in a container or a spare account.";

/// Students who have something in common.
struct Group<'a> {
    title: String,
    rows: Vec<&'a Row<'a>>,
}

#[derive(Template)]
#[template(path = "grade/overview.html")]
struct Overview<'a> {
    rows: &'a [Row<'a>],
    options: &'a str,
    tally: String,
    faults: Vec<Group<'a>>,
    classes: Vec<Group<'a>>,
    warning: &'a str,
}

#[derive(Template)]
#[template(path = "grade/feedback.html")]
struct Feedback<'a> {
    row: &'a Row<'a>,
    options: &'a str,
}

/// The names and contents of the pages. `options` are those that each check was given.
pub(super) fn all(rows: &[Row], options: &str) -> Vec<(String, String)> {
    let is_correct = |row: &Row| row.finding.verdict == Verdict::Correct.name();
    let class = |row: &Row| is_correct(row).then(|| row.finding.growth.clone());
    let overview = Overview {
        rows,
        options,
        tally: tally(rows),
        faults: groups(rows, fault),
        classes: groups(rows, class),
        warning: NO_SANDBOX,
    };
    let feedback =
        rows.iter().map(|row| (row.student.page(), Feedback { row, options }.to_string()));
    feedback.chain([(OVERVIEW.into(), overview.to_string())]).collect()
}

pub(super) fn tally(rows: &[Row]) -> String {
    let count = |passed| rows.iter().filter(|row| row.finding.passed == passed).count();
    let [yes, no, review] = [Passed::Yes, Passed::No, Passed::Review].map(count);
    format!("Of {}: {yes} passed, {no} not passed, {review} for review.", rows.len())
}

/// What went wrong, in words that students with the same fault share.
fn fault(row: &Row) -> Option<String> {
    let finding = &row.finding;
    // Keep only the first clause. The rest differs between students: a file name, or a value.
    let gist = |text: &str| text.split([':', '.']).next().unwrap_or_default().to_owned() + ".";
    Some(match (&finding.fault, finding.first_wrong_n) {
        (Some(fault), Some(n)) => {
            format!("Wrong at n = {n}. {}", fault.cause.as_deref().unwrap_or_default())
        }
        (Some(fault), None) => {
            format!("{} {}", gist(&fault.message), fault.cause.as_deref().unwrap_or_default())
        }
        (None, _) if finding.passed == Passed::Yes => return None,
        (None, _) => gist(finding.reason.split(", and reached").next().unwrap_or_default()),
    })
}

/// The `rows` that have each `title`, the largest group first.
fn groups<'a>(rows: &'a [Row], title: impl Fn(&Row) -> Option<String>) -> Vec<Group<'a>> {
    let mut titled: BTreeMap<String, Vec<&Row>> = BTreeMap::new();
    for row in rows {
        if let Some(title) = title(row) {
            titled.entry(title).or_default().push(row);
        }
    }
    let mut groups = Vec::from_iter(titled.into_iter().map(|(title, rows)| Group { title, rows }));
    groups.sort_by_key(|group| Reverse(group.rows.len()));
    groups
}
