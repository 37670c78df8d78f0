//! The worker's side: it answers each request with one line.

use std::hint::black_box;
use std::sync::mpsc;
use std::{io, process, thread};

use serde_json::json;

use super::{MARK, Request};

/// glibc's allocator keeps freed blocks for reuse only up to the size of the largest that it has
/// freed so far, and at most 32 MB.
const LARGEST_REUSED: usize = 30 << 20;

pub(crate) fn serve() {
    // The input closes when the benchmark ends or is killed. Then so must this, even in mid-call.
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        process::exit(0);
    });
    // Freeing one such block now raises that size for good. Otherwise a call's speed would depend
    // on how much the calls before it had freed.
    drop(black_box(vec![0_u8; LARGEST_REUSED]));

    for line in requests {
        let reply = match serde_json::from_str(&line) {
            Ok(Request::Probe { job, bytes }) => {
                warm_memory(bytes);
                json!(job.probe())
            }
            Ok(Request::Time { job, bytes, warm_up_calls, calls }) => {
                warm_memory(bytes);
                json!(job.time(warm_up_calls, calls))
            }
            Ok(Request::Operations { job }) => json!(job.operations()),
            // An earlier build has been asked for something that it does not have.
            Err(error) => return eprintln!("{error}"),
        };
        println!("\n{MARK}{reply}");
    }
}

/// Fills and frees as much memory as a call needs. Memory that is new to the process is slow, and in
/// a virtual machine very slow. That would delay only the largest sizes, and so look like growth.
fn warm_memory(bytes: u64) {
    black_box(vec![1_u8; bytes as usize]);
}
