//! The pages and folders that the crate writes, from results whose truth is known by design.

mod folder;
mod made_up;
mod plots;
mod robustness;
mod sentences;
