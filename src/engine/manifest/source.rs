//! Reads a document into memory, once, within a limit.

use std::io::{self, Read};

use super::{Manifest, ParseOptions};
use crate::engine::input::Opened;
use crate::engine::text::has_utf16_mark;

/// The limit for anything but a regular file, which cannot be endless.
const DEFAULT_STREAM_LIMIT: u64 = 2 << 30;
/// Unbounded, `read_to_end` would clear up to twice the memory that it fills.
const STEP: usize = 256 << 10;
/// Where reading pauses to see whether this is a manifest at all. The second is past the longest
/// line, in UTF-16 too.
const PAUSES: [usize; 2] = [STEP, 16 * STEP];

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("longer than the limit of {limit} bytes")]
    TooLarge { limit: u64 },
    #[error("not a text file")]
    NotText,
}

/// The bytes of a manifest, for [`Manifest::parse`]. Of a large file that is plainly none, such as
/// a disk image given by mistake, only the start is read; that has no entry, and shows why.
pub fn read_manifest(
    file: Opened,
    limit: Option<u64>,
    options: ParseOptions<'_>,
) -> Result<Vec<u8>, SourceError> {
    let mut has_entries = false;
    read_while(file, limit, |head| {
        has_entries || {
            let manifest = Manifest::parse(head.to_vec(), options);
            has_entries = !manifest.is_empty();
            has_entries || !manifest.is_abandoned
        }
    })
}

/// All of a document that must not be parsed yet, or that has no grammar. A large file that is
/// plainly no text is refused by its start.
pub fn read_text(file: Opened, limit: Option<u64>) -> Result<Vec<u8>, SourceError> {
    let mut is_text = true;
    let bytes = read_while(file, limit, |head| {
        // Packed data has one in ten, and a list of NUL-ended lines at most one in 36.
        let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        is_text = has_utf16_mark(head) || head.iter().filter(is_control).count() < head.len() / 16;
        is_text
    })?;
    is_text.then_some(bytes).ok_or(SourceError::NotText)
}

/// All of `file`, unless `is_wanted` turns down its first bytes.
fn read_while(
    file: Opened,
    limit: Option<u64>,
    mut is_wanted: impl FnMut(&[u8]) -> bool,
) -> Result<Vec<u8>, SourceError> {
    let limit = match limit {
        Some(limit) => limit,
        None if file.len().is_some() => u64::MAX,
        None => DEFAULT_STREAM_LIMIT,
    };
    if file.len().is_some_and(|len| len > limit) {
        return Err(SourceError::TooLarge { limit });
    }
    let mut bounded = file.take(limit.saturating_add(1));
    let mut bytes = Vec::new();
    loop {
        let got = bounded.by_ref().take(STEP as u64).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit {
            return Err(SourceError::TooLarge { limit });
        }
        // A terminal reports its end only once, so it must not be asked again.
        if got < STEP || (PAUSES.contains(&bytes.len()) && !is_wanted(&bytes)) {
            return Ok(bytes);
        }
    }
}
