//! The handler on Windows, where a page that cannot be read raises an exception.

use std::ffi::c_void;
use std::ptr::null;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, PoisonError};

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

/// Every view starts at a multiple of this.
const ALLOCATION_GRANULARITY: usize = 64 << 10;
/// The first parameter of either exception, when it was a read that failed.
const READING: usize = 0;

pub fn install() -> bool {
    // SAFETY: `handle` has the signature of a vectored handler, and lives as long as the process.
    !unsafe { AddVectoredExceptionHandler(1, Some(handle)) }.is_null()
}

/// A view cannot be replaced in one step. Another thread that reads it in between gets an access
/// violation, waits here for the zeros, and tries again.
unsafe extern "system" fn handle(exception: *mut EXCEPTION_POINTERS) -> i32 {
    /// Whether every replacement so far has worked. No mapping is read while this is held.
    static IS_SOUND: Mutex<bool> = Mutex::new(true);

    // SAFETY: the system passes valid pointers.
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
    let mut is_sound = IS_SOUND.lock().unwrap_or_else(PoisonError::into_inner);
    if !slot.faulted.swap(true, SeqCst) {
        let base = range.start - range.start % ALLOCATION_GRANULARITY;
        // SAFETY: this is the view of a mapping that the interrupted code is reading, so it is alive.
        *is_sound &= unsafe { lay_zeros(base as *mut c_void, range.end - base) };
    }
    match *is_sound {
        true => EXCEPTION_CONTINUE_EXECUTION,
        false => EXCEPTION_CONTINUE_SEARCH,
    }
}

/// Puts a view of the paging file in place of the one at `base`, for its owner to unmap as before.
///
/// # Safety
///
/// `base` and `len` must describe a read-only view whose bytes may change. If this fails the
/// process must not go on.
unsafe fn lay_zeros(base: *mut c_void, len: usize) -> bool {
    let (high, low) = ((len as u64 >> 32) as u32, len as u32);
    // SAFETY: the caller vouches for the view. The new one keeps the section alive once its handle
    // is closed.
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
