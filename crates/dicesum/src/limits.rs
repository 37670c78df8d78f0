//! Estimates of time and memory, the choice of numbers that follows from them, and refusals.

use dicesum_tuned::{ExactTable, FloatTable, stream_cost};

use crate::counts::{self, Offsets};
use crate::decimal::{QUICK_DIGITS, pack_primes};
use crate::pool::{Die, Term};
use crate::registry::Numbers;
use crate::solver::FLOAT_DIGITS;
use crate::{Column, Cost, Error, Pool, Precision, Refusal, Solver};

pub(crate) const MOST_SECONDS: f64 = 60.0;
pub(crate) const MOST_BYTES: f64 = 4e9;

/// An exact answer that takes less than this is not worth replacing by floats.
const UNNOTICED_SECONDS: f64 = 0.1;

/// What is wanted of a pool.
#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    Distribution,
    Table,
    Summary,
    /// The chances of some ranges of offsets.
    Chances(&'a [Offsets]),
}

impl Solver {
    /// The numbers in which to answer `question`, if it is within the limits.
    pub(crate) fn plan(&self, pool: &Pool, question: Question) -> Result<Numbers, Error> {
        if self.precision.count() > Precision::MOST_DIGITS {
            return Err(Error::TooManyDigits(self.precision.count()));
        } else if self.numbers == Some(Numbers::Float) && self.shows_counts() {
            return Err(Error::NeedsExactNumbers);
        } else if let Some(algorithm) = self.algorithm
            && pool.fair_dice().is_none()
        {
            return Err(Error::NeedsFairDice(algorithm.name));
        }
        let (numbers, estimate) = self.choose(pool, question);
        if self.allows(estimate) {
            return Ok(numbers);
        }

        let works = |solver: Self| self.allows(solver.choose(pool, question).1);
        let rounded = self.clone().columns(&[Column::Total, Column::Probability]);
        let floats = rounded.numbers(Numbers::Float).precision(Precision::Digits(FLOAT_DIGITS));
        Err(Error::TooCostly(Box::new(Refusal {
            estimate,
            only_time: self.clone().without_time_limit().allows(estimate),
            floats_would_work: numbers == Numbers::Exact && works(floats),
            default_would_work: self.algorithm.is_some()
                && works(Self { algorithm: None, ..self.clone() }),
            smaller_pool: self.smaller_pool(pool, question),
        })))
    }

    /// A time too long for an `f64` is never allowed. That also keeps naive recursion, whose
    /// depth is the logarithm of its time, within the stack.
    fn allows(&self, cost: Cost) -> bool {
        let most_seconds = if self.limits_time { MOST_SECONDS } else { f64::MAX };
        cost.seconds <= most_seconds && cost.bytes <= MOST_BYTES
    }

    fn choose(&self, pool: &Pool, question: Question) -> (Numbers, Cost) {
        let option = |numbers| (numbers, self.cost(pool, question, numbers));
        if let Some(numbers) = self.numbers {
            return option(numbers);
        }
        // A teaching algorithm's floats would not keep the promise of 12 digits in every tail.
        if self.shows_counts() || self.precision.count() > FLOAT_DIGITS || self.algorithm.is_some()
        {
            return option(Numbers::Exact);
        }
        let (exact, float) = (option(Numbers::Exact), option(Numbers::Float));
        let prefers_exact = match (self.allows(exact.1), self.allows(float.1)) {
            (true, true) => exact.1.seconds <= UNNOTICED_SECONDS.max(1.5 * float.1.seconds),
            (false, false) => exact.1.seconds < float.1.seconds,
            (exact_fits, _) => exact_fits,
        };
        if prefers_exact { exact } else { float }
    }

    fn cost(&self, pool: &Pool, question: Question, numbers: Numbers) -> Cost {
        let sum = pool.sum();
        let solving = match (self.teaching(pool), numbers, question) {
            (Some((algorithm, dice)), ..) => algorithm.cost(dice, numbers),
            (None, Numbers::Float, _) => FloatTable::cost(sum),
            (None, Numbers::Exact, Question::Distribution) => ExactTable::cost(sum),
            (None, Numbers::Exact, Question::Table | Question::Summary) => stream_cost(sum),
            (None, Numbers::Exact, Question::Chances(ranges)) => counts::cost(sum, ranges),
        };

        let limbs = if numbers == Numbers::Exact { 1.0 + sum.bits() / 53.0 } else { 0.0 };
        let conversion = 25.0 * limbs.powf(1.5);
        let row = || {
            self.columns
                .iter()
                .map(|&column| self.cell_nanoseconds(column, pool, limbs))
                .sum::<f64>()
        };
        let nanoseconds = match question {
            Question::Distribution => 0.0,
            Question::Summary => sum.totals() * (20.0 + 3.0 * limbs),
            Question::Table if self.algorithm.is_some() => sum.totals() * (row() + conversion),
            Question::Table => sum.totals() * row(),
            Question::Chances(ranges) => {
                let adding_up = if limbs == 0.0 { sum.totals() } else { conversion };
                ranges.len() as f64 * (row() + adding_up)
            }
        };
        solving + Cost::new((nanoseconds + conversion) * 1e-9, 100.0 * limbs)
    }

    /// The time to work out one cell and write it, when exact numbers have `limbs` limbs of 16
    /// digits. Floats have none.
    fn cell_nanoseconds(&self, column: Column, pool: &Pool, limbs: f64) -> f64 {
        const PER_BYTE: f64 = 0.4;
        match column {
            Column::Total => 15.0,
            Column::Ways => 10.0 + 16.0 * limbs * PER_BYTE,
            Column::Fraction => 150.0 + limbs * (32.0 * PER_BYTE + 6.0 * cancelling_passes(pool)),
            Column::Probability | Column::AtLeast | Column::AtMost => {
                let digits = f64::from(self.precision.count());
                let is_long = limbs > 0.0 && digits > QUICK_DIGITS.into();
                let division =
                    if is_long { 1500.0 + 100.0 * (digits / 16.0).powf(1.5) } else { 0.0 };
                50.0 + 2.0 * limbs + division + digits * PER_BYTE
            }
        }
    }

    /// The pool with its counts of dice cut down until it fits, or failing that its faces.
    fn smaller_pool(&self, pool: &Pool, question: Question) -> Option<Pool> {
        // A long pool would make a slow search and an unreadable suggestion.
        if pool.to_string().len() > 80 {
            return None;
        }
        let fitting = |scale: f64, of_faces: bool| {
            let terms = pool.terms().iter().map(|term| match term.die {
                Die::Numbered(faces) if of_faces => {
                    Term { die: Die::Numbered(scaled(faces, scale)), ..term.clone() }
                }
                _ if of_faces => term.clone(),
                _ => Term { count: scaled(term.count, scale), ..term.clone() },
            });
            let smaller = Pool::new(terms.collect(), pool.constant().into())?;
            let span = smaller.sum().span();
            let middle;
            let question = match question {
                Question::Chances(ranges) => {
                    middle = vec![Some(span / 2..=span); ranges.len()];
                    Question::Chances(&middle)
                }
                other => other,
            };
            let limited = Self { limits_time: true, ..self.clone() };
            limited.allows(limited.choose(&smaller, question).1).then_some(smaller)
        };
        [false, true].into_iter().find_map(|of_faces| {
            let (mut low, mut high) = (1e-18, 1.0_f64);
            let mut best = fitting(low, of_faces)?;
            for _ in 0..14 {
                let scale = (low * high).sqrt();
                match fitting(scale, of_faces) {
                    Some(smaller) => (low, best) = (scale, smaller),
                    None => high = scale,
                }
            }
            Some(best)
        })
    }
}

/// `number` × `scale`, rounded down to two significant digits, but not to zero.
fn scaled(number: u64, scale: f64) -> u64 {
    let scaled = ((number as f64 * scale) as u64).max(1);
    let unit = 10_u64.pow(scaled.ilog10().saturating_sub(1));
    (scaled / unit * unit).min(number)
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
