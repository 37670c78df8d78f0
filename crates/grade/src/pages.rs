//! A page of feedback for each student, and an overview of the class.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use askama::Template;
use dicesum_check::{Passed, Verdict};

use crate::marking::{Marker, Row};

/// The name of the page about the whole class.
pub const OVERVIEW: &str = "index.html";

/// Students who have something in common.
struct Group<'a> {
    title: String,
    rows: Vec<&'a Row<'a>>,
}

#[derive(Template)]
#[template(path = "overview.html")]
struct Overview<'a> {
    rows: &'a [Row<'a>],
    options: &'a str,
    tally: String,
    faults: Vec<Group<'a>>,
    classes: Vec<Group<'a>>,
    is_confined: bool,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct Feedback<'a> {
    row: &'a Row<'a>,
    options: &'a str,
}

/// The names and contents of the pages.
pub(crate) fn all(rows: &[Row], marker: &Marker) -> Vec<(String, String)> {
    let options = marker.words;
    let fault = |row: &Row| (row.finding.passed != Passed::Yes).then(|| row.finding.topic.clone());
    let is_correct = |row: &Row| row.finding.verdict == Verdict::Correct.name();
    let class = |row: &Row| is_correct(row).then(|| row.finding.growth.clone());
    let overview = Overview {
        rows,
        options,
        tally: tally(rows),
        faults: groups(rows, fault),
        classes: groups(rows, class),
        is_confined: marker.sandbox.is_confined(),
    };
    let feedback =
        rows.iter().map(|row| (row.student.page(), Feedback { row, options }.to_string()));
    feedback.chain([(OVERVIEW.into(), overview.to_string())]).collect()
}

/// How many of `rows` have each mark, as a sentence.
pub fn tally(rows: &[Row]) -> String {
    let count = |passed| rows.iter().filter(|row| row.finding.passed == passed).count();
    let [yes, no, review] = [Passed::Yes, Passed::No, Passed::Review].map(count);
    format!("Of {}: {yes} passed, {no} not passed, {review} for review.", rows.len())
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
