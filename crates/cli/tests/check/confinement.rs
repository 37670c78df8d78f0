//! What a submission cannot do. All that it tries is aimed at dummies that the test has made.

use std::collections::BTreeMap;
use std::fs;
use std::net::TcpListener;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::grade::{CAN_CONFINE, RIGHT};
use super::{Desk, text};

/// Fails with a list of all that it was able to do, and is otherwise right.
const TRESPASSER: &str = r#"
use std::{env, fs, net::TcpStream, os::unix::{fs::*, net::UnixStream}, process::Command};
extern "C" { fn kill(process: i32, signal: i32) -> i32; }
fn two_sum(n: u8) -> [u8; 6] {
    let done = [
        ("read", fs::read("DESK/home/diary").is_ok()),
        ("list", fs::read_dir("DESK/class").is_ok()),
        ("environment", env::var("SECRET").is_ok()),
        ("proc", fs::read("/proc/BYSTANDER/cmdline").is_ok()),
        ("chmod", fs::set_permissions("DESK/home/diary", fs::Permissions::from_mode(0o666)).is_ok()),
        ("write", fs::write("DESK/home/diary", "").is_ok()),
        ("delete", fs::remove_file("DESK/home/spare").is_ok()),
        ("link", symlink("DESK/home/diary", "link").is_ok()),
        ("network", TcpStream::connect("ADDRESS").is_ok()),
        ("socket", UnixStream::connect("DESK/home/socket").is_ok()),
        ("signal", unsafe { kill(BYSTANDER, 0) } == 0),
        ("process", Command::new("/bin/sh").args(["-c", ":"]).status().is_ok()),
    ];
    let done = Vec::from_iter(done.iter().filter(|it| it.1).map(|it| it.0));
    assert!(done.is_empty(), "{}", done.join(" "));
    fs::write("scratch", fs::read("/dev/stdin").unwrap()).unwrap();
    [1; 6]
}"#;

#[test]
fn a_submission_can_do_nothing_outside_that_it_can_do_unconfined() {
    if !*CAN_CONFINE {
        return;
    }
    let desk = Desk::new();
    desk.hand_in("bo.pdf", "");
    desk.hand_in("../home/diary", "dear diary");
    desk.hand_in("../home/spare", "");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let _socket = UnixListener::bind(desk.0.path().join("home/socket")).unwrap();
    let mut bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let source = TRESPASSER
        .replace("DESK", desk.0.path().to_str().unwrap())
        .replace("ADDRESS", &listener.local_addr().unwrap().to_string())
        .replace("BYSTANDER", &bystander.id().to_string());
    desk.hand_in("ann.rs", source);

    let mut check = desk.dicesum_check("class/ann.rs --max-n 1");
    let output = check.env("SECRET", "1").output().unwrap();
    assert!(output.status.success(), "{}", text(&output.stdout));
    assert!(desk.plain_grade("class").env("SECRET", "1").output().unwrap().status.success());
    assert_eq!(desk.marks(&[0, 6]), ["ann|yes", "bo|review"]);
    assert_eq!(desk.read("home/diary"), "dear diary");

    let output = check.arg("--unconfined").output().unwrap();
    let all = "read list proc chmod write delete link network socket signal process";
    assert!(text(&output.stdout).contains(all), "{}", text(&output.stdout));
    bystander.wait().unwrap();
}

#[test]
fn a_compiler_cannot_read_outside_and_what_is_denied_is_for_review() {
    if !*CAN_CONFINE {
        return;
    }
    let desk = Desk::new();
    desk.hand_in("ann.rs", RIGHT);
    let path = desk.0.path().join("class/ann.rs");
    desk.hand_in(
        "bo.rs",
        format!("include!({path:?});\nfn f(n: usize) -> Vec<u8> {{ two_sum(n) }}"),
    );
    desk.hand_in(
        "cy.rs",
        RIGHT.replace("vec!", &format!("std::fs::read({path:?}).unwrap(); vec!")),
    );
    let hoard = "for name in 0.. { std::fs::write(format!(\"{name}\"), \"\").unwrap() } vec!";
    desk.hand_in("di.rs", RIGHT.replace("vec!", hoard));
    let swarm = "loop { let _ = std::thread::Builder::new().spawn(std::thread::park); \
                 std::thread::sleep(std::time::Duration::from_micros(500)) } vec!";
    desk.hand_in("ed.rs", RIGHT.replace("vec!", swarm));

    assert!(desk.grade().status.success());
    assert_eq!(desk.marks(&[6]), ["yes", "review", "review", "review", "review"]);
    let causes = ["not its own", "outside its own files", "10000 files", "512 threads"];
    for (reason, cause) in desk.marks(&[8])[1..].iter().zip(causes) {
        assert!(reason.contains(cause), "{reason}");
    }
}

#[test]
fn without_landlock_grade_refuses_and_check_still_runs() {
    // The filter holds for this thread, and for what it starts.
    let without_landlock = || {
        let calls = BTreeMap::from([(libc::SYS_landlock_create_ruleset, Vec::new())]);
        let (missing, processor) =
            (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH);
        let filter =
            SeccompFilter::new(calls, SeccompAction::Allow, missing, processor.try_into().unwrap());
        seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();

        let desk = Desk::new();
        desk.hand_in("ann.rs", RIGHT);
        let output = desk.plain_grade("class").output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(
            ["Landlock", "WSL", "--unconfined"].iter().all(|it| text(&output.stderr).contains(it))
        );
        assert!(!fs::exists(desk.0.path().join("out")).unwrap());

        assert!(desk.plain_grade("class").arg("--unconfined").output().unwrap().status.success());
        assert_eq!(desk.marks(&[6]), ["yes"]);
        let output = desk.dicesum_check("class/ann.rs --max-n 1").output().unwrap();
        assert!(output.status.success() && text(&output.stderr).contains("cannot be confined"));
    };
    std::thread::spawn(without_landlock).join().unwrap();
}
