//! The lines of a long table: one pool's totals, several pools' side by side, or groups of totals.

use std::ops::RangeInclusive;
use std::sync::mpsc;
use std::thread;

use dicesum::{Precision, Summary, Table, TableRow};

use super::arguments::Field;
use super::request::{Body, Request};
use crate::failure::Failure;

/// Groups cover this many standard deviations on each side of the mean, in about `GROUPS` lines.
const REACH: f64 = 4.0;
const GROUPS: f64 = 36.0;

#[derive(Clone, Debug, Default)]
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

/// Calls `visit` with a line for every total that any of `tables` has, ascending.
pub(super) fn each(
    request: &Request,
    tables: &[Table],
    mut visit: impl FnMut(&Line) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let blank = Line { cells: vec![Vec::new(); request.shown().count()], chances: vec![0.0] };
    if let [table] = tables {
        let mut line = blank;
        return table.each_row(|row| visit(line.fill(row)));
    }
    // Each table pushes its rows, so taking turns among them needs a thread for each.
    thread::scope(|scope| {
        let start = |table| {
            let (sender, receiver) = mpsc::sync_channel(256);
            let mut line = blank.clone();
            let send = move |row: &mut TableRow| sender.send((row.total(), line.fill(row).clone()));
            scope.spawn(move || Table::each_row(table, send));
            receiver.into_iter()
        };
        merge(request, tables.iter().map(start).collect(), visit)
    })
}

impl Line {
    fn fill(&mut self, row: &mut TableRow) -> &Self {
        for (index, cell) in self.cells.iter_mut().enumerate() {
            cell.clear();
            row.write_cell(index, cell);
        }
        self.chances[0] = row.chance();
        self
    }
}

fn merge(
    request: &Request,
    sources: Vec<impl Iterator<Item = (i64, Line)>>,
    mut visit: impl FnMut(&Line) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let zero = match request.arguments.precision() {
        Precision::Decimals(decimals @ 1..) => format!("0.{}", "0".repeat(decimals as usize)),
        _ => "0".to_owned(),
    };
    let mut sources: Vec<_> = sources.into_iter().map(|rows| (None, rows.peekable())).collect();
    let mut line = Line { cells: vec![Vec::new(); headings(request).len()], chances: Vec::new() };
    while let Some(total) = sources.iter_mut().filter_map(|(_, rows)| Some(rows.peek()?.0)).min() {
        line.chances.clear();
        line.cells[0] = total.to_string().into_bytes();
        let mut cells = line.cells[1..].iter_mut();
        for (latest, rows) in &mut sources {
            let current = rows.next_if(|(next, _)| *next == total).map(|(_, own)| own);
            let is_possible = current.is_some();
            *latest = current.or(latest.take());
            let (latest, next) = (latest.as_ref(), rows.peek().map(|(_, own)| own));
            line.chances.push(latest.filter(|_| is_possible).map_or(0.0, |own| own.chances[0]));

            let fields = request.shown().enumerate().filter(|&(_, field)| field != Field::Total);
            for ((index, field), cell) in fields.zip(&mut cells) {
                let own = |line: &'_ Line| line.cells[index].clone();
                // Where a pool has no such total, its running sums stand as they are next door.
                *cell = match field {
                    _ if is_possible => latest.map(own),
                    Field::AtMost => latest.map(own),
                    Field::AtLeast => next.map(own),
                    _ if request.is_for_people() => Some(Vec::new()),
                    Field::Ways | Field::Fraction => Some(b"0".into()),
                    _ => None,
                }
                .unwrap_or_else(|| zero.clone().into_bytes());
            }
        }
        visit(&line)?;
    }
    Ok(())
}

/// The totals in a screenful of equal groups, with each far tail as one more.
pub(super) fn groups(request: &Request, summaries: &[Summary]) -> Result<Body, Failure> {
    let (size, ranges) = group_ranges(request, summaries);
    let mut asked = ranges.clone();
    if request.fields.contains(&Field::AtLeast) {
        asked.extend(ranges.iter().map(|range| *range.start()..=i64::MAX));
    }
    let chances = request.each_pool(|pool| request.solver.chances(pool, &asked))?;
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
    Ok(Body::Groups { size, lines: ranges.iter().enumerate().map(line).collect() })
}

fn group_ranges(request: &Request, summaries: &[Summary]) -> (i64, Vec<RangeInclusive<i64>>) {
    let (mut lowest, mut highest, mut first, mut last) = (i64::MAX, i64::MIN, i64::MAX, i64::MIN);
    for (pool, summary) in request.pools.iter().zip(summaries) {
        let reach = (REACH * summary.standard_deviation.to_f64()).ceil() as i64;
        (lowest, highest) = (lowest.min(pool.lowest()), highest.max(pool.highest()));
        first = first.min((summary.median - reach).max(pool.lowest()));
        last = last.max((summary.median + reach).min(pool.highest()));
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
