//! Numbers as text: rounded decimals and reduced fractions, quick enough for millions of rows.

mod denominator;
mod estimate;
mod natural;
mod rounding;
#[cfg(test)]
mod tests;

pub(crate) use denominator::{Denominator, pack_primes};
pub(crate) use natural::Natural;
pub use rounding::Precision;
pub(crate) use rounding::{QUICK_DIGITS, Rounder};

/// The ASCII that `write` appends to an empty buffer.
pub(crate) fn text(write: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut out = Vec::new();
    write(&mut out);
    String::from_utf8(out).expect("numbers are written in ASCII")
}
