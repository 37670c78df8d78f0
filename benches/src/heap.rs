//! The most heap that a call holds at once.

// A global allocator cannot be written in safe Rust.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

#[global_allocator]
static HEAP: Metered = Metered::new();

/// Runs `work`, and returns the peak of the bytes that it allocated, on any thread.
pub(crate) fn peak_during<T>(work: impl FnOnce() -> T) -> (T, u64) {
    HEAP.peak_during(work)
}

/// The system's allocator with a meter, which is off whenever a call is being timed.
struct Metered {
    on: AtomicBool,
    /// Signed, because memory from before the meter was on may be freed while it is.
    held: AtomicIsize,
    peak: AtomicIsize,
}

impl Metered {
    const fn new() -> Self {
        Self { on: AtomicBool::new(false), held: AtomicIsize::new(0), peak: AtomicIsize::new(0) }
    }

    fn peak_during<T>(&self, work: impl FnOnce() -> T) -> (T, u64) {
        self.held.store(0, Relaxed);
        self.peak.store(0, Relaxed);
        self.on.store(true, Relaxed);
        let result = work();
        self.on.store(false, Relaxed);
        (result, self.peak.load(Relaxed) as u64)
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

    #[test]
    fn the_peak_is_the_most_held_at_once_while_the_meter_is_on() {
        // A meter of its own, since the global one would see the other tests.
        let heap = Metered::new();
        let bytes = |size| Layout::from_size_align(size, 1).unwrap();
        // SAFETY: no size is zero, and each block is freed once, with the size that it has.
        let ((), peak) = unsafe {
            let earlier = heap.alloc(bytes(5000));
            let measured = heap.peak_during(|| {
                let (first, second) = (heap.alloc(bytes(100)), heap.alloc_zeroed(bytes(20)));
                let grown = heap.realloc(first, bytes(100), 300);
                heap.dealloc(grown, bytes(300));
                heap.dealloc(heap.alloc(bytes(250)), bytes(250));
                heap.dealloc(second, bytes(20));
            });
            heap.dealloc(earlier, bytes(5000));
            measured
        };
        assert_eq!(peak, 320);
    }
}
