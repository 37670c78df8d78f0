//! Bad usage, limits, and output that goes wrong.

use std::fs;
use std::io::{BufRead, BufReader};

use crate::{command, failure, run, success};

#[test]
fn bad_usage_gets_status_2_and_says_what_to_do() {
    for (words, advice) in [
        ("2d6 1d8", "2d6 + 1d8"),
        ("-3", "-3d6"),
        ("-1", "for 1 die, -1d6 to subtract it"),
        ("3d1 3d2 3d2", "quote the pool"),
        ("algoritms", "algorithms, check, grade"),
        ("3d6 --versus 3d", "--versus: the faces are missing"),
        ("3d6 --faces 8", "Leave out --faces"),
        ("3 --faces 0", "at least 1"),
        ("3 --threads 0", "at least 1"),
        ("3 --digits 999999999", "limit is 100000"),
        ("3 --digits 3 --decimals 3", "cannot be used with"),
        ("3 --at-least 10 --at-most 5", "--at-least 5 --at-most 10"),
        ("3 --columns ways,ways", "twice"),
        ("3 --columns ways --numbers float", "Leave out --numbers float"),
        ("d6+d8 --algorithm window", "Leave out --algorithm"),
        ("50 --algorithm naive", "without --algorithm"),
        ("999999999999d6 --no-limit", "limit is 4 GB"),
        ("3d6 --versus 999999999999d6 --all", "limit is 60 seconds"),
        ("1000000d6 --columns ways", "probabilities in place of ways"),
        ("3 --plot chart.png", "chart.svg"),
    ] {
        let message = failure(run(command(words), b""), 2);
        assert!(message.contains(advice), "{words}: {message}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for words in ["3000d6 --format plain --columns total,ways", "3000d6 --versus 2000d8"] {
        let mut child = command(words).spawn().unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert!(first.unwrap().is_ok());
        success(child.wait_with_output().unwrap());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let mut command = command("3d6");
    command.stdout(fs::OpenOptions::new().write(true).open("/dev/full").unwrap());
    assert!(failure(run(command, b""), 1).contains("cannot write to standard output"));
}

#[test]
fn a_failed_plot_leaves_the_last_one_whole() {
    let folder = tempfile::tempdir().unwrap();
    let plot = |words| {
        let mut command = command(words);
        command.current_dir(&folder);
        run(command, b"")
    };
    success(plot("3d6 --versus d20 --plot chart.svg"));
    let chart = fs::read_to_string(folder.path().join("chart.svg")).unwrap();
    assert!(chart.contains("<svg") && chart.contains("3d6") && chart.contains("1d20"));

    failure(plot("50 --algorithm naive --plot chart.svg"), 2);
    failure(plot("d1000000000 --summary --plot chart.svg"), 2);
    assert!(failure(plot("3d6 --plot missing/chart.svg"), 1).contains("cannot write"));
    assert_eq!(fs::read_to_string(folder.path().join("chart.svg")).unwrap(), chart);
}

#[test]
fn a_plot_replaces_only_a_chart_that_it_drew() {
    let folder = tempfile::tempdir().unwrap();
    let plot = |pool: &str, name: &str| {
        let mut command = command(&format!("{pool} --plot {name}"));
        command.current_dir(&folder);
        run(command, b"")
    };
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let drawing = r#"<svg xmlns="http://www.w3.org/2000/svg"><text>The chance of each total: 3d6</text></svg>"#;
    for (name, contents) in [("Makefile", "all:\n"), ("logo.svg", drawing)] {
        fs::write(folder.path().join(name), contents).unwrap();
        assert!(failure(plot("3d6", name), 2).contains("is not a chart that --plot drew"));
        assert_eq!(read(name), contents);
    }
    fs::write(folder.path().join("empty.svg"), "").unwrap();
    success(plot("3d6", "empty.svg"));
    success(plot("2d20", "empty.svg"));
    assert!(read("empty.svg").contains("2d20"));
}

#[test]
fn the_largest_pools_are_those_in_the_manual() {
    for (request, largest) in [
        ("--all", "71000000d6"),
        ("--format csv", "69000000d6"),
        ("--format csv --columns total,ways", "160000d6"),
        ("--exactly 3500000000000 --columns ways", "6700000d6"),
        ("--algorithm naive", "12d6"),
        ("--algorithm rolling", "5400d6"),
    ] {
        let message = failure(run(command(&format!("1000000000000d6 {request}")), b""), 2);
        assert!(message.contains(&format!("a pool up to about {largest}\n")), "{message}");
    }
}
