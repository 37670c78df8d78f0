//! Every algorithm, in teaching order, behind one interface.
//!
//! The command, the conformance tests, the benchmark and the report all iterate over
//! [`algorithms`], so a new algorithm is one crate and one entry in the list.
//!
//! ```
//! use dicesum::registry::{self, Dice};
//!
//! let dice = Dice::new(3, 6)?;
//! for algorithm in registry::algorithms() {
//!     assert_eq!(algorithm.exact(dice).get(7), 27_u8.into());
//! }
//! # Ok::<(), registry::DiceError>(())
//! ```

mod entries;
mod expectation;
mod forecast;
mod row;

use dicesum_core::{BigUint, Cost};
pub use dicesum_core::{Dice, DiceError, Numbers, Operations};
pub use dicesum_growth::Class;
pub use expectation::Expectation;
pub use row::Row;

/// The name of the default algorithm, which alone takes any pool.
pub(crate) const TUNED: &str = "tuned";

/// Every algorithm, slowest first, each followed by its variants.
pub fn algorithms() -> &'static [Algorithm] {
    entries::ALL
}

/// The algorithm or variant called `name`.
pub fn find(name: &str) -> Option<&'static Algorithm> {
    algorithms().iter().find(|algorithm| algorithm.name == name)
}

/// One way to find the row of some fair dice.
#[derive(Debug)]
pub struct Algorithm {
    /// Its name on the command line and in results.
    pub name: &'static str,
    /// The algorithm that this one differs from in a single choice, if it is a variant.
    pub variant_of: Option<&'static str>,
    /// The idea, in a line.
    pub idea: &'static str,
    /// The code that holds the idea: files under the workspace's `crates/`, and functions in them.
    /// [`runs`](Self::runs) tells which of them each kind of number uses.
    pub source: &'static [(&'static str, &'static [&'static str])],
    /// The threads that it works on.
    pub threads: Threads,
    /// `None` for a variant that changes only the floats: it uses its parent's exact method.
    exact: Option<Method<BigUint>>,
    float: Method<f64>,
    float_error: fn(Dice) -> FloatError,
}

/// How many of the current rayon pool's threads an algorithm keeps busy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Threads {
    /// Just one.
    One,
    /// One for the arithmetic. For a large exact answer, a second gets memory ready.
    OneAndHelper,
    /// All of them share the arithmetic.
    All,
}

/// An algorithm in one kind of number.
#[derive(Debug)]
struct Method<N> {
    solve: fn(Dice) -> Row<N>,
    about: About,
}

/// All that is known of a method without running it.
#[derive(Clone, Copy, Debug)]
struct About {
    count: Count,
    complexity: Complexity,
    forecast: fn(forecast::Size) -> Cost,
    expectation: Option<Expectation>,
    /// The functions in the algorithm's source that only the other kind of number runs.
    leaves_out: &'static [&'static str],
    control_for: Option<&'static str>,
    remark: Option<&'static str>,
}

/// Where an operation count comes from.
#[derive(Clone, Copy, Debug)]
enum Count {
    /// Running this function, which works in `Counted` numbers.
    Run(fn(Dice)),
    /// A formula.
    Model(fn(Dice) -> Operations),
}

/// What theory says of an algorithm in one kind of number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Complexity {
    /// Time, in *n* dice and *f* faces, such as `Θ(n²f)`.
    pub time: &'static str,
    /// Space in 64-bit words, in the same form.
    pub space: &'static str,
    /// The class of the time in *n* alone: `n`, `n log n`, `n^2`, `n^3`, `n^4` or `exponential`.
    pub growth: &'static str,
    /// The class that `growth` names.
    pub class: Class,
    /// The class of the space in *n* alone.
    pub space_class: Class,
    /// Whether the time is only bounded from above, as in O(*n*⁴), and may grow more slowly.
    pub is_upper_bound: bool,
}

/// A bound on the error of each entry in a row of floats.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum FloatError {
    /// A share of the entry itself, so the tails are right down to about 10⁻²⁹⁰, near which `f64`
    /// runs out.
    Relative(f64),
    /// The same amount for every entry, so the tails are lost.
    Absolute(f64),
}

impl Algorithm {
    /// The ways to roll each total. Nothing limits the time or memory: see [`cost`](Self::cost).
    pub fn exact(&self, dice: Dice) -> Row<BigUint> {
        (self.exact_method().solve)(dice)
    }

    /// The probability of each total, to within [`float_error`](Self::float_error).
    pub fn float(&self, dice: Dice) -> Row<f64> {
        (self.float.solve)(dice)
    }

    /// How far the entries of [`float`](Self::float) can be from the truth.
    pub fn float_error(&self, dice: Dice) -> FloatError {
        (self.float_error)(dice)
    }

    /// Its time and space in theory.
    pub fn complexity(&self, numbers: Numbers) -> Complexity {
        self.about(numbers).complexity
    }

    /// What to expect of its time at sizes that can be run, if they are too small for its class
    /// to show.
    pub fn expectation(&self, numbers: Numbers) -> Option<Expectation> {
        self.about(numbers).expectation
    }

    /// For a variant that is a control: the suspected cause of its parent's slowing, in a sentence.
    /// The variant takes that cause away and changes nothing else.
    pub fn control_for(&self, numbers: Numbers) -> Option<&'static str> {
        self.about(numbers).control_for
    }

    /// A sentence on anything in its code that makes its time jump at some size.
    pub fn remark(&self, numbers: Numbers) -> Option<&'static str> {
        self.about(numbers).remark
    }

    /// Whether it has code of its own for `numbers`. If not, it runs that of the algorithm that it
    /// is a [variant of](Self::variant_of), and there is nothing new to time.
    pub fn has_own(&self, numbers: Numbers) -> bool {
        numbers == Numbers::Float || self.exact.is_some()
    }

    /// Whether solving in `numbers` runs the `function` of that name in its [source](Self::source).
    pub fn runs(&self, function: &str, numbers: Numbers) -> bool {
        self.has_own(numbers) && !self.about(numbers).leaves_out.contains(&function)
    }

    /// A forecast of what solving `dice` would take, on one thread.
    pub fn cost(&self, dice: Dice, numbers: Numbers) -> Cost {
        (self.about(numbers).forecast)(forecast::Size::of(dice, numbers))
    }

    /// The arithmetic in solving `dice`. Unless it is [modelled](Self::operations_are_modelled),
    /// this runs the algorithm on one thread, a few times slower than usual.
    ///
    /// # Panics
    ///
    /// If the system cannot start a thread.
    pub fn operations(&self, dice: Dice, numbers: Numbers) -> Operations {
        match self.about(numbers).count {
            Count::Model(formula) => formula(dice),
            Count::Run(solve) => {
                // Each thread has its own counter, so all the work must stay on one.
                let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
                let pool = pool.expect("the system can start a thread");
                pool.install(|| dicesum_core::count_operations(|| solve(dice)))
            }
        }
    }

    /// Whether [`operations`](Self::operations) come from a formula, because the arithmetic is
    /// done by code that cannot run on `Counted` numbers.
    pub fn operations_are_modelled(&self, numbers: Numbers) -> bool {
        matches!(self.about(numbers).count, Count::Model(_))
    }

    fn about(&self, numbers: Numbers) -> &About {
        match numbers {
            Numbers::Exact => &self.exact_method().about,
            Numbers::Float => &self.float.about,
        }
    }

    fn exact_method(&self) -> &Method<BigUint> {
        let parents = || find(self.variant_of?)?.exact.as_ref();
        self.exact.as_ref().or_else(parents).expect("only a variant goes without an exact method")
    }
}
