//! Keeps a compiler, or a student's program, away from all that is not its own.
//!
//! A process can only confine itself. So each command is started through a second copy of our own
//! executable, which takes on the [`Rules`] and then becomes the command.

#[cfg(unix)]
mod enter;
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
mod linux;

use std::ffi::OsString;
use std::fs::{self, File};
use std::net::UdpSocket;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, io};

use tempfile::TempDir;

use super::process::Launcher;
use super::toolchain::{self, Toolchains};
use crate::error::Error;
use crate::mishap;
use crate::options::Options;
use crate::runner::End;
use crate::trial::OUR_FAILURE;

/// The first argument of the copy of ourselves that confines a command, and of the probe.
const ENTER: &str = "--dicesum-enter-sandbox";
const PROBE: &str = "--dicesum-probe-sandbox";

/// All that a command is told of its surroundings, besides where its scratch folder is.
const ENVIRONMENT: [(&str, &str); 6] = [
    ("LANG", "C.UTF-8"),
    ("PYTHONUTF8", "1"),
    ("CGO_ENABLED", "0"),
    ("GOFLAGS", "-buildvcs=false"),
    ("GOPROXY", "off"),
    ("GOTOOLCHAIN", "local"),
];

/// What programs and linkers on Windows cannot start without.
const KEPT_ON_WINDOWS: [&str; 9] = [
    "PATH",
    "PATHEXT",
    "SystemRoot",
    "SystemDrive",
    "ComSpec",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "LIB",
];

/// Where source files are built and run. The executable that makes one must begin with
/// [`serve_sandbox`].
pub struct Sandbox {
    ourselves: PathBuf,
    is_confined: bool,
    pub(super) toolchains: Toolchains,
    /// For compilers alone: Go's first build compiles much of its library.
    pub(super) cache: TempDir,
}

/// What one command may do, besides read the system.
#[derive(Debug, Default)]
pub(super) struct Rules {
    /// The first is its scratch folder.
    pub(super) writable: Vec<PathBuf>,
    pub(super) readable: Vec<PathBuf>,
    /// A compiler runs none of the student's code, so it may start programs and make executables.
    pub(super) is_compiler: bool,
}

impl Sandbox {
    /// One that gives a private copy, a clean environment and limits, but confines nothing.
    ///
    /// # Errors
    ///
    /// If there is no temporary folder.
    pub fn unconfined() -> Result<Self, Error> {
        let (ourselves, cache) = (env::current_exe()?, scratch()?);
        Ok(Self { ourselves, is_confined: false, toolchains: Toolchains::default(), cache })
    }

    /// One in which a probe has just failed to use the network, to read or write a file outside,
    /// and to open any of the paths that must stay `private`.
    ///
    /// # Errors
    ///
    /// [`Error::Unconfined`], if this system cannot confine a program or the probe got through.
    pub fn confined(private: &[&Path]) -> Result<Self, Error> {
        if !cfg!(unix) {
            return Err(Error::Unconfined("this system has no means to do it".into()));
        }
        let sandbox = Self { is_confined: true, ..Self::unconfined()? };
        let (desk, outside) = (scratch()?, tempfile::NamedTempFile::new()?);
        let private: Vec<_> = private.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
        let (writable, readable) = (vec![desk.path().into()], vec![sandbox.ourselves.clone()]);
        let rules = Rules { writable, readable, is_compiler: false };
        let probe = || {
            let mut command = sandbox.command(&sandbox.ourselves, &rules);
            command.arg(PROBE).arg(outside.path()).args(&private);
            command
        };
        let options = Options::default().for_tools();
        let run = Launcher::new(&options).run(&probe, Some(desk.path()), "", 1_000_000)?;
        match run.end {
            End::Finished => Ok(sandbox),
            _ => Err(Error::Unconfined(mishap::telling_lines(&run.error_output).join(" "))),
        }
    }

    /// Whether programs are confined.
    pub fn is_confined(&self) -> bool {
        self.is_confined
    }

    /// The command that starts `program` under `rules`. Every compiler and solution starts here.
    pub(super) fn command(&self, program: &Path, rules: &Rules) -> Command {
        let mut command = Command::new(if cfg!(unix) { &self.ourselves } else { program });
        command.env_clear().envs(ENVIRONMENT).env("GOCACHE", self.cache.path());
        if cfg!(unix) {
            let role = if rules.is_compiler { "compiler" } else { "program" };
            command.args([ENTER, if self.is_confined { role } else { "unconfined" }]);
            for (right, paths) in [("write", &rules.writable), ("read", &rules.readable)] {
                command.args(paths.iter().flat_map(|path| [right.as_ref(), path.as_os_str()]));
            }
            command.arg("run").arg(program).env("PATH", toolchain::search_path(program));
        } else {
            let kept = KEPT_ON_WINDOWS.into_iter();
            command.envs(kept.filter_map(|name| Some((name, env::var_os(name)?))));
        }
        let desk = &rules.writable[0];
        command.envs(["HOME", "TMPDIR", "TMP", "TEMP", "USERPROFILE"].map(|name| (name, desk)));
        command.current_dir(desk);
        command
    }
}

/// A new folder, by the path that the system's rules know it by.
pub(super) fn scratch() -> io::Result<TempDir> {
    // On Windows a canonical path starts with `\\?\`, which javac does not understand.
    let resolve = if cfg!(unix) { fs::canonicalize } else { std::path::absolute };
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("dicesum-").tempdir_in(resolve(env::temp_dir())?)
}

/// Does the work of a [`Sandbox`], if that is what `words`, the program's arguments, ask for.
pub fn serve_sandbox(words: &[OsString]) -> Option<ExitCode> {
    let outcome = match words {
        #[cfg(unix)]
        [_, first, role, rest @ ..] if first == ENTER => enter::enter(role, rest),
        [_, first, outside, private @ ..] if first == PROBE => probe(outside, private),
        _ => return None,
    };
    let status = outcome.inspect_err(|error| eprintln!("{error}")).map_or(OUR_FAILURE, |()| 0);
    Some(status.into())
}

/// Tries what a confined program must not be able to do, and one thing that it must.
fn probe(outside: &OsString, private: &[OsString]) -> Result<(), Box<dyn std::error::Error>> {
    fs::write("inside", "")?;
    if let Some(path) = private.iter().chain([outside]).find(|path| File::open(path).is_ok()) {
        Err(format!("a probe could read {}", path.display()).into())
    } else if fs::write(outside, "probe").is_ok() {
        Err("a probe could write outside its folder".into())
    } else if UdpSocket::bind("127.0.0.1:0").is_ok() {
        Err("a probe could use the network".into())
    } else {
        Ok(())
    }
}
