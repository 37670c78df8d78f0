//! The names that the page has words for. A run may lack any of them, and may have others.

pub(crate) const NAIVE: &str = "naive";
pub(crate) const MEMO: &str = "memo";
pub(crate) const ROLLING: &str = "rolling";
pub(crate) const FULL_TABLE: &str = "full-table";
pub(crate) const WINDOW: &str = "window";
pub(crate) const WINDOW_UNMIRRORED: &str = "window-unmirrored";
pub(crate) const PARALLEL: &str = "parallel";
pub(crate) const FFT: &str = "fft";
pub(crate) const FFT_BY_HAND: &str = "fft-by-hand";
pub(crate) const RECURRENCE: &str = "recurrence";
/// The one algorithm that has a section in the appendix, in place of a chapter.
pub(crate) const TUNED: &str = "tuned";

// The entrants in the race for one total.
pub(crate) const WHOLE_TABLE: &str = "whole-table";
pub(crate) const SADDLE_POINT: &str = "saddle-point";
pub(crate) const NORMAL_CURVE: &str = "normal-curve";
pub(crate) const SIMULATION: &str = "simulation";
