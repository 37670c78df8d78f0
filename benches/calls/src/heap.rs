//! The most heap that a call holds at once.

// A global allocator cannot be written in safe Rust.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

#[global_allocator]
pub(crate) static HEAP: Metered = Metered::new();

/// A measurement that another thread has disturbed is made again, up to this many times in all.
const TRIES: usize = 4;

/// The system's allocator with a meter, which is off whenever a sample is being taken.
pub(crate) struct Metered {
    on: AtomicBool,
    /// Signed, because memory from before the meter was on may be freed while it is.
    held: AtomicIsize,
    peak: AtomicIsize,
}

impl Metered {
    const fn new() -> Self {
        Self { on: AtomicBool::new(false), held: AtomicIsize::new(0), peak: AtomicIsize::new(0) }
    }

    /// Returns what `inspect` finds in the result of `make`, and the peak of the bytes that `make`
    /// allocated, on any thread. Both may be called more than once.
    pub(crate) fn peak_of<T, U>(
        &self,
        mut make: impl FnMut() -> T,
        mut inspect: impl FnMut(&T) -> U,
    ) -> (U, u64) {
        let mut tries = 0;
        loop {
            self.held.store(0, Relaxed);
            self.peak.store(0, Relaxed);
            let made = self.metering(&mut make);
            let peak = self.peak.load(Relaxed) as u64;
            let found = inspect(&made);
            self.metering(|| drop(made));
            // Held bytes should be back to zero. If not, a thread was starting or ending, so retry.
            let stray = self.held.load(Relaxed).unsigned_abs() as u64;
            tries += 1;
            if stray <= peak / 100 || tries == TRIES {
                return (found, peak);
            }
        }
    }

    fn metering<T>(&self, work: impl FnOnce() -> T) -> T {
        self.on.store(true, Relaxed);
        let result = work();
        self.on.store(false, Relaxed);
        result
    }

    #[inline]
    fn record(&self, change: isize) {
        if self.on.load(Relaxed) {
            let held = self.held.fetch_add(change, Relaxed) + change;
            self.peak.fetch_max(held, Relaxed);
        }
    }
}

// SAFETY: every request goes to `System` unchanged, and the meter neither allocates nor unwinds.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.record(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.record(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.record(size as isize - layout.size() as isize);
        // SAFETY: the caller keeps the same contract, and `block` came from `System`.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.record(-(layout.size() as isize));
        // SAFETY: the caller keeps the same contract, and `block` came from `System`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // Each test has a meter of its own, since the global one would see the other tests.

    #[test]
    fn the_peak_is_the_most_held_at_once_while_the_answer_is_made() {
        let heap = Metered::new();
        let bytes = |size| Layout::from_size_align(size, 1).unwrap();
        // SAFETY: no size is zero, and each block is freed once, with the size that it has.
        let make = || unsafe {
            let (first, second) = (heap.alloc(bytes(100)), heap.alloc_zeroed(bytes(20)));
            let grown = heap.realloc(first, bytes(100), 300);
            heap.dealloc(grown, bytes(300));
            heap.dealloc(heap.alloc(bytes(250)), bytes(250));
            heap.dealloc(second, bytes(20));
        };
        assert_eq!(heap.peak_of(make, |()| heap.record(5000)), ((), 320));
    }

    #[test]
    fn memory_that_another_thread_frees_meanwhile_is_not_taken_off_the_peak() {
        let heap = Metered::new();
        let mut stray = Some(-400);
        let make = || [stray.take().unwrap_or(0), 500, -500].map(|change| heap.record(change));
        assert_eq!(heap.peak_of(make, |_| ()), ((), 500));
    }
}
