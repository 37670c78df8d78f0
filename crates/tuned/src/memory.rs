//! Memory for large tables.

/// An empty `Vec` with room for `capacity` items, which is quick to fill for the first time.
///
/// The system hands over fresh memory one page at a time, as it is first touched, and for a large
/// table that takes longer than the arithmetic. On Linux, asking for 2 MiB pages in place of 4 KiB
/// ones removes most of that time; docs/performance.md has the measurement.
pub(crate) fn reserve<T>(capacity: usize) -> Vec<T> {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
    let mut items = Vec::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    prefer_huge_pages(items.spare_capacity_mut());
    items
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no way to give this hint")]
fn prefer_huge_pages<T>(room: &mut [std::mem::MaybeUninit<T>]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = room.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(room).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `room`, which we own, and this advice changes neither its
        // contents nor its permissions. If the advice is refused, the pages just stay small.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn reserved_memory_behaves_like_a_plain_vec() {
        for length in [0, 1, 1 << 18, 1 << 20] {
            let mut items = super::reserve::<u64>(length);
            items.extend(0..length as u64);
            assert_eq!(items, Vec::from_iter(0..length as u64));
        }
    }
}
