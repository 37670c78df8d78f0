//! The median of some samples, and its interval.

/// A median, and a confidence interval for it. With too few samples for any interval to have the
/// confidence asked for, that is their range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Median {
    /// The low end of the interval.
    pub low: f64,
    /// The median itself.
    pub value: f64,
    /// The high end.
    pub high: f64,
    /// How many samples it is of.
    pub samples: u32,
}

impl Median {
    /// The median of one or more `samples`.
    pub fn of(samples: &[f64], confidence: f64) -> Self {
        let mut samples = samples.to_vec();
        samples.sort_by(f64::total_cmp);
        let last = samples.len() - 1;
        let trimmed = outside_interval(samples.len(), confidence).min(last / 2);
        Self {
            low: samples[trimmed],
            value: samples[last / 2].midpoint(samples[last.div_ceil(2)]),
            high: samples[last - trimmed],
            samples: samples.len() as u32,
        }
    }

    /// The fewest samples whose range has this confidence. It misses the median only if they all
    /// fall on one side.
    pub fn fewest_for_interval(confidence: f64) -> u32 {
        (1.0 - (1.0 - confidence).log2()).ceil() as u32
    }
}

/// How many of `count` sorted samples can be left out at each end of an interval.
///
/// Whatever the distribution, each sample is below the true median with chance ½, like a coin toss.
/// So for 95% this is the largest k for which k heads or fewer have a chance of at most 2.5%.
fn outside_interval(count: usize, confidence: f64) -> usize {
    let mut log_chance = count as f64 * 0.5_f64.ln();
    let mut at_most = log_chance.exp();
    for heads in 1..=count {
        log_chance += ((count + 1 - heads) as f64 / heads as f64).ln();
        at_most += log_chance.exp();
        if at_most > (1.0 - confidence) / 2.0 {
            return heads - 1;
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_has_the_ranks_of_the_sign_test() {
        // Ranks 1 to 6 of 6, 2 to 9 of 10, 6 to 15 of 20, and 40 to 61 of 100.
        assert_eq!([6, 10, 20, 100].map(|count| outside_interval(count, 0.95)), [0, 1, 5, 39]);
        // For many samples it is n/2 − z·√n/2, to the nearest rank or two.
        assert!(outside_interval(10_000, 0.95).abs_diff(4902) <= 2);
        assert!(outside_interval(10_000, 0.99).abs_diff(4871) <= 2);
        assert_eq!([0.75, 0.95, 0.99].map(Median::fewest_for_interval), [3, 6, 8]);
    }

    #[test]
    fn an_outlier_moves_neither_the_median_nor_its_interval() {
        let median = Median::of(&[900.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 1.0], 0.95);
        assert_eq!(median, Median { low: 2.0, value: 5.5, high: 9.0, samples: 10 });
    }

    #[test]
    fn three_samples_give_their_range() {
        let median = Median::of(&[5.0, 9.0, 4.0], 0.95);
        assert_eq!(median, Median { low: 4.0, value: 5.0, high: 9.0, samples: 3 });
    }
}
