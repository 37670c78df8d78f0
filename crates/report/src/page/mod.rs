//! The report's page: the results, a course and an appendix, or for a filtered run the results alone.
//!
//! The [`study`] works out what is true of this run. Each chapter of the [`course`] and each of the
//! other [`sections`] is a template, which puts that in words.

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
use self::sections::{Compared, EveryNumber, Fastest};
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
    let gallery = &Gallery::default();
    let opening = Opening { study, gallery };
    let fastest = Fastest { study };
    let compared = Changes::new(study);
    let opens_on_changes = compared.as_ref().is_some_and(Changes::opens_the_page);
    let mut compared = compared
        .map(|it| Part::new("changes", "What changed", Compared { study, gallery, changes: &it }));
    let changes = compared.take_if(|_| opens_on_changes);
    let mut parts = sections::all(study, gallery, compared);
    parts.push(Part::new("numbers", "Every number", EveryNumber { results, criterion_pages }));
    let html = if study.is_filtered() {
        Experiment { changes, opening, fastest, parts }.to_string()
    } else {
        let chapters = course::chapters(study, gallery);
        Page { changes, opening, fastest, chapters, appendix: parts }.to_string()
    };
    Drawn { html, charts: gallery.files.take() }
}
