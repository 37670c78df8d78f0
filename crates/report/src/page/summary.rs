//! A run's conclusions on one screen of a terminal.

use dicesum_growth::{Law, Trend};

use super::study::{Limit, Study, Timing, Verdict};
use super::words::{self, InWords};
use crate::results::Results;

const HEADINGS: [&str; 5] = ["theory", "counted", "timed", "doubling", "dice in a second"];

/// For each lesson: its class, its doubling ratio, and the dice that it does in a second.
pub fn summary(results: &Results) -> String {
    let study = Study::new(results);
    let mut lines = Vec::new();
    for numbers in study.kinds() {
        // A filtered run may hold nothing but variants.
        let has_lessons = study.main_timings(numbers).next().is_some();
        let shown = study.timings.iter().filter(|timing| {
            timing.series.numbers == numbers
                && (timing.algorithm.variant_of.is_none() || !has_lessons)
        });
        lines.push(line(&format!("With {}", words::kind(&numbers)), HEADINGS.map(String::from)));
        lines.extend(shown.map(|timing| line(timing.name.text, cells(&study, timing))));
    }
    let notes = [
        (
            "†",
            "† The times have not settled on the class, for a measured cause that the report gives.",
        ),
        ("!", "! This goes against the theory. The report has the figures."),
        ("*", "* Extrapolated."),
    ];
    let used: Vec<_> =
        notes.iter().filter(|(mark, _)| lines.iter().any(|it| it.contains(mark))).collect();
    lines.extend(used.into_iter().map(|(_, note)| (*note).to_owned()));
    lines.join("\n")
}

fn line(name: &str, [theory, counted, timed, doubling, reach]: [String; 5]) -> String {
    format!("{name:<19}{theory:<12}{counted:<12}{timed:<12}{doubling:>9}{reach:>17}")
        .replace('\u{a0}', " ")
}

fn cells(study: &Study, timing: &Timing) -> [String; 5] {
    let class = |trend: Option<&Trend>| match trend.and_then(Trend::class) {
        Some(class) => words::class(class.name()),
        None => "undecided".to_owned(),
    };
    let (counted_mark, timed_mark) = match study.verdict(timing) {
        Verdict::Confirmed | Verdict::Undecided => ("", ""),
        Verdict::Explained if timing.timed.as_ref().and_then(Trend::class).is_some() => {
            ("", " so far†")
        }
        Verdict::Explained => ("", "†"),
        Verdict::Unexplained => ("", "!"),
        Verdict::Refuted => ("!", ""),
    };
    let counted =
        if timing.is_modelled() { "modelled".to_owned() } else { class(timing.evidence()) };
    let doubling = timing.timed.as_ref().map(|timed| match timed.law {
        Law::Power => format!("{:.1}×", timed.rate.exp2()),
        Law::Exponential => format!("{:.1}×/die", timed.rate),
    });
    let reach = match timing.reach(1.0, study.memory_bytes()) {
        Limit::Below(n) => format!("under {}", n.whole()),
        Limit::Measured(n) => n.digits(2),
        Limit::Extrapolated(n) | Limit::Memory(n) => n.digits(2) + "*",
        Limit::AtLeast(n) => format!("{} or more", n.whole()),
    };
    [
        words::class(&timing.theory().growth),
        counted + counted_mark,
        class(timing.timed.as_ref()) + timed_mark,
        doubling.unwrap_or_default(),
        reach,
    ]
}
