//! Fast but wrong: float methods against the exact answer.

use askama::Template;

use crate::chart::{Anchor, Axis, Chart, Layout, Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::Gallery;
use crate::page::study::{Name, Study};
use crate::page::words::InWords;
use crate::results::{self, BreakingPoint, ErrorProfile};

/// An entry is right if its relative error is below this: six digits.
const RIGHT: f64 = 1e-6;

/// A log scale has no zero, so smaller errors are drawn at this height.
const LEAST_DRAWN: f64 = 1e-17;

#[derive(Template)]
#[template(path = "sections/accuracy.html")]
pub(in crate::page) struct Accuracy<'a> {
    question: Option<&'a results::Accuracy>,
    methods: Vec<Method<'a>>,
    charts: Vec<Figure>,
    breaking_points: Vec<&'a BreakingPoint>,
}

/// How one method did.
struct Method<'a> {
    name: Name<'a>,
    profile: &'a ErrorProfile,
    worst: f64,
    wrong: usize,
    negative: usize,
    /// How many of the wrong totals are above the mean.
    wrong_on_the_right: usize,
}

impl<'a> Method<'a> {
    fn new(study: &Study<'a>, profile: &'a ErrorProfile) -> Self {
        let errors = &profile.relative_errors;
        let wrong = |errors: &[f64]| errors.iter().filter(|&&error| error >= RIGHT).count();
        Self {
            name: study.name(&profile.method),
            profile,
            worst: errors.iter().copied().fold(0.0, f64::max),
            wrong: wrong(errors),
            negative: profile.probabilities.iter().filter(|&&chance| chance < 0.0).count(),
            wrong_on_the_right: wrong(&errors[errors.len().div_ceil(2)..]),
        }
    }

    /// The size of its most negative answer, which is all error.
    fn noise(&self) -> f64 {
        -self.profile.probabilities.iter().copied().fold(0.0, f64::min)
    }
}

impl<'a> Accuracy<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, gallery: &mut Gallery) -> Self {
        let question = study.results.accuracy.as_ref();
        let is_variant = |name: &str| {
            study.results.algorithms.iter().any(|it| it.name == name && it.variant_of.is_some())
        };
        let methods: Vec<Method> = (question.iter().flat_map(|question| &question.profiles))
            .filter(|profile| !is_variant(&profile.method))
            .map(|profile| Method::new(study, profile))
            .collect();

        let mut charts = Vec::new();
        if let Some(question) = question {
            charts.extend(gallery.add("float-errors", &errors(question, &methods), Layout::HALF));
            for method in methods.iter().filter(|method| method.profile.noise_floor.is_some()) {
                let file = format!("noise-floor-{}", method.name.text);
                charts.extend(gallery.add(&file, &answers(question, method.profile), Layout::HALF));
            }
        }
        let mut breaking_points: Vec<_> = study.results.breaking_points.iter().collect();
        breaking_points.sort_by_key(|point| (point.faces, point.n));
        Self { question, methods, charts, breaking_points }
    }

    fn right_methods(&self) -> Vec<&Method<'a>> {
        self.methods.iter().filter(|method| method.wrong == 0).collect()
    }

    fn worst_of_the_right(&self) -> f64 {
        self.right_methods().iter().map(|method| method.worst).fold(0.0, f64::max)
    }
}

/// Each value, after its total.
fn by_total(question: &results::Accuracy, values: &[f64]) -> Vec<(f64, f64)> {
    (question.n..).zip(values).map(|(total, &value)| (total as f64, value)).collect()
}

fn errors(question: &results::Accuracy, methods: &[Method]) -> Chart {
    let line = |method: &Method| {
        let errors = by_total(question, &method.profile.relative_errors);
        let points = errors.into_iter().map(|(total, error)| (total, error.max(LEAST_DRAWN)));
        let anchor = match method.wrong {
            0 => Anchor::End,
            wrong if wrong == method.wrong_on_the_right => Anchor::Along(0.95),
            _ => Anchor::Along(0.1),
        };
        Line::new(method.name.text, method.name.style, points)
            .shaped(Shape::Curve)
            .labelled_at(anchor)
    };
    Chart {
        title: format!("The error at each total of {}", question.n.dice()),
        x: Axis::linear("total", Unit::Whole),
        y: Axis::log("relative error (log scale): at 1, no digit is right", Unit::Number),
        lines: methods.iter().map(line).collect(),
    }
}

/// What a method with a noise floor gave, beside the truth.
fn answers(question: &results::Accuracy, profile: &ErrorProfile) -> Chart {
    let given = by_total(question, &profile.probabilities);
    let with_sign = |sign: f64| {
        given.iter().map(move |&(total, chance)| (total, sign * chance)).filter(|it| it.1 > 0.0)
    };
    let ends = [given[0].0, given[given.len() - 1].0];
    let floor = profile.noise_floor.into_iter().flat_map(|floor| ends.map(|total| (total, floor)));
    let line = |line: Line, shape, along| line.shaped(shape).labelled_at(Anchor::Along(along));
    Chart {
        title: format!("What {} answers for {}", profile.method, question.n.dice()),
        x: Axis::linear("total", Unit::Whole),
        y: Axis::log("size of the probability (log scale)", Unit::Number).ending_at(10.0),
        lines: vec![
            line(
                Line::new("the truth", Style::INK, by_total(question, &question.exact)),
                Shape::Curve,
                0.08,
            ),
            line(Line::new("error bound", Style::GUIDE, floor), Shape::Curve, 0.0),
            line(Line::new("positive", Style::contrasting(0), with_sign(1.0)), Shape::Dots, 0.6),
            line(Line::new("negative", Style::contrasting(1), with_sign(-1.0)), Shape::Dots, 0.9),
        ],
    }
}
