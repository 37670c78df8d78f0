//! What the run was made on, and from.

use std::fs;
use std::num::NonZero;
use std::path::Path;
use std::process::Command;

use dicesum_report::results::{Commit, Machine};
use sysinfo::{CpuRefreshKind, System};

/// How many threads may run at once, which a container or an affinity mask can lower.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

pub(crate) fn memory_bytes() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    let installed = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let allowed = cgroup_limit(&groups, Path::new("/sys/fs/cgroup"));
    Some(allowed.map_or(installed, |bytes| bytes.min(installed)))
}

/// The lowest memory limit on the control `groups` of this process, or on any above them. sysinfo
/// looks only at the top one, which has no limit outside a container.
fn cgroup_limit(groups: &str, mount: &Path) -> Option<u64> {
    let limits = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (top, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            "memory" => (mount.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit =
            |group: &Path| fs::read_to_string(top.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit).min()
    });
    limits.min()
}

pub(crate) fn describe() -> Machine {
    let mut system = System::new();
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    let brand = system.cpus().first().map(|cpu| cpu.brand().replace(char::is_control, " "));
    let cpu = brand.as_deref().map(str::trim).filter(|brand| !brand.is_empty());
    let os = System::long_os_version().unwrap_or_else(|| std::env::consts::OS.to_owned());
    Machine {
        cpu: cpu.unwrap_or("an unnamed processor").to_owned(),
        cores: cores() as u32,
        memory_bytes: memory_bytes(),
        os: format!("{}, {}", os.trim(), std::env::consts::ARCH),
    }
}

/// The commit checked out at `root`, if git is installed and `root` is a repository.
pub(crate) fn commit(root: &Path) -> Option<Commit> {
    // A copy unpacked inside another repository must not take that one's commit for its own.
    if !root.join(".git").exists() {
        return None;
    }
    let git = |arguments: &[&str]| {
        let output = Command::new("git").args(arguments).current_dir(root).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    let changes = git(&["--no-optional-locks", "status", "--porcelain", "--untracked-files=no"])?;
    Some(Commit { hash: git(&["rev-parse", "HEAD"])?, dirty: !changes.is_empty() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_on_any_group_above_the_process_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("user/app/memory.max", "max\n"),
            ("user/memory.max", "5000\n"),
            ("memory/memory.limit_in_bytes", "7000\n"),
        ] {
            let file = mount.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, limit).unwrap();
        }
        let limit = |groups| cgroup_limit(groups, mount.path());
        assert_eq!(limit("0::/user/app\n"), Some(5000));
        assert_eq!(limit("4:cpu:/user\n3:memory:/unseen/from/a/container\n"), Some(7000));
        assert_eq!(limit("0::/other\n"), None);
    }

    #[test]
    fn a_folder_that_is_no_repository_has_no_commit() {
        assert_eq!(commit(tempfile::tempdir().unwrap().path()), None);
    }
}
