//! The chance of any range of totals, for any dice, to a relative 10⁻¹².
//!
//! It is the [lesson](crate)'s method, with three changes.
//!
//! - **Any dice.** The whole sum is loaded (a [`Tilt`]), and its exponents, which are as large as the
//!   number of dice, are worked out to 106 bits.
//! - **Any range.** Each term is multiplied by a geometric series over the range (`quick`). No two
//!   tails are subtracted, so a narrow range loses nothing.
//! - **Nothing is assumed.** Uneven dice can have rare far totals, and more peaks round the circle.
//!   So every total and term that is left out has a bound, and the bounds and the rounding are
//!   added up. If they could reach the twelfth digit, there is no answer.
//!
//! That takes microseconds, and answers nearly everything. Four slower methods take what it leaves.
//!
//! | For | Method | In |
//! |---|---|---|
//! | a few very wide dice | take them out, and make running sums of the rest | `parts` |
//! | totals near an end | multiply out the first few terms of the polynomial | `ends` |
//! | many dice with a wide gap | fix how many land above it, and add up those cases | `gap` |
//! | a close call, or a total lost among its neighbours | the same circle at 250 bits | `long` |

mod budget;
mod circle;
mod ends;
mod estimate;
mod gap;
mod horizon;
mod long;
mod parts;
mod quick;

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use dicesum_core::precise::Long;
use dicesum_core::{Number, Wide};
use dicesum_tuned::{Split, Sum, Tilt, list};

use budget::Budget;
use estimate::Bounded;
pub use estimate::Estimate;
use parts::Parts;

/// The largest relative error that is let through: half of what is promised.
const MOST_ERROR: f64 = 5e-13;

/// At a *depth* of 40, terms below e^−40 of the largest are left out. A method that can go deeper
/// tries each of these in turn, until its answer is good enough.
const DEPTHS: [f64; 3] = [40.0, 65.0, DEEPEST];
const DEEPEST: f64 = 100.0;

/// The most terms that the wide dice may make, since each can take milliseconds.
const MOST_WIDE_TERMS: f64 = 256.0;

/// With more wide fair dice than this, their row is smooth enough for the saddle point.
const MOST_WIDE_FAIR_DICE: u64 = 8;

#[derive(Clone, Copy, Debug)]
enum Method {
    Quick,
    Apart,
    End,
    Gap,
    Long,
}

/// The methods in the order that they are tried, each with the most seconds that it may take. Two
/// get a brief try early on, and a full one after the others.
const METHODS: [(Method, f64); 7] = [
    (Method::Quick, 3e-3),
    (Method::Apart, f64::INFINITY),
    (Method::End, 0.05),
    (Method::Gap, f64::INFINITY),
    (Method::Quick, f64::INFINITY),
    (Method::End, f64::INFINITY),
    (Method::Long, f64::INFINITY),
];

/// Answers questions about the totals of a [`Sum`], one at a time.
///
/// ```
/// let mut sum = dicesum_tuned::Sum::new();
/// sum.add_fair(1_000_000_000, 6)?;
/// // Totals are given as offsets from the lowest.
/// let mut engine = dicesum_saddle::engine::Engine::new(&sum, 1.0);
/// let chance = engine.between(2_500_100_000..=sum.span()).unwrap();
/// assert_eq!(format!("{:.12}", chance.to_f64()), "0.032039418395");
/// # Ok::<(), dicesum_tuned::TooLarge>(())
/// ```
#[derive(Clone, Debug)]
pub struct Engine {
    /// The dice without their common step, which is the `stride`.
    sum: Sum,
    stride: u64,
    budget: Budget,
    seconds_a_question: f64,
    /// The last that worked comes first, since the next question is usually much the same.
    methods: [(Method, f64); 7],
    /// What [`Method::Apart`] prepares on its first use. It is `None` if no die is wide.
    apart: OnceCell<Option<Parts>>,
    /// The same for [`Method::Long`], which is that method with no dice taken out.
    whole: OnceCell<Parts>,
}

impl Engine {
    /// An engine that gives up after about `seconds` of work in all. The work is counted and not
    /// timed, so it gives up at the same point on every machine.
    pub fn new(sum: &Sum, seconds: f64) -> Self {
        let (sum, stride) = sum.without_stride();
        let (budget, apart, whole) = (Budget::new(&sum, seconds), OnceCell::new(), OnceCell::new());
        Self { sum, stride, budget, seconds_a_question: seconds, methods: METHODS, apart, whole }
    }

    /// Also gives up on any one question that would take more than `seconds`. With many to ask,
    /// that shows at the first of them that there is not time for all.
    #[must_use]
    pub fn with_each_within(self, seconds: f64) -> Self {
        Self { seconds_a_question: seconds, ..self }
    }

    /// The chance of all the totals in a range of offsets together.
    ///
    /// It gives `None` if the error cannot be bounded in time. That can happen when several kinds
    /// of dice have wide gaps, or for an impossible total that is not near an end.
    pub fn between(&mut self, offsets: RangeInclusive<u64>) -> Option<Wide> {
        let is_enough = |chance: &Estimate| chance.is_within(MOST_ERROR);
        let chance = self.estimate(offsets, is_enough).filter(is_enough)?.to_wide();
        Some(if chance > Wide::one() { Wide::one() } else { chance })
    }

    /// The same chance, by one method after another until it `is_enough`, or else the best found.
    pub fn estimate(
        &mut self,
        offsets: RangeInclusive<u64>,
        is_enough: impl Fn(&Estimate) -> bool,
    ) -> Option<Estimate> {
        let (sum, span) = (&self.sum, self.sum.span());
        let range = (offsets.start().div_ceil(self.stride), span.min(offsets.end() / self.stride));
        if range.0 > range.1 || range == (0, span) {
            return Some(Estimate::exact(u8::from(range == (0, span)).into(), 1_u8.into()));
        } else if sum.bits() > Tilt::MOST_BITS {
            return None;
        }
        let (mut budget, mut found) = (self.budget, Vec::new());
        let worked = budget.part(sum, self.seconds_a_question, |budget| {
            self.methods.iter().position(|&(method, seconds)| {
                let depths = if matches!(method, Method::Apart | Method::Gap | Method::Long) {
                    DEPTHS.len()
                } else {
                    1
                };
                let attempt =
                    |&depth| budget.part(sum, seconds, |it| self.by(method, range, depth, it));
                let mut attempts = DEPTHS[..depths].iter().map_while(attempt);
                attempts.any(|chance| {
                    let is_enough = is_enough(&chance);
                    found.push(chance);
                    is_enough
                })
            })
        });
        self.budget = budget;
        let Some(index) = worked else {
            let better =
                |a: Estimate, b: Estimate| if b.total().error < a.total().error { b } else { a };
            return found.into_iter().reduce(better);
        };
        self.methods[..=index].rotate_right(1);
        found.pop()
    }

    fn by(
        &self,
        method: Method,
        range: (u64, u64),
        depth: f64,
        budget: &mut Budget,
    ) -> Option<Estimate> {
        budget.spend_on_point()?;
        let sum = &self.sum;
        match method {
            Method::Quick => quick::between(sum, range, budget).map(Estimate::from),
            // e^(9 − 40) is 3·10⁻¹⁴, so at the first depth the quick method has digits enough.
            Method::Gap => {
                gap::between(sum, range, (9.0 - depth).exp(), budget).map(Estimate::from)
            }
            Method::Apart => {
                let split = || Split::new(sum, MOST_WIDE_TERMS, MOST_WIDE_FAIR_DICE);
                let parts = self.apart.get_or_init(|| split().as_ref().map(Parts::new));
                parts.as_ref()?.between(range, depth, budget)
            }
            Method::End => {
                let turned = (sum.span() - range.1, sum.span() - range.0);
                let (sum, (first, last)) =
                    if range.1 <= turned.1 { (sum, range) } else { (&sum.reflected(), turned) };
                budget.spend_on_end(ends::seconds(sum, last))?;
                let row = ends::up_to(sum, last);
                let chance =
                    list::within(&row, first..=last).fold(Long::ZERO, |all, &one| all + one);
                Some(Bounded::from(chance).into())
            }
            Method::Long => {
                let whole = || Parts::new(&Split { wide: Sum::new(), rest: sum.clone() });
                self.whole.get_or_init(whole).between(range, depth, budget)
            }
        }
    }
}
