//! What the results show. Each conclusion is reached here, once, and the templates put it in words.

mod account;
mod contest;
pub(super) mod evidence;
mod known;
mod name;
mod noise;
mod reach;
mod timing;
mod verdict;

pub(super) use self::account::{Account, Takeover, counted};
pub(super) use self::contest::{Contest, LEVEL, Outcome, Round};
pub(super) use self::known::Known;
pub(super) use self::name::Name;
pub(super) use self::noise::Noise;
pub(super) use self::reach::Limit;
pub(super) use self::timing::{Slope, Timing, theory};
pub(super) use self::verdict::{Cause, Verdict};
use super::words::KINDS;
use crate::chart::{self, Axis, Chart, Line, Style, Unit};
pub(super) use crate::results::Sweep;
use crate::results::{Algorithm, Excerpt, Method, Numbers, Results, Series};

/// The one algorithm that has a section in the appendix, in place of a chapter.
pub(super) const TUNED: &str = Known::Tuned.name();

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
            |it: &&Excerpt| method.is_some_and(|method| method.functions.contains(&it.function));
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

    /// The timings of the algorithms that are not variants.
    pub(super) fn main_timings(&self, numbers: Numbers) -> impl Iterator<Item = &Timing<'a>> {
        self.timings.iter().filter(move |timing| {
            timing.series.numbers == numbers && timing.algorithm.variant_of.is_none()
        })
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
        let (one, other) = (self.timing(one, numbers)?, self.timing(other, numbers)?);
        Contest::new(one.series, other.series, Sweep::Dice)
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
