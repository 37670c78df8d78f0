//! The main path: a chapter for each idea, in floats, on one running example.
//!
//! A chapter is a row of `<article class="idea">`, and each of those is one slide. Its question is
//! asked only if this run's [evidence](super::study::evidence) bears the right answer out. A slide's
//! `data-path` is the shortest ready path that has it, its `data-minutes` is an estimate, and its
//! `<dl class="notes">` is for the speaker.

mod bound;
mod exact;
mod faster;
mod growth;
mod lesson;
mod naive;
mod opening;
mod practice;
mod problem;
mod table;

pub(super) use opening::Opening;

use self::lesson::{Lesson, Other};
use super::gallery::Gallery;
use super::part::Part;
use super::sections::Overview;
use super::study::evidence::Forecast;
use super::study::{Study, TUNED};
use crate::results::Numbers;

pub(super) fn chapters<'a>(study: &'a Study<'a>, gallery: &mut Gallery) -> Vec<Part> {
    let step = |name: &'a str, title: &str, html: &dyn ToString| {
        let (id, style) = (format!("step-{name}"), study.name(name).style);
        Part { id, title: title.to_owned(), style, html: html.to_string() }
    };
    let [mut naive, memo, rolling, window, parallel, fft, recurrence] = Lesson::all(study, gallery);
    // The picture of `naive`'s recursion opens the next chapter.
    let tree = std::mem::take(&mut naive.pictures);
    let forecast = Forecast::new(study);
    let recurrence = faster::Recurrence { lesson: recurrence, forecast, study };
    let mut chapters = vec![
        Part::new("problem", "The problem", problem::Problem::new(study, gallery)),
        step(naive.name, "Try every roll", &naive::Naive::new(naive, study, gallery)),
        step(memo.name, "Never answer twice", &table::Memo { tree, lesson: memo }),
        step(rolling.name, "Fill the table in order", &table::Rolling::new(rolling, study)),
        Part::new("book", "From the interview book", table::Interview::new(study)),
        Part::new("growth", "Naming growth", growth::Growth::new(study, gallery)),
        step(window.name, "Slide a window", &table::Window::new(window, study)),
        step(parallel.name, "Convolution", &faster::Parallel::new(parallel, study, gallery)),
        step(fft.name, "The fast Fourier transform", &faster::Fft::new(fft, study, gallery)),
        step(recurrence.lesson.name, "Compute only the answer", &recurrence),
    ];
    for algorithm in study.lessons().filter(|algorithm| algorithm.name != TUNED) {
        let name = &algorithm.name;
        if chapters.iter().all(|chapter| chapter.id != format!("step-{name}")) {
            chapters.push(step(name, name, &Other::new(study, gallery, algorithm)));
        }
    }
    chapters.push(Part::new("exact", "Exact numbers", exact::Exact::new(study, gallery)));
    chapters.push(Part::new("limit", "How low can it go?", bound::Bound::new(study, gallery)));
    let ranking = Overview::new(study, Numbers::Float);
    chapters.push(Part::new("practice", "In practice", practice::Practice { ranking }));
    chapters
}
