//! What every algorithm's chapter is made of.

use askama::Template;
use dicesum_growth::Class;

use crate::chart::{Chart, Layout, Unit};
use crate::figure::Figure;
use crate::page::gallery::{Gallery, Picture};
use crate::page::sections::against_faces;
use crate::page::source::Source;
use crate::page::study::evidence::Doubling;
use crate::page::study::{Known, Study, against_dice};
use crate::pictures::{costs, fourier};
use crate::results::{Algorithm, Numbers};

/// An algorithm's pictures, code and measurements, as far as the run has them.
pub(super) struct Lesson<'a> {
    pub(super) name: &'a str,
    pub(super) pictures: Vec<Picture>,
    pub(super) cost: Picture,
    pub(super) python: Vec<Source>,
    pub(super) rust: Vec<Source>,
    pub(super) chart: Option<Figure>,
    pub(super) doubling: Option<Doubling<'a>>,
}

/// The course's Python for the algorithm `$name`.
macro_rules! python {
    ($name:literal) => {
        Source::python(include_str!(concat!("../../../python/", $name, ".py")))
    };
}

impl<'a> Lesson<'a> {
    /// Every lesson that has a chapter written for it, in teaching order.
    pub(super) fn all(study: &Study<'a>, gallery: &mut Gallery) -> [Self; 7] {
        use Class::{Exponential, Linear, Linearithmic, Quadratic};
        use Known::{Fft, Memo, Naive, Parallel, Recurrence, Rolling, Window};
        use costs::{Part, leaves, squares, triangle};

        // Each has the class that its chapter derives, and the picture that it is counted from.
        let lessons = [
            (Naive, Exponential, leaves(), python!("naive")),
            (Memo, Quadratic, triangle(Part::Whole), python!("memo")),
            (Rolling, Quadratic, triangle(Part::TwoRows), python!("rolling")),
            (Window, Quadratic, triangle(Part::Slid), python!("window")),
            (Parallel, Quadratic, squares(), python!("parallel")),
            (Fft, Linearithmic, fourier::levels(), python!("fft")),
            (Recurrence, Linear, triangle(Part::LastRow), python!("recurrence")),
        ];
        lessons.map(|(known, class, cost, python)| {
            let name = known.name();
            let chart = match known {
                Naive => times(study, name, &[]),
                Memo => times(study, name, &[Naive]),
                Rolling => times(study, name, &[Naive, Memo]),
                Window => against_faces(
                    study,
                    [Rolling, Window].iter().filter_map(|it| it.by_faces(study)).collect(),
                ),
                Recurrence => times(study, name, &[Rolling, Fft]),
                _ => times(study, name, &[Rolling]),
            };
            Self {
                name,
                pictures: gallery.pictures(&study.results.traces, Some(name)),
                cost: gallery.picture(&format!("cost-{name}"), cost),
                python,
                rust: rust(study, name),
                chart: figure(gallery, name, &chart),
                doubling: known.doubling(class, study),
            }
        })
    }
}

/// A generic chapter, for an algorithm that has no chapter written for it.
#[derive(Template)]
#[template(path = "course/other.html")]
pub(super) struct Other<'a> {
    algorithm: &'a Algorithm,
    name: &'a str,
    pictures: Vec<Picture>,
    rust: Vec<Source>,
    chart: Option<Figure>,
}

impl<'a> Other<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery, algorithm: &'a Algorithm) -> Self {
        let name = &algorithm.name;
        let chart = figure(gallery, name, &times(study, name, &[Known::Rolling]));
        let pictures = gallery.pictures(&study.results.traces, Some(name));
        Self { algorithm, name, pictures, rust: rust(study, name), chart }
    }
}

/// The float times of the algorithm `name`, in front of those of some `earlier` ones.
pub(super) fn times(study: &Study, name: &str, earlier: &[Known]) -> Chart {
    let behind = earlier.iter().filter_map(|it| Some(it.timing(study)?.line().faint()));
    let own = study.timing(name, Numbers::Float);
    let lines = own.map_or(Vec::new(), |own| behind.chain([own.line()]).collect());
    against_dice(format!("The time of {name}"), "time", Unit::Seconds, lines)
}

fn rust(study: &Study, name: &str) -> Vec<Source> {
    let algorithm = study.lessons().filter(|algorithm| algorithm.name == name);
    Source::rust(algorithm.flat_map(|it| study.chapter_source(it)))
}

pub(super) fn figure(gallery: &mut Gallery, name: &str, chart: &Chart) -> Option<Figure> {
    gallery.add(&format!("lesson-{name}"), chart, Layout::HALF)
}
