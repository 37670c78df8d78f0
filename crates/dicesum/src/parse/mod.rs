//! Text to [`Pool`].
//!
//! ```text
//! pool = number | [sign] term { sign term }
//! term = number | [number] "d" die
//! die  = number | "F" | "%" | "{" face { "," face } "}"
//! face = [sign] number [ ":" (number | decimal) ]
//! ```

mod error;
mod faces;
mod scanner;
mod share;

use std::str::FromStr;

use ParseErrorKind::{Ambiguous, Malformed, TooLarge, Unsupported};
pub use error::{ParseError, ParseErrorKind};
use scanner::Scanner;
pub use share::Share;

use crate::pool::{Die, LARGEST, Pool, Term};

const EXAMPLES: &str = "Type a pool such as 3d6, 2d6+1d8-1, 4dF or 3d{1,2,2,3}.";

/// Reads a whole number from −10¹⁸ to 10¹⁸, written in any way that a pool allows.
///
/// ```
/// assert_eq!(dicesum::parse_number("3,600,000"), Ok(3_600_000));
/// assert_eq!(dicesum::parse_number("−２"), Ok(-2));
/// ```
///
/// # Errors
///
/// If `text` is anything else.
pub fn parse_number(text: &str) -> Result<i64, ParseError> {
    let mut scanner = Scanner::new(text)?;
    match scanner.signed(false)? {
        Some(number) if scanner.peek().is_none() => Ok(number),
        _ => Err(scanner.malformed("this is not a whole number", "Type one such as 12.")),
    }
}

impl Pool {
    /// Parses `text`, in which a bare number means that many dice with `faces` faces.
    ///
    /// ```
    /// assert_eq!(dicesum::Pool::parse_with_faces("3", 8)?.to_string(), "3d8");
    /// # Ok::<(), dicesum::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not a pool, could mean more than one, or has totals beyond ±10¹⁸.
    pub fn parse_with_faces(text: &str, faces: u64) -> Result<Self, ParseError> {
        pool(text, faces)
    }
}

impl FromStr for Pool {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse_with_faces(text, 6)
    }
}

fn pool(text: &str, bare_faces: u64) -> Result<Pool, ParseError> {
    let mut scanner = Scanner::new(text)?;
    let everything = 0..scanner.end();
    let (mut terms, mut constant) = (Vec::new(), 0_i128);
    let mut is_bare = !matches!(scanner.peek(), Some('+' | '-'));
    loop {
        // Programs write "2d6 + -1".
        scanner.take('+');
        let subtracted = scanner.take('-');
        let number = scanner.number(false)?;
        if scanner.take('d') {
            terms.push(Term { subtracted, count: number.unwrap_or(1), die: die(&mut scanner)? });
        } else if let Some(number) = number {
            constant += if subtracted { -i128::from(number) } else { number.into() };
        } else {
            return Err(missing_term(&scanner));
        }
        let term_end = scanner.at;
        match scanner.peek() {
            None => break,
            Some('+' | '-') => is_bare = false,
            Some(_) => return Err(after_term(&scanner, term_end)),
        }
    }

    if terms.is_empty() && !is_bare {
        let dice = constant.unsigned_abs();
        let (noun, pronoun) = if dice == 1 { ("die", "it") } else { ("dice", "them") };
        let advice = format!(
            "Type {dice} for {dice} {noun}, -{dice}d6 to subtract {pronoun}, or 0d6{constant:+} for the constant."
        );
        return Err(scanner.error(
            Ambiguous,
            everything,
            "there are no dice in this pool",
            &advice,
        ));
    }
    if terms.is_empty() {
        if !(1..=LARGEST).contains(&bare_faces) {
            let problem = format!("these dice cannot have {bare_faces} faces");
            return Err(scanner.error(Malformed, everything, &problem, "Use from 1 to 10^18."));
        }
        let count = std::mem::take(&mut constant) as u64;
        terms.push(Term { subtracted: false, count, die: Die::Numbered(bare_faces) });
    }
    Pool::new(terms, constant).ok_or_else(|| {
        let problem =
            "this pool's totals, constant or number of dice would pass the limit of 10^18";
        scanner.error(TooLarge, everything, problem, "Use fewer dice or smaller numbers.")
    })
}

/// Reads what follows a `d`.
fn die(scanner: &mut Scanner) -> Result<Die, ParseError> {
    if scanner.take('f') {
        return Ok(Die::Fudge);
    } else if scanner.take('%') {
        return Ok(Die::Numbered(100));
    }
    let start = scanner.at;
    if scanner.take('{') {
        return faces::listed(scanner, start);
    }
    match scanner.number(false)? {
        Some(0) if scanner.at - start > 1 => Err(scanner.error(
            Ambiguous,
            start..scanner.at,
            "this could be a percentile die or its tens alone",
            "Type d100 or d% for 1 to 100, or d{0,10,20,30,40,50,60,70,80,90} for the tens.",
        )),
        Some(0) => Err(scanner.error(
            Malformed,
            start..scanner.at,
            "a die needs at least one face",
            "Type the number of faces, as in 3d6, or d{0} for a die that always shows 0.",
        )),
        Some(faces) => Ok(Die::Numbered(faces)),
        None => Err(scanner.malformed(
            "the faces are missing after the d",
            "Type their number, as in 3d6, or F, % or a list, as in 3d{1,2,2,3}.",
        )),
    }
}

/// Explains why there is neither a number nor a `d` where a term should start.
fn missing_term(scanner: &Scanner) -> ParseError {
    match scanner.get(scanner.at) {
        None if scanner.at == 0 => scanner.malformed("the pool is empty", EXAMPLES),
        None => {
            scanner.malformed("nothing follows the sign", "Remove it, or add dice or a number.")
        }
        Some('+' | '-') => scanner.malformed("there are two signs in a row", "Type one + or -."),
        Some('(' | '[') => scanner.error(
            Unsupported,
            scanner.at..scanner.at + 1,
            "brackets are not supported",
            "Give each term its own sign, as in 2d6-d4-1 for 2d6-(d4+1).",
        ),
        Some(_) => scanner.malformed("dice or a number should start here", EXAMPLES),
    }
}

/// Explains why there is no sign after the term that ended at `term_end`.
fn after_term(scanner: &Scanner, term_end: usize) -> ParseError {
    let start = scanner.at;
    let place = start..scanner.run(start + 1, |c| !c.is_whitespace() && !"+-".contains(c));
    let (before, word) = (scanner.quote(0..term_end), scanner.quote(place.clone()));
    let is_spaced = scanner.get(start - 1).is_some_and(char::is_whitespace);
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| word.starts_with(prefix));

    if word.starts_with(|c: char| c.is_ascii_digit() || c == 'd' && is_spaced) {
        let joined = match before.bytes().all(|byte| byte.is_ascii_digit()) {
            true => format!(", or {before}{word} if the digits belong together"),
            false => String::new(),
        };
        let advice = format!("Type {before} + {word} to add them{joined}.");
        return scanner.error(Ambiguous, place, "a + or - is missing before this", &advice);
    }
    let (problem, advice) = if starts(&["k", "dl", "dh"]) || starts(&["d"]) && word.len() <= 3 {
        ("keeping or dropping dice is not supported", format!("Type {before} to add them all."))
    } else if starts(&["!"]) {
        ("exploding dice are not supported", format!("Type {before} for dice that do not explode."))
    } else if starts(&["r"]) && word.len() <= 4 {
        let advice = "List the faces that can stay, as in d{2,3,4,5,6} for a d6 that rerolls ones.";
        ("rerolls are not supported", advice.into())
    } else if starts(&["*", "x", "×", "·", "/", "÷"]) {
        let advice = "Type 2d6 for two dice, or d{2,4,6,8,10,12} for one die doubled.";
        ("multiplying and dividing are not supported", advice.into())
    } else if starts(&["<", ">", "=", "≤", "≥"]) {
        let advice = format!("Type {before}, and ask for exactly, at least or at most a total.");
        ("a comparison is not part of a pool", advice)
    } else {
        return scanner.error(Malformed, place, "a + or - or the end should come here", EXAMPLES);
    };
    scanner.error(Unsupported, place, problem, &advice)
}
