//! Where a language's tools are, and which files they need.

use std::collections::HashMap;
use std::env::{self, consts::EXE_EXTENSION};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use super::process::Launcher;
use super::sandbox::scratch;
use crate::error::Error;
use crate::options::Options;
use crate::read::text;
use crate::runner::End;
use crate::source::{Language, regex};

/// Where systems install software. Only some folders in each can be read: `/usr/src`, for one,
/// is where a container often keeps its user's files.
const PREFIXES: [&str; 5] =
    ["/", "/usr", "/usr/local", "/opt/homebrew", "/home/linuxbrew/.linuxbrew"];

/// What else can be read. `/proc/self` is the program's own entry, and no other's.
const SYSTEM: &str = "/dev/zero /dev/random /dev/urandom /proc/self /proc/cpuinfo /proc/meminfo \
    /proc/stat /sys/devices/system/cpu /sys/kernel/mm /sys/fs/cgroup /nix/store /snap \
    /etc/ssl/openssl.cnf /etc/pki/tls/openssl.cnf /opt/homebrew/opt /System/Library \
    /System/Cryptexes /Library/Developer /Library/Frameworks /Applications/Xcode.app \
    /private/var/db/dyld /private/var/select";

/// The names of the settings in `/etc` that can be read. The rest may hold secrets.
const SETTINGS: &str = r"^(ld\.so|ld-musl|localtime|java|python|crypto-policies)";

/// The names of a toolchain's own parts. It may be installed in a folder that holds other things,
/// such as the user's home.
const PARTS: &str = r"^(lib(32|64|exec)?|include|pyvenv\.cfg|\w+-\w+-linux-\w+)$";

/// The real programs of one language.
#[derive(Clone, Debug)]
pub(super) struct Toolchain {
    /// The compiler or interpreter.
    pub(super) tool: PathBuf,
    /// Its libraries and installed packages.
    pub(super) readable: Vec<PathBuf>,
    /// The variables by which it finds them.
    pub(super) variables: Vec<(String, PathBuf)>,
}

/// Those that have been looked for, by language.
#[derive(Default)]
pub(super) struct Toolchains(Mutex<HashMap<&'static str, Option<Toolchain>>>);

impl Toolchains {
    /// The first of the tools of `language` that is on the PATH and works.
    pub(super) fn of(
        &self,
        language: &Language,
        options: &Options,
    ) -> Result<Option<Toolchain>, Error> {
        let mut known = self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if !known.contains_key(language.name) {
            let tools =
                language.tools.iter().flat_map(|name| on_path(name).map(move |it| (name, it)));
            let mut found = tools.map(|(name, tool)| resolve(tool, name, language, options));
            known.insert(language.name, found.find_map(Result::transpose).transpose()?);
        }
        Ok(known[language.name].clone())
    }
}

impl Toolchain {
    /// Says so, if it is older than our driver for `language` needs.
    pub(super) fn too_old(&self, language: &Language, options: &Options) -> Option<String> {
        let said = ask(&self.tool, &[language.version], options).ok()??;
        let found = regex(r"(\d+)\.(\d+)").captures(&said)?;
        let ((major, minor), tool) = (language.oldest, self.tool.file_stem()?.display());
        ((found[1].parse().ok()?, found[2].parse().ok()?) < (major, minor)).then(|| {
            format!(
                "The {tool} here is version {}, and {major}.{minor} or later is needed.",
                &found[0]
            )
        })
    }
}

fn executable(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_extension(EXE_EXTENSION)
}

/// Each program of this `name`. The first may be a stub, such as the one that opens Windows' Store.
fn on_path(name: &str) -> impl Iterator<Item = PathBuf> {
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let tools = folders.into_iter().map(|folder| executable(&folder, name));
    tools.filter(|tool| tool.is_absolute() && tool.is_file())
}

/// What `tool` prints, if it works. It runs unconfined, and with none of the student's files.
fn ask(tool: &Path, arguments: &[&str], options: &Options) -> Result<Option<String>, Error> {
    let empty = scratch()?;
    let command = || {
        let mut command = Command::new(tool);
        command.args(arguments).current_dir(&empty);
        command
    };
    let run = Launcher::new(&options.for_tools()).run(&command, None, "", 1_000_000)?;
    let said = text::decode(&[run.output, run.error_output].concat());
    Ok(matches!(run.end, End::Finished).then_some(said))
}

/// What is on the PATH is often a version manager's stand-in, which needs the user's home folder.
/// So `tool` is asked where the real one of that `name` is.
fn resolve(
    mut tool: PathBuf,
    name: &str,
    language: &Language,
    options: &Options,
) -> Result<Option<Toolchain>, Error> {
    let (mut homes, mut variables) = (Vec::new(), Vec::new());
    if !language.whereabouts.is_empty() {
        let Some(said) = ask(&tool, language.whereabouts, options)? else { return Ok(None) };
        for line in said.lines() {
            let line = line.trim_start().strip_prefix("java.home = ").unwrap_or(line);
            if Path::new(line).is_absolute() {
                homes.push(PathBuf::from(line));
            } else if let Some(home) = line.strip_prefix("PYTHONUSERBASE=") {
                variables.push(("PYTHONUSERBASE".into(), PathBuf::from(home)));
            }
        }
        // The first path is the tool, or the folder that it is installed in.
        let Some(first) = homes.first() else { return Ok(None) };
        let installed = first.ancestors().take(2).map(|home| executable(&home.join("bin"), name));
        let real = [first.clone()].into_iter().chain(installed).find(|it| it.is_file());
        tool = real.unwrap_or(tool);
    }
    let real = fs::canonicalize(&tool).unwrap_or(tool.clone());
    homes.extend([&tool, &real].into_iter().filter_map(|it| Some(it.parent()?.parent()?.into())));
    homes.extend(variables.iter().map(|(_, home)| home.clone()));

    let mut readable = Vec::from_iter(homes.iter().flat_map(|home| named(home, PARTS)));
    // Go and Java each have a folder that holds nothing else, and need more of it.
    let is_their_own = |home: &PathBuf| {
        ["pkg/tool", "lib/jvm.cfg", "jre/lib"].iter().any(|it| home.join(it).exists())
    };
    readable.extend(homes.into_iter().filter(is_their_own).chain([real]));
    readable.sort();
    readable.dedup();
    Ok(Some(Toolchain { tool, readable, variables }))
}

/// What is in `folder` and has a name that matches `pattern`.
fn named(folder: &Path, pattern: &str) -> Vec<PathBuf> {
    let pattern = regex(pattern);
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|it| pattern.is_match(&it.file_name().to_string_lossy()))
        .map(|it| it.path())
        .collect()
}

/// What every confined command can read.
#[cfg_attr(not(unix), allow(dead_code))]
pub(super) fn system() -> Vec<PathBuf> {
    let parts = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share", "Cellar"];
    let installed = PREFIXES.iter().flat_map(|prefix| parts.map(|it| Path::new(prefix).join(it)));
    let others = SYSTEM.split(' ').map(PathBuf::from);
    installed.chain(others).chain(named("/etc".as_ref(), SETTINGS)).collect()
}

/// The PATH on which `tool` finds its assembler and linker.
pub(super) fn search_path(tool: &Path) -> OsString {
    let system = ["/usr/local/bin", "/usr/bin", "/bin", "/run/current-system/sw/bin"];
    env::join_paths(tool.parent().into_iter().chain(system.map(Path::new))).unwrap_or_default()
}
