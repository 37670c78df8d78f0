//! What the results show. Each conclusion is reached here, once, and the templates put it in words.

mod account;
mod changes;
mod contest;
mod count;
mod doubling;
pub(super) mod evidence;
mod findings;
mod name;
mod noise;
mod objection;
mod ranking;
mod ratio;
mod reach;
mod rounding;
mod timing;
mod verdict;

pub(super) use self::account::{Account, Takeover};
pub(super) use self::changes::{
    Change, Changes, DRIFT, LAYOUT, Ratios, SHARED_CORE, SMALLEST_CHANGE, Shift, Unlike,
};
pub(super) use self::contest::{Contest, LEVEL, Outcome, Round};
pub(super) use self::count::{Count, counted};
pub(super) use self::name::Name;
pub(super) use self::noise::Noise;
pub(super) use self::ranking::{Ranking, Reason, Standing, TOO_CLOSE_TO_ESTIMATE};
pub(super) use self::reach::{Curve, Limit};
pub(super) use self::rounding::Rounding;
pub(super) use self::timing::Timing;
pub(super) use self::verdict::{Cause, Doubt, Verdict};
use super::words::KINDS;
use crate::chart::{Axis, Style};
pub(super) use crate::results::Sweep;
use crate::results::{Algorithm, Excerpt, Method, Numbers, Results, RunKind, Series};

pub(crate) struct Study<'a> {
    pub(super) results: &'a Results,
    /// Every series of time against *n*, in teaching order.
    pub(super) timings: Vec<Timing<'a>>,
}

impl<'a> Study<'a> {
    pub(super) fn new(results: &'a Results) -> Self {
        let mut study = Self { results, timings: Vec::new() };
        for algorithm in &results.algorithms {
            let name = study.name(&algorithm.name);
            for series in KINDS.iter().filter_map(|&it| find(&results.by_dice, name.text, it)) {
                let method = study.method(algorithm, series.numbers);
                study.timings.push(Timing::new(algorithm, series, name, method));
            }
        }
        for index in 0..study.timings.len() {
            let (verdict, cause) = verdict::judge(&study.timings[index], &study.timings);
            (study.timings[index].verdict, study.timings[index].cause) = (verdict, cause);
        }
        study
    }

    /// The code that the chapter on `algorithm` shows: what was timed in floats.
    pub(super) fn chapter_source(&self, algorithm: &'a Algorithm) -> Vec<&'a Excerpt> {
        let method = self.method(algorithm, Numbers::Float);
        let is_run =
            |it: &&Excerpt| method.is_none_or(|method| method.functions.contains(&it.function));
        algorithm.source.iter().filter(is_run).collect()
    }

    fn method(&self, algorithm: &Algorithm, numbers: Numbers) -> Option<&'a Method> {
        let mut methods = self.results.methods.iter();
        methods.find(|method| method.algorithm == algorithm.name && method.numbers == numbers)
    }

    /// The memory that no estimate may exceed.
    pub(super) fn memory_bytes(&self) -> u64 {
        self.results.run.machine.memory_bytes.unwrap_or(self.results.run.budget.memory_bytes)
    }

    /// The algorithms that are not variants.
    pub(super) fn lessons(&self) -> impl Iterator<Item = &'a Algorithm> + use<'a> {
        self.results.algorithms.iter().filter(|algorithm| algorithm.variant_of.is_none())
    }

    /// The timings in `numbers` that are [main](Self::is_main) ones.
    pub(super) fn main_timings(&self, numbers: Numbers) -> impl Iterator<Item = &Timing<'a>> {
        self.timings.iter().filter(move |it| it.series.numbers == numbers && self.is_main(it))
    }

    /// Whether it is on the main chart and in the ranking. A variant is only if it was asked for.
    pub(super) fn is_main(&self, timing: &Timing) -> bool {
        timing.algorithm.variant_of.is_none() || self.is_filtered()
    }

    pub(super) fn is_filtered(&self) -> bool {
        self.results.run.kind == RunKind::Filtered
    }

    /// How many series have this verdict, variants included.
    pub(super) fn count(&self, verdict: Verdict) -> usize {
        self.timings.iter().filter(|timing| timing.verdict == verdict).count()
    }

    /// How many series were really counted, and in how many of those the counts name the predicted
    /// class.
    pub(super) fn counted(&self) -> (usize, usize) {
        let classes =
            self.timings.iter().filter_map(|it| Some((it.evidence()?.class(), it.predicted?)));
        (classes.clone().count(), classes.filter(|it| it.0 == Some(it.1)).count())
    }

    /// The axis of *n*, with a label that says how many faces the dice have.
    pub(super) fn dice_axis(&self) -> Axis {
        Axis::size(&format!("number of {}-faced dice", self.faces()), "n")
    }

    /// The faces of the dice in the timings.
    pub(super) fn faces(&self) -> u64 {
        self.timings.first().map_or(6, |timing| timing.last().faces)
    }

    /// The kinds of number that some algorithm was timed in.
    pub(super) fn kinds(&self) -> impl Iterator<Item = Numbers> {
        let timed = |kind: &Numbers| self.timings.iter().any(|one| one.series.numbers == *kind);
        KINDS.into_iter().filter(timed)
    }

    pub(super) fn timing(&self, name: &str, numbers: Numbers) -> Option<&Timing<'a>> {
        self.timings.iter().find(|one| one.name.text == name && one.series.numbers == numbers)
    }

    pub(super) fn in_floats(&self, name: &str) -> Option<&Timing<'a>> {
        self.timing(name, Numbers::Float)
    }

    /// The times of an algorithm as the faces grow.
    pub(super) fn by_faces(&self, name: &str, numbers: Numbers) -> Option<&'a Series> {
        find(&self.results.by_faces, name, numbers)
    }

    /// How two algorithms compare as *n* grows, if they were timed at any of the same sizes.
    pub(super) fn contest(&self, one: &str, other: &str, numbers: Numbers) -> Option<Contest<'a>> {
        self.timing(one, numbers)?.against(self.timing(other, numbers)?)
    }

    /// The name with its style, which is the same in every chart.
    pub(super) fn name(&self, text: &'a str) -> Name<'a> {
        let all = &self.results.algorithms;
        let place = |name: &str| Style::place(name, self.lessons().map(|one| &*one.name));
        let as_variant = || {
            let parent = all.iter().find(|one| one.name == text)?.variant_of.as_ref()?;
            let mut siblings = all.iter().filter(|one| one.variant_of.as_ref() == Some(parent));
            Some(Style::beside(place(parent)?, siblings.position(|one| one.name == text)?))
        };
        let style = place(text).map(Style::nth).or_else(as_variant);
        Name { text, style: style.unwrap_or(Style::nth(0).dashed()) }
    }
}

/// The series of the algorithm `name` among `all`.
fn find<'a>(all: &'a [Series], name: &str, numbers: Numbers) -> Option<&'a Series> {
    all.iter().find(|series| series.algorithm == name && series.numbers == numbers)
}
