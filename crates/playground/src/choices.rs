//! The choices that a race and a question share.

use dicesum::registry::{self, Algorithm, Numbers};
use serde::Deserialize;

/// How [`Numbers`] are spelt in a request.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Exact,
    Float,
}

impl From<Kind> for Numbers {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Exact => Self::Exact,
            Kind::Float => Self::Float,
        }
    }
}

pub(crate) fn algorithm(name: &str) -> Result<&'static Algorithm, String> {
    registry::find(name).ok_or_else(|| format!("there is no algorithm called {name}"))
}
