//! Filters and sorts measurements, and merges those at the same size.

/// One size and its value. Both are finite and above zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) n: f64,
    pub(crate) value: f64,
}

/// The usable measurements, one for each size, smallest first.
pub(crate) fn clean(measurements: impl IntoIterator<Item = (f64, f64)>) -> Vec<Point> {
    let usable = |number: f64| number.is_finite() && number > 0.0;
    let mut pairs: Vec<_> =
        measurements.into_iter().filter(|&(n, value)| usable(n) && usable(value)).collect();
    pairs.sort_by(|left, right| left.0.total_cmp(&right.0));
    pairs
        .chunk_by(|left, right| left.0 == right.0)
        .map(|same| Point { n: same[0].0, value: median(same.iter().map(|pair| pair.1)) })
        .collect()
}

/// The middle of one or more `values`.
pub(crate) fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
