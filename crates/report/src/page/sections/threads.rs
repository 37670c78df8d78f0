//! The same algorithm on one thread and on more.

use askama::Template;

use crate::chart::{self, Axis, Chart, Line, Style, Unit};
use crate::page::gallery::{Gallery, Views};
use crate::page::study::{Contest, Noise, Outcome, Round, Study, evidence};
use crate::page::words::{InWords, kind};
use crate::results::Numbers;

#[derive(Template)]
#[template(path = "sections/threads.html")]
pub(in crate::page) struct Threads<'a> {
    study: &'a Study<'a>,
    charts: Views,
    contests: Vec<Contest<'a>>,
}

impl<'a> Threads<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, gallery: &Gallery) -> Self {
        let contests = study.thread_contests();
        let charts = gallery.for_each_kind("threads", |numbers| speed_ups(&contests, numbers));
        Self { study, charts, contests }
    }

    /// Each algorithm's contests on the most threads, which get a sentence each.
    fn widest(&self) -> impl Iterator<Item = &Contest<'a>> {
        self.contests.iter().filter(|contest| {
            let mut same = self.contests.iter().filter(|other| other.rival == contest.rival);
            same.all(|other| other.own.threads <= contest.own.threads)
        })
    }
}

pub(in crate::page) fn speed_ups(contests: &[Contest], numbers: Numbers) -> Chart {
    let contests: Vec<&Contest> = contests.iter().filter(|it| it.own.numbers == numbers).collect();
    let several = contests.iter().any(|one| one.own.algorithm != contests[0].own.algorithm);
    let point = |round: &Round| chart::Point {
        x: round.own.n as f64,
        y: round.speed_up(),
        band: Some((round.speed_up_range().low, round.speed_up_range().high)),
    };
    let line = |(index, contest): (usize, &&Contest)| {
        let threads = contest.own.threads.of("thread");
        let label = if several { format!("{}, {threads}", contest.own.algorithm) } else { threads };
        let own = Style::named(&contest.own.algorithm).filter(|_| contests.len() == 1);
        Line::new(label, own.unwrap_or(Style::contrasting(index)), contest.rounds.iter().map(point))
    };
    let mut lines: Vec<Line> = contests.iter().enumerate().map(line).collect();

    if let Some(widest) = contests.iter().max_by_key(|contest| contest.own.threads) {
        let sizes = || contests.iter().flat_map(|it| &it.rounds).map(|round| round.own.n as f64);
        let ends = [sizes().fold(f64::MAX, f64::min), sizes().fold(0.0, f64::max)];
        for (label, height) in [("1 thread", 1.0), ("ideal", f64::from(widest.own.threads))] {
            lines.insert(0, Line::curve(label, Style::GUIDE, ends.map(|n| (n, height))));
        }
    }
    Chart {
        title: format!("Speed-up from threads, with {}", kind(&numbers)),
        x: Axis::log("dice, n (log scale)", Unit::Whole),
        y: Axis::linear("speed, against one thread", Unit::Times).starting_at(0.0),
        lines,
    }
}
