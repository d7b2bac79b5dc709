//! A global allocator that backs large blocks with 2 MiB pages. With 4 KiB pages, the page faults
//! of a search take as long as the search. mimalloc does this too, but doubles the memory of `count`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr;

const HUGE_PAGE_SIZE: usize = 2 << 20;
/// A mapping is aligned to at least this many bytes.
const PAGE_SIZE: usize = 4 << 10;

struct HugePageAllocator;

#[global_allocator]
static ALLOCATOR: HugePageAllocator = HugePageAllocator;

/// Returns the length of the mapping for a large block. `None` leaves the block to `System`.
fn get_mapping_length(layout: Layout) -> Option<usize> {
    (layout.size() >= HUGE_PAGE_SIZE / 2 && layout.align() <= PAGE_SIZE)
        .then(|| layout.size().next_multiple_of(HUGE_PAGE_SIZE))
}

fn convert_mmap_result(address: *mut libc::c_void) -> *mut u8 {
    if address == libc::MAP_FAILED { ptr::null_mut() } else { address.cast() }
}

// SAFETY: a block's layout alone says whether it is a mapping, and how long. A new mapping is
// zeroed, and aligned to 4 KiB at least.
unsafe impl GlobalAlloc for HugePageAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(length) = get_mapping_length(layout) else {
            return unsafe { System.alloc(layout) };
        };
        let protection = libc::PROT_READ | libc::PROT_WRITE;
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        unsafe {
            let address = libc::mmap(ptr::null_mut(), length, protection, flags, -1, 0);
            libc::madvise(address, length, libc::MADV_HUGEPAGE);
            convert_mmap_result(address)
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        unsafe {
            if get_mapping_length(layout).is_some() {
                self.alloc(layout)
            } else {
                System.alloc_zeroed(layout)
            }
        }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match get_mapping_length(layout) {
            Some(length) => _ = unsafe { libc::munmap(block.cast(), length) },
            None => unsafe { System.dealloc(block, layout) },
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe {
            let new_layout = Layout::from_size_align_unchecked(size, layout.align());
            match (get_mapping_length(layout), get_mapping_length(new_layout)) {
                (None, None) => System.realloc(block, layout, size),
                (Some(old), Some(new)) => {
                    convert_mmap_result(libc::mremap(block.cast(), old, new, libc::MREMAP_MAYMOVE))
                }
                _ => {
                    let moved = self.alloc(new_layout);
                    if !moved.is_null() {
                        ptr::copy_nonoverlapping(block, moved, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// These lie on both sides of the size from which a block is mapped, and of a page's end.
    const SIZES: [usize; 7] = [
        1,
        HUGE_PAGE_SIZE / 2 - 1,
        HUGE_PAGE_SIZE / 2,
        HUGE_PAGE_SIZE,
        HUGE_PAGE_SIZE + 1,
        3 * HUGE_PAGE_SIZE,
        9 * HUGE_PAGE_SIZE + 5,
    ];

    #[test]
    fn a_block_is_zeroed_and_aligned_and_keeps_its_bytes_at_any_new_size() {
        let pattern: Vec<u8> = (0..SIZES[6]).map(|index| (index % 251) as u8).collect();
        let zeros = vec![0; pattern.len()];
        for align in [1, PAGE_SIZE, 4 * PAGE_SIZE] {
            for (size, new_size) in SIZES.into_iter().flat_map(|size| SIZES.map(|new| (size, new)))
            {
                let layout = Layout::from_size_align(size, align).unwrap();
                let preserved_size = size.min(new_size);
                // SAFETY: each block is used within its size, and is freed with its layout.
                unsafe {
                    let block = HugePageAllocator.alloc_zeroed(layout);
                    assert!(!block.is_null() && block.addr().is_multiple_of(align));
                    assert!(std::slice::from_raw_parts(block, size) == &zeros[..size]);
                    block.copy_from(pattern.as_ptr(), size);

                    let block = HugePageAllocator.realloc(block, layout, new_size);
                    assert!(!block.is_null() && block.addr().is_multiple_of(align));
                    assert!(
                        std::slice::from_raw_parts(block, preserved_size)
                            == &pattern[..preserved_size]
                    );
                    block.write_bytes(7, new_size);
                    HugePageAllocator
                        .dealloc(block, Layout::from_size_align(new_size, align).unwrap());
                }
            }
        }
    }

    #[test]
    fn a_failed_allocation_returns_null() {
        let layout = Layout::from_size_align(isize::MAX as usize - HUGE_PAGE_SIZE, 1).unwrap();
        // SAFETY: the size is not 0, and the result is not used.
        assert!(unsafe { HugePageAllocator.alloc(layout) }.is_null());
    }
}
