//! Each algorithm in both kinds of number, against those before it and against its variants.

use askama::Template;

use crate::chart::{Chart, Line};
use crate::page::gallery::{Gallery, Views};
use crate::page::source::Source;
use crate::page::study::{self, Contest, Name, Study, TUNED, Timing};
use crate::page::words::{InWords, KINDS, kind};
use crate::results::{Algorithm, Numbers, Theory};

#[derive(Template)]
#[template(path = "sections/steps.html")]
pub(in crate::page) struct Steps<'a> {
    pub(in crate::page) study: &'a Study<'a>,
    pub(in crate::page) gallery: &'a Gallery,
}

#[derive(Template)]
#[template(path = "sections/tuned.html")]
pub(in crate::page) struct Tuned<'a> {
    pub(in crate::page) study: &'a Study<'a>,
    pub(in crate::page) gallery: &'a Gallery,
}

#[derive(Template)]
#[template(path = "parts/step.html")]
struct Step<'a> {
    chart: Views,
    /// The algorithm, and then its variants.
    entries: Vec<Entry<'a>>,
}

/// What is said of an algorithm or a variant.
struct Entry<'a> {
    algorithm: &'a Algorithm,
    name: Name<'a>,
    /// The code that no chapter shows.
    sources: Vec<Source>,
    costs: [Cost<'a>; 2],
}

/// What an algorithm costs in one kind of number.
struct Cost<'a> {
    numbers: Numbers,
    theory: &'a Theory,
    timing: Option<&'a Timing<'a>>,
    /// Its contest with the lesson before it, or for a variant, with its parent.
    gain: Option<Contest<'a>>,
}

impl<'a> Step<'a> {
    fn new(study: &'a Study<'a>, gallery: &Gallery, algorithm: &'a Algorithm) -> Self {
        let before = study.lessons().take_while(|lesson| lesson.name != algorithm.name).last();
        let variants = (study.results.algorithms.iter())
            .filter(|variant| variant.variant_of.as_ref() == Some(&algorithm.name))
            .map(|variant| Entry::new(study, variant, Some(algorithm)));
        let entries: Vec<Entry> =
            [Entry::new(study, algorithm, before)].into_iter().chain(variants).collect();

        let chart = gallery.for_each_kind(&format!("step-{}", algorithm.name), |numbers| {
            let line = |one: &Algorithm| study.timing(&one.name, numbers).map(Timing::line);
            let mut lines: Vec<Line> = entries.iter().filter_map(|it| line(it.algorithm)).collect();
            if !lines.is_empty() {
                lines.extend(before.and_then(line).map(Line::faint));
            }
            lines.reverse();
            Chart::of_times(format!("{}, with {}", algorithm.name, kind(&numbers)), lines)
        });
        Self { chart, entries }
    }
}

impl<'a> Entry<'a> {
    fn new(study: &'a Study<'a>, algorithm: &'a Algorithm, rival: Option<&Algorithm>) -> Self {
        let cost = |numbers: Numbers| Cost {
            numbers,
            theory: study::theory(algorithm, numbers),
            timing: study.timing(&algorithm.name, numbers),
            gain: rival.and_then(|rival| study.contest(&algorithm.name, &rival.name, numbers)),
        };
        let has_chapter = algorithm.variant_of.is_none() && algorithm.name != TUNED;
        let shown = if has_chapter { study.chapter_source(algorithm) } else { Vec::new() };
        Self {
            algorithm,
            name: study.name(&algorithm.name),
            sources: Source::rust(algorithm.source.iter().filter(|it| !shown.contains(it))),
            costs: KINDS.map(cost),
        }
    }
}
