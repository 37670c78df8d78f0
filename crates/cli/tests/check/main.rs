//! `dicesum check` and `dicesum grade`, on real processes.

#[cfg(target_os = "linux")]
mod confinement;
mod exports;
mod grade;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

static SOLUTION: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("solution{}", std::env::consts::EXE_SUFFIX);
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/check/solution.rs");
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition", "2024", "-o"]).arg(&program).arg(source);
    assert!(rustc.status().unwrap().success());
    program
});

/// A folder to check solutions in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn dicesum_check(&self, options: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dicesum"));
        command.current_dir(&self.0).arg("check").args(options.split_whitespace());
        // However busy the machine, no run meets the limit by accident.
        if !options.contains("--time-limit") {
            command.args(["--time-limit", "200"]);
        }
        command
    }

    fn command(&self, options: &str, habit: &str) -> Command {
        let mut command = self.dicesum_check(options);
        command.arg("--").arg(&*SOLUTION).args(habit.split(' '));
        command
    }

    fn check(&self, options: &str, habit: &str) -> Output {
        self.command(options, habit).output().unwrap()
    }

    /// The JSON verdict, which the exit status must agree with.
    fn verdict(&self, options: &str, habit: &str) -> Value {
        let output = self.check(&format!("--format json {options}"), habit);
        let verdict: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(i32::from(verdict["verdict"] != "correct")));
        verdict
    }

    #[track_caller]
    fn assert_nothing_lingers(&self) {
        if let Ok(lock) = File::open(self.0.path().join("lock")) {
            wait_until(|| lock.try_lock().is_ok());
        }
    }
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(100), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn a_right_solution_is_correct_whichever_way_it_takes_n() {
    for (options, habit) in [("", "right"), ("", "right {n}"), ("--faces 8", "right {n} {faces}")] {
        let verdict = Desk::new().verdict(&format!("--max-n 7 {options}"), habit);
        assert_eq!(verdict["verdict"], "correct");
        assert_eq!(
            (&verdict["largest_n_checked"], &verdict["first_wrong_n"]),
            (&json!(7), &json!(null))
        );
        assert!(verdict["growth"].is_string());
    }
}

#[test]
fn a_wrong_solution_gets_its_first_n_the_values_and_the_cause() {
    let verdict = Desk::new().verdict("", "overflow");
    assert_eq!((&verdict["verdict"], &verdict["first_wrong_n"]), (&json!("wrong"), &json!(12)));

    let fault = &verdict["fault"];
    let output = Desk::new().check("", "overflow");
    let shown = text(&output.stdout);
    assert!(shown.starts_with("Wrong at n = 12. Right up to 11.\n"), "{shown}");
    assert!(shown.contains(&format!("For the total {} it printed -0.0", fault["total"])));
    assert!(shown.contains(fault["expected"].as_str().unwrap()));
    assert!(shown.contains("Likely cause: 32-bit overflow"));
}

#[test]
fn a_crash_is_narrowed_and_shown_with_the_end_of_its_error_output() {
    let verdict = Desk::new().verdict("", "crash");
    assert_eq!((&verdict["verdict"], &verdict["first_wrong_n"]), (&json!("error"), &json!(null)));
    let fault = &verdict["fault"];
    assert_eq!(
        (&fault["n"], &fault["message"]),
        (&json!(70), &json!("It ended with exit status 3."))
    );
    let errors = fault["error_output"].as_array().unwrap();
    assert_eq!((errors.len(), &errors[7]), (8, &json!("RecursionError: too deep")));
    assert!(fault["cause"].as_str().unwrap().contains("recursion is too deep"));
}

#[test]
fn a_flood_on_either_stream_is_stopped() {
    for habit in ["flood", "flood-errors"] {
        let verdict = Desk::new().verdict("", habit);
        assert_eq!(verdict["fault"]["message"], "It wrote over 4 MB, and was stopped.");
    }
}

#[test]
fn a_hang_is_stopped_with_its_children() {
    let desk = Desk::new();
    // Wine is slow to start a process, and cannot end one that is only half started.
    let limit = if cfg!(windows) { 10.0 } else { 0.5 };
    let verdict = desk.verdict(&format!("--time-limit {limit}"), "hang");
    let message = format!("It did not finish in {limit} s, and was stopped.");
    assert_eq!(verdict["fault"]["message"], message);
    desk.assert_nothing_lingers();
}

#[test]
fn children_left_behind_are_stopped() {
    let habits = if cfg!(target_os = "linux") { &["parent", "detach"][..] } else { &["parent"] };
    for habit in habits {
        let desk = Desk::new();
        let verdict = desk.verdict("--max-n 1", habit);
        assert_eq!(verdict["verdict"], "correct");
        assert!(cfg!(windows) || verdict["remarks"].to_string().contains("processes running"));
        desk.assert_nothing_lingers();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_leaves_nothing_running() {
    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::INT, Signal::TERM] {
        let desk = Desk::new();
        let mut check =
            desk.command("", "hang").stderr(std::process::Stdio::null()).spawn().unwrap();
        wait_until(|| desk.0.path().join("locked").exists());
        kill_process(Pid::from_child(&check), signal).unwrap();
        assert_eq!(check.wait().unwrap().code(), Some(130));
        desk.assert_nothing_lingers();
    }
}

#[test]
fn the_help_shows_the_placeholder() {
    let output = Desk::new().dicesum_check("--help").env("NO_COLOR", "1").output().unwrap();
    assert!(text(&output.stdout).contains("dicesum check -- ./mine {n} "));
}

#[test]
fn no_shell_sees_the_command() {
    let desk = Desk::new();
    let output = desk.dicesum_check("").args(["--", "echo 1 > made"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stdout).contains("`echo 1 > made` cannot be started"));
    assert!(!desk.0.path().join("made").exists());
}

#[test]
fn bad_options_are_refused_with_status_2() {
    let limits = ["--time-limit 0", "--time-limit=-1", "--time-limit nan", "--time-limit 1e99"];
    for options in
        ["--faces 0", "--faces 100001", "--max-n 0", "--tolerance nan"].iter().chain(&limits)
    {
        let output = Desk::new().check(options, "right");
        assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""), "{options}");
        assert!(text(&output.stderr).contains("must"), "{options}");
    }
}

#[test]
fn the_report_labels_each_algorithm_with_its_class() {
    let desk = Desk::new();
    assert!(desk.check("--max-n 1 --report out", "<b>").status.success());
    let read = |name| fs::read_to_string(desk.0.path().join("out").join(name)).unwrap();
    let (page, chart) = (read("index.html"), read("comparison.svg"));
    assert!(page.contains("Correct at every n tried, up to 1.") && !page.contains(" <b>"));
    assert!(["naive (exponential)", "recurrence (n)"].iter().all(|label| chart.contains(label)));
    // One size makes no line.
    assert!(!chart.contains("your solution") && !page.contains("Its slope"));
}

#[test]
fn a_required_n_is_tried_and_decides_the_status() {
    let desk = Desk::new();
    let verdict = desk.verdict("--require-n 67 --max-n 68", "right");
    assert_eq!((&verdict["passed"], &verdict["largest_n_checked"]), (&json!("yes"), &json!(68)));
    // Two dice are too few to rule out any class.
    let output = desk.check("--require-growth n --max-n 2", "right");
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stdout).contains("For review. Its growth must be n or lower"));
}

#[test]
fn a_source_file_is_built_elsewhere_and_each_version_gets_a_verdict() {
    let desk = Desk::new();
    let source =
        "fn one(n: usize) -> Vec<u8> { vec![1; 6] }\nfn other(n: i32) -> Vec<u8> { vec![2; 6] }";
    fs::write(desk.0.path().join("mine.rs"), source).unwrap();
    let check = |options| desk.dicesum_check(options).output().unwrap();

    let output = check("mine.rs --max-n 1 --format json");
    let verdict: Value = serde_json::from_slice(&output.stdout).unwrap();
    let versions = verdict["versions"].as_array().unwrap().iter();
    let versions = Vec::from_iter(versions.map(|it| format!("{} {}", it["entry"], it["passed"])));
    assert_eq!(versions, [r#""one" "yes""#, r#""other" "no""#]);
    assert_eq!((&verdict["passed"], output.status.code()), (&json!("review"), Some(1)));
    let output = check("mine.rs --entry one");
    assert!(text(&output.stdout).contains("This is the answer for n = 1, at every n tried."));
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 1);

    let output = desk.dicesum_check("mine.rs --entry one").env("PATH", "").output().unwrap();
    assert!(text(&output.stdout).contains("Rust needs rustc, which is not installed"));
    for (options, reason) in [("none.py", "none.py"), (".", "not a file")] {
        let output = check(options);
        assert!(output.status.code() == Some(2) && text(&output.stderr).contains(reason));
    }
}

#[test]
fn a_memory_hog_is_stopped() {
    let verdict = Desk::new().verdict("--memory-limit 50", "hog");
    assert_eq!(verdict["fault"]["message"], "It took over 50 MB of memory, and was stopped.");
}

/// The solution only ends with that status, since Wine gives a real overflow the status 0.
#[cfg(windows)]
#[test]
fn the_status_of_a_stack_overflow_is_explained() {
    let verdict = Desk::new().verdict("", "windows-stack-overflow");
    assert!(verdict["fault"]["cause"].as_str().unwrap().starts_with("The stack overflowed"));
}

#[cfg(unix)]
#[test]
fn opening_dev_stdout_loses_no_output() {
    assert_eq!(Desk::new().verdict("--max-n 3", "reopen")["verdict"], "correct");
}

#[cfg(unix)]
#[test]
fn a_script_that_cannot_start_has_its_first_line_explained() {
    let desk = Desk::new();
    for (line, cause) in [
        (r"#!/bin/sh\r", "carriage return"),
        (r"#!/usr/bin/env sh\r", "carriage return"),
        ("#!/no/such/python", "names /no/such/python"),
        ("#!/usr/bin/env no-such-python", "is not installed"),
    ] {
        // Written by another process, since a file that one of our threads holds open cannot run.
        let write = format!(r"printf '{line}\n' >script; chmod +x script");
        assert!(
            Command::new("sh")
                .args(["-c", &write])
                .current_dir(&desk.0)
                .status()
                .unwrap()
                .success()
        );
        let output = desk.dicesum_check("-- ./script").output().unwrap();
        assert!(text(&output.stdout).contains(cause), "{}", text(&output.stdout));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_that_has_ended_is_not_said_to_be_running() {
    assert_eq!(Desk::new().verdict("--max-n 2", "zombie")["remarks"], json!([]));
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_runs_on_when_the_check_is_killed() {
    let desk = Desk::new();
    let mut check = desk.command("", "hang").spawn().unwrap();
    wait_until(|| desk.0.path().join("locked").exists());
    check.kill().unwrap();
    check.wait().unwrap();
    desk.assert_nothing_lingers();
}

#[cfg(target_os = "linux")]
#[test]
fn under_nohup_a_hang_up_is_ignored() {
    use rustix::process::{Pid, Signal, kill_process};

    let desk = Desk::new();
    let plain = desk.command("--max-n 1", "wait");
    let mut nohup = Command::new("nohup");
    nohup.arg(plain.get_program()).args(plain.get_args()).current_dir(&desk.0);
    let null = std::process::Stdio::null;
    let mut check = nohup.stdin(null()).stdout(null()).stderr(null()).spawn().unwrap();
    wait_until(|| desk.0.path().join("waiting").exists());
    kill_process(Pid::from_child(&check), Signal::HUP).unwrap();
    fs::write(desk.0.path().join("go"), "").unwrap();
    assert!(check.wait().unwrap().success());
}
