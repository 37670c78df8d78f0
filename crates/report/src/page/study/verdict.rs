//! Whether a series bears its theory out. The trends are found first, without the theory.

use dicesum_growth::{Class, Law, Reading, Trend, trend};

use super::account::counted;
use super::timing::Timing;
use crate::results::Expectation;
use crate::results::Numbers;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::page) enum Verdict {
    /// The times allow the predicted class and no other.
    Confirmed,
    /// The times do not single out the predicted class, and a [`Cause`] says why.
    Explained,
    /// The times allow the predicted class among others, or are too few to tell.
    Undecided,
    /// The times rule out the predicted class, and nothing that was measured says why.
    Unexplained,
    /// The counts or the cost formula rule out the predicted class, on any machine.
    Refuted,
}

/// Why some times grow otherwise than their class.
#[derive(Clone, Debug)]
pub(in crate::page) enum Cause<'a> {
    /// A cost for each operation and one for each word give these times.
    Counts,
    /// The registry's formula has this exponent at the same sizes.
    Formula { formula: &'a str, exponent: f64 },
    /// A variant that takes the suspected cause away has the predicted class.
    Control { name: &'a str, cause: &'a str, trend: Trend },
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
    if timing.predicted.is_none() {
        return (Verdict::Undecided, None);
    }
    let counts_object = timing.evidence().is_some_and(|counted| !admits(counted, timing));
    let formula_objects = timing
        .expectation()
        .and_then(class_in_the_end)
        .is_some_and(|class| Some(class) != timing.predicted);
    if counts_object || formula_objects {
        return (Verdict::Refuted, None);
    }
    let Some(timed) = &timing.timed else { return (Verdict::Undecided, None) };
    let cause = by_formula(timing, timed)
        .or_else(|| by_counts(timing, timed))
        .or_else(|| by_control(timing, timed, all));
    let verdict = if confirms(timed, timing) {
        Verdict::Confirmed
    } else if cause.is_some() {
        Verdict::Explained
    } else if admits(timed, timing) {
        Verdict::Undecided
    } else {
        Verdict::Unexplained
    };
    (verdict, cause)
}

fn formula_trend(expectation: &Expectation, at: impl Fn(u64) -> bool) -> Option<Trend> {
    let values = expectation.values.iter().filter(|(n, _)| at(*n));
    trend(values.map(|&(n, value)| Reading::counted(n as f64, value)))
}

fn class_in_the_end(expectation: &Expectation) -> Option<Class> {
    formula_trend(expectation, |_| true)?.class()
}

fn by_formula<'a>(timing: &Timing<'a>, timed: &Trend) -> Option<Cause<'a>> {
    let expectation = timing.expectation()?;
    let was_timed = |n| timing.series.points.iter().any(|point| point.n == n);
    let exponent = formula_trend(expectation, was_timed)?.rate;
    timed.allows(exponent).then_some(Cause::Formula { formula: &expectation.formula, exponent })
}

/// Explains exact times by the costs of operations and words. Floats have only one count.
fn by_counts<'a>(timing: &Timing<'a>, timed: &Trend) -> Option<Cause<'a>> {
    timing.evidence().filter(|_| timing.series.numbers == Numbers::Exact)?;
    let account = timing.account.filter(|account| account.fits() && account.per_word > 0.0)?;
    let fitted = counted(timing.series)
        .map(|(point, count)| Reading::counted(point.n as f64, account.seconds(count)));
    let fitted = trend(fitted).filter(|fitted| fitted.to_n == timed.to_n)?;
    (timed.law == Law::Power && timed.allows(fitted.rate)).then_some(Cause::Counts)
}

/// Explains the times by a control variant, judged by the same rule at the same sizes. The control
/// must close at least half of the gap between the times and the predicted class.
fn by_control<'a>(timing: &Timing<'a>, timed: &Trend, all: &[Timing<'a>]) -> Option<Cause<'a>> {
    all.iter().find_map(|control| {
        let is_ours = control.algorithm.variant_of.as_deref() == Some(timing.name.text);
        let cause = control.method?.control_for.as_deref().filter(|_| is_ours)?;
        let points = control.series.points.iter().filter(|point| point.n as f64 <= timed.to_n);
        let trend = trend(points.map(super::timing::reading))?;
        let is_like_for_like =
            control.series.numbers == timing.series.numbers && trend.to_n == timed.to_n;
        let off = |other: &Trend| (other.rate - trend.rate.round()).abs();
        let removes_it = confirms(&trend, timing) && off(&trend) < off(timed) / 2.0;
        (is_like_for_like && removes_it).then_some(Cause::Control {
            name: control.name.text,
            cause,
            trend,
        })
    })
}
