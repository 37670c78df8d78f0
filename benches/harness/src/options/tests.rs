use super::*;

fn options(line: &str) -> Options {
    Options::of(line).unwrap()
}

#[test]
fn only_a_plain_cargo_bench_measures() {
    for (line, mode) in [
        ("", Mode::Measure),
        ("--quick --bench", Mode::Measure),
        ("--test", Mode::Test),
        ("--list --format terse", Mode::List),
        ("--profile-time 2", Mode::Profile),
        ("--baseline a --load-baseline new", Mode::Replay),
    ] {
        assert_eq!(options(line).mode(), mode, "{line}");
    }
    assert_eq!(Options::parse_from(["bench", "--nocapture", "--show-output"]).mode(), Mode::Test);
}

#[test]
fn the_value_of_a_flag_is_not_a_filter() {
    for line in ["--save-baseline memo", "-s memo", "-nb memo", "--warm-up-time 1", "-cnever"] {
        assert_eq!(options(line).selection(), None, "{line}");
    }
    assert_eq!(options("--baseline=old memo").filters, ["memo"]);
}

#[test]
fn a_filter_is_a_pattern_unless_it_is_exact() {
    assert!(options("memo/f.*/1").selects("memo/float/16"));
    assert!(!options("memo/float/1 --exact").selects("memo/float/16"));
    assert!(options("memo/float/1 --exact").selects("memo/float/1"));
    assert!(!options("--ignored").selects("memo/float/1"));
}

#[test]
fn a_value_that_would_panic_or_lose_data_is_refused_with_the_reason() {
    for (line, reason) in [
        ("memo(", "not a regular expression"),
        ("--sample-size 5", "from 10 to"),
        ("--measurement-time 0", "from 1e-9 to"),
        ("--measurement-time inf", "from 1e-9 to"),
        ("--warm-up-time NaN", "from 1e-9 to"),
        ("--profile-time 0.5", "from 1.0 to"),
        ("--nresamples 0", "from 10 to"),
        ("--noise-threshold 0", "from 1e-9 to"),
        ("--confidence-level 95", "below 1"),
        ("--significance-level 1", "below 1"),
        ("--save-baseline new", "folder of its own"),
        ("--save-baseline Report/old", "folder of its own"),
        ("--baseline change", "folder of its own"),
        ("--save-baseline ../up", "name for a folder"),
        ("--save-baseline=", "name for a folder"),
        ("--dice 1,024", "no comma inside it"),
        ("--dice 2.5", "whole number"),
        ("--only roling", "naive, naive-by-total"),
        ("--faces 1", "from 2 to"),
        ("--numbers big", "float or exact"),
    ] {
        let refusal = Options::of(line).unwrap_err();
        assert!(refusal.contains(reason), "{line}: {refusal}");
    }
}

#[test]
fn any_one_of_several_filters_selects() {
    let options = options("^memo/ ^fft/");
    assert!(
        options.selects("memo/float/1")
            && options.selects("fft/exact/2")
            && !options.selects("naive/float/1")
    );
}

#[test]
fn sizes_are_read_as_people_type_them() {
    assert_eq!(options("--dice 1e3,10,1_000 --dice 7").dice, [7, 10, 1000]);
    assert_eq!(options("--faces 20 --only memo").selection().unwrap(), "--only memo --faces 20");
}

#[test]
fn one_run_can_both_compare_and_save() {
    let both = options("--quick --baseline old --save-baseline mine");
    assert_eq!(both.saved_as(), ["mine", "base"]);
    let baselines: Vec<_> =
        both.for_criterion().into_iter().filter(|it| it.contains("baseline")).collect();
    assert_eq!(baselines, ["--save-baseline=mine"]);
    assert!(options("--discard-baseline").saved_as().is_empty());
}
