//! The choices that a race and a question share.

use dicesum::registry::{self, Algorithm};

pub(crate) fn algorithm(name: &str) -> Result<&'static Algorithm, String> {
    registry::find(name).ok_or_else(|| format!("there is no algorithm called {name}"))
}
