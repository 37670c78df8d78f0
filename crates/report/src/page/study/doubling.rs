//! What doubling the size did to the counted work, and to the time.

use askama::Template;
use dicesum_growth::Class;

use super::{Cause, Count, Sweep, Timing};
use crate::page::words::InWords;
use crate::results::{Point, Series};

/// How far lower-order terms may move a count's ratio from that of its class.
const SLACK: f64 = 1.2;

/// The work at one size, and at twice that size. It prints as a sentence.
#[derive(Template)]
#[template(path = "parts/doubling.html")]
pub(crate) struct Doubling<'a> {
    sweep: Sweep,
    count: Count,
    pub(crate) from: &'a Point,
    pub(crate) to: &'a Point,
    /// The factor by which the count grew.
    pub(crate) ratio: f64,
    /// Why the time grows faster than the count, if a control run has shown it.
    cause: Option<&'a str>,
}

impl askama::filters::HtmlSafe for Doubling<'_> {}

impl<'a> Doubling<'a> {
    /// The last doubling of the dice, if the counts name `class` and that doubling shows it.
    pub(super) fn showing(timing: &Timing<'a>, class: Class) -> Option<Self> {
        let mut last = Self::last(timing.series, Sweep::Dice, timing.count())?;
        if let Some(Cause::Control { cause, .. }) = timing.cause {
            last.cause = Some(cause);
        }
        let ratio = match timing.evidence()?.class().filter(|&counted| counted == class)? {
            Class::Exponential => (last.from.faces as f64).powf(last.from.n as f64),
            _ => 2_f64.powi(class.power()?),
        };
        last.by(ratio)
    }

    /// The last doubling in `series` that was really counted.
    pub(super) fn last(series: &'a Series, sweep: Sweep, count: Count) -> Option<Self> {
        series.points.iter().rev().find_map(|to| {
            let from = series.points.iter().find(|it| 2 * sweep.size(it) == sweep.size(to))?;
            let ratio = count.of(to.real_counts()?) / count.of(from.real_counts()?);
            Some(Self { sweep, count, from, to, ratio, cause: None })
        })
    }

    /// This doubling, if it multiplies the work by about `ratio`.
    pub(super) fn by(self, ratio: f64) -> Option<Self> {
        self.is_near(ratio).then_some(self)
    }

    fn is_near(&self, ratio: f64) -> bool {
        (1.0 / SLACK..SLACK).contains(&(self.ratio / ratio))
    }

    fn time_ratio(&self) -> f64 {
        self.to.seconds / self.from.seconds
    }

    /// Why the time did not grow as the count did, if it did not.
    fn reason_for_gap(&self) -> Option<&str> {
        let measured = self.cause.filter(|_| self.time_ratio() > self.ratio);
        let general = "Unlike a count, a time also feels overheads, memory and noise.";
        (!self.is_near(self.time_ratio())).then(|| measured.unwrap_or(general))
    }
}
