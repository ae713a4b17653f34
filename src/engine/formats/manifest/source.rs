//! Reads a manifest or another document into memory, within a size limit. While reading a large
//! file, it checks the start, so that a disk image given by mistake is not read to its end.

use std::io::{self, Read};

use super::{Manifest, ParseOptions};
use crate::engine::io::input::Opened;
use crate::engine::io::text::has_utf16_bom;

/// The default limit for a pipe or a device, which could be endless. A regular file has none.
const DEFAULT_STREAM_LIMIT: u64 = 2 << 30;
/// How much is read at a time. Without a bound, `read_to_end` would zero up to twice the memory
/// that it fills.
const READ_SIZE: usize = 256 << 10;
/// The lengths at which reading pauses to check that this is the right kind of file. The second is
/// longer than the longest allowed line, even in UTF-16.
const CHECK_AT_LENS: [usize; 2] = [READ_SIZE, 16 * READ_SIZE];

#[derive(Debug, thiserror::Error)]
pub enum SourceError {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("longer than the limit of {limit} bytes")]
    TooLarge { limit: u64 },
    #[error("not a text file")]
    NotText,
}

/// Reads the bytes of a manifest, for [`Manifest::parse`]. If a large file is clearly not a
/// manifest, only its start is returned. Parsing that finds no entry, and the damage shows why.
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

/// Reads a whole document without parsing it, because it must not be parsed yet or has no grammar.
/// A large file is refused if its start is clearly not text.
pub fn read_text(file: Opened, limit: Option<u64>) -> Result<Vec<u8>, SourceError> {
    let mut is_text = true;
    let bytes = read_while(file, limit, |head| {
        // About one byte in ten of compressed data is a control character. In a manifest with NUL
        // terminators, at most one in 36 is.
        let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        is_text = has_utf16_bom(head) || head.iter().filter(is_control).count() < head.len() / 16;
        is_text
    })?;
    is_text.then_some(bytes).ok_or(SourceError::NotText)
}

/// Reads all of `file`, but stops early if `is_wanted` returns false for the bytes so far. It is
/// asked at each of [`CHECK_AT_LENS`].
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
        let got = bounded
            .by_ref()
            .take(READ_SIZE as u64)
            .read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit {
            return Err(SourceError::TooLarge { limit });
        }
        // A short read means EOF. A terminal reports EOF only once, so do not read it again.
        if got < READ_SIZE || (CHECK_AT_LENS.contains(&bytes.len()) && !is_wanted(&bytes)) {
            return Ok(bytes);
        }
    }
}
