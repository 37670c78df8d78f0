//! Ends what a solution has detached from its process group.
//!
//! Linux can make this process the parent of its orphaned descendants. That setting affects the
//! whole process, so it is made here and not in the library. Windows needs none of this, since no
//! process can leave its job object, and macOS has no such setting.

#[cfg(target_os = "linux")]
pub(super) use linux::Orphans;

#[cfg(not(target_os = "linux"))]
pub(super) struct Orphans;

#[cfg(not(target_os = "linux"))]
impl Orphans {
    pub(super) fn adopt() -> Self {
        Self
    }

    pub(super) fn end(&mut self) {}

    pub(super) fn were_found(&self) -> bool {
        false
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use rustix::process::{self, Pid, Signal, WaitOptions};

    pub(in super::super) struct Orphans {
        /// The children that we had before the solution ran, such as the `tee` of `> >(tee log)`.
        inherited: Vec<Pid>,
        were_found: bool,
    }

    impl Orphans {
        pub(in super::super) fn adopt() -> Self {
            // If this fails, orphans go to `init` as usual, and we find none.
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Self { inherited: children(), were_found: false }
        }

        /// Call this only between runs, when the solution itself has ended.
        pub(in super::super) fn end(&mut self) {
            // Each one that ends may leave children of its own to us.
            while let Some(orphan) = children().into_iter().find(|it| !self.inherited.contains(it))
            {
                if let Ok(Some(_)) = process::waitpid(Some(orphan), WaitOptions::NOHANG) {
                    continue;
                }
                let killed = process::kill_process(orphan, Signal::KILL);
                match killed.and_then(|()| process::waitpid(Some(orphan), WaitOptions::empty())) {
                    Ok(_) => self.were_found = true,
                    Err(_) => self.inherited.push(orphan),
                }
            }
        }

        pub(in super::super) fn were_found(&self) -> bool {
            self.were_found
        }
    }

    /// The children of the main thread, which is the one that orphans are given to.
    fn children() -> Vec<Pid> {
        let list = format!("/proc/self/task/{}/children", std::process::id());
        let list = std::fs::read_to_string(list).unwrap_or_default();
        list.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)).collect()
    }
}
