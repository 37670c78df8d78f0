//! Quantiles, and questions about pools that no table could hold.

use crate::{answer, command, failure, run, text};

#[test]
fn a_quantile_is_a_total_in_every_format() {
    for (options, expected) in [
        ("", "pool  quantile  total\n3d6   95%       15\n"),
        ("--format plain", "15\n"),
        ("--format csv", "total\n15\n"),
        ("--format json", "{\"pool\":\"3d6\",\"quantile\":\"95%\",\"total\":15}\n"),
        ("--format csv --columns total,ways,at-most", "total,ways,at-most\n15,10,0.953703703704\n"),
        ("--format plain --versus d20", "3d6 15\n1d20 19\n"),
    ] {
        assert_eq!(answer(&format!("3d6 --quantile 95% {options}")), expected);
    }
    assert!(failure(run(command("3d6 --quantile 95"), b""), 2).contains("type 95%"));
    assert!(failure(run(command("3d6 --quantile -0.1"), b""), 2).contains("from 0 to 1"));
}

#[test]
fn a_quantile_that_is_too_close_to_call_says_so() {
    let pool = "1000000000d{0:0.7,1:0.3} --format plain";
    let share = answer(&format!("{pool} --at-most 300000000"));
    let output = run(command(&format!("{pool} --quantile {}", share.trim())), b"");
    assert_eq!(text(output.stdout), "300000000\n");
    assert!(text(output.stderr).starts_with("warning: the quantile is too close to call"));
}

#[test]
fn a_billion_dice_get_one_answer_and_a_contest() {
    assert_eq!(answer("1000000000d6 --at-least 3500100000 --format plain"), "0.0320394183951\n");
    assert_eq!(answer("1000000000d6 --at-least 0 --format plain --columns fraction"), "1\n");

    // The normal curve gives a tie 1 / √(2π · 2e9 · 35/12), and the rest is shared equally.
    let output = run(command("1000000000d6 --versus 1000000000d6"), b"");
    assert!(text(output.stderr).starts_with("warning: the totals are left out"));
    let contest = text(output.stdout);
    assert!(contest.starts_with("pool ") && contest.contains("0.499997  5.22338e-6"), "{contest}");
}

#[test]
fn a_refusal_names_the_limit_that_applies_and_suggests_what_can_be_typed() {
    let refusal = |words: &str| failure(run(command(words), b""), 2);
    let patient = refusal("999999999999d6 --no-limit");
    assert!(!patient.contains("seconds") && !patient.contains("--no-limit"), "{patient}");
    assert!(patient.contains("--at-least") && patient.contains("--summary"), "{patient}");
    assert!(refusal("999999999999d{1,1,2}").contains("0d{1,1,2}'\n"));

    let contest = refusal("9000000d6+1 --versus 9000000d8 --format csv --columns fraction");
    let suggested = contest.lines().find_map(|line| line.split_once("pools up to about "));
    let (pool, rival) = suggested.unwrap().1.split_once(" --versus ").unwrap();
    assert!(pool.ends_with("d6+1") && rival.ends_with("d8") && !rival.contains('-'), "{contest}");
    assert!(contest.contains("probabilities in place of ways"), "{contest}");
}
