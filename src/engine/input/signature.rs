//! What the first bytes of an input say about the rest.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::Stream;
use super::archive::Archive;
use super::foreign::{FOREIGN_FORMATS, ForeignFormat};
use super::magic::{LENGTH, Magic, at, between};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileSignature {
    Packed(Archive),
    Utf16(&'static Encoding),
    Foreign(&'static ForeignFormat),
    /// What `sample --save` writes.
    SavedSample,
}

/// How a saved sample begins. The first and the last two bytes show a transfer that took it for text.
pub const STATE_MAGIC: &[u8; 12] = b"\x89hksample\0\r\n";

/// The formats that some command reads.
static SIGNATURES: &[(Magic, FileSignature)] = {
    use Archive::{Bzip2, Gzip, Xz, Zstd};
    use FileSignature::{Packed, SavedSample, Utf16};
    &[
        (Magic(&[at(0, b"\x1f\x8b")]), Packed(Gzip)),
        (Magic(&[at(0, b"\x28\xb5\x2f\xfd")]), Packed(Zstd)),
        // The sixteen skippable frames of RFC 8878, section 3.1.2.
        (
            Magic(&[between(0, b"\x50\x2a\x4d\x18", b"\x5f\x2a\x4d\x18")]),
            Packed(Zstd),
        ),
        (Magic(&[at(0, b"\xfd7zXZ\0")]), Packed(Xz)),
        // The compression level, and then a block or the end of an empty stream.
        (
            Magic(&[between(0, b"BZh11AY&SY", b"BZh91AY&SY")]),
            Packed(Bzip2),
        ),
        (
            Magic(&[between(0, b"BZh1\x17rE8P\x90", b"BZh9\x17rE8P\x90")]),
            Packed(Bzip2),
        ),
        (Magic(&[at(0, b"\xff\xfe")]), Utf16(UTF_16LE)),
        (Magic(&[at(0, b"\xfe\xff")]), Utf16(UTF_16BE)),
        (Magic(&[at(0, STATE_MAGIC)]), SavedSample),
    ]
};

/// Foreign formats come first, since the byte-order mark of UTF-32LE starts with that of UTF-16LE.
fn signatures() -> impl Iterator<Item = (&'static Magic, FileSignature)> {
    let foreign = FOREIGN_FORMATS.iter().flat_map(|format| {
        (format.magics.iter()).map(move |magic| (magic, FileSignature::Foreign(format)))
    });
    foreign.chain(SIGNATURES.iter().map(|(magic, known)| (magic, *known)))
}

impl FileSignature {
    /// `start` is as much as could be a signature, or all there is. An archive is known by its first
    /// four bytes, so that one cut short within its signature is not taken for text.
    pub fn of(start: &[u8]) -> Option<Self> {
        let found = signatures().find(|(magic, signature)| {
            let may_be_cut = start.len() >= 4 && matches!(signature, Self::Packed(_));
            magic.matches(start) || (may_be_cut && magic.begins_with(start))
        });
        found.map(|(_, signature)| signature)
    }
}

/// A stream whose signature can be looked at before it is read.
pub struct Peekable<'a> {
    start: [u8; LENGTH],
    unread: std::ops::Range<usize>,
    rest: Stream<'a>,
}

impl<'a> Peekable<'a> {
    pub fn new(rest: Stream<'a>) -> Self {
        Self {
            start: [0; LENGTH],
            unread: 0..0,
            rest,
        }
    }

    /// It waits for more bytes only while those so far could grow into a signature and hold no
    /// newline, so the first line of a live log is never delayed. A signature that lies past a
    /// newline, or at a later offset as tar's does, is seen if it arrives with the first bytes.
    /// After an error it can be asked again.
    pub fn signature(&mut self) -> io::Result<Option<FileSignature>> {
        loop {
            let (start, room) = self.start.split_at_mut(self.unread.end);
            let may_grow =
                !start.contains(&b'\n') && signatures().any(|(magic, _)| magic.begins_with(start));
            match if may_grow { self.rest.read(room)? } else { 0 } {
                0 => return Ok(FileSignature::of(start)),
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
