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
fn a_quantile_that_is_too_close_to_call_is_refused_with_its_candidates() {
    let words = format!("1000000001d{{0,1}} --format plain --quantile 0.5{}1", "0".repeat(100));
    let message = failure(run(command(&words), b""), 2);
    assert!(message.contains("the candidates are 500000000 and 500000001"), "{message}");
    assert!(message.contains("a share that is a little higher or lower"), "{message}");
}

#[test]
fn what_people_get_unasked_never_costs_them_the_answer() {
    // At this share of the limits there is time for the probabilities, and not for their ways.
    let lines = |words| {
        text(run(command(words), b"").stdout).lines().map(str::to_owned).collect::<Vec<_>>()
    };
    let table = lines("d100000 --trial 0.000225");
    assert!(table[0].ends_with("total  probability") && table.len() > 100_000, "{}", table[0]);

    // The contest would need a row of 10¹⁵ totals.
    let words = "1000d{0,1,1000000000000} --versus 999d{0,2,999999999999} --at-most 0";
    let output = run(command(words), b"");
    assert!(output.status.success() && text(output.stdout).lines().count() == 3);
    assert!(text(output.stderr).starts_with("warning: the contests are left out"));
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
