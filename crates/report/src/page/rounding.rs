//! How far each float method is from the exact answer, and the charts that show it.

use super::study::{Name, Study};
use super::words::InWords;
use crate::chart::{Anchor, Axis, Chart, Line, Shape, Style, Unit};
use crate::results::{Accuracy, ErrorProfile};

/// An entry is right if its relative error is below this: six digits.
const RIGHT: f64 = 1e-6;

/// What the first release's results call `window-unmirrored`.
const OLD_UNMIRRORED: &str = "unmirrored-window";

/// How one method did.
pub(super) struct Rounding<'a> {
    pub(super) name: Name<'a>,
    pub(super) question: &'a Accuracy,
    pub(super) profile: &'a ErrorProfile,
}

/// What a method gave for one total.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) total: f64,
    pub(super) given: f64,
    pub(super) truth: f64,
    /// Relative to the truth.
    pub(super) error: f64,
}

impl<'a> Rounding<'a> {
    pub(super) fn all(study: &Study<'a>) -> Vec<Self> {
        let Some(question) = &study.results.accuracy else { return Vec::new() };
        let rounding = |profile: &'a ErrorProfile| {
            let mut name = study.name(&profile.method);
            if name.text == OLD_UNMIRRORED {
                name.style = study.name("window").style.dashed();
            }
            Self { name, question, profile }
        };
        question.profiles.iter().map(rounding).collect()
    }

    pub(super) fn is_unmirrored_window(&self) -> bool {
        ["window-unmirrored", OLD_UNMIRRORED].contains(&self.name.text)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> {
        (0..self.question.exact.len()).map(|index| Entry {
            total: self.question.n as f64 + index as f64,
            given: self.profile.probabilities[index],
            truth: self.question.exact[index],
            error: self.profile.relative_errors[index],
        })
    }

    pub(super) fn worst(&self) -> f64 {
        self.entries().map(|entry| entry.error).fold(0.0, f64::max)
    }

    pub(super) fn wrong(&self) -> usize {
        self.entries().filter(|entry| entry.error >= RIGHT).count()
    }

    pub(super) fn is_wrong_only_above_the_mean(&self) -> bool {
        let left_half = self.question.exact.len().div_ceil(2);
        self.entries().take(left_half).all(|entry| entry.error < RIGHT)
    }

    pub(super) fn negative(&self) -> usize {
        self.entries().filter(|entry| entry.given < 0.0).count()
    }

    /// How many totals got a probability of exactly 0, which is always wrong.
    pub(super) fn zeros(&self) -> usize {
        self.entries().filter(|entry| entry.given == 0.0).count()
    }

    /// The magnitude of the largest nonzero answer whose relative error is 100% or more, if any.
    pub(super) fn noise_floor(&self) -> Option<f64> {
        let drowned = self.entries().filter(|entry| entry.error >= 1.0 && entry.given != 0.0);
        drowned.map(|entry| entry.given.abs()).reduce(f64::max)
    }

    /// Its relative errors, as a line. Errors of 0 and answers of 0 are left out, since either
    /// would make the line jump.
    pub(super) fn error_line(&self) -> Line {
        let drawn = self.entries().filter(|entry| entry.error > 0.0 && entry.given != 0.0);
        let anchor = match self.wrong() {
            0 => Anchor::End,
            _ if self.is_wrong_only_above_the_mean() => Anchor::Along(0.95),
            _ => Anchor::Along(0.1),
        };
        Line::new(self.name.text, self.name.style, drawn.map(|entry| (entry.total, entry.error)))
            .shaped(Shape::Curve)
            .labelled_at(anchor)
    }

    /// What it gave, beside the truth.
    pub(super) fn answers(&self) -> Chart {
        let with_sign = |sign: f64| {
            let sizes = self.entries().map(move |entry| (entry.total, sign * entry.given));
            sizes.filter(|&(_, size)| size > 0.0)
        };
        let truth = self.entries().map(|entry| (entry.total, entry.truth));
        let line = |line: Line, shape, along| line.shaped(shape).labelled_at(Anchor::Along(along));
        let mut lines = vec![
            line(Line::new("the truth", Style::INK, truth), Shape::Curve, 0.08),
            line(Line::new("positive", self.name.style, with_sign(1.0)), Shape::Dots, 0.6),
            line(Line::new("negative", Style::contrasting(4), with_sign(-1.0)), Shape::Dots, 0.9),
        ];
        if let Some(floor) = self.noise_floor() {
            let ends = [0, self.question.exact.len() - 1];
            let ends = ends.map(|index| (self.question.n as f64 + index as f64, floor));
            let label = format!("noise: {}", floor.digits(2));
            lines.push(line(Line::new(label, Style::GUIDE, ends), Shape::Curve, 0.0));
        }
        Chart {
            title: format!("What {} answers for {}", self.name.text, self.question.n.dice()),
            x: Axis::linear("total", Unit::Whole),
            y: Axis::log("size of the probability (log scale)", Unit::Number).ending_at(1e3),
            lines,
        }
    }
}
