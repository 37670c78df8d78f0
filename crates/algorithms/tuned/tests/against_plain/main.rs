//! The tuned engine, held to the plain algorithms.

mod descriptions;
mod exact;
mod float;
mod pools;
