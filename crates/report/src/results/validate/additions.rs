//! The optional keys.

use super::{Checked, DICE, SECONDS, at, each, plain_name, require, within};
use crate::results::additions::{Additions, Attempt, Expectation, Sampling};

pub(in crate::results) fn additions(additions: &Additions) -> Checked {
    additions.sampling.iter().try_for_each(|found| at("sampling", sampling(found)))?;
    each("methods", &additions.methods, 128, |method| {
        method.expectation.iter().try_for_each(|found| at("expectation", expectation(found)))
    })?;
    each("one_total", &additions.one_total, 16, |entrant| {
        plain_name(&entrant.name)?;
        attempts("middle", &entrant.middle)?;
        attempts("tail", &entrant.tail)
    })
}

fn sampling(sampling: &Sampling) -> Checked {
    within("rounds", sampling.rounds, 1..=u32::MAX)?;
    within("sample_seconds", sampling.sample_seconds, 0.0..=*SECONDS.end())?;
    within("warm_up_seconds", sampling.warm_up_seconds, 0.0..=*SECONDS.end())?;
    within("confidence", sampling.confidence, 0.0..=1.0)
}

fn expectation(Expectation { values, .. }: &Expectation) -> Checked {
    each("values", values, 512, |&(n, value)| {
        within("n", n, DICE)?;
        within("its value", value, 1e-100..=1e100)
    })?;
    require(values.is_sorted_by(|first, next| first.0 < next.0), "n must rise along its values")
}

fn attempts(name: &str, attempts: &[Attempt]) -> Checked {
    each(name, attempts, 256, |attempt| {
        within("n", attempt.n, 1..=1_000_000_000_000_000)?;
        within("seconds", attempt.seconds, SECONDS)?;
        within("seconds_low", attempt.seconds_low, *SECONDS.start()..=attempt.seconds)?;
        within("seconds_high", attempt.seconds_high, attempt.seconds..=*SECONDS.end())?;
        within("relative_error", attempt.relative_error, 0.0..=1e100)?;
        within("resolution", attempt.resolution, 1e-100..=1.0)
    })?;
    at(name, require(attempts.is_sorted_by(|first, next| first.n < next.n), "n must rise"))
}
