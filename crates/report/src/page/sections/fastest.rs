//! The ranking at one size, which the reader can change, and the same at a few sizes side by side.

use std::collections::BTreeMap;

use askama::Template;
use serde::Serialize;

use crate::page::study::{
    Curve, Handover, Known, Name, Ranking, Reason, Rival, Standing, Study, TOO_CLOSE_TO_ESTIMATE,
    Timing,
};
use crate::page::words::{self, InWords, kind};
use crate::results::Numbers;

/// A billion years. A longer estimate is not worth a figure.
const FOR_EVER: f64 = 3.155_76e16;

/// The ranking is first shown at the largest size on offer that is not above this.
const FIRST_SHOWN: u64 = 1000;

#[derive(Template)]
#[template(path = "sections/fastest.html")]
pub(in crate::page) struct Fastest<'a> {
    rankings: Vec<(Ranking<'a>, Overview<'a>)>,
    /// The machine's.
    memory: u64,
}

/// What `fastest.js` needs to show a ranking at any size.
#[derive(Serialize)]
struct Data<'a> {
    rivals: Vec<RivalData<'a>>,
    /// At each size that was timed, fastest first: the rival, its multiple, and whether it is tied.
    standings: BTreeMap<u64, Vec<(usize, f32, bool)>>,
    memory: u64,
    for_ever: f64,
    too_close: f64,
}

#[derive(Serialize)]
struct RivalData<'a> {
    curve: &'a Curve,
    /// The seconds and the bytes at each size that it was timed at.
    timed: BTreeMap<u64, (f64, u64)>,
    /// By rising *n*, its accuracy in words.
    accuracy: Vec<(u64, String)>,
}

impl<'a> Fastest<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>) -> Self {
        let both = |numbers| Ranking::new(study, numbers).zip(Overview::new(study, numbers));
        Self { rankings: study.kinds().filter_map(both).collect(), memory: study.memory_bytes() }
    }

    fn data(&self, ranking: &Ranking) -> String {
        let brief = |it: &Standing| (it.rival, it.multiple.min(f32::MAX.into()) as f32, it.is_tied);
        let rivals = ranking.rivals.iter().map(|rival| RivalData {
            curve: &rival.curve,
            timed: rival
                .timing
                .series
                .points
                .iter()
                .map(|it| (it.n, (it.seconds, it.peak_bytes)))
                .collect(),
            accuracy: accuracy(rival),
        });
        let data = Data {
            rivals: rivals.collect(),
            standings: ranking
                .sizes
                .iter()
                .map(|&n| (n, ranking.at(n).iter().map(brief).collect()))
                .collect(),
            memory: self.memory,
            for_ever: FOR_EVER,
            too_close: TOO_CLOSE_TO_ESTIMATE,
        };
        serde_json::to_string(&data).expect("every key is a number")
    }

    fn bytes(&self, standing: &Standing) -> String {
        standing.bytes.bytes() + if standing.bytes > self.memory as f64 { "†" } else { "" }
    }
}

fn is_packed(rival: &Rival) -> bool {
    rival.timing.name.text == Known::Tuned.name()
}

fn first_shown(ranking: &Ranking) -> u64 {
    let offered = ranking.offered();
    offered.iter().copied().rfind(|&n| n <= FIRST_SHOWN).unwrap_or(offered[0])
}

/// Every rival with its place, counted from 1, and then those that have no standing at `n`.
fn rows<'a>(ranking: &Ranking<'a>, n: &u64) -> Vec<(usize, Option<(usize, Standing<'a>)>)> {
    let (standings, mut place) = (ranking.at(*n), 0);
    let placed = standings.iter().enumerate().map(|(ahead, &standing)| {
        place = if standing.is_tied { place } else { ahead + 1 };
        (standing.rival, Some((place, standing)))
    });
    let others =
        (0..ranking.rivals.len()).filter(|&one| standings.iter().all(|it| it.rival != one));
    placed.chain(others.map(|rival| (rival, None))).collect()
}

fn time(standing: &Standing) -> String {
    let time =
        if standing.seconds < FOR_EVER { standing.seconds.time() } else { "for ever".to_owned() };
    time + if standing.point.is_some() { "" } else { "*" }
}

fn multiple(standing: &Standing) -> String {
    if standing.seconds < FOR_EVER { standing.multiple.times() } else { "–".to_owned() }
}

fn class(timing: &Timing) -> String {
    match (timing.predicted, timing.evidence(), &timing.timed) {
        (Some(_), ..) => words::predicted(timing.theory()),
        (None, Some(counted), _) => format!("{} (counted)", words::classes(counted)),
        (None, None, Some(timed)) => format!("{} (timed)", words::classes(timed)),
        (None, None, None) => "too few sizes".to_owned(),
    }
}

/// By rising *n*, how many digits are right in every total. Each holds up to its size.
fn accuracy(rival: &Rival) -> Vec<(u64, String)> {
    let digits = |error: f64| match -error.log10() {
        12.0.. => "12+ digits".to_owned(),
        digits @ 1.0.. => digits.floor().of("digit"),
        _ => "loses the tails".to_owned(),
    };
    match rival.timing.series.numbers {
        Numbers::Exact => vec![(0, "exact".to_owned())],
        Numbers::Float => rival.errors.iter().map(|&(n, error)| (n, digits(error))).collect(),
    }
}

/// Its accuracy at the first size from `n` on where that is known, or else at the last.
fn accuracy_at(rival: &Rival, n: &u64) -> String {
    let known = accuracy(rival);
    match known.iter().find(|it| it.0 >= *n).or(known.last()) {
        Some((at, words)) if *at == *n || *at == 0 => words.clone(),
        Some((at, words)) => format!("{words} at {}", at.whole()),
        None => "–".to_owned(),
    }
}

/// Each rival's time and multiple at a few sizes, the fastest at the largest of them first.
#[derive(Template)]
#[template(path = "parts/overview.html")]
pub(in crate::page) struct Overview<'a> {
    pub(in crate::page) numbers: Numbers,
    pub(in crate::page) faces: u64,
    pub(in crate::page) sizes: Vec<u64>,
    pub(in crate::page) rows: Vec<(Name<'a>, Vec<Cell>)>,
}

impl askama::filters::HtmlSafe for Overview<'_> {}

#[derive(Default)]
pub(in crate::page) struct Cell {
    /// It ends in `*` if it is an estimate.
    pub(in crate::page) time: String,
    /// It starts with `≈` if it is tied with the next faster one.
    pub(in crate::page) multiple: String,
    pub(in crate::page) is_estimate: bool,
    pub(in crate::page) is_tied: bool,
    is_first: bool,
}

impl<'a> Overview<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, numbers: Numbers) -> Option<Self> {
        let ranking = Ranking::new(study, numbers)?;
        let sizes = ranking.headline_sizes(study.is_filtered());
        let columns: Vec<_> = sizes.iter().map(|n| rows(&ranking, n)).collect();
        let cell = |(place, standing): (usize, Standing)| Cell {
            time: time(&standing),
            multiple: format!("{}{}", if standing.is_tied { "≈" } else { "" }, multiple(&standing)),
            is_estimate: standing.point.is_none(),
            is_tied: standing.is_tied,
            is_first: place == 1,
        };
        let row = |&(rival, _): &(usize, _)| {
            let own = columns.iter().map(|column| column.iter().find(|it| it.0 == rival)?.1);
            (
                ranking.rivals[rival].timing.name,
                own.map(|it| it.map(cell).unwrap_or_default()).collect(),
            )
        };
        let rows = columns.last()?.iter().map(row).collect();
        Some(Self { numbers, faces: ranking.faces, sizes, rows })
    }
}

fn classes(handover: &Handover) -> [String; 2] {
    [handover.winner, handover.loser]
        .map(|it| it.class().map(|it| words::class(it.name())).unwrap_or_default())
}
