//! Chooses exact numbers or floats from the cost estimates, and refuses work past the limits.

use std::ops::{Add, RangeInclusive};

use dicesum_core::Cost;

use crate::error::{CloseCall, Error, Refusal};
use crate::estimate::{MARGIN, Plan, Question};
use crate::pool::{Die, Pool, Term};
use crate::registry::Numbers;
use crate::solver::Solver;

/// An exact answer that takes less than this is not worth replacing by floats.
pub(crate) const UNNOTICED_SECONDS: f64 = 0.1 * MARGIN;

impl Solver {
    /// Refuses to answer `question` of all the `pools`, if together they are past the limits.
    pub(crate) fn admit(&self, pools: &[Pool], question: Question) -> Result<(), Error> {
        pools.iter().try_for_each(|pool| self.check(pool))?;
        let cost = |solver: &Self| {
            let costs = pools.iter().map(|pool| solver.choose(pool, question).cost);
            costs.fold(Cost::default(), Add::add)
        };
        if self.allows(cost(self)) {
            return Ok(());
        }
        let plans = pools.iter().map(|pool| (pool, self.choose(pool, question)));
        let slowest = plans.max_by(|a, b| a.1.cost.seconds.total_cmp(&b.1.cost.seconds));
        let (pool, plan) = slowest.expect("a cost past the limits comes from some pool");
        let works = |other: Self| self.allows(cost(&other));
        let mut in_floats = self.quickest().numbers(Numbers::Float);
        in_floats.algorithm = self.algorithm;
        Err(Error::TooCostly(Box::new(Refusal {
            floats_would_work: plan.numbers == Numbers::Exact && works(in_floats),
            default_would_work: self.algorithm.is_some() && works(self.with_default_algorithm()),
            smaller_pool: self.smaller_pool(pool, question, pools.len()),
            ..Refusal::new(cost(self), self.limit)
        })))
    }

    /// Refuses a close call between `candidates`, unless settling it at this `cost` is allowed.
    pub(crate) fn admit_close_call(
        &self,
        subject: &'static str,
        candidates: Vec<RangeInclusive<i64>>,
        cost: Cost,
    ) -> Result<(), Error> {
        let call = CloseCall { subject, candidates, exact: Refusal::new(cost, self.limit) };
        if self.allows(cost) { Ok(()) } else { Err(Error::TooClose(Box::new(call))) }
    }

    /// Whether `cost` is within the limits. Even with no limit on time, one that overflows an `f64`
    /// is not. That holds naive recursion to about a thousand dice, which the stack has room for.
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

    /// How long the saddle point may try before it gives up. `others` are the costs of the methods
    /// that could take over. It should not run for longer than the quickest of those would, nor use
    /// up time that this one needs, though a hundredth of the limit can always be spared.
    pub(crate) fn saddle_seconds(&self, others: &[Cost]) -> f64 {
        let limit = self.limit.seconds.min(Solver::USUAL_LIMITS.seconds);
        let allowed = others.iter().filter(|&&cost| self.allows(cost)).map(|cost| cost.seconds);
        let beside = |next: f64| next.min((self.limit.seconds - next).max(limit / 100.0));
        allowed.reduce(f64::min).map_or(limit, beside).min(limit)
    }

    /// About the largest pool of the same shape for which `question` is within the limits, when
    /// `copies` of it share them. It has fewer dice or, if one of each is too many, fewer faces.
    fn smaller_pool(&self, pool: &Pool, question: Question, copies: usize) -> Option<Pool> {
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
            // No range costs more than the middle third, which is far from both ends.
            let middle;
            let question = match question {
                Question::Chances(ranges) => {
                    middle = vec![Some(span / 3..=span - span / 3); ranges.len()];
                    Question::Chances(&middle)
                }
                other => other,
            };
            // Suggest only a pool that takes under an hour, even when there is no time limit.
            let seconds = self.limit.seconds.min(3600.0) / copies as f64;
            let limited = self.clone().limits(Cost::new(seconds, self.limit.bytes / copies as f64));
            limited.allows(limited.choose(&smaller, question).cost).then_some(smaller)
        };
        [false, true].into_iter().find_map(|of_faces| {
            // Bisect the logarithm of the scale. Fourteen steps find it to within 0.3%.
            let (mut low, mut high) = (1e-18, 1.0_f64);
            let mut best = fitting(low, of_faces)?;
            for _ in 0..14 {
                let scale = (low * high).sqrt();
                match fitting(scale, of_faces) {
                    Some(smaller) => (low, best) = (scale, smaller),
                    None => high = scale,
                }
            }
            Some(best).filter(|best| best != pool)
        })
    }
}

/// `number` × `scale`, rounded down to two significant digits, but not to zero.
fn scaled(number: u64, scale: f64) -> u64 {
    let scaled = ((number as f64 * scale) as u64).max(1);
    let unit = 10_u64.pow(scaled.ilog10().saturating_sub(1));
    (scaled / unit * unit).min(number)
}
