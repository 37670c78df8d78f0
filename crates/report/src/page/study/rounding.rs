//! How far each float method is from the exact answer.

use super::{Known, Name, Study};
use crate::results::{Accuracy, ErrorProfile};

/// An entry is right if its relative error is below this: six digits.
const RIGHT: f64 = 1e-6;

/// How one method did.
pub(in crate::page) struct Rounding<'a> {
    pub(in crate::page) name: Name<'a>,
    pub(in crate::page) question: &'a Accuracy,
    pub(in crate::page) profile: &'a ErrorProfile,
}

/// What a method gave for one total.
#[derive(Clone, Copy)]
pub(in crate::page) struct Entry {
    pub(in crate::page) total: f64,
    pub(in crate::page) given: f64,
    pub(in crate::page) truth: f64,
    /// Relative to the truth.
    pub(in crate::page) error: f64,
}

impl<'a> Rounding<'a> {
    pub(in crate::page) fn all(study: &Study<'a>) -> Vec<Self> {
        let Some(question) = &study.results.accuracy else { return Vec::new() };
        let rounding = |profile: &'a ErrorProfile| Self {
            name: study.name(&profile.method),
            question,
            profile,
        };
        question.profiles.iter().map(rounding).collect()
    }

    pub(in crate::page) fn of(known: Known, study: &Study<'a>) -> Option<Self> {
        Self::all(study).into_iter().find(|it| it.name.text == known.name())
    }

    pub(in crate::page) fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.question.exact.len()).map(|index| Entry {
            total: self.question.n as f64 + index as f64,
            given: self.profile.probabilities[index],
            truth: self.question.exact[index],
            error: self.profile.relative_errors[index],
        })
    }

    pub(in crate::page) fn worst(&self) -> f64 {
        self.entries().map(|entry| entry.error).fold(0.0, f64::max)
    }

    pub(in crate::page) fn wrong(&self) -> usize {
        self.entries().filter(|entry| entry.error >= RIGHT).count()
    }

    pub(in crate::page) fn is_wrong_only_above_the_mean(&self) -> bool {
        let left_half = self.question.exact.len().div_ceil(2);
        self.entries().take(left_half).all(|entry| entry.error < RIGHT)
    }

    pub(in crate::page) fn negative(&self) -> usize {
        self.entries().filter(|entry| entry.given < 0.0).count()
    }

    /// How many totals got a probability of exactly 0, which is always wrong.
    pub(in crate::page) fn zeros(&self) -> usize {
        self.entries().filter(|entry| entry.given == 0.0).count()
    }

    /// The magnitude of the largest nonzero answer whose relative error is 100% or more, if any.
    pub(in crate::page) fn noise_floor(&self) -> Option<f64> {
        let drowned = self.entries().filter(|entry| entry.error >= 1.0 && entry.given != 0.0);
        drowned.map(|entry| entry.given.abs()).reduce(f64::max)
    }
}
