//! The heap in WebAssembly. The engine makes many small allocations, in code that V8 has had no time to optimize.

use std::alloc::Layout;
use std::arch::wasm32::{memory_grow, memory_size};

use talc::base::Talc;
use talc::base::binning::Binning;
use talc::cell::TalcSyncCell;
use talc::source::Source;
use talc::wasm::WasmBinning;

const PAGE_BYTES: usize = 64 * 1024;

#[global_allocator]
static ALLOCATOR: TalcSyncCell<GrowByHalf, WasmBinning> = TalcSyncCell::new_wasm(GrowByHalf);

/// Each growth is costly in V8, and talc's own sources grow page by page. Untouched pages cost nothing.
#[derive(Debug)]
struct GrowByHalf;

// SAFETY: it allocates nothing itself.
unsafe impl Source for GrowByHalf {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        // One more page holds talc's own records.
        let pages = (layout.size().div_ceil(PAGE_BYTES) + 1).max(memory_size::<0>() / 2);
        let first_page = Some(memory_grow::<0>(pages)).filter(|page| *page != usize::MAX).ok_or(())?;
        // SAFETY: the pages are new, so nothing else refers to them.
        unsafe { talc.claim((first_page * PAGE_BYTES) as *mut u8, pages * PAGE_BYTES) }.map(drop).ok_or(())
    }
}
