//! What the results show. Each conclusion is reached here, once, and the templates put it in words.

mod account;
mod changes;
mod contest;
pub(super) mod evidence;
mod findings;
mod known;
mod name;
mod noise;
mod objection;
mod ranking;
mod ratio;
mod reach;
mod rounding;
mod timing;
mod verdict;

pub(super) use self::account::{Account, Takeover, counted};
pub(super) use self::changes::{
    Change, Changes, DRIFT, LAYOUT, Ratios, SHARED_CORE, SMALLEST_CHANGE, Shift, Unlike,
};
pub(super) use self::contest::{Contest, LEVEL, Outcome, Round};
pub(crate) use self::known::Known;
pub(super) use self::name::Name;
pub(super) use self::noise::Noise;
pub(super) use self::ranking::{Handover, Ranking, Reason, Rival, Standing, TOO_CLOSE_TO_ESTIMATE};
pub(super) use self::reach::{Curve, Limit};
pub(super) use self::rounding::Rounding;
pub(super) use self::timing::{Slope, Timing, theory};
pub(super) use self::verdict::{Cause, Doubt, Verdict};
use super::words::KINDS;
use crate::chart::{self, Axis, Chart, Line, Style, Unit};
pub(super) use crate::results::Sweep;
use crate::results::{Algorithm, Excerpt, Method, Numbers, Results, RunKind, Series};

/// The one algorithm that has a section in the appendix, in place of a chapter.
pub(super) const TUNED: &str = Known::Tuned.name();

/// Explain even a confirmed class, if its exponent is further than this from a whole number.
const WORTH_TELLING: f64 = 0.15;

pub(super) struct Study<'a> {
    pub(super) results: &'a Results,
    /// Every series of time against *n*, in teaching order.
    pub(super) timings: Vec<Timing<'a>>,
    /// One for each of the timings.
    verdicts: Vec<(Verdict, Option<Cause<'a>>)>,
}

impl<'a> Study<'a> {
    pub(super) fn new(results: &'a Results) -> Self {
        let bare = Self { results, timings: Vec::new(), verdicts: Vec::new() };
        let series = results.algorithms.iter().flat_map(|algorithm| {
            KINDS
                .into_iter()
                .filter_map(move |kind| Some((algorithm, find(&results.by_dice, algorithm, kind)?)))
        });
        let timing = |(algorithm, series): (&'a Algorithm, &'a Series)| {
            Timing::new(
                algorithm,
                series,
                bare.name(&algorithm.name),
                bare.method(algorithm, series.numbers),
            )
        };
        let timings: Vec<Timing> = series.map(timing).collect();
        let verdicts = timings.iter().map(|timing| verdict::judge(timing, &timings)).collect();
        Self { timings, verdicts, ..bare }
    }

    pub(super) fn verdict(&self, timing: &Timing) -> Verdict {
        self.judgement(timing).0
    }

    /// Why the times of `timing` grow otherwise than its class, if the run can tell.
    pub(super) fn cause(&self, timing: &Timing) -> Option<&Cause<'a>> {
        self.judgement(timing).1.as_ref()
    }

    fn judgement(&self, timing: &Timing) -> &(Verdict, Option<Cause<'a>>) {
        let place = self.timings.iter().position(|it| std::ptr::eq(it.series, timing.series));
        &self.verdicts[place.expect("every timing comes from the study")]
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
        self.verdicts.iter().filter(|judged| judged.0 == verdict).count()
    }

    /// How many series were really counted, and in how many of those the counts name the predicted
    /// class.
    pub(super) fn counted(&self) -> (usize, usize) {
        let classes =
            self.timings.iter().filter_map(|it| Some((it.evidence()?.class(), it.predicted?)));
        (classes.clone().count(), classes.filter(|it| it.0 == Some(it.1)).count())
    }

    /// Whether the times name another class than the predicted one, which is not ruled out.
    pub(super) fn is_early(&self, timing: &Timing) -> bool {
        let named = timing.timed.as_ref().and_then(|timed| timed.class());
        matches!(self.verdict(timing), Verdict::Explained | Verdict::Undecided)
            && named.zip(timing.predicted).is_some_and(|(named, predicted)| named != predicted)
    }

    /// Whether there is a gap between its theory and its times that a reader would ask about.
    pub(super) fn has_gap(&self, timing: &Timing) -> bool {
        match self.verdict(timing) {
            Verdict::Undecided => !matches!(timing.doubt(), Doubt::NoTheory | Doubt::FewSizes),
            Verdict::Confirmed => {
                let off = timing.timed.as_ref().map_or(0.0, |it| (it.rate - it.rate.round()).abs());
                self.cause(timing).is_some() && off > WORTH_TELLING
            }
            _ => true,
        }
    }

    /// A log-log chart of some quantity against *n*, which names the faces of the dice.
    pub(super) fn against_dice(
        &self,
        title: String,
        quantity: &str,
        unit: Unit,
        lines: Vec<Line>,
    ) -> Chart {
        let x = Axis::size(&format!("number of {}-faced dice, n", self.faces()));
        Chart { x, ..against_dice(title, quantity, unit, lines) }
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

/// The series of `algorithm` among `all`.
pub(super) fn find<'a>(
    all: &'a [Series],
    algorithm: &Algorithm,
    numbers: Numbers,
) -> Option<&'a Series> {
    all.iter().find(|series| series.algorithm == algorithm.name && series.numbers == numbers)
}

impl Timing<'_> {
    pub(super) fn line(&self) -> Line {
        time_line(self.name, self.series, Sweep::Dice)
    }
}

/// The times of `series`, with their error band.
pub(super) fn time_line(name: Name, series: &Series, sweep: Sweep) -> Line {
    let points = series.points.iter().map(|point| chart::Point {
        x: sweep.size(point) as f64,
        y: point.seconds,
        band: Some((point.seconds_low, point.seconds_high)),
    });
    Line::new(name.text, name.style, points)
}

/// A log-log chart of some quantity against *n*.
pub(super) fn against_dice(title: String, quantity: &str, unit: Unit, lines: Vec<Line>) -> Chart {
    let x = Axis::dice();
    Chart { title, x, y: Axis::log(format!("{quantity} (log scale)"), unit), lines }
}
