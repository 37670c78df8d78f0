//! Each algorithm in both kinds of number, against the one before it and against its variants.

use askama::Template;

use crate::chart::{Chart, Line};
use crate::known::TUNED;
use crate::page::gallery::{Gallery, Views};
use crate::page::source::Source;
use crate::page::study::{Contest, Study, Timing};
use crate::page::words::{InWords, kind};
use crate::results::Algorithm;

#[derive(Template)]
#[template(path = "parts/step.html")]
pub(super) struct Step<'a> {
    study: &'a Study<'a>,
    /// A lesson, and then its variants.
    family: Vec<&'a Algorithm>,
    /// The lesson before it.
    before: Option<&'a Algorithm>,
    chart: Views,
}

impl<'a> Step<'a> {
    pub(super) fn new(study: &'a Study<'a>, gallery: &Gallery, lesson: &'a Algorithm) -> Self {
        let before = study.lessons().take_while(|other| other.name != lesson.name).last();
        let is_variant = |it: &&Algorithm| it.variant_of.as_ref() == Some(&lesson.name);
        let mut family = vec![lesson];
        family.extend(study.results.algorithms.iter().filter(is_variant));

        let chart = gallery.for_each_kind(&format!("step-{}", lesson.name), |numbers| {
            let line = |one: &Algorithm| study.timing(&one.name, numbers).map(Timing::line);
            let mut lines: Vec<Line> = family.iter().copied().filter_map(line).collect();
            if !lines.is_empty() {
                lines.extend(before.and_then(line).map(Line::faint));
            }
            // The lesson is drawn last, and so on top.
            lines.reverse();
            Chart::of_times(&format!("{}, with {}", lesson.name, kind(&numbers)), lines)
        });
        Self { study, family, before, chart }
    }

    /// The contest of a lesson with the one before it, or of a variant with its parent.
    fn gain(&self, timing: &Timing) -> Option<Contest<'a>> {
        let rival = timing.algorithm.variant_of.as_ref().or(self.before.map(|it| &it.name))?;
        self.study.contest(timing.name.text, rival, timing.series.numbers)
    }

    /// The code of `algorithm` that no chapter shows.
    fn sources(&self, algorithm: &'a Algorithm) -> Vec<Source> {
        let has_chapter = algorithm.variant_of.is_none() && algorithm.name != TUNED;
        let shown = if has_chapter { self.study.chapter_source(algorithm) } else { Vec::new() };
        Source::rust(algorithm.source.iter().filter(|it| !shown.contains(it)))
    }
}
