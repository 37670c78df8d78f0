//! Room for a deep recursion.

use std::thread;

use crate::counted::{add_to_count, count_operations};

/// More than one call of any lesson's recursion takes, even when it is not optimised.
const BYTES_A_CALL: usize = 1024;

/// So many calls fit in half of the smallest usual stack, which is the 1 MB of Windows.
const CALLS_THAT_FIT: usize = 512;

/// Runs `work`, which may recurse `depth` calls deep, without overflowing the stack.
///
/// A thread's stack cannot grow, so deep work moves to a new thread whose stack is large enough.
/// Its arithmetic is still counted by [`count_operations`]. Where there are no threads, as in a
/// browser, the work runs in place.
///
/// ```
/// fn sum_to(n: u64) -> u64 {
///     if n == 0 { 0 } else { n + std::hint::black_box(sum_to(n - 1)) }
/// }
/// assert_eq!(dicesum_core::with_stack_for(500_000, || sum_to(500_000)), 125_000_250_000);
/// ```
pub fn with_stack_for<T: Send>(depth: usize, mut work: impl FnMut() -> T + Send) -> T {
    if depth <= CALLS_THAT_FIT {
        return work();
    }
    let mut answer = None;
    thread::scope(|scope| {
        let deep = thread::Builder::new().stack_size(depth.saturating_mul(BYTES_A_CALL));
        if let Ok(thread) = deep.spawn_scoped(scope, || count_operations(|| answer = Some(work())))
        {
            add_to_count(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
    });
    answer.unwrap_or_else(work)
}
