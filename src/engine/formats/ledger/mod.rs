//! The ledger's file: JSON Lines, with a header and then a [`Record`] on each line.
//!
//! A later line for a name replaces an earlier one, so results can be appended. `docs/archives.md`
//! describes the fields. [`line`] writes and parses single lines, [`table`] holds them in memory, and
//! this file reads a whole ledger.

pub mod line;
mod record;
mod table;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

pub use record::{Cause, Digests, FileStatus, Record, Sighting, Stamp};
pub use table::{Place, Table};

use super::manifest::Lines;
use crate::engine::io::input::Opened;
use crate::engine::io::text::strip_utf8_bom;

/// `MANIFEST.ledger` counts as one of that manifest's own files, even in a run that does not use it.
pub const EXTENSION: &str = "ledger";

/// A file with nothing of a ledger in this many bytes is not read any further.
const PROBE_LEN: u64 = 256 << 10;

#[derive(Default)]
pub struct Stored {
    /// `None` if it is absent or damaged.
    pub header: Option<Vec<u8>>,
    pub table: Table,
    /// The lines that a later one has replaced.
    pub stale_lines: usize,
    /// The lines that are not intact, apart from a last one that a kill may have torn.
    pub damaged_lines: usize,
    /// Whether the last line has no newline, so that nothing can be appended.
    pub is_torn: bool,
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
pub fn read(mut file: impl Read, len: u64) -> Result<Stored, UnusableLedger> {
    let mut text = Vec::new();
    file.by_ref().take(PROBE_LEN).read_to_end(&mut text)?;
    recognise(&text)?;
    text.reserve(len.try_into().unwrap_or(usize::MAX));
    file.read_to_end(&mut text)?;

    let (mut header, mut places, mut damaged_lines, mut is_intact) = (None, Vec::new(), 0, true);
    for (position, found) in lines(&text).enumerate() {
        is_intact = line::is_intact(found);
        match position {
            _ if !is_intact => damaged_lines += 1,
            0 if line::version_of(found).is_some() => header = Some(found.to_vec()),
            _ => places.push(table::range_in(&text, found)),
        }
    }
    let (is_torn, line_count) = (!text.ends_with(b"\n"), places.len());
    let table = Table::new(text, places);
    Ok(Stored {
        header,
        stale_lines: line_count - table.len(),
        table,
        damaged_lines: damaged_lines - usize::from(is_torn && !is_intact),
        is_torn,
    })
}

/// Fails unless `start` is the start of a ledger that this version can read, however damaged.
fn recognise(start: &[u8]) -> Result<(), UnusableLedger> {
    let first = lines(start).next().unwrap_or_default();
    match line::version_of(first) {
        Some(line::VERSION) => Ok(()),
        Some(other) => Err(UnusableLedger::OtherVersion(other)),
        None if line::may_start_a_header(first) || lines(start).any(line::is_intact) => Ok(()),
        None if start.iter().all(|&byte| byte == 0) => Ok(()),
        None => Err(UnusableLedger::Foreign),
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    strip_utf8_bom(text)
        .lines()
        .filter(|line| !line.trim_ascii_start().is_empty())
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
