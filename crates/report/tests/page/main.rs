//! The pages and folders that the crate writes, from results whose truth is known by design.

mod changes;
mod course;
mod folder;
mod made_up;
mod plots;
mod ranking;
mod record;
mod robustness;
mod sentences;
mod verdicts;
