//! Pools as people type them.

use dicesum::ParseErrorKind::{Ambiguous, Malformed, TooLarge, Unsupported};
use dicesum::{Pool, parse_number};
use proptest::prelude::*;

use crate::brute_force::pools;
use crate::{pool, seeded};

#[test]
fn every_spelling_gives_the_clean_form() {
    for (typed, clean) in [
        ("3", "3d6"),
        ("3D6", "3d6"),
        ("3 d 6", "3d6"),
        ("3w6", "3d6"),
        ("3W6", "3d6"),
        ("３ｄ６＋２", "3d6+2"),
        ("2d6 − 1", "2d6-1"),
        ("2d6 – 1", "2d6-1"),
        ("2d6 + -1", "2d6-1"),
        ("4df", "4dF"),
        ("d%", "1d100"),
        ("\u{feff}2d6\u{a0}+\u{a0}1\u{200b}\r\n", "2d6+1"),
        ("1,000d6", "1000d6"),
        ("1_000", "1000d6"),
        ("1\u{a0}000d6", "1000d6"),
        ("d1\u{202f}000\u{202f}000", "1d1000000"),
        ("2d{0:0.9,1:0.1}", "2d{0:9,1}"),
        ("d{0:.25, 1:0.750, 2:0.0}", "1d{0,1:3}"),
        ("d{0:2.0,1:4.}", "1d{0:2,1:4}"),
        ("d{0:0.30000000000000004,1}", "1d{0:7500000000000001,1:25000000000000000}"),
        ("10-d6", "10-1d6"),
        ("-d6", "-1d6"),
        ("+d6 + 2 - 2", "1d6"),
        ("'2d{ 0:7, 1:3 }'", "2d{0:7,1:3}"),
        ("d{1,100,−1_000}", "1d{1,100,-1000}"),
        ("d{0:0,1:3}", "1d{1:3}"),
    ] {
        assert_eq!(pool(typed).to_string(), clean, "{typed:?}");
    }
}

#[test]
fn nothing_is_guessed_and_the_message_points_at_the_place_and_says_what_to_type() {
    for (text, kind, place, advice) in [
        ("2d6 1d8", Ambiguous, "1d8", "2d6 + 1d8"),
        ("2d6 d8", Ambiguous, "d8", "2d6 + d8"),
        ("1 2d6", Ambiguous, "2d6", "12d6"),
        ("2d6\u{a0}100", Ambiguous, "100", "2d6 + 100"),
        ("2.5d6", Ambiguous, "2.5", "whole number"),
        ("d{0.5,1}", Ambiguous, "0.5", "whole number"),
        ("d{0:0.1234567890123456789,1}", TooLarge, "{0:0.1234567890123456789,1}", "decimal places"),
        ("2,5d6", Ambiguous, "2,5", "whole number"),
        ("1.000d6", Ambiguous, "1.000", "type 1000"),
        ("1,0000d6", Ambiguous, "1,0000", "whole number"),
        ("1e6d6", Ambiguous, "1e6", "all the digits"),
        ("d{1,000}", Ambiguous, "1,000", "Type 1000"),
        ("-3", Ambiguous, "-3", "-3d6"),
        ("2+3", Ambiguous, "2+3", "0d6+5"),
        ("d00", Ambiguous, "00", "d100"),
        ("3d0", Malformed, "0", "3d6"),
        ("3d", Malformed, "", "3d6"),
        ("3d-6", Malformed, "-", "3d6"),
        ("d{}", Malformed, "}", "d{1,2,2,3}"),
        ("d{1,2", Malformed, "", "}"),
        ("d{1:-2}", Malformed, "-", "face:weight"),
        ("d{1:0}", Malformed, "{1:0}", "weight"),
        ("2d6+", Malformed, "", "Remove it"),
        ("2d6--1", Malformed, "-", "one + or -"),
        ("d6²", Malformed, "²", "3d6"),
        ("", Malformed, "", "3d6"),
        ("4d6kh3", Unsupported, "kh3", "Type 4d6"),
        ("4d6d1", Unsupported, "d1", "Type 4d6"),
        ("3d6!", Unsupported, "!", "Type 3d6"),
        ("2*d6", Unsupported, "*d6", "2d6"),
        ("2d6-(d4+1)", Unsupported, "(", "2d6-d4-1"),
        ("3d6>=10", Unsupported, ">=10", "at least"),
        ("1d99999999999999999999999", TooLarge, "99999999999999999999999", "10^18"),
        ("d6+9223372036854775807", TooLarge, "9223372036854775807", "10^18"),
        ("d6+999999999999999999", TooLarge, "d6+999999999999999999", "10^18"),
        ("9999999999d9999999999", TooLarge, "9999999999d9999999999", "fewer dice"),
    ] {
        let error = text.parse::<Pool>().expect_err(text);
        assert_eq!((error.kind(), &text[error.span()]), (kind, place), "{text}");
        assert!(error.to_string().contains(advice), "{error}");
    }
}

#[test]
fn the_mark_allows_for_wide_characters() {
    let message = "３ｄ６!".parse::<Pool>().unwrap_err().to_string();
    assert!(message.contains("\n  ３ｄ６!\n        ^\n"), "{message}");
}

#[test]
fn a_megabyte_of_text_gets_a_short_refusal() {
    let error = "1d6+".repeat(250_000).parse::<Pool>().unwrap_err();
    assert_eq!(error.kind(), TooLarge);
    assert!(error.to_string().len() < 400 && error.to_string().contains("limit is 100000"));
}

#[test]
fn a_bare_number_needs_a_real_die() {
    assert!(Pool::parse_with_faces("3", 0).is_err());
    assert!(Pool::parse_with_faces("3", u64::MAX).is_err());
}

#[test]
fn a_number_must_be_whole_and_alone() {
    assert_eq!(["+7", " -1,000 ", "１２"].map(|text| parse_number(text).unwrap()), [7, -1000, 12]);
    assert!(["", "-", "1.5", "1 2", "3d6"].iter().all(|text| parse_number(text).is_err()));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_pool_parses_back_from_its_printed_form((text, _) in pools()) {
        let original = pool(&text);
        prop_assert_eq!(pool(&original.to_string()), original);
    }

    #[test]
    fn any_text_is_a_pool_or_a_message_that_is_safe_to_print(
        text in "([0-9]{1,19}|[-+dDF%{}:,._ '!k]|d\\{|\\x1b|\u{202e}|.){0,12}",
    ) {
        match text.parse::<Pool>() {
            Ok(parsed) => prop_assert_eq!(pool(&parsed.to_string()), parsed),
            Err(error) => {
                prop_assert!(text.get(error.span()).is_some());
                let is_unsafe = |c: char| c.is_control() && c != '\n' || c == '\u{202e}';
                prop_assert!(!error.to_string().contains(is_unsafe));
            }
        }
    }
}
