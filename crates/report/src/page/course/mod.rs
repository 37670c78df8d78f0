//! The main path: a chapter for each idea, in floats, on one running example.
//!
//! A chapter is a row of `<article class="idea">`, and each of those is one slide. Its question is
//! asked only if this run's [evidence](super::study::evidence) bears the right answer out.

mod bound;
mod exact;
mod fft;
mod growth;
mod lesson;
mod memo;
mod naive;
mod opening;
mod parallel;
mod problem;
mod recurrence;
mod rolling;
mod window;

pub(super) use opening::Opening;

use self::bound::Bound;
use self::exact::Exact;
use self::fft::Fft;
use self::growth::Growth;
use self::lesson::Other;
use self::memo::Memo;
use self::naive::Naive;
use self::parallel::Parallel;
use self::problem::Problem;
use self::recurrence::Recurrence;
use self::rolling::Rolling;
use self::window::Window;
use super::gallery::Gallery;
use super::part::Part;
use super::study::{Study, TUNED};

pub(super) fn chapters<'a>(study: &'a Study<'a>, gallery: &mut Gallery) -> Vec<Part> {
    fn step<'a>(
        study: &Study<'a>,
        name: &'a str,
        title: &str,
        body: impl askama::Template,
    ) -> Part {
        Part { style: study.name(name).style, ..Part::new(&format!("step-{name}"), title, body) }
    }
    let mut chapters = vec![
        Part::new("problem", "The problem", Problem::new(study, gallery)),
        step(study, "naive", "Try every roll", Naive::new(study, gallery)),
        step(study, "memo", "Never answer twice", Memo::new(study, gallery)),
        step(study, "rolling", "Fill the table in order", Rolling::new(study, gallery)),
        Part::new("growth", "Naming growth", Growth::new(study, gallery)),
        step(study, "window", "Slide a window", Window::new(study, gallery)),
        step(study, "parallel", "Convolution", Parallel::new(study, gallery)),
        step(study, "fft", "The fast Fourier transform", Fft::new(study, gallery)),
        step(study, "recurrence", "Compute only the answer", Recurrence::new(study, gallery)),
    ];
    for algorithm in study.lessons().filter(|algorithm| algorithm.name != TUNED) {
        let name = &algorithm.name;
        if chapters.iter().all(|chapter| chapter.id != format!("step-{name}")) {
            chapters.push(step(study, name, name, Other::new(study, gallery, algorithm)));
        }
    }
    chapters.push(Part::new("exact", "Exact numbers", Exact::new(study, gallery)));
    chapters.push(Part::new("limit", "How low can it go?", Bound::new(study, gallery)));
    chapters
}
