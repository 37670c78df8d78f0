//! Quantities as people say them: `3.2 ms`, `41 MB`, `1.5 million`, `4.9 × 10⁻⁷⁸`.

/// The seconds in a day.
pub(crate) const DAY: f64 = 86_400.0;
/// The seconds in a year.
const YEAR: f64 = 365.25 * DAY;

/// A time, in the largest unit that it fills.
pub fn seconds(value: f64) -> String {
    let value = round(value, 3);
    let (size, unit) = match value {
        0.0 => (1.0, "s"),
        ..1e-6 => (1e-9, "ns"),
        ..1e-3 => (1e-6, "µs"),
        ..1.0 => (1e-3, "ms"),
        ..=1000.0 => (1.0, "s"),
        ..7200.0 => (60.0, "min"),
        _ if value < 2.0 * DAY => (3600.0, "hours"),
        _ if value < 2.0 * YEAR => (DAY, "days"),
        _ => (YEAR, "years"),
    };
    format!("{}\u{a0}{unit}", number(value / size, 3))
}

/// An amount of memory, in decimal units.
pub fn bytes(value: f64) -> String {
    let value = round(value, 3);
    let units = [(1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    let (size, unit) = units.into_iter().find(|&(size, _)| value >= size).unwrap_or((1.0, "B"));
    format!("{}\u{a0}{unit}", number(value / size, 3))
}

/// Any number, to `digits` significant digits.
pub(crate) fn number(value: f64, digits: usize) -> String {
    let value = round(value, digits);
    match value.abs() {
        size if size.is_nan() => "not a number".to_owned(),
        f64::INFINITY => "∞".to_owned(),
        _ if value < 0.0 => format!("−{}", number(-value, digits)),
        0.0 => "0".to_owned(),
        1e-4..1e6 => grouped(&value.to_string()),
        1e6..1e9 => format!("{}\u{a0}million", number(value / 1e6, digits)),
        1e9..1e12 => format!("{}\u{a0}billion", number(value / 1e9, digits)),
        _ => ten_to_the(value.log10(), digits),
    }
}

/// A whole number in full, with its thousands grouped.
pub fn whole(value: f64) -> String {
    let sign = if value <= -0.5 { "−" } else { "" };
    format!("{sign}{}", grouped(&format!("{:.0}", value.abs())))
}

/// The number whose logarithm is `exponent`, which may be far outside the range of `f64`.
pub(crate) fn ten_to_the(exponent: f64, digits: usize) -> String {
    let leading = round(10_f64.powf(exponent - exponent.floor()), digits);
    let (leading, power) = match leading {
        10.0.. => (1.0, exponent.floor() + 1.0),
        _ => (leading, exponent.floor()),
    };
    let power = superscript(power as i64);
    if leading == 1.0 { format!("10{power}") } else { format!("{leading}\u{a0}×\u{a0}10{power}") }
}

/// `exponent` in raised digits.
pub(crate) fn superscript(exponent: i64) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |digit: char| digit.to_digit(10).map_or('⁻', |digit| RAISED[digit as usize]);
    exponent.to_string().chars().map(raise).collect()
}

/// Rounding through decimal text leaves no `0.30000000000000004` behind.
fn round(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

fn grouped(decimal: &str) -> String {
    let mut text = decimal.to_owned();
    let point = decimal.find('.').unwrap_or(decimal.len());
    for place in (1..point).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(text: String) -> String {
        text.replace('\u{a0}', " ")
    }

    #[test]
    fn a_time_takes_the_unit_that_it_fills_after_rounding() {
        let cases = [
            (3.0e-8, "30 ns"),
            (9.999_999e-5, "100 µs"),
            (0.000_999_9, "1 ms"),
            (61.0, "61 s"),
            (10_800.0, "3 hours"),
            (YEAR * 2.5e60, "2.5 × 10⁶⁰ years"),
        ];
        for (value, expected) in cases {
            assert_eq!(plain(seconds(value)), expected);
        }
    }

    #[test]
    fn numbers_are_rounded_grouped_and_named() {
        let cases = [
            (0.1 + 0.2, "0.3"),
            (123_456.0, "123,000"),
            (999_999.0, "1 million"),
            (-1234.0, "−1,230"),
            (1e-15, "10⁻¹⁵"),
            (9.9999e-8, "10⁻⁷"),
        ];
        for (value, expected) in cases {
            assert_eq!(plain(number(value, 3)), expected);
        }
        assert_eq!(whole(1_234_567.0), "1,234,567");
        assert_eq!(plain(bytes(41_200_000.0)), "41.2 MB");
    }

    #[test]
    fn a_power_may_lie_outside_the_range_of_floats() {
        assert_eq!(plain(ten_to_the(-1e6 * 6_f64.log10(), 2)), "5.6 × 10⁻⁷⁷⁸¹⁵²");
    }
}
