//! A solution that misbehaves on request: `solution HABIT [N [FACES]]`.
//!
//! The tests compile it with `rustc`, so that they need no other language.

use std::process::{Command, exit};
use std::time::Duration;

fn main() {
    let arguments: Vec<String> = std::env::args().collect();
    let habit = arguments[1].as_str();
    if habit == "linger" {
        linger();
    }
    let typed = || std::io::stdin().lines().next().unwrap().unwrap();
    let n: usize = arguments.get(2).cloned().unwrap_or_else(typed).parse().unwrap();
    let faces: usize = arguments.get(3).map_or(6, |faces| faces.parse().unwrap());

    match habit {
        "crash" if n >= 70 => {
            eprintln!("first line\n{}\x1B[31mRecursionError\x1B[0m: too deep", "more\n".repeat(99));
            exit(3);
        }
        "flood" => loop {
            println!("{}", "roll ".repeat(1000));
        },
        "flood-errors" => loop {
            eprintln!("{}", "roll ".repeat(1000));
        },
        "parent" | "detach" | "hang" => {
            let mut child = Command::new(&arguments[0]);
            #[cfg(unix)]
            if habit == "detach" {
                std::os::unix::process::CommandExt::process_group(&mut child, 0);
            }
            #[expect(clippy::zombie_processes, reason = "leaving it behind is the habit")]
            child.arg("linger").spawn().unwrap();
            while !std::path::Path::new("locked").exists() {
                std::thread::sleep(Duration::from_millis(1));
            }
            if habit == "hang" {
                std::thread::sleep(Duration::from_secs(300));
            }
        }
        "windows-stack-overflow" => exit(0xC000_00FD_u32 as i32),
        "hog" => {
            let _held = std::hint::black_box(vec![1_u8; 100_000_000]);
            std::thread::sleep(Duration::from_secs(300));
        }
        "wait" => {
            std::fs::write("waiting", "").unwrap();
            while !std::path::Path::new("go").exists() {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        "zombie" => {
            let state = format!("/proc/{}/stat", Command::new("true").spawn().unwrap().id());
            while !std::fs::read_to_string(&state).unwrap().contains(") Z") {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        _ => {}
    }

    let mut ways = vec![1.0];
    for _ in 0..n {
        let padding = vec![0.0; faces - 1];
        let padded = [&padding[..], &ways, &padding].concat();
        ways = padded.windows(faces).map(|window| window.iter().sum()).collect();
    }
    let rolls = match habit {
        "overflow" => f64::from((faces as i32).wrapping_pow(n as u32)),
        _ => ways.iter().sum(),
    };
    for (total, ways) in (n..).zip(ways) {
        let line = format!("{total}: {:.6}\n", ways / rolls);
        match habit {
            "reopen" => std::fs::write("/dev/stdout", line).unwrap(),
            _ => print!("{line}"),
        }
    }
}

/// Holds a lock for as long as it lives, which is how a test can tell.
fn linger() -> ! {
    let file = std::fs::File::create("lock").unwrap();
    file.lock().unwrap();
    std::fs::write("locked", "").unwrap();
    std::thread::sleep(Duration::from_secs(300));
    exit(0)
}
