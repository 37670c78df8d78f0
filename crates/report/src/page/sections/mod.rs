//! The sections outside the course. Each is a template, and most have a module of the same name
//! for their charts.

mod accuracy;
mod changes;
mod distributions;
pub(super) mod faces;
mod fastest;
mod memory;
mod method;
mod operations;
pub(super) mod race;
mod steps;
mod theory;
pub(super) mod threads;

use askama::Template;
pub(super) use changes::{Compared, differences};
pub(super) use fastest::{Fastest, Overview};
pub(super) use method::EveryNumber;

use super::gallery::Gallery;
use super::part::Part;
use super::source::Source;
use super::study::{
    Cause, Doubt, LEVEL, Limit, Noise, Outcome, Study, Takeover, Verdict, evidence,
};
use super::words::{self, InWords, kind};
use crate::known::{FULL_TABLE, ROLLING, TUNED, WINDOW_UNMIRRORED};
use crate::results::Numbers;
use crate::units::DAY;

/// The columns of the table of how far each algorithm gets.
const WAITS: [(&str, f64); 4] =
    [("1 ms", 1e-3), ("1 second", 1.0), ("1 minute", 60.0), ("1 day", DAY)];

/// What a section is about, which picks its template.
#[derive(Clone, Copy)]
enum Topic {
    Accuracy,
    Code,
    Distributions,
    Faces,
    Memory,
    Method,
    Operations,
    Race,
    Reach,
    Steps,
    Theory,
    Threads,
    Tuned,
}

#[derive(Template)]
#[template(path = "sections/section.html")]
struct Section<'a> {
    topic: Topic,
    study: &'a Study<'a>,
    gallery: &'a Gallery,
}

/// The sections on what was measured, then any `changes`, and then the method. A filtered run has
/// only those that it has something for.
pub(super) fn all(study: &Study, gallery: &Gallery, changes: Option<Part>) -> Vec<Part> {
    let (results, is_whole) = (study.results, !study.is_filtered());
    let plan = [
        (is_whole, Topic::Steps, "steps", "Each algorithm's times and variants"),
        (is_whole, Topic::Tuned, "about-tuned", "Minding the constants"),
        (is_whole, Topic::Theory, "theory", "Theory against measurement"),
        (!is_whole, Topic::Theory, "theory", "Growth"),
        (!is_whole && !results.by_dice.is_empty(), Topic::Code, "code", "Work, memory and code"),
        (is_whole, Topic::Operations, "operations", "Counting operations"),
        (is_whole, Topic::Reach, "reach", "How far can you get?"),
        (is_whole, Topic::Memory, "memory", "Memory"),
        (is_whole || !results.by_faces.is_empty(), Topic::Faces, "faces", "More faces"),
        (is_whole || !results.by_threads.is_empty(), Topic::Threads, "threads", "More threads"),
        (is_whole, Topic::Accuracy, "accuracy", "Fast but wrong"),
        (is_whole, Topic::Distributions, "distribution", "The shape of the answer"),
        (is_whole || !results.one_total.is_empty(), Topic::Race, "race", "The race for one total"),
    ];
    let part = |topic, id, title| Part::new(id, title, Section { topic, study, gallery });
    let shown =
        plan.into_iter().filter(|it| it.0).map(|(_, topic, id, title)| part(topic, id, title));
    shown.chain(changes).chain([part(Topic::Method, "method", "Method")]).collect()
}
