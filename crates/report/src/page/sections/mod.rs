//! The sections outside the course, each with a template of the same name.

mod accuracy;
mod changes;
mod code;
mod distributions;
mod faces;
mod fastest;
mod memory;
mod method;
mod operations;
mod race;
mod reach;
mod steps;
mod theory;
mod threads;

pub(super) use accuracy::Accuracy;
pub(super) use changes::{Compared, differences};
pub(super) use code::Code;
pub(super) use distributions::Distributions;
pub(super) use faces::{Faces, against_faces};
pub(super) use fastest::{Fastest, Overview};
pub(super) use memory::Memory;
pub(super) use method::{EveryNumber, Method};
pub(super) use operations::Operations;
pub(super) use race::{
    Race, TAIL, error as race_error, errors as race_errors, times as race_times,
};
pub(super) use reach::Reach;
pub(super) use steps::{Steps, Tuned};
pub(super) use theory::Theory;
pub(super) use threads::{Threads, speed_ups};
