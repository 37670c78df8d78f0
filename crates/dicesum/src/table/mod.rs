//! Every total of a pool as text, one row at a time.

mod tails;

use std::f64::consts::LOG10_2;
use std::sync::Arc;

use dicesum_core::Wide;
use dicesum_tuned::{FloatTable, all_ways, each_decimal, ways_between};

use crate::decimal::{Natural, Rounder};
use crate::distribution::Entries;
use crate::pool::Pool;
use crate::probability::{Rolls, quotient};
use crate::solver::Solver;

/// Something that a table can say about each total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Column {
    /// The total itself.
    Total,
    /// The number of rolls that make it, in full.
    Ways,
    /// Its probability, rounded.
    Probability,
    /// Its probability as a reduced fraction.
    Fraction,
    /// The probability of this total or more.
    AtLeast,
    /// The probability of this total or less.
    AtMost,
}

/// The [columns](crate::Solver::columns) of every possible total, for printing.
///
/// Exact ways are computed as they are visited and never stored, so a table of gigabytes needs
/// only a few rows' worth of memory.
///
/// ```
/// use dicesum::{Column, Solver};
///
/// let solver = Solver::new().columns(&[Column::Total, Column::Fraction]);
/// let mut text = Vec::new();
/// solver.table(&"2d2".parse()?)?.each_row(|row| {
///     row.write_cell(0, &mut text);
///     text.push(b' ');
///     row.write_cell(1, &mut text);
///     text.push(b'\n');
///     Ok::<(), dicesum::Error>(())
/// })?;
/// assert_eq!(text, b"2 1/4\n3 1/2\n4 1/4\n");
/// # Ok::<(), dicesum::Error>(())
/// ```
#[derive(Debug)]
pub struct Table {
    pub(crate) pool: Pool,
    /// `None` if the ways are worked out as they are visited.
    entries: Option<Entries>,
    solver: Solver,
    rolls: Arc<Rolls>,
}

/// One total of a [`Table`].
#[derive(Debug)]
pub struct TableRow<'a> {
    total: i64,
    columns: &'a [Column],
    /// One for each column, because a rounder is quickest when successive numbers are close.
    rounders: &'a mut [Rounder],
    values: Values<'a>,
}

#[derive(Debug)]
enum Values<'a> {
    Exact { digits: &'a [u8], counts: &'a Counts, rolls: &'a Rolls },
    Float { chance: Wide, at_least: Wide, at_most: Wide },
}

/// The ways for this total, for it or more, and for it or less, as far as the columns need them.
#[derive(Debug, Default)]
struct Counts {
    ways: Natural,
    at_least: Natural,
    at_most: Natural,
}

impl Table {
    pub(crate) fn new(pool: &Pool, entries: Option<Entries>, solver: Solver) -> Self {
        Self { pool: pool.clone(), entries, solver, rolls: Rolls::of(pool) }
    }

    /// Its floats, unless it is exact or they come from a teaching algorithm.
    pub(crate) fn accurate_floats(&self) -> Option<&FloatTable> {
        let Some(Entries::Floats(floats)) = &self.entries else { return None };
        self.solver.algorithm.is_none().then_some(floats)
    }

    /// A bound on the length of a column's cells, for lining them up without a pass over the rows.
    ///
    /// # Panics
    ///
    /// If the table has no column at `index`.
    pub fn widest_cell(&self, index: usize) -> usize {
        let rolls_digits = (self.pool.sum().bits() * LOG10_2 + 1.001) as usize;
        let length = |total: i64| total.to_string().len();
        let Solver { columns, precision, algorithm, .. } = &self.solver;
        match (columns[index], &self.entries) {
            (Column::Total, _) => length(self.pool.lowest()).max(length(self.pool.highest())),
            (Column::Ways, _) => rolls_digits,
            (Column::Fraction, _) => 2 * rolls_digits + 1,
            // Rounding noise in a lesson's floats can be negative, and as small as any `f64`.
            (_, Some(Entries::Floats(_))) if algorithm.is_some() => 1 + precision.widest(324),
            _ => precision.widest(rolls_digits as u64),
        }
    }

    /// The probability of the most likely total, for scaling a drawing. No text is made.
    pub fn highest_chance(&self) -> f64 {
        let (sum, progress) = (self.pool.sum(), &self.solver.progress);
        let most = match (&self.entries, sum.known_modes().map(|modes| *modes.start())) {
            (Some(Entries::Floats(floats)), Some(mode)) => return floats.get(mode).to_f64(),
            (Some(Entries::Floats(floats)), None) => {
                return floats.iter().map(|(_, chance)| chance.to_f64()).fold(0.0, f64::max);
            }
            (_, Some(mode)) => ways_between(sum, mode..=mode, progress),
            (_, None) => all_ways(sum, progress).map(|(_, ways)| ways).max().unwrap_or_default(),
        };
        quotient(&most, &sum.rolls()).to_f64()
    }

    /// Calls `visit` with every possible total, lowest first. It can be called again.
    ///
    /// # Errors
    ///
    /// It stops at the first error from `visit`, and returns it.
    pub fn each_row<E>(
        &self,
        mut visit: impl FnMut(&mut TableRow) -> Result<(), E>,
    ) -> Result<(), E> {
        let Solver { columns, precision, progress, .. } = &self.solver;
        let mut rounders = vec![Rounder::new(*precision); columns.len()];
        let span = self.pool.sum().span();
        let mut visit = |offset: u64, values: Values| {
            progress.set(offset, span);
            let (total, rounders) = (self.pool.total(offset), &mut rounders[..]);
            visit(&mut TableRow { total, columns, rounders, values })
        };
        let (at_least, at_most) =
            (columns.contains(&Column::AtLeast), columns.contains(&Column::AtMost));

        let needs_value =
            columns.iter().any(|column| !matches!(column, Column::Total | Column::Ways));
        let mut counts = Counts::default();
        let mut visit_digits = |offset: u64, digits: &[u8]| {
            if at_least && offset == 0 {
                counts.at_least = self.rolls.decimal().value.clone();
            } else if at_least {
                counts.at_least.subtract(&counts.ways);
            }
            if needs_value {
                counts.ways.read(digits);
            }
            if at_most {
                counts.at_most.add(&counts.ways);
            }
            visit(offset, Values::Exact { digits, counts: &counts, rolls: &self.rolls })
        };

        match &self.entries {
            None => each_decimal(self.pool.sum(), visit_digits),
            Some(Entries::Exact(table)) => table
                .iter()
                .try_for_each(|(offset, ways)| visit_digits(offset, ways.to_string().as_bytes())),
            Some(Entries::Floats(floats)) if at_least || at_most => {
                tails::each(floats, |offset, [chance, at_least, at_most]| {
                    visit(offset, Values::Float { chance, at_least, at_most })
                })
            }
            // No column shows the tails, so they are not summed, and any value can stand for them.
            Some(Entries::Floats(floats)) => floats.iter().try_for_each(|(offset, chance)| {
                visit(offset, Values::Float { chance, at_least: chance, at_most: chance })
            }),
        }
    }
}

impl TableRow<'_> {
    /// The total.
    pub fn total(&self) -> i64 {
        self.total
    }

    /// Its probability, for drawing. It is 0 below about 10⁻³²³.
    pub fn chance(&self) -> f64 {
        match self.values {
            Values::Float { chance, .. } => chance.to_f64(),
            Values::Exact { digits, rolls, .. } => rolls.decimal().share(digits),
        }
    }

    /// Appends the ASCII text of one column to `out`.
    ///
    /// # Panics
    ///
    /// If the table has no column at `index`.
    pub fn write_cell(&mut self, index: usize, out: &mut Vec<u8>) {
        let rounder = &mut self.rounders[index];
        match (self.columns[index], &self.values) {
            (Column::Total, _) => {
                out.extend_from_slice(itoa::Buffer::new().format(self.total).as_bytes())
            }
            (Column::Ways, Values::Exact { digits, .. }) => out.extend_from_slice(digits),
            (Column::Fraction, Values::Exact { counts, rolls, .. }) => {
                rolls.decimal().write_fraction(&counts.ways, out);
            }
            (column, Values::Exact { counts, rolls, .. }) => {
                let ways = column.pick(&counts.ways, &counts.at_least, &counts.at_most);
                rounder.write_ratio(ways, rolls.decimal(), out);
            }
            (column, Values::Float { chance, at_least, at_most }) => {
                rounder.write_float(*column.pick(chance, at_least, at_most), out);
            }
        }
    }
}

impl Column {
    fn pick<T>(self, exactly: T, at_least: T, at_most: T) -> T {
        match self {
            Self::AtLeast => at_least,
            Self::AtMost => at_most,
            _ => exactly,
        }
    }
}
