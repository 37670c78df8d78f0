//! The chart of one or several pools' distributions.

use crate::chart::{Anchor, Axis, Chart, Line, Shape, Style, Unit};
use crate::units;

/// The chart has about this many pixels across, so more points would show nothing more.
const COLUMNS: i128 = 700;

/// Up to this many totals, each is drawn on its own and none is left out.
const FEW: usize = 120;

/// A probability below this share of the peak is less than a pixel high.
const INVISIBLE: f64 = 1e-4;

/// A chart of labelled distributions, as the text of an SVG file.
///
/// Each distribution lists `(total, probability)` in ascending order of total. Of a long one, the
/// tails that are too low to see are left out, and the chart says so.
///
/// ```
/// let coins = [(0, 0.25), (1, 0.5), (2, 0.25)];
/// let svg = dicesum_report::distribution_svg(&[("2d{0,1}", &coins)]);
/// assert!(svg.starts_with("<svg") && svg.contains("50%"));
/// ```
pub fn distribution_svg(distributions: &[(&str, &[(i64, f64)])]) -> String {
    chart(distributions).svg()
}

pub(crate) fn chart(distributions: &[(&str, &[(i64, f64)])]) -> Chart {
    let shown: Vec<&[(i64, f64)]> = distributions.iter().map(|(_, all)| visible(all)).collect();
    let ends = || shown.iter().flat_map(|rows| rows.first().into_iter().chain(rows.last()));
    let lowest = i128::from(ends().map(|row| row.0).min().unwrap_or(0));
    let highest = i128::from(ends().map(|row| row.0).max().unwrap_or(0));
    // Huge totals are counted from the lowest: floats would merge them, and labels would not fit.
    let origin = if lowest.abs() > (highest - lowest).max(1000) * 1_000_000 { lowest } else { 0 };
    let column_width = (highest - lowest) / COLUMNS + 1;

    let alone = distributions.len() == 1;
    let line = |(index, rows): (usize, &&[(i64, f64)])| {
        let tallest = rows
            .chunk_by(|a, b| i128::from(a.0) / column_width == i128::from(b.0) / column_width)
            .filter_map(|column| column.iter().max_by(|a, b| a.1.total_cmp(&b.1)));
        let points = tallest.map(|&(total, chance)| ((i128::from(total) - origin) as f64, chance));
        let label = if alone { "" } else { distributions[index].0 };
        let line = Line::new(label, Style::contrasting(index), points).labelled_at(Anchor::Peak);
        let unbroken = rows.windows(2).all(|pair| pair[0].0.abs_diff(pair[1].0) == 1);
        // A line only a few pixels long would be hard to see, so such a row gets stems.
        let is_long = rows.len() > 2 && rows.len() as i128 > 10 * (column_width - 1);
        let shape = match (alone, unbroken && is_long) {
            (true, _) if highest - lowest <= FEW as i128 => Shape::Bars,
            (true, true) => Shape::Curve,
            (false, true) => Shape::Joined,
            (_, false) => Shape::Stems,
        };
        line.shaped(shape)
    };

    let mut x = Axis::totals();
    if origin != 0 {
        x.label += &format!(", counted from {origin}");
    }
    if shown.iter().zip(distributions).any(|(shown, (_, all))| shown.len() < all.len()) {
        let share = units::whole(1.0 / INVISIBLE);
        x.label += &format!(" (tails below 1/{share} of the peak are not drawn)");
    }
    let labels: Vec<&str> = distributions.iter().map(|&(label, _)| label).collect();
    Chart {
        title: format!("The chance of each total: {}", labels.join(" against ")),
        x,
        y: Axis::linear("probability", Unit::Percent).starting_at(0.0),
        lines: shown.iter().enumerate().map(line).collect(),
    }
}

fn visible(rows: &[(i64, f64)]) -> &[(i64, f64)] {
    let peak = rows.iter().map(|row| row.1).fold(0.0, f64::max);
    let shows = |row: &(i64, f64)| row.1 >= peak * INVISIBLE;
    match (rows.iter().position(shows), rows.iter().rposition(shows)) {
        (Some(first), Some(last)) if rows.len() > FEW => &rows[first..=last],
        _ => rows,
    }
}
