//! How far each float method is from the exact answer.

use super::{Name, Study};
use crate::results::{Accuracy, ErrorProfile};

/// An entry is right if its relative error is below this: six digits.
const RIGHT: f64 = 1e-6;

/// How one method did.
pub(crate) struct Rounding<'a> {
    pub(crate) name: Name<'a>,
    pub(crate) question: &'a Accuracy,
    pub(crate) profile: &'a ErrorProfile,
}

/// What a method gave for one total.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) total: f64,
    pub(crate) given: f64,
    pub(crate) truth: f64,
    /// Relative to the truth.
    pub(crate) error: f64,
}

impl<'a> Rounding<'a> {
    pub(crate) fn all(study: &Study<'a>) -> Vec<Self> {
        let Some(question) = &study.results.accuracy else { return Vec::new() };
        let rounding = |profile: &'a ErrorProfile| Self {
            name: study.name(&profile.method),
            question,
            profile,
        };
        question.profiles.iter().map(rounding).collect()
    }

    pub(crate) fn of(name: &str, study: &Study<'a>) -> Option<Self> {
        Self::all(study).into_iter().find(|it| it.name.text == name)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.question.exact.len()).map(|index| Entry {
            total: self.question.n as f64 + index as f64,
            given: self.profile.probabilities[index],
            truth: self.question.exact[index],
            error: self.profile.relative_errors[index],
        })
    }

    pub(crate) fn worst(&self) -> f64 {
        self.entries().map(|entry| entry.error).fold(0.0, f64::max)
    }

    pub(crate) fn wrong(&self) -> usize {
        self.entries().filter(|entry| entry.error >= RIGHT).count()
    }

    pub(crate) fn is_wrong_only_above_the_mean(&self) -> bool {
        let left_half = self.question.exact.len().div_ceil(2);
        self.entries().take(left_half).all(|entry| entry.error < RIGHT)
    }

    pub(crate) fn negative(&self) -> usize {
        self.entries().filter(|entry| entry.given < 0.0).count()
    }

    /// How many totals got a probability of exactly 0, which is always wrong.
    pub(crate) fn zeros(&self) -> usize {
        self.entries().filter(|entry| entry.given == 0.0).count()
    }

    /// The magnitude of the largest nonzero answer whose relative error is 100% or more, if any.
    pub(crate) fn noise_floor(&self) -> Option<f64> {
        let drowned = self.entries().filter(|entry| entry.error >= 1.0 && entry.given != 0.0);
        drowned.map(|entry| entry.given.abs()).reduce(f64::max)
    }
}
