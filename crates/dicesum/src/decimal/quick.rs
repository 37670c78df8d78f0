//! Rounds a float to a few digits in plain `f64`. Rounding dominates the printing of a long table.

use dicesum_core::Wide;

use super::estimate::{Estimate, Powers};

/// An `f64` has three digits to spare beyond these, enough to tell when a tie is near.
const MOST_DIGITS: u32 = 12;

/// A cached power of two is reused for numbers up to this many bits above it.
const BITS_SERVED: i64 = 64;

static TENS: [f64; 40] = {
    let (mut powers, mut index) = ([1.0; 40], 1);
    while index < powers.len() {
        powers[index] = 10_u128.pow(index as u32 - 1) as f64 * 10.0;
        index += 1;
    }
    powers
};

/// The power of two that was last needed: 2^`twos` is `digits` / 10^`places`.
#[derive(Clone, Debug, Default)]
pub(super) struct Quick {
    twos: Option<i64>,
    digits: f64,
    places: i64,
}

impl Quick {
    /// `value` to so many significant `digits`, as a whole number and its decimal places. It gives
    /// nothing next to a tie, for more digits than it can vouch for, or for a value not above 0.
    #[inline]
    pub(super) fn round(&mut self, value: Wide, digits: u32) -> Option<(u64, i64)> {
        let (mantissa, twos) = value.parts();
        if mantissa <= 0.0 || twos > 0 || !(1..=MOST_DIGITS).contains(&digits) {
            return None;
        }
        let extra = twos.rem_euclid(BITS_SERVED);
        if self.twos != Some(twos - extra) {
            let power = Estimate::of_float(Wide::new(1.0, twos - extra));
            let leading = power.leading(&mut Powers::default());
            *self = Self {
                twos: Some(twos - extra),
                digits: leading.digits as f64,
                places: leading.places,
            };
        }
        let scaled = mantissa * self.digits * (1_u64 << extra) as f64;
        // 1233/4096 is log₁₀ 2, so the binary exponent gives the length to within one.
        let least = (Wide::from(scaled).parts().1 as usize * 1233) >> 12;
        let dropped = least + usize::from(scaled >= TENS[least + 1]) + 1 - digits as usize;
        let kept = scaled / TENS[dropped];
        let rounded = (kept + 0.5) as i64;
        ((kept - rounded as f64).abs() < 0.499)
            .then_some((rounded as u64, self.places - dropped as i64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_rounds_as_the_standard_library_does_or_not_at_all() {
        let (mut quick, mut declined) = (Quick::default(), 0);
        let falling = (0..20_000).map(|step| 0.9661_f64.powi(step));
        for (value, digits) in falling
            .chain([0.125, 0.1, 0.099_999_999_999_999_9])
            .flat_map(|value| [1, 2, 6, 12].map(|digits| (value, digits)))
        {
            let Some((whole, places)) = quick.round(value.into(), digits) else {
                declined += 1;
                continue;
            };
            let expected = format!("{value:.*e}", digits as usize - 1);
            assert_eq!(
                format!("{whole}e{}", -places).parse::<f64>(),
                expected.parse(),
                "{value:e}"
            );
        }
        assert!((1..400).contains(&declined), "{declined}");
    }
}
