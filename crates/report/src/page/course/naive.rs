//! Trying every roll, and what a faster machine would buy.

use askama::Template;

use super::lesson::{Lesson, figure, times};
use crate::chart::{Anchor, Axis, Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::Gallery;
use crate::page::study::evidence;
use crate::page::study::{Known, Study};
use crate::page::words::InWords;
use crate::results::Point;

/// How many times as fast the imagined machine is.
const FASTER: f64 = 1000.0;

#[derive(Template)]
#[template(path = "course/naive.html")]
pub(super) struct Naive<'a> {
    lesson: Lesson<'a>,
    machine: Option<FasterMachine<'a>>,
}

/// What `naive` would do on a machine [`FASTER`] times as fast.
struct FasterMachine<'a> {
    last: &'a Point,
    chart: Option<Figure>,
}

impl<'a> Naive<'a> {
    pub(super) fn new(mut lesson: Lesson<'a>, study: &Study<'a>, gallery: &mut Gallery) -> Self {
        // With fewer dice or faces, two of the question's choices would be the same.
        lesson.doubling.take_if(|work| work.from.n < 2 || work.from.faces < 3);
        let machine = lesson.doubling.as_ref().and_then(|_| FasterMachine::new(study, gallery));
        Self { lesson, machine }
    }
}

impl<'a> FasterMachine<'a> {
    fn new(study: &Study<'a>, gallery: &mut Gallery) -> Option<Self> {
        let timing = Known::Naive.timing(study)?;
        let mut machine = Self { last: timing.last(), chart: None };
        let measured = timing.series.points.iter().map(|point| (point.n as f64, point.seconds));
        let beyond = (machine.last.n + 1..=machine.reach()).map(|n| n as f64);
        let faster = measured.chain(beyond.map(|n| (n, machine.seconds(n))));
        let faster = faster.map(|(n, seconds)| (n, seconds / FASTER));

        let mut chart = times(study, timing.name.text, &[]);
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
