//! The FFT: its worked example, its crossover and its noise.

use askama::Template;

use super::lesson::{Lesson, figure, times};
use crate::example;
use crate::figure::Figure;
use crate::page::gallery::{Gallery, Picture};
use crate::page::rounding::Rounding;
use crate::page::source::Source;
use crate::page::study::Study;
use crate::page::study::evidence::Upset;
use crate::page::words::InWords;
use crate::pictures::fourier;
use crate::results::Numbers;

/// The variant of `fft` whose operations can be counted.
pub(super) const BY_HAND: &str = "fft-by-hand";

/// Where the worked example's polynomials are evaluated.
const POINTS: [f64; 5] = [-2.0, -1.0, 0.0, 1.0, 2.0];

/// An answer is asked about if it is at least this many times too large.
const FAR_OFF: f64 = 1e3;

#[derive(Template)]
#[template(path = "course/fft.html")]
pub(super) struct Fft<'a> {
    roots: Picture,
    /// Whether the appendix lists the transform written out.
    has_by_hand: bool,
    cost: Picture,
    lesson: Lesson<'a>,
    python: Vec<Source>,
    chart: Option<Figure>,
    /// Where `fft` overtakes `rolling`.
    upset: Option<Upset<'a>>,
    noise: Option<Drowned>,
}

/// An answer that looks like a probability, and is only noise.
struct Drowned {
    dice: u64,
    total: f64,
    given: f64,
    truth: f64,
    floor: f64,
    /// How many of the row's answers are negative.
    negative: usize,
    chart: Option<Figure>,
}

impl<'a> Fft<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery) -> Self {
        let rounding = Rounding::all(study).into_iter().find(|method| method.name.text == "fft");
        Self {
            has_by_hand: study
                .timing(BY_HAND, Numbers::Float)
                .is_some_and(|it| !it.algorithm.source.is_empty()),
            roots: gallery.picture("example", fourier::roots()),
            cost: gallery.picture("cost-fft", fourier::levels()),
            lesson: Lesson::new(study, gallery, "fft"),
            python: Source::python(include_str!("../../../python/fft.py")),
            chart: figure(gallery, "fft", &times(study, "fft", &["rolling"])),
            upset: study.contest("fft", "rolling", Numbers::Float).as_ref().and_then(Upset::new),
            noise: rounding.and_then(|rounding| Drowned::new(&rounding, gallery)),
        }
    }
}

impl Drowned {
    fn new(rounding: &Rounding, gallery: &mut Gallery) -> Option<Self> {
        let entry = rounding.entries().find(|entry| entry.given > 0.0 && entry.error > FAR_OFF)?;
        Some(Self {
            dice: rounding.question.n,
            total: entry.total,
            given: entry.given,
            truth: entry.truth,
            floor: rounding.noise_floor()?,
            negative: rounding.negative(),
            chart: figure(gallery, "noise-floor", &rounding.answers()),
        })
    }
}

/// The polynomial of `count` of the example's dice, at `x`.
fn value(count: usize, x: f64) -> f64 {
    example::row(count).iter().rev().fold(0.0, |higher, &ways| higher * x + ways as f64)
}
