//! What the second copy of our executable does before it becomes the command.

use std::error::Error;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::Rules;
use crate::system::toolchain;
use crate::system::watch::MOST_DISK_BYTES;

/// Online judges let a program use much of its memory as stack.
const STACK_BYTES: u64 = 256 << 20;

/// What any program needs of macOS. The rest of the profile names its files.
const PROFILE: &str = r#"(version 1) (deny default)
    (allow process-exec process-fork sysctl-read file-read-metadata)
    (allow signal process-info* (target same-sandbox))
    (allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
    (allow file-read* (literal "/")) (allow file-read* file-write-data (subpath "/dev/fd"))"#;

/// `words` are pairs of `read` or `write` and a path, and then `run` and the command. This returns
/// only if it fails.
pub(super) fn enter(role: &OsString, mut words: &[OsString]) -> Result<(), Box<dyn Error>> {
    let mut rules = Rules { is_compiler: role == "compiler", ..Rules::default() };
    while let [right, path, rest @ ..] = words
        && right != "run"
    {
        (if right == "write" { &mut rules.writable } else { &mut rules.readable })
            .push(path.into());
        words = rest;
    }
    let [_, program, arguments @ ..] = words else { return Err("there is nothing to run".into()) };
    rules.readable.extend(toolchain::system());
    rules.writable.push("/dev/null".into());

    let limits =
        [(Resource::Stack, STACK_BYTES), (Resource::Fsize, MOST_DISK_BYTES), (Resource::Core, 0)];
    for (resource, wanted) in limits {
        let most = Some(getrlimit(resource).maximum.map_or(wanted, |most| most.min(wanted)));
        // Python programs often raise their own stack limit, which only works below the maximum.
        let maximum = if resource == Resource::Stack { getrlimit(resource).maximum } else { most };
        setrlimit(resource, Rlimit { current: most, maximum })?;
    }
    // A file that our own parent left open would be a way round the rules.
    close_fds::set_fds_cloexec(3, &[]);

    // On any other system this confines nothing, which the probe finds out.
    let mut command = Command::new(program);
    if role != "unconfined" {
        #[cfg(all(target_os = "linux", target_pointer_width = "64"))]
        super::linux::restrict(&rules)?;
        if cfg!(target_os = "macos") {
            command = sandbox_exec(&rules, program);
        }
    }
    let error = command.args(arguments).exec();
    Err(format!("{} cannot be started: {error}", command.get_program().display()).into())
}

/// The command by which macOS runs `program` under `rules`.
fn sandbox_exec(rules: &Rules, program: &OsString) -> Command {
    let (mut command, mut profile) = (Command::new("/usr/bin/sandbox-exec"), PROFILE.to_owned());
    let reading = rules.readable.iter().map(|path| ("", path));
    let writing = rules.writable.iter().map(|path| ("file-write*", path));
    for (index, (write, path)) in reading.chain(writing).enumerate() {
        let Ok(path) = path.canonicalize() else { continue };
        // As a parameter, a path needs no quoting.
        let mut parameter = OsString::from(format!("P{index}="));
        parameter.push(path);
        command.arg("-D").arg(parameter);
        profile += &format!(
            "(allow file-read* file-map-executable {write} (subpath (param \"P{index}\")))"
        );
    }
    command.args(["-p", &profile, "--"]).arg(program);
    command
}
