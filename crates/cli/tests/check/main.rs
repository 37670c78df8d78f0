//! `dicesum check`, on real processes.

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
    let verdict = desk.verdict("--time-limit 0.5", "hang");
    assert_eq!(verdict["fault"]["message"], "It did not finish in 0.5 s, and was stopped.");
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
fn the_report_draws_the_solution_beside_the_algorithms() {
    let desk = Desk::new();
    assert!(desk.check("--max-n 6 --report out", "<b>").status.success());
    let read = |name| fs::read_to_string(desk.0.path().join("out").join(name)).unwrap();
    let (page, chart) = (read("index.html"), read("comparison.svg"));
    assert!(page.contains("Correct at every n tried, up to 6.") && !page.contains(" <b>"));
    assert!(["your solution", "naive", "recurrence"].iter().all(|label| chart.contains(label)));
}
