//! Marks a class: export → students → checks → gradebook and feedback.
//!
//! [`Class::read`] finds out who handed in what, a [`Marker`] checks each student, and [`Out`]
//! saves the results.

#![forbid(unsafe_code)]

mod export;
mod gradebook;
mod marking;
mod out;
mod pages;
mod roster;

pub use gradebook::GRADEBOOK;
pub use marking::{Marker, Row};
pub use out::Out;
pub use pages::{OVERVIEW, tally};
pub use roster::{Class, Student};

/// Why a class could not be marked. What is wrong with one student's work is a [`Row`] instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The export or the folder for the marks cannot be used as it is.
    #[error("{0}")]
    Refused(String),
    /// The system failed us.
    #[error("{0}")]
    Failed(String),
}
