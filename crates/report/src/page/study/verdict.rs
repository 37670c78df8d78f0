//! Whether a series bears its theory out. The trends are found first, without the theory.
//!
//! A class is about large *n*, and a run sees only some sizes. So a series that does not show its
//! class is no evidence against it, and the study objects only to one that [rules it out](objection).

use dicesum_growth::{Law, Reading, Trend, trend};

use super::timing::{Timing, reading};
use super::{Account, counted, objection};
use crate::results::{Expectation, Numbers};

/// A formula explains times whose exponent is within this of its own.
const FORMULA_SLACK: f64 = 1.0 / 3.0;

/// Explain even a confirmed class, if its exponent is further than this from a whole number.
const WORTH_TELLING: f64 = 0.15;

/// Until entries are this many words long, allocating one costs more than adding its words.
const LONG_ENTRY: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The times allow the predicted class and no other.
    Confirmed,
    /// The times do not single out the predicted class, and a [`Cause`] says why.
    Explained,
    /// The run neither shows the class nor rules it out, and a [`Doubt`] says what it lacks.
    Undecided,
    /// The times rule out the predicted class, and nothing that was measured says why.
    Unexplained,
    /// The counts or the cost formula rule out the predicted class, on any machine.
    Refuted,
}

/// Why some times grow otherwise than their class. Each made a prediction that could have failed.
#[derive(Clone, Debug)]
pub(crate) enum Cause<'a> {
    /// A price for each operation and one for each word, fitted to smaller sizes alone, foretell
    /// the times of the last two doublings. This is the largest factor by which they miss.
    Counts { account: Account, miss: f64 },
    /// The registry's formula has this exponent at the same sizes.
    Formula { formula: &'a str, exponent: f64 },
    /// A variant that takes the suspected cause away has the predicted class.
    Control { name: &'a str, cause: &'a str, trend: Trend },
}

/// What a run cannot show about a series.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    /// It is the user's own, and nobody has said what its class should be.
    NoTheory,
    FewSizes,
    /// The predicted class is one of several that the times allow, or the difference is only a
    /// logarithm.
    Close,
    /// The class comes from the words in an entry, and the largest entries have only this many.
    ShortNumbers(f64),
    /// The times are off the class for no known cause, but by less than caches and noise can add.
    Gap,
}

/// Whether `trend` allows the predicted class of `timing`, and for an exponential, its base.
pub(super) fn admits(trend: &Trend, timing: &Timing) -> bool {
    let has_the_base = trend.law == Law::Power || trend.allows(timing.last().faces as f64);
    has_the_base && timing.predicted.is_some_and(|class| trend.candidates.contains(&class))
}

fn confirms(trend: &Trend, timing: &Timing) -> bool {
    trend.class().is_some() && admits(trend, timing)
}

/// The verdict on `timing`, and the cause of any gap between its times and its class.
pub(super) fn judge<'a>(timing: &Timing<'a>, all: &[Timing<'a>]) -> (Verdict, Option<Cause<'a>>) {
    let Some(predicted) = timing.predicted else { return (Verdict::Undecided, None) };
    let in_the_end = timing.expectation().and_then(|it| formula_trend(it, |_| true)?.class());
    if objection::from_counts(timing, predicted) || in_the_end.is_some_and(|it| it != predicted) {
        return (Verdict::Refuted, None);
    }
    let Some(timed) = &timing.timed else { return (Verdict::Undecided, None) };
    let cause = by_formula(timing, timed)
        .or_else(|| by_counts(timing))
        .or_else(|| by_control(timing, timed, all));
    let verdict = if confirms(timed, timing) {
        Verdict::Confirmed
    } else if cause.is_some() {
        Verdict::Explained
    } else if objection::from_times(timing, predicted, formula_exponent(timing)) {
        Verdict::Unexplained
    } else {
        Verdict::Undecided
    };
    (verdict, cause)
}

impl Timing<'_> {
    pub(crate) fn goes_against_theory(&self) -> bool {
        matches!(self.verdict, Verdict::Unexplained | Verdict::Refuted)
    }

    /// Whether the times so far name another class, though they do not rule the predicted one out.
    pub(crate) fn is_early(&self) -> bool {
        let named = self.timed.as_ref().and_then(Trend::class);
        matches!(self.verdict, Verdict::Explained | Verdict::Undecided)
            && named.zip(self.predicted).is_some_and(|(named, predicted)| named != predicted)
    }

    /// Whether there is a gap between its theory and its times that a reader would ask about.
    pub(crate) fn has_gap(&self) -> bool {
        let off = self.timed.as_ref().map_or(0.0, |it| (it.rate - it.rate.round()).abs());
        match self.verdict {
            Verdict::Undecided => !matches!(self.doubt(), Doubt::NoTheory | Doubt::FewSizes),
            Verdict::Confirmed => self.cause.is_some() && off > WORTH_TELLING,
            _ => true,
        }
    }

    /// Why its verdict is undecided, if it is.
    pub(crate) fn doubt(&self) -> Doubt {
        let Some(predicted) = self.predicted else { return Doubt::NoTheory };
        let Some(timed) = &self.timed else { return Doubt::FewSizes };
        let is_too_flat = predicted.power().is_some_and(|power| timed.rate < power.into());
        let words = self.words_in_an_entry(self.last().n as f64);
        if self.series.numbers == Numbers::Exact && is_too_flat && words < LONG_ENTRY {
            Doubt::ShortNumbers(words.ceil())
        } else if admits(timed, self)
            || timed.class().is_some_and(|it| it != predicted && it.power() == predicted.power())
        {
            Doubt::Close
        } else {
            Doubt::Gap
        }
    }

    /// Whether its entries cost the same at any size, or are long enough at `n` dice to show that
    /// they do not.
    pub(super) fn has_long_entries(&self, n: f64) -> bool {
        self.series.numbers == Numbers::Float || self.words_in_an_entry(n) >= LONG_ENTRY
    }

    /// The length of *f*ⁿ in 64-bit words.
    pub(super) fn words_in_an_entry(&self, n: f64) -> f64 {
        n * (self.last().faces as f64).log2() / 64.0
    }
}

fn formula_trend(expectation: &Expectation, at: impl Fn(u64) -> bool) -> Option<Trend> {
    let values = expectation.values.iter().filter(|(n, _)| at(*n));
    trend(values.map(|&(n, value)| Reading::counted(n as f64, value)))
}

/// The exponent of the registry's formula, at the sizes that were timed.
fn formula_exponent(timing: &Timing) -> Option<f64> {
    let was_timed = |n| timing.ladder.iter().any(|point| point.n == n);
    Some(formula_trend(timing.expectation()?, was_timed)?.rate)
}

fn by_formula<'a>(timing: &Timing<'a>, timed: &Trend) -> Option<Cause<'a>> {
    let (formula, exponent) = (&timing.expectation()?.formula, formula_exponent(timing)?);
    let follows = timed.law == Law::Power && (timed.rate - exponent).abs() <= FORMULA_SLACK;
    follows.then_some(Cause::Formula { formula, exponent })
}

/// Explains exact times by the prices of operations and words. Two prices can be fitted to almost
/// any smooth curve, so the last two doublings are held back from the fit, and must be foretold.
fn by_counts<'a>(timing: &Timing<'a>) -> Option<Cause<'a>> {
    let is_counted = timing.evidence().is_some() && timing.last().counts().is_some();
    if !is_counted || timing.series.numbers != Numbers::Exact || timing.is_exponential() {
        return None;
    }
    let account = Account::new(timing.series, timing.last().n / 4, false)?;
    let held_back = counted(timing.series).filter(|(point, _)| point.n > account.to_n);
    let shares = held_back.map(|(point, count)| account.seconds(count) / point.seconds);
    let miss = shares.map(|share| share.max(share.recip())).fold(1.0, f64::max);
    (account.per_word > 0.0 && account.fits() && Account { miss, ..account }.fits())
        .then_some(Cause::Counts { account, miss })
}

/// Explains the times by a control variant, judged by the same rule at the same sizes. The control
/// must close at least half of the gap between the times and the predicted class.
fn by_control<'a>(timing: &Timing<'a>, timed: &Trend, all: &[Timing<'a>]) -> Option<Cause<'a>> {
    all.iter().find_map(|control| {
        let is_ours = control.algorithm.variant_of.as_deref() == Some(timing.name.text);
        let cause = control.method?.control_for.as_deref().filter(|_| is_ours)?;
        let points = control.ladder.iter().filter(|point| point.n as f64 <= timed.to_n);
        let trend = trend(points.map(|point| reading(point)))?;
        let is_like_for_like =
            control.series.numbers == timing.series.numbers && trend.to_n == timed.to_n;
        let off = |other: &Trend| (other.rate - trend.rate.round()).abs();
        let removes_it = confirms(&trend, timing) && off(&trend) < off(timed) / 2.0;
        let name = control.name.text;
        (is_like_for_like && removes_it).then_some(Cause::Control { name, cause, trend })
    })
}
