//! Numbers in words, as methods that a template can call.

use dicesum_growth::Trend;

use crate::results::{Numbers, Theory};
use crate::units;

pub(super) trait InWords {
    fn value(&self) -> f64;

    fn time(&self) -> String {
        units::seconds(self.value())
    }

    fn bytes(&self) -> String {
        units::bytes(self.value())
    }

    fn whole(&self) -> String {
        units::whole(self.value())
    }

    fn digits(&self, digits: usize) -> String {
        units::number(self.value(), digits)
    }

    /// A ratio, such as `2.5×`.
    fn times(&self) -> String {
        let digits = if self.value() < 1.1 { 3 } else { 2 };
        format!("{}{}", self.digits(digits), if self.value() < 1e6 { "×" } else { " times" })
    }

    fn percent(&self) -> String {
        format!("{}%", units::number(self.value() * 100.0, 2))
    }

    /// The probability that this is the logarithm of.
    fn chance(&self) -> String {
        match self.value() {
            exponent @ -4.0..=0.0 => 10_f64.powf(exponent).percent(),
            exponent => units::ten_to_the(exponent, 2),
        }
    }

    fn dice(&self) -> String {
        format!("{}\u{a0}{}", self.whole(), if self.value() == 1.0 { "die" } else { "dice" })
    }

    /// This many of a thing whose plural takes an s.
    fn of(&self, thing: &str) -> String {
        format!("{}\u{a0}{thing}{}", self.whole(), if self.value() == 1.0 { "" } else { "s" })
    }
}

macro_rules! in_words {
    ($($number:ty),+) => {$(
        impl InWords for $number {
            fn value(&self) -> f64 {
                *self as f64
            }
        }
    )+};
}
in_words!(f64, u32, u64, usize);

/// The kinds of number in the order that the page shows them: the simpler cost first.
pub(super) const KINDS: [Numbers; 2] = [Numbers::Float, Numbers::Exact];

/// The kind of number in words, to follow "with" in a sentence.
pub(super) fn kind(numbers: &Numbers) -> &'static str {
    match numbers {
        Numbers::Exact => "exact numbers",
        Numbers::Float => "floats",
    }
}

/// A growth class as it is printed: `n²` for `n^2`.
pub(super) fn class(name: &str) -> String {
    match name.split_once('^').map(|(base, power)| (base, power.parse())) {
        Some((base, Ok(power))) => format!("{base}{}", units::superscript(power)),
        _ => name.to_owned(),
    }
}

/// The class in `theory`, with "at most" in front if it is only an upper bound.
pub(super) fn predicted(theory: &Theory) -> String {
    let hedge = if theory.is_upper_bound { "at most " } else { "" };
    format!("{hedge}{}", class(&theory.growth))
}

/// The classes that `trend` leaves open, with "or" between them.
pub(super) fn classes(trend: &Trend) -> String {
    let names: Vec<String> = trend.candidates.iter().map(|open| class(open.name())).collect();
    if names.is_empty() { "between classes".to_owned() } else { names.join(" or ") }
}
