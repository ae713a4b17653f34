//! Where Windows needs other calls than std makes: what a file is, which it is, and the console.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::AsRawHandle;
use std::path::{Component, Path, Prefix};

use bstr::ByteSlice;
use windows_sys::Win32::Foundation::ERROR_PIPE_NOT_CONNECTED;
use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_BACKUP_SEMANTICS;
use windows_sys::Win32::System::Console::WriteConsoleW;

use super::descriptors::FileClass;
use super::signal;

/// `None` for a file or folder on a disk. Nothing else has metadata that means anything: a pipe's
/// is that of a regular file, and `NUL` and the console have none.
pub fn special_class(file: &File) -> io::Result<Option<FileClass>> {
    Ok(match winapi_util::file::typ(file)? {
        found if found.is_disk() => None,
        found if found.is_pipe() => Some(FileClass::Pipe),
        _ => Some(FileClass::Device),
    })
}

/// The same from the name alone, since even asking for a pipe's metadata connects to it.
pub fn special_class_of_name(path: &Path) -> Option<FileClass> {
    // This is what turns `NUL` into `\\.\NUL`.
    let path = std::path::absolute(path).ok()?;
    let mut components = path.components();
    let Component::Prefix(prefix) = components.next()? else {
        return None;
    };
    match prefix.kind() {
        Prefix::DeviceNS(name) | Prefix::Verbatim(name) | Prefix::UNC(_, name)
            if name.eq_ignore_ascii_case("pipe") =>
        {
            Some(FileClass::Pipe)
        }
        Prefix::DeviceNS(_) if components.all(|part| part == Component::RootDir) => {
            Some(FileClass::Device)
        }
        _ => None,
    }
}

/// The volume's serial number, and the file's index on it.
pub fn identity(file: &File) -> Option<(u64, u64)> {
    special_class(file).ok().filter(Option::is_none)?;
    let found = winapi_util::file::information(file).ok()?;
    Some((found.volume_serial_number(), found.file_index()))
}

/// Holds nothing open afterwards, since that would keep the file from being replaced.
pub fn identity_at(path: &Path) -> Option<(u64, u64)> {
    if special_class_of_name(path).is_some() {
        return None;
    }
    let mut options = File::options();
    // No access is needed, and the flag lets a folder be opened.
    options
        .access_mode(0)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
    identity(&options.open(path).ok()?)
}

/// Writes as on Unix: a console shows UTF-8, and a pipe with no reader ends the process.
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

/// Bytes would be read in the console's code page. `None` for a terminal that is no console, such
/// as MSYS2's, which is a pipe.
fn write_console(file: &File, bytes: &[u8]) -> Option<io::Result<()>> {
    /// Older consoles refuse much more than this at once.
    const MOST_UNITS: usize = 4096;
    if !matches!(special_class(file), Ok(Some(FileClass::Device))) {
        return None;
    }
    let text: Vec<u16> = bytes.to_str_lossy().encode_utf16().collect();
    let mut rest = &text[..];
    while !rest.is_empty() {
        let mut count = rest.len().min(MOST_UNITS);
        let splits_a_pair = matches!(rest.get(count), Some(0xdc00..=0xdfff));
        count -= usize::from(splits_a_pair);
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
