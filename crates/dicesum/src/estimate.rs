//! The time and memory that a question will take, from formulas.

use dicesum_core::Cost;
use dicesum_tuned::{ExactTable, FloatTable, stream_cost};

use crate::counts;
use crate::decimal::{QUICK_DIGITS, pack_primes};
use crate::pool::{Offsets, Pool};
use crate::registry::Numbers;
use crate::solver::Solver;
use crate::table::Column;

/// The formulas give a usual time. An estimate is this much longer, so that what the limits accept
/// also finishes on a machine that is having a slow spell.
pub(crate) const MARGIN: f64 = 1.5;

/// What is wanted of a pool.
#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    Distribution,
    Table,
    Summary,
    /// The chances of some ranges of offsets.
    Chances(&'a [Offsets]),
}

/// One way to answer a question.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub(crate) numbers: Numbers,
    pub(crate) cost: Cost,
}

impl Solver {
    pub(crate) fn estimate(&self, pool: &Pool, question: Question, numbers: Numbers) -> Plan {
        let sum = pool.sum();
        let solving = match (self.teaching(pool), numbers, question) {
            (Some((algorithm, dice)), ..) => algorithm.cost(dice, numbers),
            (_, Numbers::Float, _) => FloatTable::cost(sum),
            (.., Question::Distribution) => ExactTable::cost(sum),
            (.., Question::Table | Question::Summary) => stream_cost(sum),
            (.., Question::Chances(ranges)) => counts::cost(sum, ranges),
        };
        Plan { numbers, cost: with_margin(solving) + self.writing_cost(pool, question, numbers) }
    }

    /// The cost of going from the solver's numbers to the answer as text.
    pub(crate) fn writing_cost(&self, pool: &Pool, question: Question, numbers: Numbers) -> Cost {
        let totals = pool.sum().totals();
        let limbs = if numbers == Numbers::Exact { 1.0 + pool.sum().bits() / 53.0 } else { 0.0 };
        let conversion = 25.0 * limbs.powf(1.5);
        let cell = |&column| self.cell_nanoseconds(column, pool, limbs);
        // Reading a row of floats costs about the same whatever is printed of it.
        let reading = if limbs == 0.0 { 72.0 } else { 0.0 };
        let row = || reading + self.columns.iter().map(cell).sum::<f64>();
        let nanoseconds = match question {
            Question::Distribution => 0.0,
            Question::Summary => totals * (20.0 + 3.0 * limbs),
            Question::Table if self.algorithm.is_some() => totals * (row() + conversion),
            Question::Table => totals * row(),
            Question::Chances(ranges) => {
                let adding_up = if limbs == 0.0 { totals } else { conversion };
                ranges.len() as f64 * (row() + adding_up)
            }
        };
        with_margin(Cost::new((nanoseconds + conversion) * 1e-9, 100.0 * limbs))
    }

    /// The time to work out one cell and write it, when exact numbers have `limbs` limbs of 16
    /// digits. Floats have none.
    fn cell_nanoseconds(&self, column: Column, pool: &Pool, limbs: f64) -> f64 {
        const PER_BYTE: f64 = 0.4;
        match column {
            Column::Total => 10.0,
            // Their digits are ready, and are only copied.
            Column::Ways => 10.0 + 2.4 * limbs,
            Column::Fraction => 150.0 + limbs * (32.0 * PER_BYTE + 9.5 * cancelling_passes(pool)),
            Column::Probability | Column::AtLeast | Column::AtMost => {
                let digits = f64::from(self.precision.count());
                let is_long = limbs > 0.0 && digits > QUICK_DIGITS.into();
                let division =
                    if is_long { 1500.0 + 100.0 * (digits / 16.0).powf(1.5) } else { 0.0 };
                let in_floats = if column == Column::Probability { 15.0 } else { 25.0 };
                let rounding = if limbs == 0.0 { in_floats } else { 50.0 };
                rounding + 2.0 * limbs + division + digits * PER_BYTE
            }
        }
    }
}

pub(crate) fn with_margin(usual: Cost) -> Cost {
    Cost::new(MARGIN * usual.seconds, usual.bytes)
}

/// About how many passes over a number it takes to reduce one fraction.
fn cancelling_passes(pool: &Pool) -> f64 {
    let weights: Vec<u64> = pool.terms().iter().map(|term| term.die.weight()).collect();
    // With fair dice little cancels. Weights can put a prime into the ways once for every die.
    let uneven = pool.terms().iter().filter(|term| !term.die.is_fair());
    let bits: f64 = uneven.map(|term| term.count as f64 * (term.die.weight() as f64).log2()).sum();
    let words = if weights.len() <= 1000 { pack_primes(&weights).len() } else { weights.len() };
    5.0 * words as f64 + bits / 200.0
}
