//! The format that people read: aligned columns, bars and a line of summary.

use dicesum::{Pool, Summary, Table};

use super::answer::{Answer, Body};
use super::arguments::Field;
use super::lines::{self, Line};
use super::output::Output;
use super::records::{self, Record, Value};
use super::request::Request;
use super::side_by_side;
use crate::columns::{GAP, aligned};
use crate::failure::Failure;

const SHORTEST_BAR: usize = 4;
const LONGEST_BAR: usize = 60;

/// If the most likely totals form more runs than this, the summary line only counts them.
const MOST_NAMED_RUNS: usize = 4;

/// A heading is cut to this length. The summary below has each pool in full.
const LONGEST_TITLE: usize = 24;

/// A longer table takes its widths from a bound, since measuring would double its time.
const MOST_MEASURED_TOTALS: u64 = 10_000;

type Visitor<'a> = &'a mut dyn FnMut(&Line) -> Result<(), Failure>;

pub(super) fn write(
    request: &Request,
    answer: &Answer,
    is_first: bool,
    output: &mut Output,
) -> Result<(), Failure> {
    if !is_first {
        output.end_line()?;
    }
    match &answer.body {
        Body::Tables(tables) => {
            let is_long =
                request.pools.iter().any(|pool| pool.most_totals() > MOST_MEASURED_TOTALS);
            let each = |visit: Visitor| side_by_side::each(request, tables, visit);
            let extent =
                if is_long { Extent::bounded(request, tables) } else { Extent::measured(each)? };
            write_lines(request, extent, each, output)?
        }
        Body::Groups { lines, .. } => {
            let each = |visit: Visitor| lines.iter().try_for_each(visit);
            write_lines(request, Extent::measured(each)?, each, output)?
        }
        Body::Records(records) => write_records(request, records, output)?,
        Body::Nothing => {}
    }
    if !answer.summaries.is_empty() {
        output.end_line()?;
        for (pool, summary) in request.pools.iter().zip(&answer.summaries) {
            output.line(&summary_line(request, pool, summary))?;
        }
    }
    if let Body::Groups { size, .. } = answer.body {
        let grouping = match size {
            1 => "Each far tail is one group.".to_owned(),
            _ => format!("Totals are in groups of {size}, and each far tail is one."),
        };
        let note = format!("{grouping} For every total, add --all.");
        output.line(&request.screen.wrap(note.split_whitespace()))?;
    }
    if !answer.contests.is_empty() {
        if !matches!(answer.body, Body::Nothing) {
            output.end_line()?;
        }
        write_records(request, &answer.contests, output)?;
    }
    Ok(())
}

/// The room that some lines need.
struct Extent {
    /// The length of the longest cell under each heading.
    widths: Vec<usize>,
    highest_chance: f64,
}

impl Extent {
    /// Goes through the lines an extra time, so that they never have to be held.
    fn measured(each: impl Fn(Visitor) -> Result<(), Failure>) -> Result<Self, Failure> {
        let (mut widths, mut highest_chance) = (Vec::new(), f64::MIN_POSITIVE);
        each(&mut |line| {
            widths.resize(line.cells.len(), 0);
            for (width, cell) in widths.iter_mut().zip(&line.cells) {
                *width = cell.len().max(*width);
            }
            highest_chance = line.chances.iter().copied().fold(highest_chance, f64::max);
            Ok(())
        })?;
        Ok(Self { widths, highest_chance })
    }

    /// Asks the tables for bounds instead, which may leave a column wider than it need be.
    fn bounded(request: &Request, tables: &[Table]) -> Self {
        let width = |(field, pool): (Field, usize)| {
            let ends = request.pools.iter().flat_map(|pool| [pool.lowest(), pool.highest()]);
            match request.shown().position(|shown| shown == field) {
                Some(index) if field != Field::Total => tables[pool].widest_cell(index),
                _ => ends.map(|total| total.to_string().len()).max().unwrap_or(0),
            }
        };
        Self {
            widths: lines::headings(request).into_iter().map(width).collect(),
            highest_chance: tables
                .iter()
                .map(Table::highest_chance)
                .fold(f64::MIN_POSITIVE, f64::max),
        }
    }
}

fn write_lines(
    request: &Request,
    extent: Extent,
    each: impl Fn(Visitor) -> Result<(), Failure>,
    output: &mut Output,
) -> Result<(), Failure> {
    let headings = lines::headings(request);
    let title = |&heading| shortened(lines::title(request, heading)).into_bytes();
    let cells = headings.iter().map(title).collect();
    let titles = Line { cells, chances: vec![0.0; request.pools.len()] };

    let width = |(title, cells): (&Vec<u8>, usize)| cells.max(title.len());
    let widths: Vec<usize> = titles.cells.iter().zip(extent.widths).map(width).collect();
    // The last column of a terminal is left empty, because some wrap when it is written to.
    let spare =
        (request.screen.width + 1).saturating_sub(widths.iter().map(|width| width + GAP).sum());
    let bar = (spare / request.pools.len()).saturating_sub(GAP).min(LONGEST_BAR);

    let mut write = |line: &Line| {
        let out = &mut output.buffer;
        // Spaces are only counted here until some text follows, so that no line ends in spaces.
        let mut owed = 0;
        let settle = |owed: usize, out: &mut Vec<u8>| out.resize(out.len() + owed, b' ');
        for (index, (cell, &(field, pool))) in line.cells.iter().zip(&headings).enumerate() {
            let padding = widths[index].saturating_sub(cell.len());
            // Whole numbers line up at their last digit, and probabilities at their point.
            let before = if matches!(field, Field::Total | Field::Ways) { padding } else { 0 };
            if cell.is_empty() {
                owed += padding + GAP;
            } else {
                settle(std::mem::replace(&mut owed, padding - before + GAP) + before, out);
                out.extend_from_slice(cell);
            }
            // Each pool's bar follows the last of its cells.
            if bar >= SHORTEST_BAR && headings.get(index + 1).is_none_or(|next| next.1 != pool) {
                let length = line.chances[pool] / extent.highest_chance * bar as f64;
                if length >= request.screen.shortest_bar() {
                    settle(owed, out);
                    owed = bar + GAP - request.screen.bar(length, out);
                } else {
                    owed += bar + GAP;
                }
            }
        }
        output.end_line()
    };
    write(&titles)?;
    each(&mut write)
}

/// A title without its middle, if it is too long.
fn shortened(mut title: String) -> String {
    if title.len() > LONGEST_TITLE {
        title.replace_range(LONGEST_TITLE / 2 - 2..title.len() - LONGEST_TITLE / 2, "...");
    }
    title
}

/// Writes a line for each record, under a line of names. Summaries, and records too wide for the
/// screen, are turned on their side: the names run down the left, and each record is a column.
fn write_records(
    request: &Request,
    records: &[Record],
    output: &mut Output,
) -> Result<(), Failure> {
    let names = records[0].iter().map(|(name, _)| name.replace('-', " ")).collect();
    let values = |record: &Record| record.iter().map(|(_, value)| value.text()).collect();
    let across: Vec<Vec<String>> = [names].into_iter().chain(records.iter().map(values)).collect();
    let down = |index: usize| across.iter().map(|row| row[index].clone()).collect();
    let mut lines = aligned(&across);
    if records[0].iter().any(|(_, value)| matches!(value, Value::Totals(_)))
        || lines.iter().any(|line| line.len() > request.screen.width)
    {
        lines = aligned(&(0..across[0].len()).map(down).collect::<Vec<_>>());
    }
    lines.iter().try_for_each(|line| output.line(line))
}

fn summary_line(request: &Request, pool: &Pool, summary: &Summary) -> String {
    let runs = &summary.most_likely;
    let named = runs.iter().flat_map(|run| match (run.start(), run.end()) {
        (first, last) if last - first > 1 => vec![format!("{first} to {last}")],
        _ => run.clone().map(|total| total.to_string()).collect(),
    });
    let most_likely = match runs.len() {
        ..=MOST_NAMED_RUNS => format!("most likely {}", named.collect::<Vec<_>>().join(" or ")),
        _ => format!("{} totals most likely", runs.iter().cloned().flatten().count()),
    };
    request.screen.wrap([
        format!("{pool}:"),
        format!("mean {},", records::rounded(request, &summary.mean)),
        format!("standard deviation {},", records::rounded(request, &summary.standard_deviation)),
        format!("median {},", summary.median),
        most_likely,
    ])
}
