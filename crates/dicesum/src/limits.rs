//! Chooses exact numbers or floats from the cost estimates, and refuses work past the limits.

use dicesum_core::Cost;

use crate::error::{Error, Refusal};
use crate::estimate::{Plan, Question};
use crate::pool::{Die, Pool, Term};
use crate::registry::Numbers;
use crate::settings::Settings;

/// An exact answer that takes less than this is not worth replacing by floats.
pub(crate) const UNNOTICED_SECONDS: f64 = 0.1;

/// The longest that the saddle point is given. Nearly every pool needs under a millisecond.
const MOST_SADDLE_SECONDS: f64 = 10.0;

impl Settings {
    /// How to answer `question`, if it is within the limits.
    pub(crate) fn plan(&self, pool: &Pool, question: Question) -> Result<Plan, Error> {
        self.check(pool)?;
        let plan = self.choose(pool, question);
        if self.allows(plan.cost) {
            return Ok(plan);
        }
        let works = |other: Self| self.allows(other.choose(pool, question).cost);
        let (algorithm, numbers) = (self.algorithm, Some(Numbers::Float));
        Err(Error::TooCostly(Box::new(Refusal {
            estimate: plan.cost,
            limit: self.limit,
            only_time: plan.cost.seconds.is_finite() && plan.cost.bytes <= self.limit.bytes,
            floats_would_work: plan.numbers == Numbers::Exact
                && works(Self { algorithm, numbers, ..Self::within(self.limit) }),
            default_would_work: algorithm.is_some()
                && works(Self { algorithm: None, ..self.clone() }),
            smaller_pool: self.smaller_pool(pool, question),
            smaller_rival: None,
        })))
    }

    /// A time too long for an `f64` is never allowed. That also keeps naive recursion, whose
    /// depth is the logarithm of its time, within the stack.
    pub(crate) fn allows(&self, cost: Cost) -> bool {
        cost.seconds.is_finite()
            && cost.seconds <= self.limit.seconds
            && cost.bytes <= self.limit.bytes
    }

    /// The better of exact numbers and a row of floats, whether or not it is within the limits.
    pub(crate) fn choose(&self, pool: &Pool, question: Question) -> Plan {
        let plan = |numbers| self.estimate(pool, question, numbers);
        if let Some(numbers) = self.required_numbers() {
            return plan(numbers);
        }
        let (exact, float) = (plan(Numbers::Exact), plan(Numbers::Float));
        let (exact_seconds, float_seconds) = (exact.cost.seconds, float.cost.seconds);
        let prefers_exact = match (self.allows(exact.cost), self.allows(float.cost)) {
            (true, true) => exact_seconds <= UNNOTICED_SECONDS.max(1.5 * float_seconds),
            (false, false) => exact_seconds < float_seconds,
            (exact_fits, _) => exact_fits,
        };
        if prefers_exact { exact } else { float }
    }

    /// How long the saddle point may try: no longer than any of the `others` that is allowed.
    pub(crate) fn saddle_seconds(&self, others: &[Cost]) -> f64 {
        let allowed = others.iter().filter(|&&cost| self.allows(cost)).map(|cost| cost.seconds);
        allowed.fold(MOST_SADDLE_SECONDS.min(self.limit.seconds), f64::min)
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
            // Suggest only a pool that takes under an hour, even when there is no time limit.
            let seconds = self.limit.seconds.min(3600.0);
            let limited = Self { limit: Cost::new(seconds, self.limit.bytes), ..self.clone() };
            limited.allows(limited.choose(&smaller, question).cost).then_some(smaller)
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
