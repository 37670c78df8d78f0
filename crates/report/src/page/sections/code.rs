//! On the short page: each algorithm's work, memory and code.

use askama::Template;

use super::{memory, operations};
use crate::page::gallery::{Gallery, Views};
use crate::page::source::Source;
use crate::page::study::Study;
use crate::results::Algorithm;

#[derive(Template)]
#[template(path = "sections/code.html")]
pub(in crate::page) struct Code<'a> {
    charts: [Views; 2],
    /// Those that were timed.
    algorithms: Vec<&'a Algorithm>,
}

impl<'a> Code<'a> {
    pub(in crate::page) fn new(study: &Study<'a>, gallery: &mut Gallery) -> Self {
        let mut algorithms: Vec<_> = study.timings.iter().map(|timing| timing.algorithm).collect();
        algorithms.dedup();
        let charts = [operations::work_done(study, gallery), memory::peak_heap(study, gallery)];
        Self { charts, algorithms }
    }
}
