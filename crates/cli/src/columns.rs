//! Text in aligned columns.

/// The spaces between two columns.
pub(crate) const GAP: usize = 2;

/// Rows of cells as lines, with each column starting in one place.
pub(crate) fn aligned(rows: &[Vec<String>]) -> Vec<String> {
    let length = |cell: &String| cell.chars().count();
    let width = |index: usize| rows.iter().map(|row| length(&row[index])).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let padded =
        |(cell, width): (&String, &usize)| cell.clone() + &" ".repeat(width + GAP - length(cell));
    let line = |row: &Vec<String>| row.iter().zip(&widths).map(padded).collect::<String>();
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}
