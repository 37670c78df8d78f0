//! The chapters that make no row for each die: convolution, the FFT and the recurrence.

use askama::Template;

use super::lesson::{Lesson, figure};
use crate::example;
use crate::figure::Figure;
use crate::page::gallery::{Gallery, Picture};
use crate::page::rounding::Rounding;
use crate::page::sections::{speed_ups, thread_contests};
use crate::page::study::evidence::{self, Drowned, Forecast, Upset};
use crate::page::study::{Contest, Known, Limit, Study, TUNED, Timing, Verdict};
use crate::page::words::{self, InWords};
use crate::pictures::fourier;
use crate::results::Numbers;

#[derive(Template)]
#[template(path = "course/parallel.html")]
pub(super) struct Parallel<'a> {
    lesson: Lesson<'a>,
    /// `parallel` on the most threads, against itself on one.
    threads: Option<(Contest<'a>, Option<Figure>)>,
}

impl<'a> Parallel<'a> {
    pub(super) fn new(lesson: Lesson<'a>, study: &Study<'a>, gallery: &mut Gallery) -> Self {
        let mut contests = thread_contests(study);
        contests.retain(|it| it.own.algorithm == lesson.name && it.own.numbers == Numbers::Float);
        let threads = contests.into_iter().max_by_key(|it| it.own.threads).map(|contest| {
            let mut chart = speed_ups(std::slice::from_ref(&contest), Numbers::Float);
            chart.title = "The speed-up from threads".to_owned();
            (contest, figure(gallery, "threads", &chart))
        });
        Self { lesson, threads }
    }
}

/// Where the worked example's polynomials are evaluated.
const POINTS: [f64; 5] = [-2.0, -1.0, 0.0, 1.0, 2.0];

#[derive(Template)]
#[template(path = "course/fft.html")]
pub(super) struct Fft<'a> {
    lesson: Lesson<'a>,
    roots: Picture,
    /// Whether the appendix lists the transform written out.
    has_by_hand: bool,
    /// Where `fft` overtakes `rolling`.
    upset: Option<Upset<'a>>,
    noise: Option<Drowned>,
    noise_chart: Option<Figure>,
}

impl<'a> Fft<'a> {
    pub(super) fn new(lesson: Lesson<'a>, study: &Study<'a>, gallery: &mut Gallery) -> Self {
        let rounding = Rounding::all(study).into_iter().find(|it| it.name.text == lesson.name);
        let by_hand = Known::FftByHand.timing(study);
        Self {
            lesson,
            roots: gallery.picture("example", fourier::roots()),
            has_by_hand: by_hand.is_some_and(|it| !it.algorithm.source.is_empty()),
            upset: Known::Fft.against(Known::Rolling, study).as_ref().and_then(Upset::new),
            noise: rounding.as_ref().and_then(Drowned::new),
            noise_chart: rounding.and_then(|it| figure(gallery, "noise-floor", &it.answers())),
        }
    }
}

/// The polynomial of `count` of the example's dice, at `x`.
fn value(count: usize, x: f64) -> f64 {
    example::row(count).iter().rev().fold(0.0, |higher, &ways| higher * x + ways as f64)
}

#[derive(Template)]
#[template(path = "course/recurrence.html")]
pub(super) struct Recurrence<'a> {
    pub(super) lesson: Lesson<'a>,
    pub(super) forecast: Option<Forecast<'a>>,
    pub(super) study: &'a Study<'a>,
}

impl Recurrence<'_> {
    /// Whether some algorithm's dice in a second lie past its last point.
    fn extrapolates(&self) -> bool {
        let mut shown = self.study.main_timings(Numbers::Float).filter(|it| it.name.text != TUNED);
        shown.any(|timing| timing.last().seconds < 1.0)
    }
}
