//! A process and all that it starts, which end when we are done with them.

use std::process::ExitStatus;

#[cfg(unix)]
pub(super) use unix::Family;
#[cfg(windows)]
pub(super) use windows::Family;

/// How the first process of a family ended.
pub(super) struct Ending {
    pub(super) status: ExitStatus,
    /// The processor's seconds, where the system counts them finely.
    pub(super) processor: Option<f64>,
    /// Whether others were still running.
    pub(super) left_children: bool,
}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};
    use wait4::Wait4;

    use super::Ending;

    /// A process group.
    pub(in super::super) struct Family {
        /// A shell that leads the group, and kills it when its input closes. We hold the other end,
        /// so that happens however we die, even by a signal that cannot be caught. It ignores the
        /// signals that a program may send to its own group, so that it is still there to do so.
        guard: Child,
        /// `None` once it has been waited for.
        child: Option<Child>,
    }

    impl Family {
        pub(in super::super) fn new() -> io::Result<Self> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", "trap '' HUP INT TERM; read -r line; kill -9 0"]).process_group(0);
            let guard =
                shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
            Ok(Self { guard, child: None })
        }

        /// Gives the id of the process.
        pub(in super::super) fn start(&mut self, mut command: Command) -> io::Result<u32> {
            let child = command.process_group(self.guard.id() as i32).spawn()?;
            Ok(self.child.insert(child).id())
        }

        pub(in super::super) fn has_ended(&mut self) -> io::Result<bool> {
            let Some(child) = &self.child else { return Ok(true) };
            let only_look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
            Ok(process::waitid(WaitId::Pid(Pid::from_child(child)), only_look)?.is_some())
        }

        pub(in super::super) fn end(&mut self) -> io::Result<Ending> {
            let mut child = self.child.take().ok_or(io::ErrorKind::NotFound)?;
            // Kill it by its own id, since it may have left the group. It has not been waited for,
            // so the id cannot have been reused.
            let _ = child.kill();
            let usage = child.wait4();
            let left_children = self.end_the_rest();
            let wait4::ResUse { status, rusage } = usage?;
            let processor = Some((rusage.utime + rusage.stime).as_secs_f64());
            Ok(Ending { status, processor, left_children })
        }

        /// Kills the rest of the group, and gives whether any were running.
        fn end_the_rest(&mut self) -> bool {
            let group = Pid::from_child(&self.guard);
            let _ = self.guard.kill();
            let _ = self.guard.wait();
            // An ended child stays in the group until it is waited for. Reap those that we have
            // adopted, so that they do not count as running.
            while let Ok(Some(_)) = process::waitpgid(group, WaitOptions::NOHANG) {}
            let were_running = process::kill_process_group(group, Signal::KILL).is_ok();
            while let Ok(Some(_)) = process::waitpgid(group, WaitOptions::empty()) {}
            were_running
        }
    }

    impl Drop for Family {
        fn drop(&mut self) {
            if self.child.is_some() {
                let _ = self.end();
            }
            let _ = self.guard.kill();
            let _ = self.guard.wait();
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::process::Command;

    use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

    use super::Ending;

    /// A Windows job object.
    pub(in super::super) struct Family(Option<Box<dyn ChildWrapper>>);

    impl Family {
        pub(in super::super) fn new() -> io::Result<Self> {
            Ok(Self(None))
        }

        /// Gives the id of the process.
        pub(in super::super) fn start(&mut self, command: Command) -> io::Result<u32> {
            let child = CommandWrap::from(command).wrap(JobObject).spawn()?;
            Ok(self.0.insert(child).id())
        }

        pub(in super::super) fn has_ended(&mut self) -> io::Result<bool> {
            let Some(child) = &mut self.0 else { return Ok(true) };
            Ok(child.inner_mut().try_wait()?.is_some())
        }

        pub(in super::super) fn end(&mut self) -> io::Result<Ending> {
            let mut child = self.0.take().ok_or(io::ErrorKind::NotFound)?;
            // This fails only when there is nothing left to end.
            let _ = child.start_kill();
            Ok(Ending { status: child.wait()?, processor: None, left_children: false })
        }
    }

    impl Drop for Family {
        fn drop(&mut self) {
            let _ = self.end();
        }
    }
}
