//! Convolution, with threads as an aside.

use askama::Template;
use dicesum_growth::Class;

use super::lesson::{Lesson, doubling, figure, times};
use crate::figure::Figure;
use crate::page::gallery::{Gallery, Picture};
use crate::page::sections::{speed_ups, thread_contests};
use crate::page::source::Source;
use crate::page::study::Study;
use crate::page::study::evidence::Doubling;
use crate::page::study::{Contest, Outcome};
use crate::page::words::InWords;
use crate::pictures::costs::{self};
use crate::results::Numbers;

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
