//! The choice between exact numbers and floats.

/// The two kinds of number that an algorithm can work in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Numbers {
    /// Ways, as big integers.
    Exact,
    /// Probabilities, as floats.
    Float,
}

impl Numbers {
    /// Both kinds.
    pub const ALL: [Self; 2] = [Self::Exact, Self::Float];

    /// `exact` or `float`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Float => "float",
        }
    }
}
