//! A change in words, which are the same on the page, in the terminal and in `changes.csv`.

use super::study::{Change, Changes, Ratios, Shift, Unlike};
use super::words::{self, InWords};
use crate::median::Median;
use crate::results::{self, Before, Series, as_text};

const HEADER: &str = "algorithm,numbers,time_ratio,operations_ratio,verdict,time_ratio_low,\
    time_ratio_high,memory_ratio,class,faces,from_n,to_n,timed_in_turns,reading";

/// The contents of `changes.csv`.
pub(super) fn csv(changes: &Changes) -> String {
    let row = |change: &Change| {
        let ratios = change.ratios.as_ref().ok();
        let time = ratios.map(|it| it.time);
        let class =
            ratios.and_then(|it| it.class).map(|it| if it.is_worse { "worse" } else { "better" });
        (
            (as_text(change.new.name.text), change.old.numbers, time.map(|it| it.value)),
            (ratios.and_then(|it| it.operations), change.verdict.name()),
            (time.map(|it| it.low), time.map(|it| it.high), ratios.and_then(|it| it.memory)),
            (class.or(ratios.and_then(|it| it.tilt).and(Some("same"))), change.new.last().faces),
            (ratios.map(|it| it.from_n), ratios.map(Ratios::to_n), changes.before.in_turns),
            change.reading(changes),
        )
    };
    results::csv(HEADER, changes.all.iter().map(row))
}

impl Shift {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Slower => "slower",
            Self::Faster => "faster",
            Self::Unsure => "unsure",
            Self::Same => "same",
        }
    }
}

/// What the new run is set against.
pub(super) fn against(before: &Before) -> String {
    match &before.baseline {
        Some(name) => format!("the baseline {name:?}"),
        None if before.is_chosen => "the old results".to_owned(),
        None => "the last run".to_owned(),
    }
}

/// Names such as `rolling/float`.
pub(super) fn listed(all: &[&Series]) -> String {
    let names = all.iter().map(|series| format!("{}/{}", series.algorithm, series.numbers.name()));
    names.collect::<Vec<_>>().join(", ")
}

/// A ratio with its range, such as `2.01× (1.98 to 2.04)`.
pub(super) fn ranged(ratio: &Median) -> String {
    let figure = |value: f64| {
        if (0.1..10.0).contains(&value) { format!("{value:.2}") } else { value.digits(3) }
    };
    format!("{}× ({} to {})", figure(ratio.value), figure(ratio.low), figure(ratio.high))
}

/// A ratio of counts or of bytes, which has no noise.
pub(super) fn plain(ratio: &Option<f64>) -> String {
    match *ratio {
        None => "unknown".to_owned(),
        Some(1.0) => "the same".to_owned(),
        Some(ratio) => format!("{}×", ratio.digits(if (ratio - 1.0).abs() < 0.01 { 5 } else { 3 })),
    }
}

impl Ratios {
    pub(super) fn to_n(&self) -> u64 {
        self.by_size[self.by_size.len() - 1].0
    }

    /// The sizes that the time's ratio rests on.
    pub(super) fn sizes(&self) -> String {
        match self.from_n == self.to_n() {
            true => self.to_n().dice(),
            false => format!("{} to {}", self.from_n.whole(), self.to_n().dice()),
        }
    }

    pub(super) fn class_in_words(&self) -> String {
        match (self.class, self.tilt) {
            (None, None) => "unknown".to_owned(),
            (None, Some(_)) => "the same".to_owned(),
            (Some(class), _) => match class.names {
                Some((old, new)) => {
                    format!("{} to {}", words::class(old.name()), words::class(new.name()))
                }
                None => if class.is_worse { "worse" } else { "better" }.to_owned(),
            },
        }
    }
}

impl Change<'_> {
    /// What the figures mean.
    pub(super) fn reading(&self, changes: &Changes) -> String {
        let (old, new) = (self.old, self.new.series);
        let ratios = match &self.ratios {
            Ok(ratios) => ratios,
            Err(Unlike::Sizes) => return "not compared: no size was timed in both".to_owned(),
            Err(Unlike::Faces) => {
                return format!(
                    "not compared: {} faces against {}",
                    new.points[0].faces, old.points[0].faces
                );
            }
            Err(Unlike::Threads) => {
                return format!(
                    "not compared: {} against {}",
                    new.threads.of("thread"),
                    old.threads
                );
            }
        };
        let (work, is_elsewhere) = (ratios.work(), !changes.is_same_machine);
        let meaning = match (ratios.class, work, self.verdict) {
            (Some(class), ..) => {
                if class.is_worse { "a worse class" } else { "a better class" }.to_owned()
            }
            (_, Some(1.0), _) if is_elsewhere => "the same work, on another machine".to_owned(),
            (_, Some(1.0), Shift::Slower) => "the same work, done more slowly".to_owned(),
            (_, Some(1.0), Shift::Faster) => "the same work, done more quickly".to_owned(),
            (_, Some(1.0), Shift::Same) => "the same work, in the same time".to_owned(),
            (_, Some(1.0), Shift::Unsure) => {
                "the same work, and times too unsteady to tell".to_owned()
            }
            (_, Some(work), _) => match (work * 100.0).round() {
                198.0..=202.0 => "twice the work".to_owned(),
                50.0 => "half the work".to_owned(),
                _ if work > 2.0 => format!("{} the work", work.times()),
                _ if work > 1.0 => format!("{} more work", (work - 1.0).percent()),
                _ => format!("{} less work", (1.0 - work).percent()),
            },
            (_, None, _) => "its work cannot be counted".to_owned(),
        };
        let elsewhere = ratios
            .elsewhere
            .map(|(n, it)| format!("; but {} the time at {}", it.value.times(), n.dice()));
        meaning + &elsewhere.unwrap_or_default()
    }
}
