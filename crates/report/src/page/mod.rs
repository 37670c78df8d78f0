//! The report's page: the results, a course and an appendix, or for a filtered run the results alone.
//!
//! Each chapter of [`course`] and each of the appendix's [`sections`] is a type, which takes from
//! the [`study`] what is true of this run, and a template, which puts it in words.

mod change_words;
mod course;
mod gallery;
mod part;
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
    Accuracy, Code, Compared, Distributions, EveryNumber, Faces, Fastest, Memory, Method,
    Operations, Race, Reach, Steps, Theory, Threads, Tuned,
};
pub(crate) use self::study::Known;
use self::study::{Changes, Study};
pub use self::summary::{changes, summary};
use crate::results::Results;

/// The page, and the path and contents of the file for each of its charts.
pub(crate) struct Drawn {
    pub(crate) html: String,
    pub(crate) charts: Vec<(PathBuf, String)>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    /// The comparison with an earlier run, if the page opens on it.
    changes: Option<Part>,
    opening: Opening<'a>,
    fastest: Fastest<'a>,
    chapters: Vec<Part>,
    appendix: Vec<Part>,
}

/// The short page of a filtered run.
#[derive(Template)]
#[template(path = "experiment.html")]
struct Experiment<'a> {
    changes: Option<Part>,
    opening: Opening<'a>,
    fastest: Fastest<'a>,
    parts: Vec<Part>,
}

/// The name and the contents of each CSV file that goes beside the page.
pub(crate) fn tables(results: &Results) -> Vec<(&'static str, String)> {
    let old_code = results.before.as_ref().filter(|before| before.in_turns);
    let tables = [
        ("results.csv", Some(results.to_csv())),
        ("one-total.csv", (!results.one_total.is_empty()).then(|| results.one_total_csv())),
        ("changes.csv", Changes::new(&Study::new(results)).as_ref().map(change_words::csv)),
        ("old-code.csv", old_code.map(|before| before.results.to_csv())),
    ];
    tables.into_iter().filter_map(|(name, contents)| Some((name, contents?))).collect()
}

/// Draws `results`. `criterion_pages` is a link that is known to work.
pub(crate) fn draw(results: &Results, criterion_pages: Option<&str>) -> Drawn {
    let study = &Study::new(results);
    let files = Gallery::default();
    let gallery = &files;
    let opening = Opening { study, gallery };
    let fastest = Fastest::new(study);
    let compared = Changes::new(study);
    let opens_on_changes = compared.as_ref().is_some_and(Changes::opens_the_page);
    let mut compared =
        compared.map(|it| Part::new("changes", "What changed", Compared::new(study, &it, gallery)));
    let changes = compared.take_if(|_| opens_on_changes);
    let closing = compared.into_iter().chain([
        Part::new("method", "Method", Method { results }),
        Part::new("numbers", "Every number", EveryNumber::new(results, criterion_pages)),
    ]);
    let html = if study.is_filtered() {
        let parts = measured_parts(study, gallery).into_iter().chain(closing).collect();
        Experiment { changes, opening, fastest, parts }.to_string()
    } else {
        let chapters = course::chapters(study, gallery);
        let appendix = appendix(study, gallery).into_iter().chain(closing).collect();
        Page { changes, opening, fastest, chapters, appendix }.to_string()
    };
    Drawn { html, charts: files.into_files() }
}

/// The sections that a filtered run has something for.
fn measured_parts<'a>(study: &'a Study<'a>, gallery: &'a Gallery) -> Vec<Part> {
    let Results { by_dice, by_faces, by_threads, one_total, .. } = study.results;
    let mut parts = vec![Part::new("theory", "Growth", Theory { study })];
    if !by_dice.is_empty() {
        parts.push(Part::new("code", "Work, memory and code", Code { study, gallery }));
    }
    if !by_faces.is_empty() {
        parts.push(Part::new("faces", "More faces", Faces::new(study, gallery)));
    }
    if !by_threads.is_empty() {
        parts.push(Part::new("threads", "More threads", Threads::new(study, gallery)));
    }
    if !one_total.is_empty() {
        parts.push(Part::new("race", "The race for one total", Race::new(study, gallery)));
    }
    parts
}

fn appendix<'a>(study: &'a Study<'a>, gallery: &'a Gallery) -> Vec<Part> {
    vec![
        Part::new("steps", "Each algorithm's times and variants", Steps { study, gallery }),
        Part::new("about-tuned", "Minding the constants", Tuned { study, gallery }),
        Part::new("theory", "Theory against measurement", Theory { study }),
        Part::new("operations", "Counting operations", Operations { study, gallery }),
        Part::new("reach", "How far can you get?", Reach { study }),
        Part::new("memory", "Memory", Memory { study, gallery }),
        Part::new("faces", "More faces", Faces::new(study, gallery)),
        Part::new("threads", "More threads", Threads::new(study, gallery)),
        Part::new("accuracy", "Fast but wrong", Accuracy::new(study, gallery)),
        Part::new(
            "distribution",
            "The shape of the answer",
            Distributions::new(study.results, gallery),
        ),
        Part::new("race", "The race for one total", Race::new(study, gallery)),
    ]
}
