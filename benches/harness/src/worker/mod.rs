//! Every call of a measuring run is made by a worker: a build of this benchmark, in a process of
//! its own.
//!
//! So a function that hangs can be stopped, and one that crashes can be named. And the code from
//! before an edit is timed exactly as the new code is, by a worker that runs the earlier build.

mod serve;

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{env, thread};

use dicesum_calls::Job;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub(crate) use serve::serve;

const VARIABLE: &str = "DICESUM_WORKER";

/// A reply starts with this, which tells it from whatever the user's own function prints.
const MARK: &str = "dicesum replies: ";

/// How many of its last lines are shown when a worker crashes.
const LAST_LINES: usize = 4;

/// What a worker is asked to do: the method of [`Job`] that has the same name. `bytes` is about how
/// much memory the call needs.
#[derive(Serialize, Deserialize)]
pub(crate) enum Request {
    Probe { job: Job, bytes: u64 },
    Time { job: Job, bytes: u64, warm_up_calls: u64, calls: u64 },
    Operations { job: Job },
}

/// Why a worker gave no reply.
#[derive(Debug, thiserror::Error)]
pub enum Silence {
    /// It was stopped.
    #[error("it gave no answer in {0:.0} seconds")]
    Late(f64),
    /// It ended, after printing this.
    #[error("it crashed:\n{0}")]
    Crashed(String),
    /// It could not be started or spoken to.
    #[error("its process failed: {0}")]
    Io(#[from] io::Error),
}

/// Whether this process was started as a worker.
pub(crate) fn is_worker() -> bool {
    env::var_os(VARIABLE).is_some()
}

/// A worker for each build. Each is started when it is first needed, and again after it has failed.
#[derive(Default)]
pub(crate) struct Workers<'a>(HashMap<&'a Path, Process>);

impl<'a> Workers<'a> {
    /// Sends `request` to the worker that runs `build`, and waits at most so long for its reply.
    pub(crate) fn ask<T: DeserializeOwned>(
        &mut self,
        build: &'a Path,
        request: Request,
        wait: Duration,
    ) -> Result<T, Silence> {
        let mut process = self.0.remove(build).map_or_else(|| Process::start(build), Ok)?;
        let line = serde_json::to_string(&request).map_err(io::Error::from)? + "\n";
        process.child.stdin.as_ref().expect("it is piped").write_all(line.as_bytes())?;
        match process.replies.recv_timeout(wait) {
            Ok(Ok(reply)) => {
                self.0.insert(build, process);
                Ok(serde_json::from_str(&reply).map_err(io::Error::from)?)
            }
            Ok(Err(words)) => Err(Silence::Crashed(format!("{words}({})", process.child.wait()?))),
            Err(RecvTimeoutError::Timeout) => Err(Silence::Late(wait.as_secs_f64())),
            Err(error) => Err(io::Error::other(error).into()),
        }
    }
}

/// A running worker, which is stopped when this is dropped.
struct Process {
    child: Child,
    /// Each reply, and in the end the last lines that it printed.
    replies: Receiver<Result<String, String>>,
}

impl Process {
    fn start(program: &Path) -> io::Result<Self> {
        let (output, pipe) = io::pipe()?;
        let mut command = Command::new(program);
        command.env(VARIABLE, "1").env("RUST_BACKTRACE", "0");
        let child = command.stdin(Stdio::piped()).stdout(pipe.try_clone()?).stderr(pipe).spawn()?;
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || listen(output, &sender));
        Ok(Self { child, replies })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Passes on each reply in a worker's `output`, and when that closes, its last other lines.
fn listen(output: impl Read, sender: &Sender<Result<String, String>>) {
    let mut last = VecDeque::new();
    for line in BufReader::new(output).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        if let Some(reply) = line.strip_prefix(MARK) {
            last.clear();
            // Nobody is listening once the worker has been given up on.
            let _ = sender.send(Ok(reply.to_owned()));
        } else if !line.trim().is_empty() {
            last.push_back(format!("{:.300}\n", line.replace(char::is_control, " ")));
            last.drain(..last.len().saturating_sub(LAST_LINES));
        }
    }
    let _ = sender.send(Err(last.into_iter().collect()));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_function_prints_is_no_reply_but_its_last_words_are_kept() {
        let output = format!("row 1\n\n{MARK}0.5\na\nb\nc\nd\x1b\n\npanicked\n");
        let (sender, heard) = mpsc::channel();
        listen(output.as_bytes(), &sender);
        let heard: Vec<_> = heard.try_iter().collect();
        assert_eq!(heard, [Ok("0.5".to_owned()), Err("b\nc\nd \npanicked\n".to_owned())]);
    }
}
