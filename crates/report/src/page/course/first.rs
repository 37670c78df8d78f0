//! The first chapters: the problem, and the way from exponential time to quadratic.

use askama::Template;
use dicesum_growth::Class;

use super::evidence::{self, Doubling, is_clearly};
use super::lesson::{Lesson, doubling, figure, times};
use crate::chart::{Anchor, Axis, Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::page::contest::{Outcome, Round};
use crate::page::gallery::{Gallery, Picture};
use crate::page::source::Source;
use crate::page::study::Study;
use crate::page::words::InWords;
use crate::pictures::costs::{self, Part};
use crate::results::{Mechanism, Numbers, Point, Trace};

/// How many times as fast the imagined machine is.
const FASTER: f64 = 1000.0;

#[derive(Template)]
#[template(path = "course/problem.html")]
pub(super) struct Problem {
    grid: Vec<Picture>,
    /// The faces of the dice in that picture, if the question about them has one right answer.
    faces: Option<u32>,
    answer: Picture,
}

impl Problem {
    pub(super) fn new(study: &Study, gallery: &mut Gallery) -> Self {
        let traces = &study.results.traces;
        let faces = |trace: &Trace| match &trace.mechanism {
            Mechanism::Grid { ways } if trace.faces > 2 && trace.algorithm.is_none() => {
                (ways[0] == 1 && ways[trace.faces as usize - 1] == trace.faces)
                    .then_some(trace.faces)
            }
            _ => None,
        };
        Self {
            grid: gallery.pictures(traces, None),
            faces: traces.iter().find_map(faces),
            answer: gallery.picture("example", costs::answer()),
        }
    }
}

#[derive(Template)]
#[template(path = "course/naive.html")]
pub(super) struct Naive<'a> {
    lesson: Lesson<'a>,
    python: Vec<Source>,
    chart: Option<Figure>,
    doubling: Option<Doubling<'a>>,
    cost: Picture,
    machine: Option<FasterMachine<'a>>,
}

/// What `naive` would do on a machine [`FASTER`] times as fast.
struct FasterMachine<'a> {
    last: &'a Point,
    chart: Option<Figure>,
}

impl<'a> Naive<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery) -> Self {
        // With fewer dice or faces, two of the question's choices would be the same.
        let doubling = doubling(study, "naive", Class::Exponential)
            .filter(|work| work.from.n > 1 && work.from.faces > 2);
        Self {
            // The picture of `naive`'s recursion is shown at the start of the next chapter instead.
            lesson: Lesson::without_pictures(study, "naive"),
            python: Source::python(include_str!("../../../python/naive.py")),
            chart: figure(gallery, "naive", &times(study, "naive", &[])),
            machine: doubling.as_ref().and_then(|_| FasterMachine::new(study, gallery)),
            doubling,
            cost: gallery.picture("cost-naive", costs::leaves()),
        }
    }
}

impl<'a> FasterMachine<'a> {
    fn new(study: &Study<'a>, gallery: &mut Gallery) -> Option<Self> {
        let timing = study.timing("naive", Numbers::Float)?;
        let mut machine = Self { last: timing.last(), chart: None };
        let measured = timing.series.points.iter().map(|point| (point.n as f64, point.seconds));
        let beyond = (machine.last.n + 1..=machine.reach()).map(|n| n as f64);
        let faster = measured.chain(beyond.map(|n| (n, machine.seconds(n))));
        let faster = faster.map(|(n, seconds)| (n, seconds / FASTER));

        let mut chart = times(study, "naive", &[]);
        chart.title = format!("naive here, and {} times as fast", FASTER.whole());
        chart.x = Axis::linear("dice, n", Unit::Whole).starting_at(0.0);
        chart.lines.push(Line::new("imagined", Style::GUIDE, faster).shaped(Shape::Curve));
        let same_time = [1, machine.reach() + 1].map(|n| (n as f64, machine.last.seconds));
        let same_time = Line::new("same time", Style::INK.faint(), same_time);
        chart.lines.push(same_time.shaped(Shape::Curve).labelled_at(Anchor::Along(0.0)));
        machine.hundred_dice().is_normal().then_some(())?;
        machine.chart = figure(gallery, "faster-machine", &chart);
        Some(machine)
    }

    /// The time for `n` dice here, at the pace of the largest size that was timed.
    fn seconds(&self, n: f64) -> f64 {
        self.last.seconds * (self.last.faces as f64).powf(n - self.last.n as f64)
    }

    fn hundred_dice(&self) -> f64 {
        self.seconds(100.0)
    }

    fn reach(&self) -> u64 {
        self.last.n + FASTER.log(self.last.faces as f64) as u64
    }

    fn reach_if(&self, exponent: f64) -> f64 {
        evidence::reach(self.last, FASTER, exponent)
    }
}

#[derive(Template)]
#[template(path = "course/memo.html")]
pub(super) struct Memo<'a> {
    /// The calls without a cache.
    tree: Vec<Picture>,
    lesson: Lesson<'a>,
    python: Vec<Source>,
    chart: Option<Figure>,
    doubling: Option<Doubling<'a>>,
    cost: Picture,
}

impl<'a> Memo<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery) -> Self {
        Self {
            tree: gallery.pictures(&study.results.traces, Some("naive")),
            lesson: Lesson::new(study, gallery, "memo"),
            python: Source::python(include_str!("../../../python/memo.py")),
            chart: figure(gallery, "memo", &times(study, "memo", &["naive"])),
            doubling: doubling(study, "memo", Class::Quadratic),
            cost: gallery.picture("cost-memo", costs::triangle(Part::Whole)),
        }
    }
}

#[derive(Template)]
#[template(path = "course/rolling.html")]
pub(super) struct Rolling<'a> {
    lesson: Lesson<'a>,
    python: Vec<Source>,
    chart: Option<Figure>,
    /// The last round against `memo`, if `rolling` is clearly faster and both are quadratic.
    gain: Option<Round<'a>>,
    cost: Picture,
}

impl<'a> Rolling<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery) -> Self {
        let is_quadratic = |name| doubling(study, name, Class::Quadratic).is_some();
        let last = study.contest("rolling", "memo", Numbers::Float).map(|contest| contest.last());
        Self {
            lesson: Lesson::new(study, gallery, "rolling"),
            python: Source::python(include_str!("../../../python/rolling.py")),
            chart: figure(gallery, "rolling", &times(study, "rolling", &["naive", "memo"])),
            gain: last
                .filter(|&round| is_clearly(round, Outcome::Faster))
                .filter(|_| is_quadratic("rolling") && is_quadratic("memo")),
            cost: gallery.picture("cost-rolling", costs::triangle(Part::TwoRows)),
        }
    }
}
