//! What changed between an earlier run and this one.

use std::collections::BTreeSet;

use dicesum_growth::{Class, Trend};

use super::contest::LEVEL;
use super::{Count, Noise, Study, Timing, find, ratio};
use crate::median::Median;
use crate::results::{Before, Edit, Point, Series};

/// Timed in turns, edited code has changed if the whole range of its ratio is beyond this.
pub(crate) const SMALLEST_CHANGE: f64 = 1.02;

/// Code that was not edited moves too, when a new build puts it elsewhere in memory. So it has
/// changed only beyond this.
pub(crate) const LAYOUT: f64 = 1.5;

/// On a busy machine, one build may share a core for longer than the other, which can double its
/// times. So unless the counts have changed, code has changed only beyond this.
pub(crate) const SHARED_CORE: f64 = 2.0;

/// The stored times of the same code, on the same machine, can differ by up to this.
pub(crate) const DRIFT: f64 = 1.85;

/// The ratio's range has this confidence. It is high because one run gives many verdicts.
const CONFIDENCE: f64 = 0.999;

/// A verdict rests on this many of the largest sizes, as far down as a twentieth of the largest.
const SIZES: usize = 5;
const SPAN: u64 = 20;

/// One size is reported on its own if its range is clear of the others' by this factor.
const APART: f64 = 1.25;

pub(crate) struct Changes<'a> {
    pub(crate) before: &'a Before,
    /// One for each algorithm and kind of number that both runs have, the changed ones first.
    pub(crate) all: Vec<Change<'a>>,
    /// Every piece of code that differs, in any of those.
    pub(crate) edits: Vec<Edit<'a>>,
    pub(crate) only_new: Vec<&'a Series>,
    pub(crate) only_old: Vec<&'a Series>,
    pub(crate) is_same_machine: bool,
}

pub(crate) struct Change<'a> {
    pub(crate) new: &'a Timing<'a>,
    pub(crate) old: &'a Series,
    /// Whether its code or its compiler differs.
    pub(crate) is_edited: bool,
    pub(crate) verdict: Shift,
    pub(crate) ratios: Result<Ratios, Unlike>,
}

/// What became of the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shift {
    Slower,
    Faster,
    Unsure,
    Same,
}

/// Why two series cannot be compared.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unlike {
    Faces { new: u64, old: u64 },
    Threads { new: u32, old: u32 },
    Sizes,
}

/// New over old.
pub(crate) struct Ratios {
    /// The time, at each size that both have.
    pub(crate) by_size: Vec<(u64, Median)>,
    /// The time, from `from_n` dice to the largest of those sizes.
    pub(crate) time: Median,
    pub(crate) from_n: u64,
    /// A smaller size at which the time moved clearly otherwise.
    pub(crate) elsewhere: Option<(u64, Median)>,
    /// At the largest size that both really counted.
    pub(crate) operations: Option<f64>,
    pub(crate) words: Option<f64>,
    /// At the largest size.
    pub(crate) memory: Option<f64>,
    /// How much the time's exponent rose, if there are sizes enough to tell.
    pub(crate) tilt: Option<f64>,
    /// `None` if the class did not change, as far as the sizes show.
    pub(crate) class: Option<NewClass>,
}

#[derive(Clone, Copy)]
pub(crate) struct NewClass {
    pub(crate) is_worse: bool,
    /// The old class and the new, if both can be named.
    pub(crate) names: Option<(Class, Class)>,
}

impl<'a> Changes<'a> {
    pub(crate) fn new(study: &'a Study<'a>) -> Option<Self> {
        let (results, before) = (study.results, study.results.before.as_ref()?);
        let (machine, other) = (&results.run.machine, &before.results.run.machine);
        let is_same_machine = (&machine.cpu, machine.cores) == (&other.cpu, other.cores);
        let is_busy = Noise::new(results).is_busy();
        let alone = |side: &'a [Series], other: &[Series]| {
            side.iter().filter(|one| find(other, &one.algorithm, one.numbers).is_none()).collect()
        };
        let change = |new: &'a Timing<'a>| {
            let old = find(&before.results.by_dice, new.name.text, new.series.numbers)?;
            let ratios = Ratios::new(new, old, before.in_turns);
            let is_edited = results.is_built_as(&before.results, new.name.text) == Some(false)
                || ratios.as_ref().is_ok_and(Ratios::has_new_counts);
            let verdict = match &ratios {
                Ok(ratios) if before.in_turns => ratios.verdict_in_turns(is_edited, is_busy),
                Ok(ratios) => ratios.verdict_from_store(is_same_machine),
                Err(_) => Shift::Unsure,
            };
            Some(Change { new, old, is_edited, verdict, ratios })
        };
        let mut all: Vec<Change> = study.timings.iter().filter_map(change).collect();
        all.sort_by_key(|change| (!change.is_of_note(), change.verdict));

        let mut seen = BTreeSet::new();
        let edits =
            all.iter().flat_map(|it| results.edits(&before.results, it.new.name.text)).flatten();
        let edits = edits.filter(|it| seen.insert((&it.place.file, &it.place.function))).collect();
        let only_new = alone(&results.by_dice, &before.results.by_dice);
        let only_old = alone(&before.results.by_dice, &results.by_dice);
        Some(Self { before, all, edits, only_new, only_old, is_same_machine })
    }

    /// Whether the reader has come for this: they edited some code, or named two files to compare.
    pub(crate) fn opens_the_page(&self) -> bool {
        let has_new_counts = |it: &Change| it.ratios.as_ref().is_ok_and(Ratios::has_new_counts);
        self.before.is_chosen || !self.edits.is_empty() || self.all.iter().any(has_new_counts)
    }

    /// How many of the series have this verdict.
    pub(crate) fn count(&self, verdict: Shift) -> usize {
        self.all.iter().filter(|change| change.verdict == verdict).count()
    }

    /// What a change of machine did to the lines whose code does the same work.
    pub(crate) fn moves(&self) -> Option<Moves> {
        let alike = self.all.iter().filter_map(|change| change.ratios.as_ref().ok());
        let alike = alike.filter(|it| !it.has_new_counts());
        let times = alike.clone().map(|ratios| ratios.time.value);
        let tilts = alike.filter_map(|ratios| ratios.tilt);
        Some(Moves {
            lines: times.clone().count(),
            up: times.clone().filter(|&time| time > LEVEL).count(),
            down: times.clone().filter(|&time| time < LEVEL.recip()).count(),
            lowest: times.clone().reduce(f64::min)?,
            highest: times.reduce(f64::max)?,
            with_slopes: tilts.clone().count(),
            slopes_stayed: tilts.filter(|tilt| tilt.abs() < 1.0 / 3.0).count(),
        })
    }
}

/// How many lines moved on the chart, and the lowest and highest of their ratios.
pub(crate) struct Moves {
    pub(crate) lines: usize,
    pub(crate) up: usize,
    pub(crate) down: usize,
    pub(crate) lowest: f64,
    pub(crate) highest: f64,
    /// How many have sizes enough for a slope, and how many of those kept it to within a third.
    pub(crate) with_slopes: usize,
    pub(crate) slopes_stayed: usize,
}

impl Change<'_> {
    /// Whether it was edited or has changed, and so deserves a line of its own.
    pub(crate) fn is_of_note(&self) -> bool {
        self.is_edited || matches!(self.verdict, Shift::Slower | Shift::Faster)
    }
}

impl Ratios {
    fn new(new: &Timing, old: &Series, in_turns: bool) -> Result<Self, Unlike> {
        if new.last().faces != old.points[0].faces {
            return Err(Unlike::Faces { new: new.last().faces, old: old.points[0].faces });
        } else if new.algorithm.threaded && new.series.threads != old.threads {
            return Err(Unlike::Threads { new: new.series.threads, old: old.threads });
        }
        let shared: Vec<(&Point, &Point)> =
            old.points.iter().filter_map(|it| Some((new.at(it.n)?, it))).collect();
        let &(largest, largest_old) = shared.last().ok_or(Unlike::Sizes)?;
        let divide = if in_turns { ratio::in_turns } else { ratio::apart };
        let by_size: Vec<_> = shared.iter().map(|&(new, old)| (new.n, divide(new, old))).collect();

        // The index of the smallest size that the verdict rests on.
        let first = shared
            .partition_point(|it| it.0.n * SPAN < largest.n)
            .max(shared.len().saturating_sub(SIZES));
        let mut pooled: Vec<f64> =
            shared[first..].iter().flat_map(|it| ratio::in_each_round(it.0, it.1)).collect();
        if !in_turns || pooled.is_empty() {
            pooled = by_size[first..].iter().map(|it| it.1.value).collect();
        }
        let pooled = Median::of(&pooled, CONFIDENCE);
        let stands_apart =
            |it: &Median, from: Median| it.low > APART * from.high || APART * it.high < from.low;
        // The largest size has the fewest samples, so the others would outvote a change that shows only there.
        let top = by_size[by_size.len() - 1];
        let middle = Median { low: pooled.value, high: pooled.value, ..pooled };
        let (from_n, time) =
            if stands_apart(&top.1, middle) { top } else { (by_size[first].0, pooled) };

        let counts_ratio = |count: Count, &(new, old): &(&Point, &Point)| {
            Some((new.n, count.of(new.real_counts()?) / count.of(old.real_counts()?)))
        };
        let all = |count| Vec::from_iter(shared.iter().filter_map(|it| counts_ratio(count, it)));
        let time_tilts = tilts(&Vec::from_iter(by_size.iter().map(|&(n, it)| (n, it.value))));
        let mut smaller = by_size[..first].iter().copied();
        let memory = largest.peak_bytes as f64 / largest_old.peak_bytes as f64;
        Ok(Self {
            elsewhere: smaller.rfind(|it| in_turns && stands_apart(&it.1, time)),
            operations: all(Count::Operations).last().map(|it| it.1),
            words: all(Count::Words).last().map(|it| it.1),
            memory: Some(memory).filter(|memory| memory.is_finite()),
            tilt: time_tilts.map(|[one, other]| one.midpoint(other)),
            class: new_class(new, old, tilts(&all(new.count())), time_tilts.filter(|_| in_turns)),
            by_size,
            time,
            from_n,
        })
    }

    /// The ratio of the work: that of the operations, or if those are the same, of the words.
    pub(crate) fn work(&self) -> Option<f64> {
        self.operations.filter(|&operations| operations != 1.0).or(self.words)
    }

    fn has_new_counts(&self) -> bool {
        self.work().is_some_and(|work| work != 1.0)
    }

    fn verdict_in_turns(&self, is_edited: bool, is_busy: bool) -> Shift {
        // The factor that the whole range must be beyond, or else within. √LEVEL is about 5%.
        let (changed, same) =
            if is_edited { (SMALLEST_CHANGE, LEVEL.sqrt()) } else { (LAYOUT, LEVEL) };
        let changed = if is_busy && !self.has_new_counts() { SHARED_CORE } else { changed };
        match self.time {
            Median { low, .. } if low > changed => Shift::Slower,
            Median { high, .. } if high < changed.recip() => Shift::Faster,
            Median { low, high, .. } if low > same.recip() && high < same => Shift::Same,
            _ => Shift::Unsure,
        }
    }

    /// Stored times drift, so only a large change counts. A smaller one does too if both runs were
    /// on one machine and the counts moved the same way.
    fn verdict_from_store(&self, is_same_machine: bool) -> Shift {
        let work = self.work().filter(|_| is_same_machine).unwrap_or(1.0);
        let exceeds =
            |time: f64, work: f64| time > if work > LEVEL.sqrt() { LEVEL.sqrt() } else { DRIFT };
        let time = self.time.value;
        if exceeds(time, work) {
            Shift::Slower
        } else if exceeds(time.recip(), work.recip()) {
            Shift::Faster
        } else if time.max(time.recip()) < LEVEL && !self.has_new_counts() {
            Shift::Same
        } else {
            Shift::Unsure
        }
    }
}

/// How the class changed, if it did, given the [`tilts`] of the counts' ratio and of the times'.
/// Counts miss work such as copying, so times that were taken in turns are believed as well.
fn new_class(new: &Timing, old: &Series, counts: Tilts, times: Tilts) -> Option<NewClass> {
    let old = Timing::new(new.algorithm, old, new.name, new.method);
    let counted = [&old, new].map(|it| it.evidence().and_then(Trend::class));
    let timed = [&old, new].map(|it| it.timed.as_ref().and_then(Trend::class));
    // A jump at one size is no new class, so both of the last two doublings must tilt.
    let is_steep = |[one, other]: [f64; 2]| one.min(other) > 0.5 || one.max(other) < -0.5;
    let differs_by_a_log =
        matches!(counted, [Some(old), Some(new)] if old != new && old.power() == new.power());
    let ([old, new], [_, tilt]) = match (counts.filter(|[_, last]| last.abs() > 0.03), times) {
        (Some(tilts), _) if is_steep(tilts) || differs_by_a_log => (counted, tilts),
        (_, Some(tilts)) if is_steep(tilts) => (timed, tilts),
        _ => return None,
    };
    Some(NewClass { is_worse: tilt > 0.0, names: old.zip(new).filter(|it| it.0 != it.1) })
}

/// Two exponents, if there are sizes enough for them.
type Tilts = Option<[f64; 2]>;

/// The exponent of some `ratios` against *n*, over each of the last two steps. A step is about a
/// doubling, or for the few sizes of an exponential, as much as there is room for.
fn tilts(ratios: &[(u64, f64)]) -> Tilts {
    let below = |to: (u64, f64)| ratios.iter().copied().rfind(|from| 3 * from.0 <= 2 * to.0);
    let top = *ratios.last()?;
    let middle = below(top)?;
    let slope = |from: (u64, f64), to: (u64, f64)| (to.1 / from.1).log(to.0 as f64 / from.0 as f64);
    Some([slope(below(middle)?, middle), slope(middle, top)])
}
