//! What the first bytes of an input say about the rest.

use std::io::{self, Cursor, Read};

use super::gzip::Members;
use crate::engine::sample::{Fault, state};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signature {
    Gzip,
    Zstd,
    /// Text whose line ends are not single bytes.
    WideText(&'static str),
    /// Compressed data that would otherwise be sampled as if it were lines.
    OtherArchive(&'static str),
    /// What `--save` writes.
    State,
}

/// Bytes enough for any signature.
pub const LENGTH: usize = TAR_MAGIC_OFFSET + 8;

const TAR_MAGIC_OFFSET: usize = 257;
/// POSIX's and GNU's, each with its version.
const TAR_MAGICS: [&[u8]; 2] = [b"ustar\x0000", b"ustar  \0"];

const BZIP2: Signature = Signature::OtherArchive("bzip2");

/// Where one is a prefix of another, the longer comes first.
const SIGNATURES: &[(&[u8], Signature)] = &[
    (b"\x1f\x8b", Signature::Gzip),
    (b"\x28\xb5\x2f\xfd", Signature::Zstd),
    // The skippable frame with which pzstd begins.
    (b"\x50\x2a\x4d\x18", Signature::Zstd),
    (b"\xff\xfe\0\0", Signature::WideText("UTF-32LE")),
    (b"\0\0\xfe\xff", Signature::WideText("UTF-32BE")),
    (b"\xff\xfe", Signature::WideText("UTF-16LE")),
    (b"\xfe\xff", Signature::WideText("UTF-16BE")),
    (b"\xfd7zXZ\0", Signature::OtherArchive("xz")),
    // The digit is the compression level.
    (b"BZh11AY&SY", BZIP2),
    (b"BZh21AY&SY", BZIP2),
    (b"BZh31AY&SY", BZIP2),
    (b"BZh41AY&SY", BZIP2),
    (b"BZh51AY&SY", BZIP2),
    (b"BZh61AY&SY", BZIP2),
    (b"BZh71AY&SY", BZIP2),
    (b"BZh81AY&SY", BZIP2),
    (b"BZh91AY&SY", BZIP2),
    (b"\x04\x22\x4d\x18", Signature::OtherArchive("lz4")),
    (b"\x02\x21\x4c\x18", Signature::OtherArchive("lz4")),
    (b"7z\xbc\xaf\x27\x1c", Signature::OtherArchive("7z")),
    (b"\x1f\x9d", Signature::OtherArchive("compress (.Z)")),
    (state::MAGIC, Signature::State),
    (b"PK\x03\x04", Signature::OtherArchive("zip or xlsx")),
];

pub type Stream<'a> = Box<dyn Read + Send + 'a>;

impl Signature {
    pub fn of(start: &[u8]) -> Option<Self> {
        let found = SIGNATURES
            .iter()
            .find(|(magic, _)| start.starts_with(magic));
        let tar = || {
            let magic = start.get(TAR_MAGIC_OFFSET..LENGTH)?;
            TAR_MAGICS
                .contains(&magic)
                .then_some(Self::OtherArchive("tar"))
        };
        found.map(|&(_, signature)| signature).or_else(tar)
    }

    /// Reads the signature of `stream` and puts its bytes back. It waits for more bytes only while
    /// those so far could grow into a signature, so a short first line of a live log is not delayed.
    /// Nor does it wait for tar's, which is seen if the first block arrives in one piece.
    pub fn peek(mut stream: Stream) -> io::Result<(Option<Self>, Stream)> {
        let (mut start, mut filled) = ([0; LENGTH], 0);
        while (SIGNATURES.iter())
            .any(|(magic, _)| magic.len() > filled && magic.starts_with(&start[..filled]))
        {
            match stream.read(&mut start[filled..])? {
                0 => break,
                count => filled += count,
            }
        }
        let signature = Self::of(&start[..filled]);
        let start = Cursor::new(start).take(filled as u64);
        Ok((signature, Box::new(start.chain(stream))))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::State => "saved sample",
            Self::WideText(name) | Self::OtherArchive(name) => name,
        }
    }

    /// The contents of every member of `stream`, which has this signature.
    pub fn unpack(self, stream: Stream) -> Result<Stream, Fault> {
        match self {
            Self::Gzip => Ok(Box::new(Members::new(stream))),
            #[cfg(feature = "zstd")]
            Self::Zstd => Ok(Box::new(zstd::Decoder::new(stream).map_err(Fault::Read)?)),
            _ => Err(self.refusal(None)),
        }
    }

    /// Why data with this signature is not sampled, when found bare or in the archive `outer`.
    pub fn refusal(self, outer: Option<Self>) -> Fault {
        match (self, outer) {
            (Self::WideText(name), _) => Fault::Encoding(name),
            (Self::State, _) => Fault::SavedState,
            (_, None) => Fault::UnknownArchive(self.name()),
            (_, Some(outer)) => Fault::NestedArchive {
                inner: self.name(),
                outer: outer.name(),
            },
        }
    }
}
