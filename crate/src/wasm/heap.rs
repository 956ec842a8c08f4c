//! The allocator. In code that V8 never optimizes, the standard one takes a tenth of a run to search for small blocks
//! and to merge them. Here a freed block waits for the next request of its size.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::null_mut;

/// Sizes are rounded up to this, which is also every small block's alignment.
const UNIT: usize = 8;
const MAX_SMALL: usize = 512;
const CHUNK: Layout = Layout::new::<[u64; 8 * 1024]>();

pub struct Heap {
    /// For each size in units, the first free block. Each holds the address of the next.
    free: [Cell<*mut u8>; MAX_SMALL / UNIT + 1],
    /// The part of the newest chunk that has not been given out: its start and its length.
    unused: Cell<(*mut u8, usize)>,
}

// SAFETY: without atomics, WebAssembly has one thread.
#[cfg(not(target_feature = "atomics"))]
unsafe impl Sync for Heap {}

#[global_allocator]
static HEAP: Heap = Heap::new();

impl Heap {
    const fn new() -> Self {
        Self { free: [const { Cell::new(null_mut()) }; MAX_SMALL / UNIT + 1], unused: Cell::new((null_mut(), 0)) }
    }

    /// `None` for what is left to the standard allocator.
    fn free_list(&self, layout: Layout) -> Option<&Cell<*mut u8>> {
        self.free.get(layout.size().div_ceil(UNIT)).filter(|_| layout.align() <= UNIT)
    }
}

// SAFETY: a small block is cut once from a chunk that is never freed, is aligned to `UNIT`, and has room for an address.
// The same layout picks the same list, or the standard allocator, when the block comes back.
unsafe impl GlobalAlloc for Heap {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let Some(list) = self.free_list(layout) else { return unsafe { System.alloc(layout) } };
        let block = list.get();
        if !block.is_null() {
            list.set(unsafe { block.cast::<*mut u8>().read() });
            return block;
        }
        let size = layout.size().next_multiple_of(UNIT);
        let (start, length) = match self.unused.get() {
            (_, length) if length < size => (unsafe { System.alloc(CHUNK) }, CHUNK.size()),
            unused => unused,
        };
        if !start.is_null() {
            self.unused.set((unsafe { start.add(size) }, length - size));
        }
        start
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        match self.free_list(layout) {
            Some(list) => unsafe { block.cast::<*mut u8>().write(list.replace(block)) },
            None => unsafe { System.dealloc(block, layout) },
        }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if layout.size().min(size) > MAX_SMALL {
            return unsafe { System.realloc(block, layout, size) };
        }
        let moved = unsafe { self.alloc(Layout::from_size_align_unchecked(size, layout.align())) };
        if !moved.is_null() {
            unsafe { moved.copy_from_nonoverlapping(block, layout.size().min(size)) };
            unsafe { self.dealloc(block, layout) };
        }
        moved
    }
}

#[cfg(test)]
mod tests {
    use wasm_bindgen_test::wasm_bindgen_test;

    use super::MAX_SMALL;

    #[wasm_bindgen_test]
    fn blocks_keep_their_bytes_as_they_grow_shrink_and_are_used_again() {
        let mut blocks: Vec<Vec<u8>> = (0..=u8::MAX).map(|_| Vec::new()).collect();
        for round in 0..40 {
            for (mark, block) in (0..=u8::MAX).zip(&mut blocks) {
                assert!(block.iter().all(|byte| *byte == mark));
                block.resize((usize::from(mark) * 7 + round * 389) % (2 * MAX_SMALL), mark);
                block.shrink_to_fit();
            }
        }
    }

    #[wasm_bindgen_test]
    fn a_small_block_has_the_alignment_that_it_asks_for() {
        #[repr(align(64))]
        struct Aligned(u8);

        let blocks: Vec<_> =
            (0..100).map(|it| (Box::new(it), Box::new(u64::from(it)), Box::new(Aligned(it)))).collect();
        for (byte, word, aligned) in &blocks {
            assert_eq!(**byte, aligned.0);
            assert_eq!(std::hint::black_box(&raw const **word).addr() % 8, 0);
            assert_eq!(std::hint::black_box(&raw const **aligned).addr() % 64, 0);
        }
    }
}
