//! A number that remembers how it was made.

use std::ops::{AddAssign, SubAssign};
use std::sync::Arc;
use std::time::Duration;

use dicesum_core::{BigUint, Number};

/// A number of ways, with every operation that led to it. A clone shares that history, so
/// [`same`](Self::same) can tell a reused number from an equal one.
#[derive(Clone)]
pub(super) struct Traced(Arc<Node>);

struct Node {
    value: BigUint,
    origin: Origin,
    thread: Option<usize>,
}

/// The last operation, and its operands.
pub(super) enum Origin {
    Constant,
    Add(Traced, Traced),
    Subtract(Traced, Traced),
    /// This changes no count, but it marks where an entry of a row was finished.
    PerFace(Traced),
    Times(Traced, Traced),
    TimesWhole(Traced, usize),
    OverWhole(Traced, usize),
}

impl Traced {
    fn new(value: BigUint, origin: Origin) -> Self {
        Self(Arc::new(Node { value, origin, thread: rayon::current_thread_index() }))
    }

    pub(super) fn origin(&self) -> &Origin {
        &self.0.origin
    }

    pub(super) fn ways(&self) -> u32 {
        u32::try_from(&self.0.value).expect("only small runs are drawn with their counts")
    }

    pub(super) fn words(&self) -> u32 {
        self.0.value.iter_u64_digits().len() as u32
    }

    /// Which of a rayon pool's threads made it.
    pub(super) fn thread(&self) -> u32 {
        self.0.thread.unwrap_or(0) as u32
    }

    /// Whether the two came from one computation, and are not merely equal.
    pub(super) fn same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// What an entry was before [`per_face`](Number::per_face) finished it.
    pub(super) fn unfinished(&self) -> &Self {
        match self.origin() {
            Origin::PerFace(sum) => sum,
            _ => self,
        }
    }

    /// The numbers that were added to make this one, in order, less the zero that a sum starts from.
    pub(super) fn terms(&self) -> Vec<Self> {
        match self.origin() {
            Origin::Add(sum, term) => [sum.terms(), vec![term.clone()]].concat(),
            Origin::Constant if self.0.value == BigUint::ZERO => Vec::new(),
            _ => vec![self.clone()],
        }
    }
}

impl AddAssign<&Self> for Traced {
    fn add_assign(&mut self, other: &Self) {
        *self = Self::new(&self.0.value + &other.0.value, Origin::Add(self.clone(), other.clone()));
    }
}

impl SubAssign<&Self> for Traced {
    fn sub_assign(&mut self, other: &Self) {
        let origin = Origin::Subtract(self.clone(), other.clone());
        *self = Self::new(&self.0.value - &other.0.value, origin);
    }
}

impl Number for Traced {
    fn zero() -> Self {
        Self::new(BigUint::ZERO, Origin::Constant)
    }

    fn one() -> Self {
        Self::new(BigUint::ONE, Origin::Constant)
    }

    fn per_face(self, _faces: usize) -> Self {
        Self::new(self.0.value.clone(), Origin::PerFace(self))
    }

    fn times(&self, other: &Self) -> Self {
        // At full speed one thread would finish a small convolution before another woke up.
        std::thread::sleep(Duration::from_millis(1));
        Self::new(&self.0.value * &other.0.value, Origin::Times(self.clone(), other.clone()))
    }

    fn times_whole(&self, factor: usize) -> Self {
        Self::new(&self.0.value * factor, Origin::TimesWhole(self.clone(), factor))
    }

    fn over_whole(self, divisor: usize) -> Self {
        Self::new(&self.0.value / divisor, Origin::OverWhole(self, divisor))
    }
}

/// Numbers in the order in which they were first met.
#[derive(Default)]
pub(super) struct Seen(pub(super) Vec<Traced>);

impl Seen {
    pub(super) fn find(&self, number: &Traced) -> Option<usize> {
        self.0.iter().position(|seen| seen.same(number))
    }

    /// The place of `number`, which goes at the end if it is new.
    pub(super) fn index(&mut self, number: &Traced) -> usize {
        self.find(number).unwrap_or_else(|| {
            self.0.push(number.clone());
            self.0.len() - 1
        })
    }

    pub(super) fn ways(&self) -> Vec<u32> {
        self.0.iter().map(Traced::ways).collect()
    }
}
