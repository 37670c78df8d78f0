//! The answer itself, as the dice grow in number.

use std::collections::BTreeSet;

use dicesum_core::Wide;
use dicesum_report::results::{Distribution, Probability};

use super::FACES;

/// How many evenly spaced totals are kept from the whole range, and again from the peak.
const SAMPLES: usize = 100;

pub(crate) fn distributions() -> Vec<Distribution> {
    [1, 2, 3, 10, 100, 1000, 1_000_000].map(distribution).into()
}

fn distribution(count: usize) -> Distribution {
    let row: Vec<Wide> = dicesum_recurrence::solve(dicesum_calls::dice(count, FACES));
    let standard_deviation = ((count * (FACES * FACES - 1)) as f64 / 12.0).sqrt();
    let middle = (row.len() - 1) as f64 / 2.0;
    let around_middle = |reach: f64| {
        let index = move |step| middle + reach * (2.0 * step as f64 / SAMPLES as f64 - 1.0);
        (0..=SAMPLES).map(move |step| index(step).round() as usize)
    };
    let peak = around_middle((4.5 * standard_deviation).min(middle));
    let indices: BTreeSet<usize> = around_middle(middle).chain(peak).collect();
    let probability = |k: usize| Probability { total: (count + k) as u64, log10: row[k].log10() };
    Distribution {
        n: count as u64,
        faces: FACES as u64,
        mean: count as f64 + middle,
        standard_deviation,
        probabilities: indices.into_iter().map(probability).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_row_is_kept_whole() {
        let two = distribution(2);
        let ways =
            two.probabilities.iter().map(|chance| (36.0 * 10_f64.powf(chance.log10)).round());
        assert!(ways.eq([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1].map(f64::from)));
        assert_eq!(two.mean, 7.0);
        assert!((two.standard_deviation.powi(2) - 35.0 / 6.0).abs() < 1e-14);
    }

    #[test]
    fn a_long_row_keeps_ends_that_f64_cannot_hold() {
        let thousand = distribution(1000).probabilities;
        let last = thousand.last().unwrap();
        assert_eq!((thousand[0].total, last.total), (1000, 6000));
        assert!((last.log10 + 1000.0 * 6_f64.log10()).abs() < 1e-9);
    }
}
