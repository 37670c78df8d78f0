//! The middle chapters: the way from quadratic time to linear.

use askama::Template;
use dicesum_growth::Class;

use super::evidence::{self, Count, Doubling, Upset};
use super::lesson::{Lesson, doubling, figure, times};
use crate::example;
use crate::figure::Figure;
use crate::page::contest::{Contest, Outcome, Sweep};
use crate::page::gallery::{Gallery, Picture};
use crate::page::rounding::Rounding;
use crate::page::sections::{TUNED, against_faces, speed_ups, thread_contests};
use crate::page::source::Source;
use crate::page::study::{Limit, Study, Timing, Verdict};
use crate::page::words::{self, InWords};
use crate::pictures::costs::{self, Part};
use crate::pictures::fourier;
use crate::results::{Numbers, Point, Series};

#[derive(Template)]
#[template(path = "course/window.html")]
pub(super) struct Window<'a> {
    lesson: Lesson<'a>,
    python: Vec<Source>,
    chart: Option<Figure>,
    /// The last doubling of the faces, if it doubles the window's work and quadruples the DP's.
    doubling: Option<Doubling<'a>>,
    cost: Picture,
}

impl<'a> Window<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery) -> Self {
        let swept = |name: &str| {
            let is_it = |one: &&Series| one.algorithm == name && one.numbers == Numbers::Float;
            study.results.by_faces.iter().find(is_it)
        };
        let doubling = |name| Doubling::last(swept(name)?, Sweep::Faces, Count::Operations);
        let chart =
            against_faces(study, ["rolling", "window"].into_iter().filter_map(swept).collect());
        Self {
            lesson: Lesson::new(study, gallery, "window"),
            python: Source::python(include_str!("../../../python/window.py")),
            chart: figure(gallery, "window", &chart),
            doubling: doubling("rolling")
                .and_then(|it| it.by(4.0).and(doubling("window")?.by(2.0))),
            cost: gallery.picture("cost-window", costs::triangle(Part::LeftHalf)),
        }
    }
}

#[derive(Template)]
#[template(path = "course/parallel.html")]
pub(super) struct Parallel<'a> {
    lesson: Lesson<'a>,
    python: Vec<Source>,
    chart: Option<Figure>,
    doubling: Option<Doubling<'a>>,
    cost: Picture,
    threads: Option<Threads<'a>>,
}

/// `parallel` on the most threads, against itself on one.
struct Threads<'a> {
    contest: Contest<'a>,
    chart: Option<Figure>,
}

impl<'a> Parallel<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery) -> Self {
        let mut contests = thread_contests(study);
        contests.retain(|it| it.own.algorithm == "parallel" && it.own.numbers == Numbers::Float);
        let threads = contests.into_iter().max_by_key(|it| it.own.threads).map(|contest| {
            let mut chart = speed_ups(std::slice::from_ref(&contest), Numbers::Float);
            chart.title = "The speed-up from threads".to_owned();
            Threads { chart: figure(gallery, "threads", &chart), contest }
        });
        Self {
            lesson: Lesson::new(study, gallery, "parallel"),
            python: Source::python(include_str!("../../../python/parallel.py")),
            chart: figure(gallery, "parallel", &times(study, "parallel", &["rolling"])),
            doubling: doubling(study, "parallel", Class::Quadratic),
            cost: gallery.picture("cost-parallel", costs::squares()),
            threads,
        }
    }
}

impl Threads<'_> {
    fn count(&self) -> u32 {
        self.contest.own.threads
    }

    /// Whether threads give no gain at the smallest size, and a plausible gain at the largest.
    fn decides(&self) -> bool {
        let (first, last) = (self.contest.rounds[0], self.contest.last());
        first.outcome() != Outcome::Faster
            && last.outcome() == Outcome::Faster
            && self.contest.is_settled()
            && last.speed_up() <= self.most()
    }

    /// The highest speed-up that can be put down to the threads.
    fn most(&self) -> f64 {
        1.05 * f64::from(self.count())
    }
}

/// The variant of `fft` whose operations can be counted.
const BY_HAND: &str = "fft-by-hand";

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

#[derive(Template)]
#[template(path = "course/recurrence.html")]
pub(super) struct Recurrence<'a> {
    lesson: Lesson<'a>,
    python: Vec<Source>,
    cost: Picture,
    chart: Option<Figure>,
    forecast: Option<Forecast<'a>>,
    study: &'a Study<'a>,
}

/// The dice that fit in a second, and a small measurement to foretell that from.
struct Forecast<'a> {
    known: &'a Point,
    dice: f64,
    is_measured: bool,
}

impl<'a> Recurrence<'a> {
    pub(super) fn new(study: &'a Study<'a>, gallery: &mut Gallery) -> Self {
        Self {
            lesson: Lesson::new(study, gallery, "recurrence"),
            python: Source::python(include_str!("../../../python/recurrence.py")),
            cost: gallery.picture("cost-recurrence", costs::triangle(Part::LastRow)),
            chart: figure(gallery, "recurrence", &times(study, "recurrence", &["rolling", "fft"])),
            forecast: Forecast::new(study),
            study,
        }
    }

    /// Whether some algorithm's dice in a second lie past its last point.
    fn extrapolates(&self) -> bool {
        let mut shown = self.study.main_timings(Numbers::Float).filter(|it| it.name.text != TUNED);
        shown.any(|timing| timing.last().seconds < 1.0)
    }
}

impl<'a> Forecast<'a> {
    /// `None` unless the linear forecast is right to within a factor of 3. The question's wrong
    /// choices are then over 10 times too small.
    fn new(study: &Study<'a>) -> Option<Self> {
        doubling(study, "recurrence", Class::Linear)?;
        let timing = study.timing("recurrence", Numbers::Float)?;
        let known = timing.series.points.iter().rfind(|point| point.seconds < 1e-3)?;
        let (dice, is_measured) = match timing.reach(1.0, study.memory_bytes()) {
            Limit::Measured(dice) => (dice, true),
            Limit::Extrapolated(dice) => (dice, false),
            _ => return None,
        };
        let forecast = Self { known, dice, is_measured };
        (1.0 / 3.0..3.0).contains(&(dice / forecast.reach_if(1.0))).then_some(forecast)
    }

    fn reach_if(&self, exponent: f64) -> f64 {
        evidence::reach(self.known, self.known.seconds.recip(), exponent)
    }
}
