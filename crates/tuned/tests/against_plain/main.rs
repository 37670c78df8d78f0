//! The tuned engine, held to the plain algorithms.

mod exact;
mod float;
mod pools;
