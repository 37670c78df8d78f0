//! `gradebook.csv`.

use crate::marking::Row;

/// The name of the file with a row for each student.
pub const GRADEBOOK: &str = "gradebook.csv";

const COLUMNS: [&str; 11] = [
    "student",
    "file",
    "verdict",
    "first_wrong_n",
    "largest_n_checked",
    "growth",
    "passed",
    "growth_candidates",
    "reason",
    "feedback",
    "id",
];

pub(crate) fn csv(rows: &[Row]) -> String {
    // Without a byte-order mark, Excel reads UTF-8 in a legacy code page.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{FEFF}"));
    let records = rows.iter().map(|row| {
        let finding = &row.finding;
        [
            row.student.name.clone(),
            finding.file.clone(),
            finding.verdict.clone(),
            finding.first_wrong_n.map(|n| n.to_string()).unwrap_or_default(),
            finding.largest_n_checked.to_string(),
            finding.growth.clone(),
            finding.passed.name().into(),
            finding.growth_candidates.join(" or "),
            finding.reason.clone(),
            row.student.page(),
            row.student.id.clone(),
        ]
    });
    for record in [COLUMNS.map(String::from)].into_iter().chain(records) {
        writer.write_record(record.map(as_text)).expect("memory can be written to");
    }
    let bytes = writer.into_inner().expect("memory can be written to");
    String::from_utf8(bytes).expect("every cell is text")
}

/// `cell`, with an apostrophe before whatever a spreadsheet would take for a formula.
fn as_text(cell: String) -> String {
    const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guard = |part: &str| {
        let apostrophe = if part.trim_start().starts_with(SIGNS) { "'" } else { "" };
        format!("{apostrophe}{part}")
    };
    // Where the comma is the decimal mark, Excel starts a new cell at each semicolon.
    Vec::from_iter(cell.split(';').map(guard)).join(";")
}
