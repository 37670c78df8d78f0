//! What the engine needs from the browser.

/// The worker that an [`Engine`](crate::Engine) runs in.
pub trait Host {
    /// Seconds on a steady clock, which may tick coarsely.
    fn now(&self) -> f64;

    /// Runs the reader's solution once. The order and the outcome are in JSON.
    fn run_solution(&self, order: &[u8]) -> Vec<u8>;
}
