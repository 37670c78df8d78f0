//! The report's page: a course, and an appendix.
//!
//! Each chapter of [`course`] and each of the appendix's [`sections`] is a type, which works out
//! what is true of this run, and a template, which puts it in words. No template states a result
//! of its own.

mod course;
mod gallery;
mod part;
mod rounding;
mod sections;
mod source;
mod study;
mod summary;
mod words;

use std::path::PathBuf;

use askama::Template;

use self::course::Opening;
pub(crate) use self::gallery::CHARTS;
use self::gallery::Gallery;
use self::part::Part;
use self::sections::{
    Accuracy, Distributions, EveryNumber, Faces, Memory, Method, Operations, Race, Reach, Steps,
    Theory, Threads, Tuned,
};
use self::study::Study;
pub use self::summary::summary;
use crate::results::Results;

/// The page, and the path and contents of the file for each of its charts.
pub(crate) struct Drawn {
    pub(crate) html: String,
    pub(crate) charts: Vec<(PathBuf, String)>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    opening: Opening<'a>,
    chapters: Vec<Part>,
    appendix: Vec<Part>,
}

/// Draws `results`. `criterion_pages` is a link that is known to work.
pub(crate) fn draw(results: &Results, criterion_pages: Option<&str>) -> Drawn {
    let study = &Study::new(results);
    let mut files = Gallery::default();
    let gallery = &mut files;
    let opening = Opening::new(study, gallery);
    let chapters = course::chapters(study, gallery);
    let appendix = vec![
        Part::new("steps", "Each algorithm's times and variants", Steps::new(study, gallery)),
        Part::new("about-tuned", "Minding the constants", Tuned::new(study, gallery)),
        Part::new("theory", "Theory against measurement", Theory::new(study)),
        Part::new("operations", "Counting operations", Operations::new(study, gallery)),
        Part::new("reach", "How far can you get?", Reach::new(study)),
        Part::new("memory", "Memory", Memory::new(study, gallery)),
        Part::new("faces", "More faces", Faces::new(study, gallery)),
        Part::new("threads", "More threads", Threads::new(study, gallery)),
        Part::new("accuracy", "Fast but wrong", Accuracy::new(study, gallery)),
        Part::new("distribution", "The shape of the answer", Distributions::new(results, gallery)),
        Part::new("race", "The race for one total", Race::new(study, gallery)),
        Part::new("method", "Method", Method::new(study)),
        Part::new("numbers", "Every number", EveryNumber::new(results, criterion_pages)),
    ];
    Drawn { html: Page { opening, chapters, appendix }.to_string(), charts: files.into_files() }
}
