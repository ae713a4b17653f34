//! Identifies the type of an input by its magic bytes.
//!
//! [`FileType::of`] looks the first bytes up in two tables: the types that hashkit reads, and the
//! foreign formats that it refuses. [`Peekable`] does the same for a stream, without consuming it.

use std::io::{self, Read};

use super::decompress::Decoder;
use super::foreign::{FOREIGN_FORMATS, ForeignFormat};
use super::lookahead::Blocks;
use super::magic::{LENGTH, Magic, at, between};
use crate::engine::io::compression::CompressionFormat;

/// A type of input that cannot be split into records as it is. Plain text has no `FileType`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileType {
    Compressed(CompressionFormat),
    /// Text that starts with a UTF-16 BOM.
    Utf16,
    Foreign(&'static ForeignFormat),
    /// What `sample --save` writes.
    SavedSample,
}

/// The magic bytes of a saved sample. As in PNG, the high first byte and the final CRLF reveal a
/// transfer that altered the file as text.
pub const STATE_MAGIC: &[u8; 12] = b"\x89hksample\0\r\n";

/// The formats that some command reads.
static KNOWN_TYPES: &[(Magic, FileType)] = {
    use CompressionFormat::{Bzip2, Gzip, Xz, Zstd};
    use FileType::{Compressed, SavedSample, Utf16};
    &[
        (Magic(&[at(0, b"\x1f\x8b")]), Compressed(Gzip)),
        (Magic(&[at(0, b"\x28\xb5\x2f\xfd")]), Compressed(Zstd)),
        // The sixteen skippable frames of RFC 8878, section 3.1.2.
        (
            Magic(&[between(0, b"\x50\x2a\x4d\x18", b"\x5f\x2a\x4d\x18")]),
            Compressed(Zstd),
        ),
        (Magic(&[at(0, b"\xfd7zXZ\0")]), Compressed(Xz)),
        // The compression level, and then a block or the end of an empty stream.
        (
            Magic(&[between(0, b"BZh11AY&SY", b"BZh91AY&SY")]),
            Compressed(Bzip2),
        ),
        (
            Magic(&[between(0, b"BZh1\x17rE8P\x90", b"BZh9\x17rE8P\x90")]),
            Compressed(Bzip2),
        ),
        // A BOM and any byte. These make `Peekable` wait for the three bytes that
        // `text::decoding_reader` must be able to read without a `WouldBlock` between them.
        (Magic(&[between(0, b"\xff\xfe\0", b"\xff\xfe\xff")]), Utf16),
        (Magic(&[between(0, b"\xfe\xff\0", b"\xfe\xff\xff")]), Utf16),
        // A BOM and then EOF: an empty text.
        (Magic(&[at(0, b"\xff\xfe")]), Utf16),
        (Magic(&[at(0, b"\xfe\xff")]), Utf16),
        (Magic(&[at(0, STATE_MAGIC)]), SavedSample),
    ]
};

/// Returns every magic number with its type. Foreign formats come first, since the BOM of UTF-32LE
/// starts with that of UTF-16LE.
fn magic_numbers() -> impl Iterator<Item = (&'static Magic, FileType)> {
    let foreign = FOREIGN_FORMATS.iter().flat_map(|format| {
        (format.magics.iter()).map(move |magic| (magic, FileType::Foreign(format)))
    });
    foreign.chain(KNOWN_TYPES.iter().map(|(magic, known)| (magic, *known)))
}

impl FileType {
    /// Identifies an input from `start`, which is its first [`LENGTH`] bytes, or all that are
    /// available. For a compressed format, four matching bytes are enough, so that a file that is
    /// truncated within its magic number is not taken for text.
    pub fn of(start: &[u8]) -> Option<Self> {
        let found = magic_numbers().find(|(magic, file_type)| {
            let may_be_cut = start.len() >= 4 && matches!(file_type, Self::Compressed(_));
            magic.matches(start) || (may_be_cut && magic.could_match_with_more(start))
        });
        found.map(|(_, file_type)| file_type)
    }
}

/// A stream whose first bytes can be inspected, and are then still returned by `read`.
pub struct Peekable<'a> {
    start: [u8; LENGTH],
    /// The part of `start` that has been filled and that `read` has yet to return.
    unread: std::ops::Range<usize>,
    rest: Box<dyn Decoder + 'a>,
}

impl<'a> Peekable<'a> {
    pub fn new(rest: Box<dyn Decoder + 'a>) -> Self {
        Self {
            start: [0; LENGTH],
            unread: 0..0,
            rest,
        }
    }

    /// Reads enough of the stream to identify it. After an error, it can be called again.
    ///
    /// It waits for more bytes only while those so far are the start of some magic number and
    /// contain no newline, so the first line of a live log is never delayed. A magic number that
    /// extends past a newline, or starts at a later offset as tar's does, is therefore recognised
    /// only if it arrives with the first bytes.
    pub fn file_type(&mut self) -> io::Result<Option<FileType>> {
        loop {
            let (start, room) = self.start.split_at_mut(self.unread.end);
            let may_grow = !start.contains(&b'\n')
                && magic_numbers().any(|(magic, _)| magic.could_match_with_more(start));
            match if may_grow { self.rest.read(room)? } else { 0 } {
                0 => return Ok(FileType::of(start)),
                count => self.unread.end += count,
            }
        }
    }
}

impl Read for Peekable<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.is_empty() {
            return self.rest.read(buffer);
        }
        let count = (&self.start[self.unread.clone()]).read(buffer)?;
        self.unread.start += count;
        Ok(count)
    }
}

impl Decoder for Peekable<'_> {
    fn take_blocks(&mut self) -> Option<Blocks> {
        self.unread.is_empty().then(|| self.rest.take_blocks())?
    }
}
