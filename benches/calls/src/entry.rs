//! The algorithms that can be timed: the registry's, and the user's own.

use std::sync::OnceLock;

use dicesum::registry::{self, Algorithm, Class, Dice, FloatError, Numbers, Row};
use dicesum_core::{BigUint, Cost, Counted, count_operations};
use dicesum_report::results::{self, Operations};
use serde::{Deserialize, Serialize};

static MINE: OnceLock<&'static [Mine]> = OnceLock::new();

type Solve<N> = fn(Dice) -> Vec<N>;

/// A name that cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum NameError {
    /// It was asked for.
    #[error("no algorithm is called {name:?}. These are: {}", known.join(", "))]
    Unknown {
        /// As it was typed.
        name: String,
        /// Every name that could have been meant.
        known: Vec<&'static str>,
    },
    /// It is that of a file in `benches/mine/`.
    #[error(
        "rename benches/mine/{0}.rs: the name must be 1 to 64 letters, digits, - and _, and not \
         that of a built-in algorithm"
    )]
    File(&'static str),
}

/// One file in `benches/mine/`.
#[derive(Debug)]
pub struct Mine {
    name: &'static str,
    /// The whole of the file.
    pub code: &'static str,
    function: Function,
}

#[derive(Debug)]
enum Function {
    InFloats(fn(usize, usize) -> Vec<f64>),
    OverNumbers {
        float: Solve<f64>,
        exact: Solve<BigUint>,
        counted: (Solve<Counted<f64>>, Solve<Counted<BigUint>>),
    },
}

impl Mine {
    /// A file that defines `probabilities`.
    pub const fn in_floats(
        name: &'static str,
        code: &'static str,
        probabilities: fn(usize, usize) -> Vec<f64>,
    ) -> Self {
        Self { name, code, function: Function::InFloats(probabilities) }
    }

    /// A file that defines `solve`, which is given once for each type that it runs on.
    pub const fn over_numbers(
        name: &'static str,
        code: &'static str,
        float: Solve<f64>,
        exact: Solve<BigUint>,
        counted_float: Solve<Counted<f64>>,
        counted_exact: Solve<Counted<BigUint>>,
    ) -> Self {
        let counted = (counted_float, counted_exact);
        Self { name, code, function: Function::OverNumbers { float, exact, counted } }
    }
}

/// Adds the user's algorithms to those that [`Entry::all`] lists.
pub fn register(mine: &'static [Mine]) -> Result<(), NameError> {
    let is_taken = |name: &str| registry::find(&name.to_lowercase()).is_some();
    match mine.iter().find(|it| is_taken(it.name) || !results::is_plain_name(it.name)) {
        Some(file) => Err(NameError::File(file.name)),
        None => {
            MINE.get_or_init(|| mine);
            Ok(())
        }
    }
}

/// An algorithm. It goes to another process as its name.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
pub enum Entry {
    /// From the registry.
    BuiltIn(&'static Algorithm),
    /// From `benches/mine/`.
    Mine(&'static Mine),
}

/// An algorithm's answer, in either kind of number.
pub(crate) enum Answer {
    Exact(Row<BigUint>),
    Float(Row<f64>),
}

impl Entry {
    /// The registry's in teaching order, and then the user's.
    pub fn all() -> impl Iterator<Item = Self> {
        let mine = MINE.get().copied().unwrap_or_default();
        registry::algorithms().iter().map(Self::BuiltIn).chain(mine.iter().map(Self::Mine))
    }

    /// Its name on the command line and in results.
    pub fn name(self) -> &'static str {
        match self {
            Self::BuiltIn(algorithm) => algorithm.name,
            Self::Mine(mine) => mine.name,
        }
    }

    /// The registry's account of it. Nothing is known of the user's own until they are run.
    pub fn registered(self) -> Option<&'static Algorithm> {
        if let Self::BuiltIn(algorithm) = self { Some(algorithm) } else { None }
    }

    /// The lesson that it is a variant of.
    pub fn variant_of(self) -> Option<&'static str> {
        self.registered()?.variant_of
    }

    /// The class of its time in theory.
    pub fn class(self, numbers: Numbers) -> Option<Class> {
        Some(self.registered()?.complexity(numbers).class)
    }

    /// About what one call would take.
    pub fn forecast(self, dice: Dice, numbers: Numbers) -> Option<Cost> {
        Some(self.registered()?.cost(dice, numbers))
    }

    /// Whether it has code of its own for `numbers`.
    pub fn has_own(self, numbers: Numbers) -> bool {
        match self {
            Self::BuiltIn(algorithm) => algorithm.has_own(numbers),
            Self::Mine(Mine { function: Function::InFloats(_), .. }) => numbers == Numbers::Float,
            Self::Mine(_) => true,
        }
    }

    /// The user's floats are held to about eight digits of the largest entry, and may lose the tails.
    pub(crate) fn float_error(self, dice: Dice) -> FloatError {
        let lenient = FloatError::Absolute(1e-8 / (dice.totals() as f64).sqrt());
        self.registered().map_or(lenient, |algorithm| algorithm.float_error(dice))
    }

    pub(crate) fn solve(self, dice: Dice, numbers: Numbers) -> Answer {
        match (self, numbers) {
            (Self::BuiltIn(algorithm), Numbers::Exact) => Answer::Exact(algorithm.exact(dice)),
            (Self::BuiltIn(algorithm), Numbers::Float) => Answer::Float(algorithm.float(dice)),
            (Self::Mine(mine), _) => match mine.function {
                Function::InFloats(solve) => {
                    Answer::Float(solve(dice.count(), dice.faces()).into())
                }
                Function::OverNumbers { exact, float, .. } => match numbers {
                    Numbers::Exact => Answer::Exact(exact(dice).into()),
                    Numbers::Float => Answer::Float(float(dice).into()),
                },
            },
        }
    }

    /// The arithmetic in one call, unless it is a plain function of floats.
    pub(crate) fn operations(self, dice: Dice, numbers: Numbers) -> Option<Operations> {
        let count = match self {
            Self::BuiltIn(algorithm) => algorithm.operations(dice, numbers),
            Self::Mine(Mine { function: Function::InFloats(_), .. }) => return None,
            Self::Mine(Mine { function: Function::OverNumbers { counted, .. }, .. }) => {
                // Each thread has its own counter, so all the work must stay on one.
                let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().ok()?;
                pool.install(|| match numbers {
                    Numbers::Float => count_operations(|| counted.0(dice)),
                    Numbers::Exact => count_operations(|| counted.1(dice)),
                })
            }
        };
        let modelled = self.registered().is_some_and(|it| it.operations_are_modelled(numbers));
        Some(Operations { arithmetic: count.arithmetic, words: count.words, modelled })
    }
}

impl From<Entry> for &'static str {
    fn from(entry: Entry) -> Self {
        entry.name()
    }
}

impl TryFrom<String> for Entry {
    type Error = NameError;

    fn try_from(name: String) -> Result<Self, NameError> {
        Self::all().find(|entry| entry.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            NameError::Unknown { name, known: Self::all().map(Self::name).collect() }
        })
    }
}
