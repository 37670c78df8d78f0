//! The middle of a row by *tilted* Fourier transforms.
//!
//! A transform gets the entries near the row's peak right and loses the rest. But a [`Tilt`] puts
//! the peak wherever we like. So read off the entries near it, undo the tilt, and move on.
//!
//! Raising a value to the n-th power multiplies its error by n, so that is done at twice the
//! precision. It is affordable because all but a few dozen values are then too small to matter.

use std::ops::Range;

use dicesum_core::Wide;
use dicesum_core::precise::{Complex, Double, Precise, Ring};
use dicesum_fft::{Complex64, Planner};

use super::Unresolved;
use crate::{Die, Sum, Tilt};

/// Entries below this share of the peak carry too much of the transform's noise to be kept.
const LOWEST_SHARE: f64 = 4e-3;

/// Values and tails are ignored if they come to e^−this of the peak.
const NEGLIGIBLE: f64 = 40.0;

/// How many standard deviations past the first wanted entry to put the peak, tried in order.
const LEADS: [f64; 2] = [2.8, 0.0];

/// The probabilities at `indices`. It gives up at the first that is no longer wanted.
pub(super) fn entries(
    sum: &Sum,
    indices: Range<u64>,
    is_wanted: impl Fn(u64) -> bool,
) -> Result<Vec<Wide>, Unresolved> {
    // A jagged row could take a transform for each entry, so the work is capped, at many times
    // what a smooth row needs.
    let budget = 20 * sum.span() + 50_000_000;
    let mut tilt = Tilt::new(sum, 0.0);
    let mut transforms = Transforms { sum, planner: Planner::default(), budget };
    let mut row = Vec::new();
    let mut next = indices.start;
    while next < indices.end {
        is_wanted(next).then_some(()).ok_or(Unresolved)?;
        tilt = tilt.aimed_at(next, || Some(())).ok_or(Unresolved)?;
        let block = |lead: &f64| {
            let peak = (next + (lead * tilt.deviation) as u64).min(indices.end);
            transforms.block(next..indices.end, &tilt.aimed_at(peak, || Some(()))?)
        };
        row.extend(LEADS.iter().find_map(block).ok_or(Unresolved)?);
        next = indices.start + row.len() as u64;
    }
    Ok(row)
}

struct Transforms<'a> {
    sum: &'a Sum,
    planner: Planner,
    /// How much work is left before giving up, in entries of a transform.
    budget: u64,
}

impl Transforms<'_> {
    /// One or more probabilities from the start of `wanted`, if one transform can give them.
    fn block(&mut self, wanted: Range<u64>, tilt: &Tilt) -> Option<Vec<Wide>> {
        let length = transform_length(tilt, wanted.start)?;
        self.budget = self.budget.checked_sub(length as u64)?;

        let ratio = Precise::new(tilt.ratio, 0);
        let whole = self.sum.at(ratio);
        let root = Complex::on_circle(Double::from(-1.0 / length as f64));
        let root = root.map(|part| Precise::new(part, 0));
        let mut values = vec![Complex64::ZERO; length / 2 + 1];
        for frequency in self.frequencies_that_matter(tilt, length) {
            // One value at twice the precision costs about as much as this many entries.
            self.budget = self.budget.checked_sub(300)?;
            let value = self.sum.at(root.power(frequency as u64) * Complex::real(ratio));
            let share = |part: Precise| (part / whole).to_wide().to_f64();
            let is_real = frequency % (length / 2) == 0;
            values[frequency] =
                Complex64::new(share(value.re), if is_real { 0.0 } else { share(value.im) });
        }
        let peak_bound = 2.0 * values.iter().map(|value| value.norm_sqr().sqrt()).sum::<f64>();
        let mut tilted = vec![0.0; length];
        self.planner.inverse(length).process(&mut values, &mut tilted).ok()?;

        let per_ratio = Precise::ONE / ratio;
        let mut untilt =
            tilt.weight(wanted.start)? / tilt.sum.at(Precise::ONE) / (length as u64).into();
        let entry = |k: u64| {
            let height = tilted[(k % length as u64) as usize];
            let entry = untilt * Precise::from(height);
            untilt = untilt * per_ratio;
            (height >= LOWEST_SHARE * peak_bound).then(|| entry.to_wide())
        };
        let block: Vec<Wide> = wanted.take(length / 2).map_while(entry).collect();
        (!block.is_empty()).then_some(block)
    }

    /// Finds, in plain floats, the frequencies at which the tilted sum's value is not negligible.
    fn frequencies_that_matter(&mut self, tilt: &Tilt, length: usize) -> Vec<usize> {
        let forward = self.planner.forward(length);
        let (mut row, mut values) = (forward.make_input_vec(), forward.make_output_vec());
        let floor = -NEGLIGIBLE - (length as f64).ln();
        let mut log_sizes: Vec<(usize, f64)> =
            (0..values.len()).map(|index| (index, 0.0)).collect();
        for (die, count) in self.sum.dice() {
            row.fill(0.0);
            for (offset, weight) in tilted_faces(die, tilt.slope) {
                row[(offset % length as u64) as usize] += weight;
            }
            forward.process(&mut row, &mut values).expect("the buffers have the planned length");
            let whole = values[0].norm_sqr();
            // Below this, these dice alone make a value negligible, and no logarithm is needed.
            let hopeless = whole * (2.0 * floor / count as f64).exp();
            log_sizes.retain_mut(|(frequency, log_size)| {
                let square = values[*frequency].norm_sqr();
                square > hopeless && {
                    *log_size += count as f64 / 2.0 * (square / whole).ln();
                    *log_size > floor
                }
            });
        }
        log_sizes.into_iter().map(|(frequency, _)| frequency).collect()
    }
}

/// A transform wraps the row round. This finds a length at which what wraps onto the half that
/// starts at `first` is negligible.
fn transform_length(tilt: &Tilt, first: u64) -> Option<usize> {
    // The peak is at least 1 / length, and no length is above this.
    let longest = 4.0 * tilt.sum.span() as f64 + 16.0;
    let window = tilt.window(first, NEGLIGIBLE + longest.ln(), || Some(()))?;
    let needed = (2 * (first - window.start())).max(window.end() - first + 1);
    usize::try_from(needed.next_power_of_two().max(16)).ok()
}

/// A die's faces with their weights tilted by e^(slope × offset), less those that vanish. They are
/// measured against the face that the tilt favours most, so that none overflows.
fn tilted_faces(die: &Die, slope: f64) -> impl Iterator<Item = (u64, f64)> {
    let (favoured, faces) = (if slope > 0.0 { die.span() as f64 } else { 0.0 }, die.face_count());
    (0..faces).map_while(move |step| {
        let (offset, weight) = die.face(if slope > 0.0 { faces - 1 - step } else { step });
        let log_tilt = slope * (offset as f64 - favoured);
        (log_tilt > -150.0).then(|| (offset, weight as f64 * log_tilt.exp()))
    })
}

#[cfg(test)]
mod tests;
