//! What a computation is expected to need.

/// A rough forecast of time and memory, good to a small factor on a current desktop processor.
///
/// It comes from a formula and not from the clock, so a request gets the same verdict everywhere.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Cost {
    /// Running time. It is infinite when it does not fit an `f64`.
    pub seconds: f64,
    /// Peak memory.
    pub bytes: f64,
}

impl Cost {
    /// A forecast of `seconds` and `bytes`.
    pub const fn new(seconds: f64, bytes: f64) -> Self {
        Self { seconds, bytes }
    }
}

impl std::ops::Add for Cost {
    type Output = Self;

    /// The cost of doing one thing, keeping its result, and doing another.
    fn add(self, other: Self) -> Self {
        Self::new(self.seconds + other.seconds, self.bytes + other.bytes)
    }
}
