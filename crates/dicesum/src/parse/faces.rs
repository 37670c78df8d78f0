//! A die's listed faces, and their weights.

use dicesum_core::BigUint;
use num_integer::Integer;

use super::error::ParseError;
use super::error::ParseErrorKind::{Malformed, TooLarge};
use super::scanner::{Decimal, Scanner};
use crate::pool::{Die, LARGEST};

const LIST_EXAMPLES: &str =
    "List whole numbers, as in d{1,2,2,3}, or face:weight, as in d{0:7,1:3} or d{0:0.7,1:0.3}.";

/// In lowest terms, a decimal with more places than this has a denominator above 2⁶⁰. Making it
/// whole would then pass the limit on weights.
const MOST_PLACES: u32 = 60;

/// Reads a list from just after its opening brace, which is at `start`.
pub(super) fn listed(scanner: &mut Scanner, start: usize) -> Result<Die, ParseError> {
    let mut faces = Vec::new();
    loop {
        let face = scanner.signed(true)?;
        let face = face.ok_or_else(|| scanner.malformed("a face is missing", LIST_EXAMPLES))?;
        let weight = if scanner.take(':') { scanner.weight()? } else { Some(Decimal::from(1)) };
        let no_weight = || scanner.malformed("a weight must be a number, 0 or more", LIST_EXAMPLES);
        faces.push((face, weight.ok_or_else(no_weight)?));
        if scanner.take('}') {
            break;
        } else if scanner.peek().is_none() {
            return Err(scanner.malformed("the list of faces is not closed", "End it with }."));
        } else if !scanner.take(',') {
            return Err(scanner.malformed("a comma or } should come here", LIST_EXAMPLES));
        }
    }
    faces.retain(|(_, weight)| weight.digits != BigUint::ZERO);
    let list = start..scanner.at;
    if faces.is_empty() {
        return Err(scanner.error(
            Malformed,
            list,
            "every weight is 0",
            "Give some face a weight.",
        ));
    }
    whole_weights(&faces).map(Die::Listed).ok_or_else(|| {
        let problem = "as whole numbers, these weights add up to more than the limit of 10^18";
        let advice = "Use smaller ones in the same ratio, or fewer decimal places.";
        scanner.error(TooLarge, list, problem, advice)
    })
}

/// The weights times the smallest number that makes them all whole, if they stay within the limit.
fn whole_weights(faces: &[(i64, Decimal)]) -> Option<Vec<(i64, u64)>> {
    let places =
        faces.iter().map(|(_, weight)| weight.places).max().filter(|&it| it <= MOST_PLACES)?;
    let ten = BigUint::from(10_u8);
    let scaled = |(_, weight): &(i64, Decimal)| &weight.digits * ten.pow(places - weight.places);
    // Multiplying by 10^places makes them whole, but may overshoot by this common factor.
    let spare = faces
        .iter()
        .map(scaled)
        .fold(ten.pow(places), |spare, weight| spare.gcd(&(weight % &spare)));
    let mut left = LARGEST;
    let whole = |face: &(i64, Decimal)| {
        let weight = u64::try_from(scaled(face) / &spare).ok()?;
        left = left.checked_sub(weight)?;
        Some((face.0, weight))
    };
    faces.iter().map(whole).collect()
}
