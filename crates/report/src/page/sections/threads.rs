//! The same algorithm on one thread and on more.

use crate::chart::{Axis, Chart, Line, Style, Unit};
use crate::page::gallery::{Gallery, Views};
use crate::page::study::Contest;
use crate::page::words::{InWords, kind};
use crate::results::Numbers;

pub(super) fn charts(contests: &[Contest], gallery: &Gallery) -> Views {
    gallery.for_each_kind("threads", |numbers| speed_ups(contests, numbers))
}

/// Each algorithm's contests on the most threads, which get a sentence each.
pub(super) fn widest<'a>(contests: &'a [Contest<'a>]) -> impl Iterator<Item = &'a Contest<'a>> {
    contests.iter().filter(|contest| {
        let mut same = contests.iter().filter(|other| other.rival == contest.rival);
        same.all(|other| other.own.threads <= contest.own.threads)
    })
}

pub(crate) fn speed_ups(contests: &[Contest], numbers: Numbers) -> Chart {
    let contests: Vec<&Contest> = contests.iter().filter(|it| it.own.numbers == numbers).collect();
    let several = contests.iter().any(|one| one.own.algorithm != contests[0].own.algorithm);
    let line = |(index, contest): (usize, &&Contest)| {
        let threads = contest.own.threads.of("thread");
        let label = if several { format!("{}, {threads}", contest.own.algorithm) } else { threads };
        let own = Style::named(&contest.own.algorithm).filter(|_| contests.len() == 1);
        let points = contest.rounds.iter().map(|round| (round.own.n, round.speed_up_range()));
        Line::new(label, own.unwrap_or(Style::contrasting(index)), points)
    };
    let mut lines: Vec<Line> = contests.iter().enumerate().map(line).collect();

    if let Some(widest) = contests.iter().max_by_key(|contest| contest.own.threads) {
        let sizes = contests.iter().flat_map(|it| &it.rounds).map(|round| round.own.n as f64);
        lines.insert(0, Line::level("1 thread", 1.0, sizes.clone()));
        lines.insert(0, Line::level("ideal", widest.own.threads.into(), sizes));
    }
    Chart {
        title: format!("Speed-up from threads, with {}", kind(&numbers)),
        x: Axis::dice(),
        y: Axis::linear("speed, against one thread", Unit::Times).starting_at(0.0),
        lines,
    }
}
