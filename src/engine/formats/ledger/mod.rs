//! The ledger's file: JSON Lines, with a header and then a [`Record`] on each line.
//!
//! A later line for a name replaces an earlier one, so results can be appended. `docs/archives.md`
//! describes the fields. [`line`] writes and parses single lines, and this file reads a whole ledger.

pub mod line;
mod record;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

pub use record::{Cause, Digests, FileStatus, Record, Sighting, Stamp};

use super::manifest::{LineError, Lines};
use crate::engine::io::input::Opened;

/// `MANIFEST.ledger` counts as one of that manifest's own files, even in a run that does not use it.
pub const EXTENSION: &str = "ledger";

/// A file with no intact line in this many bytes is not read any further.
const MAX_FOREIGN_LEN: usize = 1 << 20;

/// The last intact line of each name, with its newline. Lines are parsed only when they are needed,
/// so a run pays little for the records that it does not look at.
pub type LinesByName = IndexMap<Box<[u8]>, Box<[u8]>, foldhash::fast::RandomState>;

#[derive(Default)]
pub struct Stored {
    /// `None` if it is absent or damaged.
    pub header: Option<Vec<u8>>,
    pub lines: LinesByName,
    /// The lines that are not intact, apart from a last one that a kill may have torn.
    pub damaged_lines: u64,
    /// Whether the file is exactly the header and `lines`, so that more can be appended to it.
    pub is_compact: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum UnusableLedger {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not a ledger, so it is left as it is; remove it to start a new one")]
    Foreign,
    #[error("it is a ledger of version {0}, which this hashkit cannot read")]
    OtherVersion(u64),
}

/// Reads a ledger of `len` bytes, and passes over damaged lines. A file in which nothing is left of
/// a ledger may be the user's own, so it is refused unless it is blank, or all NULs as after a power
/// cut.
pub fn read(file: impl Read, len: u64) -> Result<Stored, UnusableLedger> {
    let (mut stored, mut lines) = (Stored::default(), Lines::new(file));
    let (mut is_recognised, mut foreign_len, mut kept_len) = (false, 0, 0);
    let mut is_last_damaged = false;
    loop {
        let (number, text) = match lines.next_line() {
            Ok(None) => break,
            Ok(Some(line)) => (line.number, line.text),
            Err(LineError::TooLong { .. }) if !is_recognised => {
                return Err(UnusableLedger::Foreign);
            }
            Err(LineError::TooLong { line }) => (line, &b"?"[..]),
            Err(LineError::Read(error)) => return Err(error.into()),
        };
        if text.trim_ascii().is_empty() {
            continue;
        }
        stored.damaged_lines += u64::from(std::mem::take(&mut is_last_damaged));
        let version = (!is_recognised).then(|| line::version_of(text)).flatten();
        if let Some(other) = version.filter(|&it| it != line::VERSION) {
            return Err(UnusableLedger::OtherVersion(other));
        }
        let is_intact = line::is_intact(text);
        is_recognised |= is_intact || (number == 1 && line::may_start_a_header(text));
        let whole = || [text, b"\n"].concat();
        match line::name_of(text).filter(|_| is_intact) {
            Some(name) => {
                let replaced = stored.lines.insert(name.into(), whole().into());
                kept_len += (text.len() + 1) * usize::from(replaced.is_none());
            }
            None if is_intact && version.is_some() => {
                kept_len += text.len() + 1;
                stored.header = Some(whole());
            }
            None => is_last_damaged = true,
        }
        if !is_recognised && text.iter().any(|&byte| byte != 0) {
            foreign_len += text.len();
            if foreign_len > MAX_FOREIGN_LEN {
                break;
            }
        }
    }
    if !is_recognised && foreign_len > 0 {
        return Err(UnusableLedger::Foreign);
    }
    stored.is_compact = kept_len as u64 == len && !is_last_damaged && stored.damaged_lines == 0;
    Ok(stored)
}

pub fn beside(manifest: &Path) -> PathBuf {
    manifest.with_added_extension(EXTENSION)
}

/// Whether `path` is a regular file that starts with a ledger's header.
pub fn is_at(path: &Path) -> bool {
    Opened::regular(path).is_ok_and(|file| {
        let mut lines = Lines::new(file);
        matches!(lines.next_line(), Ok(Some(first)) if line::version_of(first.text).is_some())
    })
}
