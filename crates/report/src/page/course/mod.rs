//! The main path: a chapter for each idea, in floats, on one running example.
//!
//! A chapter is a template of `<article class="idea">`s, and each of those is one slide. Its question
//! is asked only if this run's [`evidence`] bears the right answer out. A slide's `data-path` is the
//! shortest ready path that has it, its `data-minutes` is an estimate, and its `<dl class="notes">`
//! is for the speaker.

mod charts;
mod opening;

use askama::Template;
use dicesum_growth::Class;
pub(super) use opening::Opening;

use super::gallery::{Gallery, Picture};
use super::part::Part;
use super::sections::{Overview, race};
use super::source::Source;
use super::study::evidence::{self, Bounds, Drowned, FASTER, FasterMachine, Forecast, Prices};
use super::study::{Limit, Rounding, Study, Takeover, Timing, Verdict};
use super::words::{self, InWords};
use crate::example::{self, DICE, FACES};
use crate::known::{self, TUNED};
use crate::pictures::{self, costs, fourier};
use crate::results::{Algorithm, Numbers};

/// Where the polynomials of the FFT's worked example are evaluated.
const POINTS: [f64; 5] = [-2.0, -1.0, 0.0, 1.0, 2.0];

/// The DP as three plain loops, to count from.
const LOOPS: &str = include_str!("../../../python/loops.py");

/// What a chapter is about, which picks its template.
#[derive(Clone, Copy)]
enum Topic<'a> {
    Problem,
    /// An algorithm that has a chapter written for it.
    Step(&'static str),
    Book,
    Growth,
    /// An algorithm that has no chapter written for it.
    Other(&'a Algorithm),
    Exact,
    Limit,
    Practice,
}

#[derive(Template)]
#[template(path = "course/chapter.html")]
struct Chapter<'a> {
    topic: Topic<'a>,
    /// The name of its algorithm, or else its HTML id.
    name: &'a str,
    study: &'a Study<'a>,
    gallery: &'a Gallery,
}

pub(super) fn chapters<'a>(study: &'a Study<'a>, gallery: &'a Gallery) -> Vec<Part> {
    let step = |name, title| (Topic::Step(name), name, title);
    let mut plan = vec![
        (Topic::Problem, "problem", "The problem"),
        step(known::NAIVE, "Try every roll"),
        step(known::MEMO, "Never answer twice"),
        step(known::ROLLING, "Fill the table in order"),
        (Topic::Book, "book", "From the interview book"),
        (Topic::Growth, "growth", "Naming growth"),
        step(known::WINDOW, "Slide a window"),
        step(known::PARALLEL, "Convolution"),
        step(known::FFT, "The fast Fourier transform"),
        step(known::RECURRENCE, "Compute only the answer"),
    ];
    for algorithm in study.lessons().filter(|algorithm| algorithm.name != TUNED) {
        let name = &algorithm.name[..];
        if !plan.iter().any(|it| matches!(it.0, Topic::Step(_)) && it.1 == name) {
            plan.push((Topic::Other(algorithm), name, name));
        }
    }
    plan.extend([
        (Topic::Exact, "exact", "Exact numbers"),
        (Topic::Limit, "limit", "How low can it go?"),
        (Topic::Practice, "practice", "In practice"),
    ]);
    let chapter = |(topic, name, title)| {
        let part = Part::new(name, title, Chapter { topic, name, study, gallery });
        match topic {
            Topic::Step(_) | Topic::Other(_) => {
                Part { id: format!("step-{name}"), style: study.name(name).style, ..part }
            }
            _ => part,
        }
    };
    plan.into_iter().map(chapter).collect()
}

impl Chapter<'_> {
    /// The pictures of a small run of the chapter's algorithm.
    fn mechanism(&self) -> Vec<Picture> {
        self.gallery.pictures(&self.study.results.traces, Some(self.name))
    }

    /// The picture that the chapter counts a cost from.
    fn cost(&self, picture: pictures::Picture) -> Picture {
        self.gallery.picture(&format!("cost-{}", self.name), picture)
    }

    /// The code of the chapter's algorithm that was timed.
    fn rust(&self) -> Vec<Source> {
        let algorithm = self.study.lessons().filter(|algorithm| algorithm.name == self.name);
        Source::rust(algorithm.flat_map(|it| self.study.chapter_source(it)))
    }

    /// The same algorithm in Python, a function at a time.
    fn python(&self) -> Vec<Source> {
        Source::python(match self.name {
            known::NAIVE => include_str!("../../../python/naive.py"),
            known::MEMO => include_str!("../../../python/memo.py"),
            known::ROLLING => include_str!("../../../python/rolling.py"),
            known::WINDOW => include_str!("../../../python/window.py"),
            known::PARALLEL => include_str!("../../../python/parallel.py"),
            known::FFT => include_str!("../../../python/fft.py"),
            known::RECURRENCE => include_str!("../../../python/recurrence.py"),
            _ => "",
        })
    }
}

/// The polynomial of `count` of the example's dice, at `x`.
fn value(count: usize, x: f64) -> f64 {
    example::row(count).iter().rev().fold(0.0, |higher, &ways| higher * x + ways as f64)
}
