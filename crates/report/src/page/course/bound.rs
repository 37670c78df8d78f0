//! The lower bound, and the race for one total.

use askama::Template;

use super::lesson::figure;
use crate::figure::Figure;
use crate::page::gallery::Gallery;
use crate::page::sections::{TAIL, race_error, race_errors, race_times};
use crate::page::study::{Study, evidence};
use crate::page::words::InWords;
use crate::results::Attempt;

/// The entrants that the chapter speaks of.
const WHOLE_TABLE: &str = "whole-table";
const SADDLE_POINT: &str = "saddle-point";
const NORMAL_CURVE: &str = "normal-curve";
const SIMULATION: &str = "simulation";

#[derive(Template)]
#[template(path = "course/bound.html")]
pub(super) struct Bound {
    /// The chart of times in the race for one total in the tail.
    times: Option<Figure>,
    errors: Option<Figure>,
    /// The saddle point's first and last attempts there.
    saddle: Option<(Attempt, Attempt)>,
    /// The first attempts of the ways that only estimate.
    normal: Option<Attempt>,
    simulation: Option<Attempt>,
}

impl Bound {
    pub(super) fn new(study: &Study, gallery: &mut Gallery) -> Self {
        let entrants = &study.results.one_total;
        let tail = |name: &str| {
            entrants.iter().find(|entrant| entrant.name == name).map_or(&[][..], |it| &it.tail)
        };
        let saddle = tail(SADDLE_POINT);
        let mut times = race_times(entrants, TAIL);
        times.lines.retain(|line| [WHOLE_TABLE, SADDLE_POINT].contains(&line.label.as_str()));
        Self {
            times: figure(gallery, "one-total-time", &times),
            errors: figure(gallery, "one-total-error", &race_errors(entrants, TAIL)),
            saddle: saddle.first().copied().zip(saddle.last().copied()),
            normal: tail(NORMAL_CURVE).first().copied(),
            simulation: tail(SIMULATION).first().copied(),
        }
    }
}
