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
        (
            (as_text(change.new.name.text), change.old.numbers, time.map(|it| it.value)),
            (ratios.and_then(|it| it.operations), change.verdict.name()),
            (time.map(|it| it.low), time.map(|it| it.high), ratios.and_then(|it| it.memory)),
            (ratios.and_then(Ratios::class_verdict), change.new.last().faces),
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

    /// `worse`, `better` or `same`, unless there are too few sizes to tell.
    fn class_verdict(&self) -> Option<&'static str> {
        match self.class {
            Some(class) => Some(if class.is_worse { "worse" } else { "better" }),
            None => self.tilt.and(Some("same")),
        }
    }

    pub(super) fn class_in_words(&self) -> String {
        match self.class.map(|class| class.names) {
            Some(Some((old, new))) => {
                format!("{} to {}", words::class(old.name()), words::class(new.name()))
            }
            None if self.tilt.is_some() => "the same".to_owned(),
            _ => self.class_verdict().unwrap_or("unknown").to_owned(),
        }
    }
}

impl Change<'_> {
    /// What the figures mean.
    pub(super) fn reading(&self, changes: &Changes) -> String {
        let ratios = match self.ratios {
            Ok(ref ratios) => ratios,
            Err(Unlike::Sizes) => return "not compared: no size was timed in both".to_owned(),
            Err(Unlike::Faces { new, old }) => {
                return format!("not compared: {new} faces against {old}");
            }
            Err(Unlike::Threads { new, old }) => {
                return format!("not compared: {} against {old}", new.of("thread"));
            }
        };
        let meaning = match (ratios.class, ratios.work()) {
            (Some(class), _) if class.is_worse => "a worse class".to_owned(),
            (Some(_), _) => "a better class".to_owned(),
            (None, Some(1.0)) => {
                let how = match self.verdict {
                    _ if !changes.is_same_machine => "on another machine",
                    Shift::Slower => "done more slowly",
                    Shift::Faster => "done more quickly",
                    Shift::Same => "in the same time",
                    Shift::Unsure => "and times too unsteady to tell",
                };
                format!("the same work, {how}")
            }
            (None, Some(work)) => match (work * 100.0).round() {
                198.0..=202.0 => "twice the work".to_owned(),
                50.0 => "half the work".to_owned(),
                _ if work > 2.0 => format!("{} the work", work.times()),
                _ if work > 1.0 => format!("{} more work", (work - 1.0).percent()),
                _ => format!("{} less work", (1.0 - work).percent()),
            },
            (None, None) => "its work cannot be counted".to_owned(),
        };
        let elsewhere = ratios
            .elsewhere
            .map(|(n, it)| format!("; but {} the time at {}", it.value.times(), n.dice()));
        meaning + &elsewhere.unwrap_or_default()
    }
}
