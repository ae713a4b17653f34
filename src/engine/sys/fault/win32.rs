//! The fault handler on Windows, where reading an unavailable page raises an exception.
//!
//! A vectored exception handler unmaps the view of the file, maps zero pages at the same address,
//! and has the read retried.

use std::ffi::c_void;
use std::ptr::null;
use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;

use windows_sys::Win32::Foundation::{
    CloseHandle, EXCEPTION_ACCESS_VIOLATION, EXCEPTION_IN_PAGE_ERROR, INVALID_HANDLE_VALUE,
};
use windows_sys::Win32::System::Diagnostics::Debug::{
    AddVectoredExceptionHandler, EXCEPTION_CONTINUE_EXECUTION, EXCEPTION_CONTINUE_SEARCH,
    EXCEPTION_POINTERS,
};
use windows_sys::Win32::System::Memory::{
    CreateFileMappingW, FILE_MAP_READ, MEMORY_MAPPED_VIEW_ADDRESS, MapViewOfFileEx, PAGE_READWRITE,
    UnmapViewOfFile,
};

use super::TABLE;
use crate::engine::sys::mutex::lock;

/// Every view (Windows's term for a mapping) starts at a multiple of this.
const ALLOCATION_GRANULARITY: usize = 64 << 10;
/// The first parameter of an in-page error or an access violation, if the access was a read.
const READING: usize = 0;

/// Installs the handler, and returns whether that worked.
pub fn install() -> bool {
    // SAFETY: `handle` has the signature of a vectored handler, and lives as long as the process.
    !unsafe { AddVectoredExceptionHandler(1, Some(handle)) }.is_null()
}

/// The exception handler. A view cannot be replaced in one step, so another thread may read it
/// while it is unmapped. That thread gets an access violation, waits here for the zero pages, and
/// retries.
unsafe extern "system" fn handle(exception: *mut EXCEPTION_POINTERS) -> i32 {
    /// Whether every replacement so far has worked. The holder of this lock reads no mapping, so it
    /// cannot fault and deadlock on it.
    static ALL_REPLACED: Mutex<bool> = Mutex::new(true);

    // SAFETY: Windows passes valid pointers.
    let record = unsafe { &*(*exception).ExceptionRecord };
    let [access, address, ..] = record.ExceptionInformation;
    let is_fault = matches!(
        record.ExceptionCode,
        EXCEPTION_IN_PAGE_ERROR | EXCEPTION_ACCESS_VIOLATION
    );
    let Some((slot, range)) = TABLE
        .find(address)
        .filter(|_| is_fault && access == READING)
    else {
        return EXCEPTION_CONTINUE_SEARCH;
    };
    let mut all_replaced = lock(&ALL_REPLACED);
    if !slot.faulted.swap(true, SeqCst) {
        let base = range.start - range.start % ALLOCATION_GRANULARITY;
        // SAFETY: this is the view of a mapping that the interrupted code is reading, so it is
        // alive.
        *all_replaced &= unsafe { replace_with_zeros(base as *mut c_void, range.end - base) };
    }
    match *all_replaced {
        true => EXCEPTION_CONTINUE_EXECUTION,
        false => EXCEPTION_CONTINUE_SEARCH,
    }
}

/// Replaces the view at `base` with zero pages backed by the paging file, and returns whether that
/// worked. The owner of the old view unmaps the new one in the usual way.
///
/// # Safety
///
/// `base` and `len` must describe a read-only view whose bytes may change. If this fails the
/// process must not go on.
unsafe fn replace_with_zeros(base: *mut c_void, len: usize) -> bool {
    let (high, low) = ((len as u64 >> 32) as u32, len as u32);
    // SAFETY: the caller guarantees that the view may be replaced. The new view keeps its mapping
    // object alive after the handle is closed.
    unsafe {
        let zeros = CreateFileMappingW(
            INVALID_HANDLE_VALUE,
            null(),
            PAGE_READWRITE,
            high,
            low,
            null(),
        );
        !zeros.is_null()
            && UnmapViewOfFile(MEMORY_MAPPED_VIEW_ADDRESS { Value: base }) != 0
            && MapViewOfFileEx(zeros, FILE_MAP_READ, 0, 0, len, base).Value == base
            && CloseHandle(zeros) != 0
    }
}
