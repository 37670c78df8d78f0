//! `dicesum grade`. The submissions that run are in Rust, so that no other toolchain is needed.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::sync::LazyLock;

use super::{Desk, text};

/// Right for one die, and wrong for it.
pub(crate) const RIGHT: &str = "fn two_sum(n: usize) -> Vec<u8> { vec![1; 6] }";
pub(crate) const WRONG: &str = "fn two_sum(n: usize) -> Vec<u8> { vec![2; 6] }";

/// Whether this system can confine programs, going by whether an essay can be graded.
pub(crate) static CAN_CONFINE: LazyLock<bool> = LazyLock::new(|| {
    let desk = Desk::new();
    desk.hand_in("essay.pdf", "");
    desk.plain_grade("class").output().unwrap().status.success()
});

impl Desk {
    pub(crate) fn hand_in(&self, path: &str, source: impl AsRef<[u8]>) {
        let path = self.0.path().join("class").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, source).unwrap();
    }

    pub(crate) fn plain_grade(&self, export: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dicesum"));
        command.args(["grade", export]).args("--out out --max-n 1 --time-limit 200".split(' '));
        command.current_dir(&self.0);
        command
    }

    pub(crate) fn dicesum_grade(&self, export: &str) -> Command {
        let mut command = self.plain_grade(export);
        command.args((!*CAN_CONFINE).then_some("--unconfined"));
        command
    }

    pub(crate) fn grade(&self) -> Output {
        self.dicesum_grade("class").output().unwrap()
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    /// The gradebook's cells in these `columns`, a line for each student.
    pub(crate) fn marks(&self, columns: &[usize]) -> Vec<String> {
        let mut reader = csv::Reader::from_path(self.0.path().join("out/gradebook.csv")).unwrap();
        let cells =
            |row: csv::StringRecord| Vec::from_iter(columns.iter().map(|&at| &row[at])).join("|");
        reader.records().map(|row| cells(row.unwrap())).collect()
    }
}

#[test]
fn every_student_in_a_moodle_export_gets_a_row() {
    let desk = Desk::new();
    desk.hand_in("王芳_11_assignsubmission_file/src/dice.rs", RIGHT);
    desk.hand_in("王芳_11_assignsubmission_file/._dice.rs", RIGHT);
    desk.hand_in("王芳_11_assignsubmission_file/notes.py", "print('no solution')");
    desk.hand_in("Ann Lee_12_assignsubmission_file_/a.rs", "fn f(n: u8) -> [u8; 6] { [2; 6] }");
    desk.hand_in("Ann Lee_13_assignsubmission_file/essay.pdf", "");
    desk.hand_in("Bo_14_assignsubmission_file/a.rs", RIGHT);
    desk.hand_in("Bo_14_assignsubmission_file/b.rs", WRONG);
    desk.hand_in("Cy_15_assignsubmission_file/.keep", "");
    desk.hand_in("Di_16_assignsubmission_file_two.rs", "fn f(n: u8) {} fn g(n: u8) {}");
    desk.hand_in("__MACOSX/litter.rs", "");

    let output = desk.grade();
    assert!(output.status.success());
    assert!(desk.read("out/gradebook.csv").starts_with(
        "\u{FEFF}student,file,verdict,first_wrong_n,largest_n_checked,growth,passed,\
         growth_candidates,reason,feedback,id\n"
    ));
    let expected = [
        "Ann Lee (12)|wrong|1|0|no|12",
        "Ann Lee (13)|error||0|review|13",
        "Bo|wrong|1|0|review|14",
        "Cy|error||0|review|15",
        "Di|error||0|review|16",
        "王芳|correct||1|yes|11",
    ];
    assert_eq!(desk.marks(&[0, 2, 3, 4, 6, 10]), expected);
    assert!(desk.read("out/feedback/Ann-Lee-12-feedback.html").contains("it printed 2, not 1."));
    assert!(desk.read("out/feedback/Di-feedback.html").contains("The solution was not found"));
    assert!(desk.marks(&[8])[2].contains("a.rs, two_sum: passed; b.rs, two_sum: not passed"));
    assert!(desk.read("out/index.html").contains("Wrong at n = 1. The counts add up to 12"));
}

#[test]
fn canvas_files_are_grouped_by_student_and_a_missing_compiler_loses_no_mark() {
    let desk = Desk::new();
    for name in ["leeann_LATE_12_34_dice_1_2_.rs", "leeann_12_35_notes.txt", "leeann_13_36_a.rs"] {
        desk.hand_in(&format!("submissions/{name}"), RIGHT);
    }
    assert!(desk.dicesum_grade("class").env("PATH", "").output().unwrap().status.success());
    let expected = [
        "leeann (12)|leeann_LATE_12_34_dice_1_2_.rs|review",
        "leeann (13)|leeann_13_36_a.rs|review",
    ];
    assert_eq!(desk.marks(&[0, 1, 6]), expected);
    assert!(desk.marks(&[8])[0].contains("needs rustc"));
}

#[test]
fn a_program_of_several_files_is_built_though_canvas_renames_each() {
    let desk = Desk::new();
    desk.hand_in("lee_12_34_main.rs", "mod helper; fn ways(n: u8) -> [u8; 6] { helper::one(n) }");
    for (row, passed) in [("[1; 6]", "yes"), ("[2; 6]", "no")] {
        desk.hand_in("lee_12_35_helper-1.rs", format!("pub fn one(n: u8) -> [u8; 6] {{ {row} }}"));
        assert!(desk.grade().status.success());
        assert_eq!(desk.marks(&[0, 1, 6]), [format!("lee|lee_12_34_main.rs|{passed}")]);
    }
}

#[test]
fn a_wrong_file_is_no_mark_beside_one_that_was_not_understood() {
    let desk = Desk::new();
    desk.hand_in("ann/first.rs", WRONG);
    desk.hand_in("ann/second.rs", "fn f(k: u8) -> ([u8; 6], u8) { ([1; 6], 6) }");
    desk.hand_in("bo/first.rs", WRONG);
    desk.hand_in("bo/hello.rs", "fn main() {}");
    assert!(desk.grade().status.success());
    assert_eq!(desk.marks(&[0, 6]), ["ann|review", "bo|no"]);
}

#[cfg(unix)]
#[test]
fn a_stub_on_the_path_is_passed_over_and_an_old_tool_is_named() {
    let desk = Desk::new();
    desk.hand_in("ann.py", "def f(n): return [1] * 6");
    // Written by another process, since a file that one of our threads holds open cannot run.
    let write = r#"mkdir -p stub old/bin; printf '#!/bin/sh\nexit 9' >stub/python3
        printf '#!/bin/sh\ncase $1 in -c) echo "$0";; --version) echo Python 3.7.16;; *) exit 1;; esac' >old/bin/python3
        chmod +x stub/python3 old/bin/python3"#;
    assert!(
        Command::new("sh").args(["-c", write]).current_dir(&desk.0).status().unwrap().success()
    );
    let path = std::env::join_paths(["stub", "old/bin"].map(|it| desk.0.path().join(it))).unwrap();
    assert!(desk.dicesum_grade("class").env("PATH", path).output().unwrap().status.success());
    assert_eq!(desk.marks(&[6]), ["review"]);
    assert!(desk.marks(&[8])[0].ends_with("is version 3.7, and 3.8 or later is needed."));
}

#[test]
fn a_second_assignment_moves_the_first_ones_marks_aside() {
    let desk = Desk::new();
    desk.hand_in("ann.pdf", "");
    assert!(desk.grade().status.success());
    let first = ["gradebook.csv", "feedback/ann-feedback.html"]
        .map(|it| (it, desk.read(&format!("out/{it}"))));
    assert!(!text(&desk.grade().stdout).contains("earlier"));

    fs::remove_file(desk.0.path().join("class/ann.pdf")).unwrap();
    desk.hand_in("bo.pdf", "");
    assert!(text(&desk.grade().stdout).contains("The marks that were there before are now in"));
    for (name, contents) in first {
        assert_eq!(desk.read(&format!("out/earlier/1/{name}")), contents);
    }
    assert_eq!(desk.marks(&[0]), ["bo"]);
    assert!(!desk.0.path().join("out/feedback/ann-feedback.html").exists());
}

#[test]
fn a_marks_folder_of_format_1_is_kept_whole_and_its_verdicts_are_not_trusted() {
    let (desk, stored) =
        (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/check/marks-1"));
    let names = ["gradebook.csv", "index.html", "feedback/ann-feedback.html"];
    let put = |from: &str, to: &str| {
        desk.hand_in(&format!("../out/{to}"), fs::read(stored.join(from)).unwrap())
    };
    desk.hand_in("ann.rs", WRONG);
    for name in names {
        put(name, name);
        put(name, &format!(".dicesum/written/{name}"));
    }
    put("ann-check.json", ".dicesum/checks/ann-check.json");
    assert_eq!(desk.marks(&[6]), ["yes"]);

    assert!(desk.grade().status.success());
    assert_eq!(desk.marks(&[6]), ["no"]);
    for name in names {
        assert_eq!(
            desk.read(&format!("out/earlier/1/{name}")),
            fs::read_to_string(stored.join(name)).unwrap()
        );
    }
}

#[cfg(unix)]
#[test]
fn names_stay_text() {
    let desk = Desk::new();
    for name in ["=1+1.txt", "<b>\"x\", y.txt", "a;@b.txt", "--help.rs", "Li.txt", "li .txt"] {
        desk.hand_in(name, "");
    }
    assert!(desk.grade().status.success());
    assert_eq!(desk.marks(&[0]), ["'--help", "<b>\"x\", y", "'=1+1", "Li", "a;'@b", "li "]);
    assert!(desk.marks(&[8])[0].contains("no function takes n"));
    assert_eq!(fs::read_dir(desk.0.path().join("out/feedback")).unwrap().count(), 6);
    for page in ["out/index.html", "out/feedback/b-x-y-feedback.html"] {
        assert!(!desk.read(page).contains("<b>"));
    }
}

#[test]
fn a_second_run_checks_only_what_has_changed_and_spares_an_edited_gradebook() {
    let desk = Desk::new();
    desk.hand_in("ann.rs", RIGHT);
    assert!(desk.grade().status.success());

    let edited = desk.read("out/gradebook.csv").replace("yes", "yes!");
    fs::write(desk.0.path().join("out/gradebook.csv"), &edited).unwrap();
    let output = desk.grade();
    assert!(output.status.code() == Some(2) && text(&output.stderr).contains("has been edited"));
    assert_eq!(desk.read("out/gradebook.csv"), edited);

    fs::remove_file(desk.0.path().join("out/gradebook.csv")).unwrap();
    // With no compiler, only a saved check can pass.
    assert!(desk.dicesum_grade("class").env("PATH", "").output().unwrap().status.success());
    assert_eq!(desk.marks(&[6]), ["yes"]);

    desk.hand_in("ann.rs", RIGHT.replace("[1; 6]", "[1; 5]"));
    assert!(desk.grade().status.success());
    assert_eq!(desk.marks(&[6]), ["no"]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_run_keeps_what_it_finished() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let desk = Desk::new();
    desk.hand_in("ann.rs", RIGHT);
    desk.hand_in("bo.rs", "fn f(n: u8) -> [u8; 6] { loop { std::thread::park() } }");
    // A required growth makes them run one after the other.
    let grade = || {
        let mut command = desk.dicesum_grade("class");
        command.arg("--require-growth=exponential").stdout(Stdio::null()).stderr(Stdio::piped());
        command
    };
    let mut first = grade().spawn().unwrap();
    let mut said = BufReader::new(first.stderr.take().unwrap()).lines();
    assert_eq!(said.next().unwrap().unwrap(), "[1/2] ann: passed.");
    kill_process(Pid::from_child(&first), Signal::TERM).unwrap();
    assert_eq!(first.wait().unwrap().code(), Some(130));

    assert!(grade().env("PATH", "").output().unwrap().status.success());
    assert_eq!(desk.marks(&[0, 6]), ["ann|yes", "bo|review"]);
}

#[test]
fn what_is_not_a_class_is_refused() {
    let desk = Desk::new();
    assert_eq!(desk.grade().status.code(), Some(2));
    fs::write(desk.0.path().join("class"), "PK").unwrap();
    assert!(text(&desk.grade().stderr).contains("Give a zip, or unpack it"));
}
