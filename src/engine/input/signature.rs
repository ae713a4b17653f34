//! What the first bytes of an input say about the rest.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::Stream;
use super::archive::Archive;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileSignature {
    Packed(Archive),
    Utf16(&'static Encoding),
    /// Other text whose line ends are not single bytes.
    WideText(&'static str),
    /// Compressed data that would otherwise be taken for lines.
    OtherArchive(&'static str),
    /// What `sample --save` writes.
    SavedSample,
}

/// How a saved sample begins. The first and the last two bytes show a transfer that took it for text.
pub const STATE_MAGIC: &[u8; 12] = b"\x89hksample\0\r\n";

/// Bytes enough for any signature.
pub const LENGTH: usize = TAR_MAGIC_OFFSET + 8;

const TAR_MAGIC_OFFSET: usize = 257;
/// POSIX's and GNU's, each with its version.
const TAR_MAGICS: [&[u8]; 2] = [b"ustar\x0000", b"ustar  \0"];

/// The least and the greatest that each byte may be.
struct Magic(&'static [u8], &'static [u8]);

const fn exactly(bytes: &'static [u8]) -> Magic {
    Magic(bytes, bytes)
}

impl Magic {
    /// Whether the two agree as far as both go.
    fn fits(&self, start: &[u8]) -> bool {
        let ranges = self
            .0
            .iter()
            .zip(self.1)
            .map(|(least, greatest)| least..=greatest);
        ranges.zip(start).all(|(range, byte)| range.contains(&byte))
    }
}

/// Where one is a prefix of another, the longer comes first.
static SIGNATURES: &[(Magic, FileSignature)] = {
    use Archive::{Bzip2, Gzip, Xz, Zstd};
    use FileSignature::{OtherArchive, Packed, SavedSample, Utf16, WideText};
    &[
        (exactly(b"\x1f\x8b"), Packed(Gzip)),
        (exactly(b"\x28\xb5\x2f\xfd"), Packed(Zstd)),
        // The sixteen skippable frames of RFC 8878, section 3.1.2.
        (
            Magic(b"\x50\x2a\x4d\x18", b"\x5f\x2a\x4d\x18"),
            Packed(Zstd),
        ),
        (exactly(b"\xfd7zXZ\0"), Packed(Xz)),
        // The compression level, and then a block or the end of an empty stream.
        (Magic(b"BZh11AY&SY", b"BZh91AY&SY"), Packed(Bzip2)),
        (
            Magic(b"BZh1\x17rE8P\x90", b"BZh9\x17rE8P\x90"),
            Packed(Bzip2),
        ),
        (exactly(b"\xff\xfe\0\0"), WideText("UTF-32LE")),
        (exactly(b"\0\0\xfe\xff"), WideText("UTF-32BE")),
        (exactly(b"\xff\xfe"), Utf16(UTF_16LE)),
        (exactly(b"\xfe\xff"), Utf16(UTF_16BE)),
        (exactly(b"\x04\x22\x4d\x18"), OtherArchive("lz4")),
        (exactly(b"\x02\x21\x4c\x18"), OtherArchive("lz4")),
        (exactly(b"7z\xbc\xaf\x27\x1c"), OtherArchive("7z")),
        (exactly(b"\x1f\x9d"), OtherArchive("compress (.Z)")),
        (exactly(b"PK\x03\x04"), OtherArchive("zip or xlsx")),
        (exactly(STATE_MAGIC), SavedSample),
    ]
};

impl FileSignature {
    /// `start` is as much as could be a signature, or all there is. An archive is known by its first
    /// four bytes, so that one cut short within its signature is not taken for text.
    pub fn of(start: &[u8]) -> Option<Self> {
        let found = SIGNATURES.iter().find(|(magic, signature)| {
            let is_cut = start.len() >= 4 && matches!(signature, Self::Packed(_));
            (magic.0.len() <= start.len() || is_cut) && magic.fits(start)
        });
        let tar = || {
            let magic = start.get(TAR_MAGIC_OFFSET..LENGTH)?;
            TAR_MAGICS
                .contains(&magic)
                .then_some(Self::OtherArchive("tar"))
        };
        found.map(|&(_, signature)| signature).or_else(tar)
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

    /// It waits for more bytes only while those so far could grow into a signature, so a short
    /// first line of a live log is not delayed. Nor does it wait for tar's, which is seen if the
    /// first block arrives in one piece. After an error it can be asked again.
    pub fn signature(&mut self) -> io::Result<Option<FileSignature>> {
        loop {
            let (start, room) = self.start.split_at_mut(self.unread.end);
            let may_grow = (SIGNATURES.iter())
                .any(|(magic, _)| magic.0.len() > start.len() && magic.fits(start));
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
