//! What the first bytes of an input say about the rest.

use std::io::{self, Cursor, Read};

use crate::engine::sample::Fault;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Signature {
    Gzip,
    Zstd,
    /// Text whose line ends are not single bytes.
    WideText(&'static str),
    /// Compressed data that would otherwise be sampled as if it were lines.
    OtherArchive(&'static str),
}

/// Bytes enough for any signature.
pub const LENGTH: usize = 10;

/// Where one is a prefix of another, the longer comes first.
const SIGNATURES: [(&[u8], Signature); 10] = [
    (b"\x1f\x8b", Signature::Gzip),
    (b"\x28\xb5\x2f\xfd", Signature::Zstd),
    // The skippable frame with which pzstd begins.
    (b"\x50\x2a\x4d\x18", Signature::Zstd),
    (b"\xff\xfe\0\0", Signature::WideText("UTF-32LE")),
    (b"\0\0\xfe\xff", Signature::WideText("UTF-32BE")),
    (b"\xff\xfe", Signature::WideText("UTF-16LE")),
    (b"\xfe\xff", Signature::WideText("UTF-16BE")),
    (b"\xfd7zXZ\0", Signature::OtherArchive("xz")),
    (b"BZh91AY&SY", Signature::OtherArchive("bzip2")),
    (b"PK\x03\x04", Signature::OtherArchive("zip or xlsx")),
];

pub type Stream<'a> = Box<dyn Read + Send + 'a>;

impl Signature {
    pub fn of(start: &[u8]) -> Option<Self> {
        let found = SIGNATURES
            .iter()
            .find(|(magic, _)| start.starts_with(magic));
        found.map(|&(_, signature)| signature)
    }

    /// Reads the signature of `stream` and puts its bytes back. It waits for more bytes only while
    /// those so far could grow into a signature, so a short first line of a live log is not delayed.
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
            Self::WideText(name) | Self::OtherArchive(name) => name,
        }
    }

    /// The contents of every member of `stream`, which has this signature.
    pub fn unpack(self, stream: Stream) -> Result<Stream, Fault> {
        match self {
            Self::Gzip => Ok(Box::new(flate2::read::MultiGzDecoder::new(stream))),
            #[cfg(feature = "zstd")]
            Self::Zstd => Ok(Box::new(zstd::Decoder::new(stream).map_err(Fault::Read)?)),
            Self::WideText(name) => Err(Fault::Encoding(name)),
            _ => Err(Fault::UnknownArchive(self.name())),
        }
    }
}
