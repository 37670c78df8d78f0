//! The lines of a long table and their headings, and totals gathered into groups.

use std::ops::RangeInclusive;

use dicesum::Error;

use super::arguments::Field;
use super::request::{Request, each_pool};

/// Groups cover this many standard deviations on each side of the mean, in about `GROUPS` lines.
const REACH: f64 = 4.0;
const GROUPS: f64 = 36.0;

/// One total, or one group of totals, of all the pools.
pub(super) struct Line {
    /// The text under each of the [`headings`].
    pub(super) cells: Vec<Vec<u8>>,
    /// Each pool's probability, for its bar.
    pub(super) chances: Vec<f64>,
}

/// What each cell of a line holds, and for which pool. Side by side, the pools share one total.
pub(super) fn headings(request: &Request) -> Vec<(Field, usize)> {
    if request.pools.len() == 1 {
        return request.shown().map(|field| (field, 0)).collect();
    }
    let values = request.shown().filter(|&field| field != Field::Total);
    let each =
        (0..request.pools.len()).flat_map(|pool| values.clone().map(move |field| (field, pool)));
    [(Field::Total, 0)].into_iter().chain(each).collect()
}

/// The name of a column, which says whose it is when there are several pools.
pub(super) fn title(request: &Request, (field, pool): (Field, usize)) -> String {
    match (field, &request.pools[..]) {
        (Field::Total, _) | (_, [_]) => field.name(),
        (Field::Probability, pools) => pools[pool].to_string(),
        (_, pools) => format!("{} {}", pools[pool], field.name()),
    }
}

/// The size of a group, and a screenful of lines: equal groups of totals, and each far tail.
pub(super) fn groups(request: &Request) -> Result<(i64, Vec<Line>), Error> {
    let (size, ranges) = group_ranges(request);
    let mut asked = ranges.clone();
    if request.fields.contains(&Field::AtLeast) {
        asked.extend(ranges.iter().map(|range| *range.start()..=i64::MAX));
    }
    let chances = each_pool(&request.pools, |pool| request.solver.chances(pool, &asked))?;
    let line = |(index, range): (usize, &RangeInclusive<i64>)| {
        let format =
            |pool: usize, index: usize| chances[pool][index].format(request.arguments.precision());
        let cell = |(field, pool)| match field {
            Field::Total if range.start() == range.end() => range.start().to_string(),
            Field::Total => format!("{} to {}", range.start(), range.end()),
            Field::AtLeast => format(pool, ranges.len() + index),
            _ => format(pool, index),
        };
        Line {
            cells: headings(request).into_iter().map(cell).map(String::into_bytes).collect(),
            chances: chances.iter().map(|own| own[index].to_f64()).collect(),
        }
    };
    Ok((size, ranges.iter().enumerate().map(line).collect()))
}

fn group_ranges(request: &Request) -> (i64, Vec<RangeInclusive<i64>>) {
    let (mut lowest, mut highest, mut first, mut last) = (i64::MAX, i64::MIN, i64::MAX, i64::MIN);
    for pool in &request.pools {
        let (centre, spread) = pool.centre_and_spread();
        let reach = (REACH * spread).ceil() as i64;
        (lowest, highest) = (lowest.min(pool.lowest()), highest.max(pool.highest()));
        first = first.min((centre - reach).max(pool.lowest()));
        last = last.max((centre + reach).min(pool.highest()));
    }
    let least_size = (last - first) as f64 / GROUPS;
    let mut round_sizes =
        (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
    let size = round_sizes.find(|&size| size as f64 >= least_size).unwrap_or(i64::MAX / 8);

    // Groups end on round numbers, as 1 to 10 and 11 to 20 do.
    let ends =
        ((first - 1).div_euclid(size)..=(last - 1).div_euclid(size) + 1).map(|step| step * size);
    let ends = ends.filter(|end| (lowest..highest).contains(end)).chain([highest]);
    let ranges = ends.scan(lowest, |start, end| Some(std::mem::replace(start, end + 1)..=end));
    (size, ranges.collect())
}
