//! The sections of the page, each with a template of the same name.

mod accuracy;
mod distributions;
mod faces;
mod memory;
mod method;
mod noise;
mod opening;
mod operations;
mod race;
mod reach;
mod steps;
mod theory;
mod threads;

pub(super) use accuracy::Accuracy;
pub(super) use distributions::Distributions;
pub(super) use faces::Faces;
pub(super) use memory::Memory;
pub(super) use method::Method;
pub(super) use opening::Opening;
pub(super) use operations::Operations;
pub(super) use race::Race;
pub(super) use reach::Reach;
pub(super) use steps::Steps;
pub(super) use theory::Theory;
pub(super) use threads::Threads;
