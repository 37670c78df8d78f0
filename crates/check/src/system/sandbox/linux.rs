//! Confinement on Linux, which needs no privileges.
//!
//! Landlock decides which files can be opened. Older kernels let it decide little else, so a filter
//! of system calls closes the other ways out, and closes them alike on every kernel.

use std::collections::BTreeMap;
use std::error::Error;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus, Scope,
    path_beneath_rules,
};
use libc::*;
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
use seccompiler::SeccompCmpOp::{self, Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::Rules;

/// The newest rules that are asked for. An older kernel enforces those that it has.
const NEWEST: ABI = ABI::V6;

/// Calls that are refused to compilers and programs alike, grouped by what they would allow.
#[rustfmt::skip]
const ALWAYS: &[i64] = &[
    // The network, and local services such as a desktop's bus.
    SYS_socket,
    // Leaving the process group, which is how it is stopped, or the user's namespace.
    SYS_setsid, SYS_setpgid, SYS_unshare,
    // The user's keys, and memory that is shared or that no process is charged for.
    SYS_keyctl, SYS_add_key, SYS_request_key, SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget,
    SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl,
    SYS_mq_open, SYS_mq_unlink, SYS_memfd_create,
];

/// Calls that are refused to a program, but not to a compiler.
#[rustfmt::skip]
const TO_PROGRAMS: &[i64] = &[
    // Changing a file without opening it. The numbers are fchmodat2, setxattrat, removexattrat and
    // file_setattr, which are too new to have names everywhere.
    SYS_truncate, SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_setxattr,
    SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr,
    452, 463, 466, 469,
    // Filling the disk faster than it is watched.
    SYS_fallocate,
    // Signalling or slowing another process.
    SYS_tkill, SYS_pidfd_send_signal, SYS_setpriority, SYS_ioprio_set, SYS_sched_setscheduler,
    SYS_sched_setparam, SYS_sched_setattr,
];

/// Older forms of those calls, and of starting a process, that only x86 has.
#[cfg(target_arch = "x86_64")]
const OLDER: &[i64] =
    &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat, SYS_fork, SYS_vfork];
#[cfg(not(target_arch = "x86_64"))]
const OLDER: &[i64] = &[];

/// A filter cannot see the arguments of these. Told that they are missing, libraries use others.
const OPAQUE: [i64; 3] = [SYS_clone3, SYS_openat2, SYS_io_uring_setup];

/// On x86, each call has a second number with this bit set, and some have one in this range too.
const X32_BIT: i64 = 0x4000_0000;
const X32_ONLY: std::ops::Range<i64> = 512..548;

/// Requests that the libc crate has no names for.
const F_SETOWN_EX: c_int = 15;
const FIOSETOWN: c_int = 0x8901;
const SIOCSPGRP: c_int = 0x8902;

/// A call, and the argument, comparison and value that it is refused for, if not for all.
type Refusal = (i64, Option<(u8, SeccompCmpOp, c_int)>);

/// Puts this process, and all that it starts, under `rules` for good.
pub(super) fn restrict(rules: &Rules) -> Result<(), Box<dyn Error>> {
    // With no links, pipes or devices in a scratch folder, it is safe for us to read.
    let write = AccessFs::from_all(NEWEST)
        & !(AccessFs::MakeSym | AccessFs::MakeFifo | AccessFs::MakeSock)
        & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(&rules.readable, AccessFs::from_read(NEWEST)))?
        .add_rules(path_beneath_rules(&rules.writable, write))?
        .restrict_self()?;
    if status.ruleset == RulesetStatus::NotEnforced {
        return Err("Landlock is missing or switched off. It needs Linux 5.13 or later".into());
    }
    // Landlock has just made sure that root cannot regain these by starting a program.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;

    refuse(OPAQUE.map(|call| (call, None)).into(), ENOSYS)?;
    refuse(refusals(rules.is_compiler), EPERM)
}

fn refusals(is_compiler: bool) -> Vec<Refusal> {
    let mut refusals = Vec::from_iter(ALWAYS.iter().map(|&call| (call, None)));
    refusals.extend(X32_ONLY.map(|call| (X32_BIT | call, None)));
    if is_compiler {
        return refusals;
    }
    refusals.extend(TO_PROGRAMS.iter().chain(OLDER).map(|&call| (call, None)));
    let own_id = std::process::id() as c_int;
    let signals = [SYS_kill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];
    refusals.extend(signals.map(|call| (call, Some((0, Ne, own_id)))));
    // Opening a file to read it can also empty it, which Landlock allows before Linux 6.2.
    let empties = |flags| Some((flags, MaskedEq((O_TRUNC | O_ACCMODE) as u64), O_TRUNC));
    refusals.extend([
        (SYS_openat, empties(2)),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, empties(1)),
        // A new thread is allowed, and a new process is not.
        (SYS_clone, Some((0, MaskedEq(CLONE_THREAD as u64), 0))),
        // A datagram socket can send to any address. The rest of the type is flags.
        (SYS_socketpair, Some((1, MaskedEq(0xF), SOCK_DGRAM))),
        (SYS_socketpair, Some((1, MaskedEq(0xF), SOCK_RAW))),
        // The process 0 is the caller.
        (SYS_prlimit64, Some((0, Ne, 0))),
        (SYS_sched_setaffinity, Some((0, Ne, 0))),
        // The kernel signals the process that a file is given to, and these can name any.
        (SYS_fcntl, Some((1, Eq, F_SETOWN))),
        (SYS_fcntl, Some((1, Eq, F_SETOWN_EX))),
        (SYS_ioctl, Some((1, Eq, FIOSETOWN))),
        (SYS_ioctl, Some((1, Eq, SIOCSPGRP))),
    ]);
    refusals
}

/// Makes each of `refusals` fail with the error `number`.
fn refuse(refusals: Vec<Refusal>, number: c_int) -> Result<(), Box<dyn Error>> {
    let mut calls: BTreeMap<i64, Vec<SeccompRule>> = BTreeMap::new();
    for (call, condition) in refusals {
        for call in [call, call | X32_BIT] {
            let rules = calls.entry(call).or_default();
            if let Some((argument, comparison, value)) = condition.clone() {
                let (length, value) = (SeccompCmpArgLen::Dword, value as u64);
                let condition = SeccompCondition::new(argument, length, comparison, value)?;
                rules.push(SeccompRule::new(vec![condition])?);
            }
        }
    }
    let (refusal, processor) = (SeccompAction::Errno(number as u32), std::env::consts::ARCH);
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, refusal, processor.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
