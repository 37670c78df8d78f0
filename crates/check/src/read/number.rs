//! One number, as programs write it.

use num_bigint::BigInt;
use num_traits::Zero;

/// What a comma between two digits means. One output uses one convention throughout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comma {
    /// `3,0.0046` is two numbers.
    Separator,
    /// `0,0046` and `1.296` are one number each.
    Decimal,
    /// `1,296` is one number.
    Thousands,
}

/// How a number is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `27`
    Integer,
    /// `0.125` or `1.25E-1`
    Decimal,
    /// `12.5%`
    Percentage,
    /// `1/8`
    Fraction,
    /// `NaN` or `inf`
    NotFinite,
}

/// A number in a program's output.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number<'a> {
    /// As printed.
    pub(crate) text: &'a str,
    /// The nearest `f64`. That of `12.5%` is 12.5.
    pub(crate) value: f64,
    pub(crate) form: Form,
    /// The power of ten of its last digit.
    pub(crate) last_place: i32,
    /// How many digits it has, from the first that is not zero.
    pub(crate) digits: u32,
    comma: Comma,
}

/// How languages spell what is not a finite number. JSON has no NaN, and writes `null`.
const NOT_FINITE: [(&str, f64); 8] = [
    ("nan", f64::NAN),
    ("null", f64::NAN),
    ("1.#ind", f64::NAN),
    ("1.#qnan", f64::NAN),
    ("infinity", f64::INFINITY),
    ("inf", f64::INFINITY),
    ("1.#inf", f64::INFINITY),
    ("∞", f64::INFINITY),
];

#[rustfmt::skip]
const SUPERSCRIPTS: [(char, char); 12] = [
    ('⁰', '0'), ('¹', '1'), ('²', '2'), ('³', '3'), ('⁴', '4'), ('⁵', '5'),
    ('⁶', '6'), ('⁷', '7'), ('⁸', '8'), ('⁹', '9'), ('⁻', '-'), ('⁺', '+'),
];

impl<'a> Number<'a> {
    /// The number that `text` starts with. Its spelling in Rust's syntax is written to `plain`.
    pub(crate) fn starting(text: &'a str, comma: Comma, plain: &mut String) -> Option<Self> {
        plain.clear();
        let number = |rest: &str, value, form| {
            let text = &text[..text.len() - rest.len()];
            Self { text, value, form, last_place: 0, digits: 0, comma }
        };
        if let Some((rest, value)) = not_finite(text) {
            return Some(number(rest, value, Form::NotFinite));
        }

        let python_fraction = text.strip_prefix("Fraction(");
        let mut top = Scanner { rest: python_fraction.unwrap_or(text), comma, plain };
        let (last_place, digits) = top.decimal()?;
        let value: f64 = top.plain.parse().ok()?;
        let (rest, spaced) = (top.rest, top.rest.strip_prefix(is_space).unwrap_or(top.rest));

        let below = match python_fraction {
            Some(_) => rest.strip_prefix(','),
            None => spaced.strip_prefix("//").or(spaced.strip_prefix('/')),
        };
        let top_length = plain.len();
        if let Some(below) = below {
            plain.push('/');
            let mut bottom = Scanner { rest: below.trim_start_matches(is_space), comma, plain };
            if bottom.decimal().is_some() {
                let rest = bottom.rest;
                let value = value / plain[top_length + 1..].parse::<f64>().ok()?;
                return Some(Self { digits, ..number(rest, value, Form::Fraction) });
            }
            plain.truncate(top_length);
        }

        let (rest, form) = match spaced.strip_prefix('%') {
            Some(rest) => (rest, Form::Percentage),
            None if plain.contains(['.', 'e']) => (rest, Form::Decimal),
            None => (rest, Form::Integer),
        };
        Some(Self { last_place, digits, ..number(rest, value, form) })
    }

    /// Whether it is zero itself, and not merely too small for an `f64`.
    pub(crate) fn is_zero(&self) -> bool {
        self.value == 0.0 && self.digits == 0
    }

    /// Its value, if that is a whole number of modest size.
    pub(crate) fn small_integer(&self) -> Option<i64> {
        let plain_form = matches!(self.form, Form::Integer | Form::Decimal);
        (plain_form && self.value.fract() == 0.0 && self.value.abs() < 1e15)
            .then_some(self.value as i64)
    }

    /// Its numerator and denominator, if both are whole and have at most `most_digits` digits.
    pub(crate) fn exact(&self, most_digits: usize) -> Option<(BigInt, BigInt)> {
        let mut plain = String::new();
        Number::starting(self.text, self.comma, &mut plain)?;
        let (top, bottom) = plain.split_once('/').unwrap_or((&plain, "1"));
        let bottom = whole(bottom, most_digits).filter(|bottom| !bottom.is_zero())?;
        Some((whole(top, most_digits)?, bottom))
    }
}

fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\u{A0}' | '\u{202F}')
}

/// If `text` starts with a word for NaN or infinity: what follows the word, and its value.
fn not_finite(text: &str) -> Option<(&str, f64)> {
    let (sign, unsigned) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    NOT_FINITE.iter().find_map(|&(word, value)| {
        let (start, rest) = unsigned.split_at_checked(word.len())?;
        if !start.eq_ignore_ascii_case(word) {
            return None;
        }
        // Microsoft's C library pads its own spellings with zeros, and adds a note to `nan`.
        let rest = rest.strip_prefix("(ind)").unwrap_or(rest.trim_start_matches('0'));
        (!rest.starts_with(char::is_alphabetic)).then_some((rest, sign * value))
    })
}

/// The value of `plain`, such as `-12`, `12.0` or `1.2e1`, if it is whole and not too long.
fn whole(plain: &str, most_digits: usize) -> Option<BigInt> {
    let (mantissa, exponent) = plain.split_once('e').unwrap_or((plain, "0"));
    let (integer, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let decimals = decimals.trim_end_matches('0');
    let zeros = exponent.parse::<usize>().ok()?.checked_sub(decimals.len())?;
    if zeros.saturating_add(integer.len() + decimals.len()) > most_digits {
        return None;
    }
    format!("{integer}{decimals}{}", "0".repeat(zeros)).parse().ok()
}

/// Moves the parts of a decimal number from `rest` to `plain`.
struct Scanner<'a, 'b> {
    rest: &'a str,
    comma: Comma,
    plain: &'b mut String,
}

impl Scanner<'_, '_> {
    /// Takes a number. Gives the power of ten of its last digit, and its significant digits.
    fn decimal(&mut self) -> Option<(i32, u32)> {
        if let Some(rest) = self.rest.strip_prefix('-') {
            self.rest = rest;
            self.plain.push('-');
        }
        let start = self.plain.len();
        if self.digits() <= 3 && self.plain[start..].starts_with(|first| first != '0') {
            while self.thousands() {}
        }
        let mut decimals = 0;
        if self.at_decimal_point(&self.plain[start..]) {
            self.rest = &self.rest[1..];
            self.plain.push('.');
            decimals = self.digits();
        }
        let mantissa = &self.plain[start..];
        if mantissa.is_empty() {
            return None;
        }
        let significant = mantissa.trim_start_matches(['0', '.']);
        let digits = significant.len() - usize::from(significant.contains('.'));
        let last_place = self.exponent().saturating_sub(decimals.try_into().ok()?);
        Some((last_place, digits.try_into().ok()?))
    }

    fn digits(&mut self) -> usize {
        let (digits, rest) = self.rest.split_at(leading_digits(self.rest));
        self.plain.push_str(digits);
        self.rest = rest;
        digits.len()
    }

    /// Takes a separator and a group of three digits, if they come next.
    fn thousands(&mut self) -> bool {
        let comma = self.comma;
        let is_separator = |character| match character {
            '_' | '\'' | '’' => true,
            ',' => comma == Comma::Thousands,
            '.' => comma == Comma::Decimal,
            '\u{A0}' | '\u{202F}' | '\u{2009}' => comma != Comma::Separator,
            _ => false,
        };
        let group = self.rest.strip_prefix(is_separator).filter(|rest| leading_digits(rest) == 3);
        if let Some(group) = group {
            self.rest = group;
            self.digits();
        }
        group.is_some()
    }

    fn at_decimal_point(&self, integer: &str) -> bool {
        let after_comma =
            |text| str::strip_prefix(text, ',').filter(|rest| leading_digits(rest) > 0);
        match after_comma(self.rest) {
            Some(_) if self.comma != Comma::Decimal || integer.is_empty() => false,
            // `printf("%d,%f")` in such a locale gives `3,0,0046`, whose first comma separates.
            Some(rest) => integer == "0" || after_comma(&rest[leading_digits(rest)..]).is_none(),
            // NumPy writes one as `1.`, and a small number as `1.e-05`.
            None => self.rest.strip_prefix('.').is_some_and(|rest| {
                leading_digits(rest) > 0 || (!integer.is_empty() && rest.starts_with(['e', 'E']))
            }),
        }
    }

    /// Takes an exponent, if one comes next: `e-3`, `*10^-3`, ` × 10⁻³` and the like.
    fn exponent(&mut self) -> i32 {
        let Some(signed) = self.rest.strip_prefix(['e', 'E']).or_else(|| times_ten(self.rest))
        else {
            return 0;
        };
        let (mut spelling, mut length) = (String::new(), 0);
        for character in signed.chars() {
            let superscript = || SUPERSCRIPTS.iter().find(|pair| pair.0 == character);
            let is_raised = signed.starts_with(|first: char| !first.is_ascii());
            match if is_raised { superscript().map(|pair| pair.1) } else { Some(character) } {
                Some(sign @ ('+' | '-')) if length == 0 => spelling.push(sign),
                Some(digit @ '0'..='9') => spelling.push(digit),
                _ => break,
            }
            length += character.len_utf8();
        }
        let Ok(exponent) = spelling.parse() else { return 0 };
        self.plain.push('e');
        self.plain.push_str(&spelling);
        self.rest = &signed[length..];
        exponent
    }
}

/// What follows `*10^`, in any of its spellings, if `text` starts with that.
fn times_ten(text: &str) -> Option<&str> {
    let factor = text.trim_start_matches(' ').strip_prefix(['*', '×', 'x', 'X', '·', '⋅'])?;
    let power = factor.trim_start_matches(' ').strip_prefix("10")?;
    if power.starts_with(|first| SUPERSCRIPTS.iter().any(|pair| pair.0 == first)) {
        return Some(power);
    }
    let power = power.trim_start_matches(' ');
    let power = power.strip_prefix("**").or(power.strip_prefix('^'))?;
    Some(power.trim_start_matches([' ', '(', '{']))
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}
