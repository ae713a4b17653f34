//! Makes writing on Windows behave as it does on Unix.
//!
//! A console would decode our UTF-8 in its own code page, so text goes to it as UTF-16. And since
//! Windows has no SIGPIPE, a write to a closed pipe ends the process here.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::windows::io::AsRawHandle;

use bstr::ByteSlice;
use windows_sys::Win32::Foundation::ERROR_PIPE_NOT_CONNECTED;
use windows_sys::Win32::System::Console::WriteConsoleW;

use super::descriptors::FileClass;
use super::signal;

/// Writes all of `bytes`, or ends the process if `file` is a pipe whose reader has gone.
pub fn write_all(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    if let Some(written) = file
        .is_terminal()
        .then(|| write_console(file, bytes))
        .flatten()
    {
        return written;
    }
    file.write_all(bytes).inspect_err(|error| {
        if error.kind() == io::ErrorKind::BrokenPipe
            || error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED.cast_signed())
        {
            signal::end_by_closed_pipe();
        }
    })
}

/// Writes UTF-8 `bytes` to a console as UTF-16. Returns `None` for a terminal that is not a
/// console, such as MSYS2's, which is a pipe.
fn write_console(file: &File, bytes: &[u8]) -> Option<io::Result<()>> {
    /// UTF-16 code units in one call. Older consoles refuse much larger writes.
    const MOST_UNITS: usize = 4096;
    if !matches!(
        FileClass::of_special_file(file),
        Ok(Some(FileClass::Device))
    ) {
        return None;
    }
    let text: Vec<u16> = bytes.to_str_lossy().encode_utf16().collect();
    let mut rest = &text[..];
    while !rest.is_empty() {
        let mut count = rest.len().min(MOST_UNITS);
        let splits_surrogate_pair = matches!(rest.get(count), Some(0xdc00..=0xdfff));
        count -= usize::from(splits_surrogate_pair);
        let (console, mut written) = (file.as_raw_handle(), 0);
        // SAFETY: the handle is open, `rest` has `count` units, and `written` outlives the call.
        if unsafe {
            WriteConsoleW(
                console,
                rest.as_ptr(),
                count as u32,
                &mut written,
                std::ptr::null(),
            )
        } == 0
        {
            return Some(Err(io::Error::last_os_error()));
        }
        rest = &rest[written as usize..];
    }
    Some(Ok(()))
}
