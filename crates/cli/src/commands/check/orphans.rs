//! Ends what a solution has detached from its process group.
//!
//! Linux can make this process the parent of its orphaned descendants. That setting affects the
//! whole process, so it is made here and not in the library. Windows needs none of this, since no
//! process can leave its job object, and macOS has no such setting.

#[cfg(target_os = "linux")]
use rustix::process::{self, Pid, Signal, WaitOptions};

pub(crate) struct Orphans {
    /// The children that we had before the solution ran, such as the `tee` of `> >(tee log)`.
    inherited: Vec<i32>,
    pub(crate) were_found: bool,
}

impl Orphans {
    pub(crate) fn adopt() -> Self {
        // If this fails, orphans go to `init` as usual, and we find none.
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Self { inherited: children(), were_found: false }
    }

    /// Call this only between runs, when the solution itself has ended.
    pub(crate) fn end(&mut self) {
        // Each one that ends may leave children of its own to us.
        while let Some(orphan) = children().into_iter().find(|it| !self.inherited.contains(it)) {
            match stop(orphan) {
                Some(was_running) => self.were_found |= was_running,
                None => self.inherited.push(orphan),
            }
        }
    }
}

/// Ends the child with this `id`, if it can, and says whether it was still running.
#[cfg(target_os = "linux")]
fn stop(id: i32) -> Option<bool> {
    let child = Pid::from_raw(id)?;
    if process::waitpid(Some(child), WaitOptions::NOHANG).ok()?.is_some() {
        return Some(false);
    }
    process::kill_process(child, Signal::KILL).ok()?;
    process::waitpid(Some(child), WaitOptions::empty()).ok().map(|_| true)
}

#[cfg(not(target_os = "linux"))]
fn stop(_: i32) -> Option<bool> {
    None
}

/// The children of the main thread, which is the one that orphans are given to.
fn children() -> Vec<i32> {
    let list = format!("/proc/self/task/{}/children", std::process::id());
    let list = std::fs::read_to_string(list).unwrap_or_default();
    list.split_whitespace().filter_map(|id| id.parse().ok()).collect()
}
