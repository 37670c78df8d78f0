//! The left half of a row of fair dice, in plain floats that share their exponents.
//!
//! The entries rise from far below the range of `f64`. So they are stored in *runs*, each a
//! stretch of neighbours that are all in units of one power of two.

use dicesum_core::precise::{Double, Precise};
use dicesum_core::{Cost, Number, Wide};

use super::{Unresolved, all_lowest};
use crate::die::Die;
use crate::{Progress, Sum};

/// Up to this many faces, `fill_small` is quicker than `fill_wide`.
pub(crate) const MOST_FACES_IN_F64: u64 = 12;

/// In `f64` the relative error grows like a random walk, to about 10⁻¹⁶·√n. Up to this many dice it
/// cannot reach 10⁻¹², so it is not checked.
const MOST_DICE_UNCHECKED: u64 = 1_000_000;

/// Up to this many dice, the error stays below 10⁻¹² if the final drift is within `MOST_DRIFT`.
const MOST_DICE_IN_F64: u64 = 10_000_000;
const MOST_DRIFT: f64 = 3e-13;

/// When an entry passes 2^`STEP` of its run's units, it starts a run whose unit is that much larger.
const STEP: i64 = 512;
const CEILING: f64 = f64::from_bits(((1023 + STEP) as u64) << 52);

/// The probabilities of a sum of fair dice, of which the left half is stored.
#[derive(Clone, Debug)]
pub(super) struct HalfRow {
    scaled: Vec<f64>,
    /// Where each run but the first starts.
    run_starts: Vec<usize>,
    /// The power of two that the first run is in units of.
    first_exponent: i64,
    /// The index of the whole row's last entry.
    pub(super) last: u64,
}

impl HalfRow {
    pub(super) fn cost(sum: &Sum) -> Cost {
        let entries = (sum.span() / 2 + 1) as f64;
        if let Some((_, faces @ ..=MOST_FACES_IN_F64)) = alike_dice(sum) {
            return Cost::new(entries * (5.0 + 0.3 * faces as f64) * 1e-9, 8.0 * entries);
        }
        let rings = sum.dice().map(|(die, _)| die.face_count() as f64).filter(|&f| f < entries);
        let nanoseconds = match alike_dice(sum) {
            Some(_) => 15.0,
            None => 20.0 + 5.0 * rings.clone().count() as f64,
        };
        Cost::new(entries * nanoseconds * 1e-9, 8.0 * entries + 16.0 * rings.sum::<f64>())
    }

    pub(super) fn new(sum: &Sum, progress: &Progress) -> Result<Self, Unresolved> {
        let (lowest, entries) = (all_lowest(sum), (sum.span() / 2 + 1) as usize);
        let first = lowest.in_units_of(lowest.exponent());
        let mut row = Self {
            scaled: Vec::with_capacity(entries),
            run_starts: Vec::new(),
            first_exponent: lowest.exponent(),
            last: sum.span(),
        };
        row.scaled.push(first.high);
        if let Some((count, faces)) = alike_dice(sum) {
            if faces <= MOST_FACES_IN_F64 {
                FILLERS[faces as usize - 2](&mut row, count, entries);
            } else {
                row.fill_wide(count, faces, entries);
            }
            if count <= MOST_DICE_UNCHECKED || row.drift() < MOST_DRIFT {
                return Ok(row);
            }
            row.scaled.truncate(1);
            row.run_starts.clear();
        }
        row.fill_by_running_sums(sum, first, entries, progress);
        // These sums are not proved stable for every mixture. Unstable ones would not add up to 1.
        if row.drift() < 1e-14 { Ok(row) } else { Err(Unresolved) }
    }

    /// How far the row is from adding up to 1. Every entry descends from the first, so this is the
    /// error that has built up by the middle.
    fn drift(&self) -> f64 {
        (self.between(0, self.last) - Precise::ONE).to_wide().to_f64().abs()
    }

    /// Miller's recurrence, `k·a[k] = Σⱼ ((n+1)j − k)·a[k−j]`, with the last entries in registers.
    fn fill_small<const TERMS: usize>(&mut self, count: u64, entries: usize) {
        let mut recent = [0.0; TERMS];
        recent[0] = self.scaled[0];
        // (n+1)j, for each j from 1.
        let reach: [f64; TERMS] = std::array::from_fn(|j| ((count + 1) * (j as u64 + 1)) as f64);
        for index in 1..entries {
            let k = index as i64 as f64;
            // The older terms are summed first, so that the processor need not wait for the newest.
            let older: f64 = (1..TERMS).rev().map(|j| (reach[j] - k) * recent[j]).sum();
            let per_k = 1.0 / k;
            let entry = older * per_k + (reach[0] - k) * per_k * recent[0];
            recent = std::array::from_fn(|j| if j == 0 { entry } else { recent[j - 1] });
            if entry > CEILING {
                self.run_starts.push(index);
                recent = recent.map(|entry| entry / CEILING);
            }
            self.scaled.push(recent[0]);
        }
    }

    /// For many faces: `k·a[k] = n·(S − f·T)`, where S is the sum of all earlier entries, and
    /// `T = a[k−f] + a[k−2f] + …`. Only the subtraction cancels digits. So the two sums keep what
    /// each addition rounds away, and the entries themselves can be plain `f64`. In the code, S is
    /// `older` + `newest`, and f·T is `overshoot`.
    fn fill_wide(&mut self, count: u64, faces: u64, entries: usize) {
        // f·T for each remainder of k modulo f. With one or two dice the half row ends before f.
        let mut ring = vec![Double::ZERO; if faces < entries as u64 { faces as usize } else { 0 }];
        let (count, faces) = (count as f64, faces as f64);
        let (mut newest, mut older, mut place) = (self.scaled[0], Double::ZERO, 0);
        for k in 1..entries {
            let mut overshoot = Double::ZERO;
            if let Some(sum) = ring.get_mut(place) {
                *sum = sum.accumulate(Double::product(newest, faces));
                place = if place + 1 == ring.len() { 0 } else { place + 1 };
                overshoot = ring[place];
            }
            // Subtracting in `f64` would round a tiny overshoot away at every step, always upwards.
            let rest = older.accumulate(-overshoot);
            older = older.accumulate(newest.into());
            // As in `fill_small`, only the last two steps wait for the newest entry.
            newest = (rest.high + rest.low + newest) * (count / k as i64 as f64);
            if newest > CEILING {
                self.run_starts.push(k);
                newest /= CEILING;
                for sum in ring.iter_mut().take(k).chain([&mut older]) {
                    *sum = sum.scaled(1.0 / CEILING);
                }
            }
            self.scaled.push(newest);
        }
    }

    /// `k·a[k] = N·S − Σ nᵢ·fᵢ·Tᵢ`, for N dice of which nᵢ have fᵢ faces. S is the sum of all
    /// earlier entries, and `Tᵢ = a[k−fᵢ] + a[k−2fᵢ] + …`. The subtraction cancels many digits, so
    /// it is done at twice the precision.
    fn fill_by_running_sums(
        &mut self,
        sum: &Sum,
        first: Double,
        entries: usize,
        progress: &Progress,
    ) {
        struct Kind {
            weight: Double,
            /// T for each remainder of k modulo the faces.
            sums: Vec<Double>,
            remainder: usize,
        }
        let kind = |(die, count): (&Die, u64)| Kind {
            weight: (i128::from(count) * i128::from(die.face_count())).into(),
            sums: vec![Double::ZERO; die.face_count() as usize],
            remainder: 0,
        };
        let in_reach = sum.dice().filter(|(die, _)| die.face_count() < entries as u64);
        let mut kinds: Vec<Kind> = in_reach.map(kind).collect();
        let all_dice = Double::from(sum.dice().map(|(_, count)| i128::from(count)).sum::<i128>());

        let (mut entry, mut all_earlier) = (first, Double::ZERO);
        for k in 1..entries {
            let mut overshoot = Double::ZERO;
            for kind in &mut kinds {
                kind.sums[kind.remainder] = kind.sums[kind.remainder] + entry;
                kind.remainder =
                    if kind.remainder + 1 == kind.sums.len() { 0 } else { kind.remainder + 1 };
                overshoot = overshoot + kind.weight * kind.sums[kind.remainder];
            }
            all_earlier = all_earlier + entry;
            let per_k = Double::from(1.0) / Double::from(k as f64);
            entry = (all_dice * all_earlier - overshoot) * per_k;
            if entry.high > CEILING {
                self.run_starts.push(k);
                let sums = kinds.iter_mut().flat_map(|kind| kind.sums.iter_mut().take(k));
                for number in sums.chain([&mut entry, &mut all_earlier]) {
                    *number = number.scaled(1.0 / CEILING);
                }
            }
            self.scaled.push(entry.high);
            progress.set(k as u64, entries as u64);
        }
    }

    /// The entry at index `k` of the whole row.
    pub(super) fn get(&self, k: u64) -> Wide {
        let Some(mirrored) = self.last.checked_sub(k) else { return Wide::zero() };
        let index = k.min(mirrored) as usize;
        let run = self.run_starts.partition_point(|&start| start <= index);
        Wide::new(self.scaled[index], self.first_exponent + STEP * run as i64)
    }

    /// Like `get` for a `k` in the row, but searches for its run from `run`, which it updates.
    #[inline]
    pub(super) fn get_near(&self, k: u64, run: &mut usize) -> Wide {
        let index = k.min(self.last - k) as usize;
        while self.run_starts.get(*run).is_some_and(|&start| start <= index) {
            *run += 1;
        }
        while *run > 0 && self.run_starts[*run - 1] > index {
            *run -= 1;
        }
        Wide::new(self.scaled[index], self.first_exponent + STEP * *run as i64)
    }

    /// The sum of the entries from `first` to `last`, which are within the row.
    pub(super) fn between(&self, first: u64, last: u64) -> Precise {
        let middle = self.last / 2;
        let left = self.sum_outward((first..=last.min(middle)).rev());
        left + self.sum_outward(first.max(middle + 1)..=last)
    }

    /// Entries fall away from the middle, so a sum in that order can stop once they are too small.
    fn sum_outward(&self, indices: impl Iterator<Item = u64>) -> Precise {
        let negligible = 64 + i64::from(self.scaled.len().ilog2());
        let mut sum = Precise::ZERO;
        for entry in indices.map(|k| Precise::from_wide(self.get(k))) {
            if entry.exponent() < sum.exponent() - negligible {
                break;
            }
            sum += &entry;
        }
        sum
    }
}

/// The kernel for each number of faces from 2 up.
const FILLERS: [fn(&mut HalfRow, u64, usize); MOST_FACES_IN_F64 as usize - 1] = [
    HalfRow::fill_small::<1>,
    HalfRow::fill_small::<2>,
    HalfRow::fill_small::<3>,
    HalfRow::fill_small::<4>,
    HalfRow::fill_small::<5>,
    HalfRow::fill_small::<6>,
    HalfRow::fill_small::<7>,
    HalfRow::fill_small::<8>,
    HalfRow::fill_small::<9>,
    HalfRow::fill_small::<10>,
    HalfRow::fill_small::<11>,
];

/// The count and faces, if the dice are alike and few enough for entries in plain `f64`.
fn alike_dice(sum: &Sum) -> Option<(u64, u64)> {
    let (die, count) = sum.only_die()?;
    (count <= MOST_DICE_IN_F64).then_some((count, die.face_count()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drift_is_the_error_of_a_spoilt_row() {
        let sum = Sum::of([(Die::Fair(6), 100)]);
        let mut row = HalfRow::new(&sum, &Progress::default()).unwrap();
        row.scaled.iter_mut().for_each(|entry| *entry *= 1.0 - 1e-9);
        assert!((row.drift() - 1e-9).abs() < 1e-13);
    }
}
