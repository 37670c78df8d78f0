//! `gradebook.csv`.

use dicesum_report::results::as_text;

use crate::marking::Row;

/// The name of the file with a row for each student.
pub const GRADEBOOK: &str = "gradebook.csv";

/// A heading, and how to fill the cells below it.
type Column = (&'static str, fn(&Row) -> String);

const COLUMNS: [Column; 11] = [
    ("student", |row| row.student.name.clone()),
    ("file", |row| row.finding.file.clone()),
    ("verdict", |row| row.finding.verdict.clone()),
    ("first_wrong_n", |row| row.finding.first_wrong_n.map(|n| n.to_string()).unwrap_or_default()),
    ("largest_n_checked", |row| row.finding.largest_n_checked.to_string()),
    ("growth", |row| row.finding.growth.clone()),
    ("passed", |row| row.finding.passed.name().into()),
    ("growth_candidates", |row| row.finding.growth_candidates.join(" or ")),
    ("reason", |row| row.finding.reason.clone()),
    ("feedback", |row| row.student.page()),
    ("id", |row| row.student.id.clone()),
];

pub(crate) fn csv(rows: &[Row]) -> String {
    // Without a byte-order mark, Excel reads UTF-8 in a legacy code page.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    let records = rows.iter().map(|row| COLUMNS.map(|(_, cell)| cell(row)));
    for record in [COLUMNS.map(|(heading, _)| heading.into())].into_iter().chain(records) {
        writer.write_record(record.map(|cell| as_text(&cell))).expect("memory can be written to");
    }
    let bytes = writer.into_inner().expect("memory can be written to");
    String::from_utf8(bytes).expect("every cell is text")
}
