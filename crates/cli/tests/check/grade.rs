//! `dicesum grade`. The submissions that run are in Rust, so that no other toolchain is needed.

use std::fs;
use std::process::{Command, Output};

use super::{Desk, text};

/// Right for one die. It adds a line to the file `RUNS` each time that it is called.
const RIGHT: &str = r#"fn two_sum(n: usize) -> Vec<u8> {
    let runs = std::fs::File::options().append(true).create(true).open(std::env::var("RUNS").unwrap());
    std::io::Write::write_all(&mut runs.unwrap(), b"run\n").unwrap();
    vec![1; 6]
}"#;

impl Desk {
    fn hand_in(&self, path: &str, source: &str) {
        let path = self.0.path().join("class").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, source).unwrap();
    }

    fn dicesum_grade(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dicesum"));
        command.args("grade class --out out --max-n 1 --time-limit 200".split(' '));
        command.current_dir(&self.0).env("RUNS", self.0.path().join("runs"));
        command
    }

    fn grade(&self) -> Output {
        self.dicesum_grade().output().unwrap()
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    /// The gradebook's cells in these `columns`, a line for each student.
    fn marks(&self, columns: &[usize]) -> Vec<String> {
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
    desk.hand_in("Bo_14_assignsubmission_file/b.rs", RIGHT);
    desk.hand_in("Cy_15_assignsubmission_file/.keep", "");
    desk.hand_in("Di_16_assignsubmission_file_two.rs", "fn f(n: u8) {} fn g(n: u8) {}");
    desk.hand_in("__MACOSX/litter.rs", "");

    let output = desk.grade();
    assert!(output.status.success() && text(&output.stderr).contains("no sandbox"));
    assert!(desk.read("out/gradebook.csv").starts_with(
        "\u{FEFF}student,file,verdict,first_wrong_n,largest_n_checked,growth,passed,"
    ));
    let expected = [
        "Ann Lee (12)|wrong|1|0|no",
        "Ann Lee (13)|error||0|review",
        "Bo|error||0|review",
        "Cy|error||0|review",
        "Di|error||0|review",
        "王芳|correct||1|yes",
    ];
    assert_eq!(desk.marks(&[0, 2, 3, 4, 6]), expected);
    assert!(desk.read("out/feedback/Ann-Lee-12-feedback.html").contains("it printed 2, not 1."));
    assert!(desk.read("out/feedback/Di-feedback.html").contains("several functions take n: f, g"));
    assert!(desk.read("out/index.html").contains("Wrong at n = 1. The counts add up to 12"));
}

#[test]
fn canvas_files_are_grouped_by_student_and_a_missing_compiler_loses_no_mark() {
    let desk = Desk::new();
    for name in ["leeann_LATE_12_34_dice_1_2_.rs", "leeann_12_35_notes.txt", "leeann_13_36_a.rs"] {
        desk.hand_in(&format!("submissions/{name}"), RIGHT);
    }
    assert!(desk.dicesum_grade().env("PATH", "").output().unwrap().status.success());
    let expected = [
        "leeann (12)|leeann_LATE_12_34_dice_1_2_.rs|review",
        "leeann (13)|leeann_13_36_a.rs|review",
    ];
    assert_eq!(desk.marks(&[0, 1, 6]), expected);
    assert!(desk.marks(&[8])[0].contains("needs rustc"));
}

#[test]
fn plain_names_that_look_like_an_export_do_not_make_the_class_one_student() {
    let desk = Desk::new();
    let names = ["hw_3_101_an", "hw_3_102_bo", "hw_3_103_li", "hw_3_104_wu"];
    names.iter().for_each(|name| desk.hand_in(&format!("{name}.txt"), ""));
    assert!(desk.grade().status.success());
    assert_eq!(desk.marks(&[0]), names);
}

#[test]
fn a_student_is_checked_again_when_any_of_their_files_changes() {
    let desk = Desk::new();
    desk.hand_in("ann/dice.rs", RIGHT);
    let runs = ["#define FACES 5", "#define FACES 6"].map(|header| {
        desk.hand_in("ann/dice.h", header);
        assert!(desk.grade().status.success());
        desk.read("runs").len()
    });
    assert!(runs[1] > runs[0]);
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
    let runs = desk.read("runs");

    let edited = desk.read("out/gradebook.csv").replace("yes", "yes!");
    fs::write(desk.0.path().join("out/gradebook.csv"), &edited).unwrap();
    let output = desk.grade();
    assert!(output.status.code() == Some(2) && text(&output.stderr).contains("has been edited"));
    assert_eq!(desk.read("out/gradebook.csv"), edited);

    fs::remove_file(desk.0.path().join("out/gradebook.csv")).unwrap();
    assert!(desk.grade().status.success());
    assert_eq!((desk.read("runs"), desk.marks(&[6])), (runs, vec!["yes".into()]));

    desk.hand_in("ann.rs", &RIGHT.replace("[1; 6]", "[1; 5]"));
    assert!(desk.grade().status.success());
    assert_eq!(desk.marks(&[6]), ["no"]);
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_run_keeps_what_it_finished() {
    use rustix::process::{Pid, Signal, kill_process};

    let desk = Desk::new();
    desk.hand_in("ann.rs", RIGHT);
    let waits = r#"fn f(n: u8) -> [u8; 6] {
        let runs = std::env::var("RUNS").unwrap();
        std::fs::write(runs.clone() + "-waiting", "").unwrap();
        while std::fs::metadata(runs.clone() + "-go").is_err() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        [1; 6]
    }"#;
    desk.hand_in("bo.rs", waits);
    // A required growth makes them run one after the other.
    let grade = || {
        let mut command = desk.dicesum_grade();
        command.arg("--require-growth=exponential").stderr(std::process::Stdio::null());
        command.stdout(std::process::Stdio::null()).spawn().unwrap()
    };
    let mut first = grade();
    super::wait_until(|| desk.0.path().join("runs-waiting").exists());
    kill_process(Pid::from_child(&first), Signal::TERM).unwrap();
    assert_eq!(first.wait().unwrap().code(), Some(130));
    let runs = desk.read("runs");

    fs::write(desk.0.path().join("runs-go"), "").unwrap();
    assert!(grade().wait().unwrap().success());
    assert_eq!(desk.marks(&[0, 6]), ["ann|yes", "bo|yes"]);
    assert_eq!(desk.read("runs"), runs);
}

#[test]
fn what_is_not_a_class_is_refused() {
    let desk = Desk::new();
    assert_eq!(desk.grade().status.code(), Some(2));
    fs::write(desk.0.path().join("class"), "PK").unwrap();
    assert!(text(&desk.grade().stderr).contains("unzip it first"));
}
