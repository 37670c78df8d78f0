//! The problem, and then one step for each algorithm.

use askama::Template;

use crate::chart::{Line, Unit};
use crate::page::contest::Contest;
use crate::page::gallery::{Gallery, Picture, Views};
use crate::page::source::Source;
use crate::page::study::{self, Name, Study, Timing, against_dice};
use crate::page::words::{self, InWords, KINDS, kind};
use crate::results::{Algorithm, Numbers, Theory};

#[derive(Template)]
#[template(path = "sections/steps.html")]
pub(in crate::page) struct Steps<'a> {
    problem: Vec<Picture>,
    pub(in crate::page) steps: Vec<Step<'a>>,
}

pub(in crate::page) struct Step<'a> {
    lesson: Lesson<'a>,
    chart: Views,
    variants: Vec<Lesson<'a>>,
}

/// What the page says of an algorithm or a variant.
struct Lesson<'a> {
    algorithm: &'a Algorithm,
    name: Name<'a>,
    pictures: Vec<Picture>,
    sources: Vec<Source<'a>>,
    costs: [Cost<'a>; 2],
}

/// What an algorithm costs in one kind of number.
struct Cost<'a> {
    numbers: Numbers,
    theory: &'a Theory,
    timing: Option<&'a Timing<'a>>,
    /// Against the step before, or a variant against its algorithm.
    gain: Option<Contest<'a>>,
    /// Against the fastest of the earlier steps, if that is not the step before.
    record: Option<Contest<'a>>,
}

impl<'a> Steps<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, gallery: &mut Gallery) -> Self {
        let lessons: Vec<&Algorithm> = study.lessons().collect();
        let problem = gallery.pictures(&study.results.traces, None);
        let step = |place: usize| Step::new(study, gallery, lessons[place], &lessons[..place]);
        Self { problem, steps: (0..lessons.len()).map(step).collect() }
    }
}

impl<'a> Step<'a> {
    fn new(
        study: &'a Study<'a>,
        gallery: &mut Gallery,
        algorithm: &'a Algorithm,
        earlier: &[&'a Algorithm],
    ) -> Self {
        let lesson = Lesson::new(study, gallery, algorithm, earlier);
        let variants: Vec<Lesson> = (study.results.algorithms.iter())
            .filter(|variant| variant.variant_of.as_ref() == Some(&algorithm.name))
            .map(|variant| Lesson::new(study, gallery, variant, &[algorithm]))
            .collect();

        let chart = gallery.for_each_kind(&format!("step-{}", algorithm.name), |numbers| {
            let line = |name: &str| study.timing(name, numbers).map(Timing::line);
            let mut lines = Vec::new();
            if let Some(own) = line(&algorithm.name) {
                let costs = lesson.costs.iter().filter(|cost| cost.numbers == numbers);
                let contests = costs.flat_map(|cost| cost.gain.iter().chain(&cost.record));
                let rivals = contests.filter_map(|contest| line(&contest.rival.algorithm));
                lines.extend(rivals.map(Line::faint));
                lines.extend(variants.iter().filter_map(|variant| line(variant.name.text)));
                lines.push(own);
            }
            let title = format!("{}, with {}", algorithm.name, kind(&numbers));
            against_dice(title, "time", Unit::Seconds, lines)
        });
        Self { lesson, chart, variants }
    }

    pub(in crate::page) fn name(&self) -> &str {
        self.lesson.name.text
    }
}

impl<'a> Lesson<'a> {
    fn new(
        study: &'a Study<'a>,
        gallery: &mut Gallery,
        algorithm: &'a Algorithm,
        earlier: &[&'a Algorithm],
    ) -> Self {
        let cost = |numbers: Numbers| {
            let against = |rival: &&Algorithm| study.contest(&algorithm.name, &rival.name, numbers);
            let record = earlier.iter().filter_map(against).min_by(|a, b| {
                let (a, b) = (a.last().rival, b.last().rival);
                b.n.cmp(&a.n).then(a.seconds.total_cmp(&b.seconds))
            });
            let before = earlier.last();
            Cost {
                numbers,
                theory: study::theory(algorithm, numbers),
                timing: study.timing(&algorithm.name, numbers),
                gain: before.and_then(against),
                record: record
                    .filter(|best| before.is_some_and(|b| b.name != best.rival.algorithm)),
            }
        };
        Self {
            algorithm,
            name: study.name(&algorithm.name),
            pictures: gallery.pictures(&study.results.traces, Some(&algorithm.name)),
            sources: study.source(algorithm, Numbers::Float).into_iter().map(Source::new).collect(),
            costs: KINDS.map(cost),
        }
    }
}
