//! The report's page.
//!
//! Each section is a module here, which works out what is true of this run, and a template under
//! `templates/sections/`, which puts it in words. No template states a result of its own.

mod contest;
mod gallery;
mod sections;
mod source;
mod study;
mod summary;
mod words;

use std::path::PathBuf;

use askama::Template;

pub(crate) use self::gallery::CHARTS;
use self::gallery::Gallery;
use self::sections::{
    Accuracy, Distributions, Faces, Memory, Method, Opening, Operations, Race, Reach, Steps,
    Theory, Threads,
};
use self::study::Study;
pub use self::summary::summary;
use crate::results::Record;

/// The page, and the path and contents of the file for each of its charts.
pub(crate) struct Drawn {
    pub(crate) html: String,
    pub(crate) charts: Vec<(PathBuf, String)>,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    opening: Opening<'a>,
    steps: Steps<'a>,
    theory: Theory<'a>,
    operations: Operations<'a>,
    memory: Memory<'a>,
    faces: Faces<'a>,
    threads: Threads<'a>,
    reach: Reach<'a>,
    accuracy: Accuracy<'a>,
    distributions: Distributions,
    race: Option<Race<'a>>,
    method: Method<'a>,
}

/// Draws `results`. `criterion_pages` is a link that is known to work.
pub(crate) fn draw(record: &Record, criterion_pages: Option<&str>) -> Drawn {
    let results = record.results();
    let study = &Study::new(record);
    let mut gallery = Gallery::default();
    let page = Page {
        opening: Opening::new(study, &mut gallery),
        steps: Steps::new(study, &mut gallery),
        theory: Theory::new(study),
        operations: Operations::new(study, &mut gallery),
        memory: Memory::new(study, &mut gallery),
        faces: Faces::new(study, &mut gallery),
        threads: Threads::new(study, &mut gallery),
        reach: Reach::new(study),
        accuracy: Accuracy::new(study, &mut gallery),
        distributions: Distributions::new(results, &mut gallery),
        race: Race::new(study, &mut gallery),
        method: Method::new(study, criterion_pages),
    };
    Drawn { html: page.to_string(), charts: gallery.into_files() }
}
