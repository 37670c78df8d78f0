//! Pools on the command line and on standard input.

use crate::{answer, command, failure, run, success, text};

const ASK: &str = "--at-least 9 --format plain --columns fraction";

#[test]
fn an_unquoted_pool_is_the_quoted_one() {
    for (words, pool) in [
        ("2d6 + 1d8 - d4 + 3", "2d6+1d8-1d4+3"),
        ("2d6 -1", "2d6-1"),
        ("-d6", "-1d6"),
        ("3 d 6", "3d6"),
        ("-2d6 -d4", "-2d6-1d4"),
    ] {
        let found = answer(&format!("{words} --at-most -99 --format plain --columns pool, ways"));
        assert_eq!(found, format!("{pool} 0\n"));
    }
}

#[test]
fn the_words_after_versus_stay_with_the_rival() {
    for words in ["3d6 --versus 2d6 + 3", "--versus=2 d 6 +3 3d6", "--versus 2d6+3 3"] {
        assert!(answer(&format!("{words} --format plain")).starts_with("3d6 2d6+3 "), "{words}");
    }
}

#[test]
fn standard_input_is_read_however_it_was_saved() {
    let windows = "\u{feff}3d6\r\n\r\n  2d6 − 1 # attack\r\n";
    let utf_16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    for input in [
        b"3d6\n2d6-1".to_vec(),
        b"3d6\r2d6-1\r\x1a".to_vec(),
        b"3d6 # d\xe9g\xe2ts, in Windows-1252\n2d6-1\n".to_vec(),
        windows.as_bytes().to_vec(),
        utf_16(windows, u16::to_le_bytes),
        utf_16(windows, u16::to_be_bytes),
    ] {
        assert_eq!(success(run(command(ASK), &input)), "20/27\n1/6\n", "{input:?}");
    }
}

#[test]
fn several_pools_share_one_csv_header() {
    let output = run(command("--format csv --columns pool,total"), b"d1\nd2\n");
    assert_eq!(success(output), "pool,total\n1d1,1\n1d2,1\n1d2,2\n");
}

#[test]
fn a_bad_line_is_named_and_ends_the_run() {
    let output = run(command(ASK), b"3d6\r\n\r\n3d\r\n3d6\r\n");
    assert_eq!((output.status.code(), &text(output.stdout)[..]), (Some(2), "20/27\n"));
    assert!(text(output.stderr).starts_with("error: line 3: "));
}

#[test]
fn no_pool_and_an_endless_one_are_refused() {
    assert!(failure(run(command(""), b"\n"), 2).contains("no pool"));
    let megabyte = "1d6+".repeat(250_000);
    assert!(failure(run(command(""), megabyte.as_bytes()), 2).contains("limit is 100000"));
}

#[test]
fn a_line_that_is_too_long_is_not_read_as_two_pools() {
    let line = format!("3d6{}+1d6\n", " ".repeat(500_000));
    assert!(failure(run(command(ASK), line.as_bytes()), 2).contains("limit is 100000"));
}
