//! The algorithms that can be timed: the registry's, and the user's own.

use std::sync::OnceLock;

use dicesum::registry::{self, Algorithm, Class, Dice, FloatError, Numbers, Row};
use dicesum_core::{BigUint, Cost, Counted, count_operations};
use dicesum_report::results::{self, Operations};
use serde::{Deserialize, Serialize};

static MINE: OnceLock<&'static [Mine]> = OnceLock::new();

type Solve<N> = fn(Dice) -> Vec<N>;

/// One file in `benches/mine/`, as `benches/build.rs` describes it.
#[derive(Debug)]
pub struct Mine {
    /// The file's name, without `.rs`.
    pub name: &'static str,
    /// The whole of the file.
    pub code: &'static str,
    /// Its function, in floats.
    pub float: Solve<f64>,
    /// The same function in the other numbers, if it is written over `Number`.
    pub generic: Option<Generic>,
}

/// A function that is written over `Number`, compiled for each of the other types that it runs on.
#[derive(Debug)]
#[allow(missing_docs, reason = "the fields are explained by their types")]
pub struct Generic {
    pub exact: Solve<BigUint>,
    pub counted_float: Solve<Counted<f64>>,
    pub counted_exact: Solve<Counted<BigUint>>,
}

/// Adds the user's algorithms to those that [`Entry::all`] lists, or says which needs another name.
pub fn register(mine: &'static [Mine]) -> Result<(), String> {
    for Mine { name, .. } in mine {
        if registry::find(&name.to_lowercase()).is_some() || !results::is_plain_name(name) {
            return Err(format!(
                "rename benches/mine/{name}.rs: the name must be 1 to 64 letters, digits, - and _, \
                 and not that of a built-in algorithm"
            ));
        }
    }
    MINE.get_or_init(|| mine);
    Ok(())
}

/// An algorithm. It goes to a worker process as its name, which the worker's own build looks up.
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
            Self::Mine(mine) => numbers == Numbers::Float || mine.generic.is_some(),
        }
    }

    /// Whether it is a control: a variant without one suspected cause of its lesson's slowing.
    pub fn is_control(self, numbers: Numbers) -> bool {
        self.registered().is_some_and(|it| it.control_for(numbers).is_some())
    }

    /// Whether its operation counts come from a formula, and not from running it.
    pub fn is_modelled(self, numbers: Numbers) -> bool {
        self.registered().is_some_and(|it| it.operations_are_modelled(numbers))
    }

    /// How far its floats may be off. The user's own need only be right to about eight digits of
    /// the largest entry, so they may lose the tails.
    pub(crate) fn float_error(self, dice: Dice) -> FloatError {
        let lenient = FloatError::Absolute(1e-8 / (dice.totals() as f64).sqrt());
        self.registered().map_or(lenient, |algorithm| algorithm.float_error(dice))
    }

    pub(crate) fn solve(self, dice: Dice, numbers: Numbers) -> Answer {
        match (self, numbers) {
            (Self::BuiltIn(algorithm), Numbers::Exact) => Answer::Exact(algorithm.exact(dice)),
            (Self::BuiltIn(algorithm), Numbers::Float) => Answer::Float(algorithm.float(dice)),
            (Self::Mine(Mine { generic: Some(generic), .. }), Numbers::Exact) => {
                Answer::Exact((generic.exact)(dice).into())
            }
            (Self::Mine(mine), _) => Answer::Float((mine.float)(dice).into()),
        }
    }

    /// The arithmetic in one call, unless it is a plain function of floats.
    pub(crate) fn operations(self, dice: Dice, numbers: Numbers) -> Option<Operations> {
        let count = match self {
            Self::BuiltIn(algorithm) => algorithm.operations(dice, numbers),
            Self::Mine(mine) => {
                let generic = mine.generic.as_ref()?;
                // Each thread has its own counter, so all the work must stay on one.
                let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().ok()?;
                pool.install(|| match numbers {
                    Numbers::Float => count_operations(|| (generic.counted_float)(dice)),
                    Numbers::Exact => count_operations(|| (generic.counted_exact)(dice)),
                })
            }
        };
        let modelled = self.is_modelled(numbers);
        Some(Operations { arithmetic: count.arithmetic, words: count.words, modelled })
    }
}

impl From<Entry> for &'static str {
    fn from(entry: Entry) -> Self {
        entry.name()
    }
}

impl TryFrom<String> for Entry {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::all().find(|entry| entry.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let known: Vec<_> = Self::all().map(Self::name).collect();
            format!("no algorithm is called {name:?}. These are: {}", known.join(", "))
        })
    }
}
