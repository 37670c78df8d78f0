//! The problem, on two dice and on the running example.

use askama::Template;

use crate::page::gallery::{Gallery, Picture};
use crate::page::study::Study;
use crate::pictures::costs::{self};
use crate::results::{Mechanism, Trace};

#[derive(Template)]
#[template(path = "course/problem.html")]
pub(super) struct Problem {
    grid: Vec<Picture>,
    /// The faces of the dice in that picture, if the question about them has one right answer.
    faces: Option<u32>,
    answer: Picture,
}

impl Problem {
    pub(super) fn new(study: &Study, gallery: &mut Gallery) -> Self {
        let traces = &study.results.traces;
        let faces = |trace: &Trace| match &trace.mechanism {
            Mechanism::Grid { ways } if trace.faces > 2 && trace.algorithm.is_none() => {
                (ways[0] == 1 && ways[trace.faces as usize - 1] == trace.faces)
                    .then_some(trace.faces)
            }
            _ => None,
        };
        Self {
            grid: gallery.pictures(traces, None),
            faces: traces.iter().find_map(faces),
            answer: gallery.picture("example", costs::answer()),
        }
    }
}
