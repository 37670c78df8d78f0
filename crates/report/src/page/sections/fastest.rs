//! The ranking at one size, which the reader can change, and the same at a few sizes side by side.

use std::collections::BTreeMap;

use askama::Template;
use serde::Serialize;

use crate::known::TUNED;
use crate::page::study::{
    Curve, Name, Ranking, Reason, Standing, Study, TOO_CLOSE_TO_ESTIMATE, Timing,
};
use crate::page::words::{self, InWords, kind};
use crate::results::Numbers;

/// A billion years. A longer estimate is not worth a figure.
const FOR_EVER: f64 = 3.155_76e16;

/// The ranking is first shown at the largest size on offer that is not above this.
const FIRST_SHOWN: u64 = 1000;

#[derive(Template)]
#[template(path = "sections/fastest.html")]
pub(crate) struct Fastest<'a> {
    pub(crate) study: &'a Study<'a>,
}

/// What `fastest.js` needs to show a ranking at any size.
#[derive(Serialize)]
struct Data {
    rivals: Vec<RivalData>,
    /// At each size that was timed, fastest first: the rival, its multiple, and whether it is tied.
    standings: BTreeMap<u64, Vec<(usize, f32, bool)>>,
    memory: u64,
    for_ever: f64,
    too_close: f64,
}

#[derive(Serialize)]
struct RivalData {
    curve: Curve,
    /// The seconds and the bytes at each size that it was timed at.
    timed: BTreeMap<u64, (f64, u64)>,
    /// By rising *n*, its accuracy in words.
    accuracy: Vec<(u64, String)>,
}

impl Fastest<'_> {
    fn data(&self, ranking: &Ranking) -> String {
        let rival = |timing: &&Timing| {
            let timed = timing.series.points.iter().map(|it| (it.n, (it.seconds, it.peak_bytes)));
            RivalData {
                curve: timing.curve(),
                timed: timed.collect(),
                accuracy: self.accuracy(timing),
            }
        };
        let brief = |it: &Standing| (it.rival, it.multiple.min(f32::MAX.into()) as f32, it.is_tied);
        let standings = |&n: &u64| (n, ranking.at(n).iter().map(brief).collect());
        let data = Data {
            rivals: ranking.rivals.iter().map(rival).collect(),
            standings: ranking.sizes.iter().map(standings).collect(),
            memory: self.study.memory_bytes(),
            for_ever: FOR_EVER,
            too_close: TOO_CLOSE_TO_ESTIMATE,
        };
        serde_json::to_string(&data).expect("every key is a number")
    }

    /// By rising *n*, how many digits are right in every total. Each holds up to its size, and one
    /// whose size is 0 holds at any.
    fn accuracy(&self, timing: &Timing) -> Vec<(u64, String)> {
        let in_words = |&(n, error): &(u64, f64)| match -error.log10() {
            12.0.. => (n, "12+ digits".to_owned()),
            digits @ 1.0.. => (n, digits.floor().of("digit")),
            _ => (n, "loses the tails".to_owned()),
        };
        match timing.series.numbers {
            Numbers::Exact => vec![(0, "exact".to_owned())],
            Numbers::Float => self.study.worst_errors(timing).iter().map(in_words).collect(),
        }
    }

    /// Its accuracy at the first size from `n` on where that is known, or else at the last.
    fn accuracy_at(&self, timing: &Timing, n: &u64) -> String {
        let known = self.accuracy(timing);
        match known.iter().find(|it| it.0 >= *n).or(known.last()) {
            Some((at, words)) if *at == *n || *at == 0 => words.clone(),
            Some((at, words)) => format!("{words} at {}", at.whole()),
            None => "–".to_owned(),
        }
    }
}

fn is_packed(timing: &&Timing) -> bool {
    timing.name.text == TUNED
}

fn first_shown(ranking: &Ranking) -> u64 {
    let offered = ranking.offered();
    offered.iter().copied().rfind(|&n| n <= FIRST_SHOWN).unwrap_or(offered[0])
}

/// The index of each rival with its standing at `n`, fastest first, and then those that have none.
fn rows<'a>(ranking: &Ranking<'a>, n: &u64) -> Vec<(usize, Option<Standing<'a>>)> {
    let standings = ranking.at(*n);
    let others =
        (0..ranking.rivals.len()).filter(|&one| standings.iter().all(|it| it.rival != one));
    standings.iter().map(|&it| (it.rival, Some(it))).chain(others.map(|one| (one, None))).collect()
}

impl Standing<'_> {
    /// It ends in `*` if it is an estimate.
    pub(crate) fn time_in_words(&self) -> String {
        let time = if self.seconds < FOR_EVER { self.seconds.time() } else { "for ever".into() };
        time + if self.point.is_some() { "" } else { "*" }
    }

    /// `None` if it takes for ever.
    pub(crate) fn multiple_in_words(&self) -> Option<String> {
        (self.seconds < FOR_EVER).then(|| self.multiple.times())
    }
}

fn class(timing: &Timing) -> String {
    match (timing.predicted, timing.evidence(), &timing.timed) {
        (Some(_), ..) => words::predicted(timing.theory()),
        (None, Some(counted), _) => format!("{} (counted)", words::classes(counted)),
        (None, None, Some(timed)) => format!("{} (timed)", words::classes(timed)),
        (None, None, None) => "too few sizes".to_owned(),
    }
}

/// Each rival's time and multiple at a few sizes, the fastest at the largest of them first.
#[derive(Template)]
#[template(path = "parts/overview.html")]
pub(crate) struct Overview<'a> {
    pub(crate) ranking: Ranking<'a>,
    pub(crate) sizes: Vec<u64>,
    pub(crate) rows: Vec<(Name<'a>, Vec<Option<Standing<'a>>>)>,
    memory_bytes: f64,
}

impl askama::filters::HtmlSafe for Overview<'_> {}

impl<'a> Overview<'a> {
    /// One for each kind of number that was timed.
    pub(crate) fn all(study: &'a Study<'a>) -> Vec<Self> {
        study.kinds().filter_map(|numbers| Self::new(study, numbers)).collect()
    }

    pub(crate) fn new(study: &'a Study<'a>, numbers: Numbers) -> Option<Self> {
        let ranking = Ranking::new(study, numbers)?;
        let sizes = ranking.headline_sizes(study.is_filtered());
        let row = |(rival, _): (usize, _)| {
            let standing = |&n: &u64| ranking.at(n).into_iter().find(|it| it.rival == rival);
            (ranking.rivals[rival].name, sizes.iter().map(standing).collect())
        };
        let rows = rows(&ranking, sizes.last()?).into_iter().map(row).collect();
        Some(Self { ranking, sizes, rows, memory_bytes: study.memory_bytes().value() })
    }

    /// Whether it would need more memory than the machine has. That is moot if it takes for ever.
    pub(crate) fn lacks_memory(&self, standing: &Standing) -> bool {
        standing.bytes > self.memory_bytes && standing.seconds < FOR_EVER
    }
}
