//! A share of all rolls, exactly as it was typed.
//!
//! ```text
//! share = number "/" number | decimal [ "e" [sign] number ] [ "%" ]
//! ```

use std::fmt;
use std::str::FromStr;

use dicesum_core::BigUint;

use super::error::ParseError;
use super::error::ParseErrorKind::{Malformed, TooLarge};
use super::scanner::Scanner;

const EXAMPLES: &str = "Type one from 0 to 1, such as 0.95, 95% or 1/3.";

/// The limit on an exponent: as many decimal places as the longest text could spell out.
const LARGEST_EXPONENT: u64 = 100_000;

/// An exact number from 0 to 1, for [`Solver::quantile`](crate::Solver::quantile).
///
/// It is read from text such as `0.95`, `95%`, `1/3` or `1e-9`, and prints as that text in ASCII.
///
/// ```
/// let share: dicesum::Share = "９９,５ %".parse()?;
/// assert_eq!(share.to_string(), "99.5%");
/// assert!("95".parse::<dicesum::Share>().is_err());
/// # Ok::<(), dicesum::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Share {
    pub(crate) above: BigUint,
    pub(crate) below: BigUint,
    text: String,
}

impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text)
    }
}

impl FromStr for Share {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut scanner = Scanner::new(text)?;
        let is_fraction = (0..scanner.end()).any(|index| scanner.get(index) == Some('/'));
        scanner.take('+');
        let share = if is_fraction { fraction(&mut scanner)? } else { decimal(&mut scanner)? };
        let share = share.filter(|_| scanner.peek().is_none());
        let share = share.ok_or_else(|| scanner.malformed("this is not a share", EXAMPLES))?;

        let fault =
            |kind, problem, advice| Err(scanner.error(kind, 0..scanner.end(), problem, advice));
        if share.below == BigUint::ZERO {
            fault(Malformed, "a fraction cannot be over 0", EXAMPLES)
        } else if share.above > share.below {
            let is_percent =
                !share.text.contains(['%', '/']) && share.above <= share.below * 100_u8;
            let typed = scanner.quote(0..scanner.end());
            let advice =
                if is_percent { &format!("For a percentage, type {typed}%.") } else { EXAMPLES };
            fault(TooLarge, "a share cannot be more than 1", advice)
        } else {
            Ok(share)
        }
    }
}

fn fraction(scanner: &mut Scanner) -> Result<Option<Share>, ParseError> {
    let Some(above) = scanner.number(false)?.filter(|_| scanner.take('/')) else { return Ok(None) };
    let share = |below: u64| Share {
        above: above.into(),
        below: below.into(),
        text: format!("{above}/{below}"),
    };
    Ok(scanner.number(false)?.map(share))
}

fn decimal(scanner: &mut Scanner) -> Result<Option<Share>, ParseError> {
    // No share has thousands, so a comma can only be a decimal point.
    let Some(decimal) = scanner.decimal(&['.', ',']) else { return Ok(None) };
    let start = scanner.at;
    let exponent = if scanner.take('e') { scanner.signed(false)? } else { Some(0) };
    let Some(exponent) = exponent else { return Ok(None) };
    if exponent.unsigned_abs() > LARGEST_EXPONENT {
        let problem = format!("this exponent is past the limit of {LARGEST_EXPONENT}");
        return Err(scanner.error(TooLarge, start..scanner.at, &problem, EXAMPLES));
    }
    let places = i64::from(decimal.places) - exponent + if scanner.take('%') { 2 } else { 0 };
    let power = |exponent: i64| BigUint::from(10_u8).pow(exponent.max(0) as u32);
    let symbols =
        (0..scanner.at).filter_map(|index| scanner.get(index)).filter(|c| !c.is_whitespace());
    let text = symbols.map(|symbol| if symbol == ',' { '.' } else { symbol }).collect();
    Ok(Some(Share { above: decimal.digits * power(-places), below: power(places), text }))
}
