//! How far each algorithm gets in a given time, and where one overtakes another.

use askama::Template;

use crate::page::study::{Contest, Outcome};
use crate::page::study::{Limit, Name, Study, Timing};
use crate::page::words::{InWords, kind};
use crate::results::Numbers;
use crate::units::DAY;

const WAITS: [(&str, f64); 4] =
    [("1 ms", 1e-3), ("1 second", 1.0), ("1 minute", 60.0), ("1 day", DAY)];

#[derive(Template)]
#[template(path = "sections/reach.html")]
pub(in crate::page) struct Reach<'a> {
    /// The memory that no estimate may exceed.
    memory: u64,
    memory_is_known: bool,
    tables: Vec<(Numbers, Vec<Row<'a>>)>,
}

struct Row<'a> {
    name: Name<'a>,
    limits: [Limit; WAITS.len()],
    /// Its contests with the algorithms that beat it at some size, but lose to it in the end.
    overtakes: Vec<Contest<'a>>,
}

impl<'a> Reach<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>) -> Self {
        let run = &study.results.run;
        let memory = study.memory_bytes();
        let row = |timing: &Timing<'a>| {
            let numbers = timing.series.numbers;
            let against =
                |other: &Timing| study.contest(timing.name.text, other.name.text, numbers);
            let contests = study.main_timings(numbers).filter_map(against);
            Row {
                name: timing.name,
                limits: WAITS.map(|(_, seconds)| timing.reach(seconds, memory)),
                overtakes: contests.filter(is_crossover).collect(),
            }
        };
        let table = |numbers| (numbers, study.main_timings(numbers).map(row).collect::<Vec<_>>());
        Self {
            memory,
            memory_is_known: run.machine.memory_bytes.is_some(),
            tables: study.kinds().map(table).filter(|(_, rows)| !rows.is_empty()).collect(),
        }
    }
}

/// Whether it loses early and wins in the end. One die is ignored: some algorithms do no work then.
fn is_crossover(contest: &Contest) -> bool {
    contest.last().outcome() == Outcome::Faster
        && contest.is_settled()
        && contest.rounds.iter().any(|round| round.own.n > 1 && round.outcome() == Outcome::Slower)
}
