//! The reasons why a line of a manifest cannot be used, each with the message that the user sees.
//!
//! A parser often knows only that it found no digest. The `explained_by` methods then look at the
//! whole line for a more helpful cause, such as an HTML error page saved in place of the manifest.

use bstr::ByteSlice;

use super::syntax::{TaggedLine, is_short_hex, words};
use crate::engine::hash::Algorithm;

#[derive(Debug, PartialEq)]
pub struct DamagedLine {
    pub line: u64,
    pub damage: Damage,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Damage {
    #[error("no digest found")]
    NoDigest,
    /// A line with nothing like a digest in it, so it cannot be a damaged entry. See
    /// [`is_heading`].
    #[error("no digest found")]
    Heading,
    #[error("a name with no digest before it; was a variable unset?")]
    DigestLeftOut,
    #[error("the digest has {digits} hex digits, but SHA-2 digests have 56, 64, 96 or 128")]
    UnknownLength { digits: usize },
    #[error("the digest has {digits} hex digits and no label; for a CRC or xxHash, give -a")]
    ShortDigest { digits: usize },
    #[error("the digest has {bits} bits, but {algorithm} gives {}", 8 * algorithm.digest_len())]
    WrongLengthForAlgorithm { algorithm: Algorithm, bits: usize },
    #[error("the digest holds a character that is not a hex digit")]
    NotHex,
    #[error("{0} is not an algorithm that can be checked here")]
    UnknownAlgorithm(String),
    #[error(
        "ambiguous: either end of the line could be the digest; write it as `SHA256 (NAME) = DIGEST`"
    )]
    TwoDigests,
    #[error("ambiguous: line feeds and NULs both end entries")]
    MixedTerminators,
    #[error(r"the name holds an escape other than \\, \n and \r")]
    UnknownEscape,
    #[error("a carriage return inside the line; save the file with LF or CRLF line ends")]
    CarriageReturn,
    #[error("PowerShell cut this row short; write the table with `Out-File -Width 4096`")]
    ShortenedRow,
    #[error(
        "ambiguous: the hex on the next line could be the rest of this digest, or another; \
         indent it if it is the rest"
    )]
    UnindentedGroups,
    #[error("a PowerShell list needs the lines Algorithm, Hash and Path, in that order")]
    IncompleteList,
    #[error(
        "ambiguous: the wrapped Path of this record could be joined in two ways; \
         write the list with `Out-File -Width 4096`"
    )]
    UnclearWrap,
    #[error(
        r#"a link's line must read #hashkit-link "NAME" "TARGET", with \xHH as its only escape"#
    )]
    MalformedLink,
    #[error("a #hashkit- line that this version does not know; was it written by a later one?")]
    UnknownDirective,
    #[error("the entries share names so long that they would take many times the manifest's size")]
    NamesTooLong,
    #[error("the size is not a whole number of bytes")]
    NotASize,
    /// A line breaks the rules of a structured format. The text says what the format requires
    /// there.
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("no digest follows this certutil heading")]
    HeadingWithoutDigest,
    #[error("text outside the signed part of a PGP message")]
    Unsigned,
    #[error("the PGP message ends before its signature does")]
    SignatureCutOff,
    #[error("this is HTML or XML; was an error page saved in place of the checksums?")]
    Markup,
    #[error("this is a server's error message; was a failed download saved as the checksums?")]
    ServerError,
    #[error("this JSON is not what --format json writes; --search finds a digest in any document")]
    OtherJson,
    #[error("the line holds a terminal's colour codes; save the output without colour")]
    ColourCodes,
    #[error(
        "the line holds a no-break space, as text from a web page can; replace it with a space"
    )]
    NoBreakSpace,
    #[error("this is binary data, or UTF-16 without a byte-order mark")]
    Binary,
    #[error("the line is longer than the limit of 1 MiB")]
    TooLong,
}

impl Damage {
    /// Whether the file is not a usable manifest at all, so that parsing should stop.
    pub fn is_fatal(&self) -> bool {
        matches!(self, Self::Binary | Self::TooLong | Self::NamesTooLong)
    }

    /// Rejects a line that contains a NUL or a CR, since another program could see two lines there.
    pub fn check_controls(line: &[u8]) -> Result<(), Self> {
        match memchr::memchr2(0, b'\r', line).map(|position| line[position]) {
            Some(0) => Err(Self::Binary),
            Some(_) => Err(Self::CarriageReturn.explained_by(line)),
            None => Ok(()),
        }
    }

    /// Returns a more specific cause than `self`, if the look of the whole `line` suggests one.
    pub fn explained_by(self, line: &[u8]) -> Self {
        let is_binary = |byte: &u8| byte.is_ascii_control() && !b"\t\n\x0c\r\x1b".contains(byte);
        match self {
            _ if line.iter().any(is_binary) => Self::Binary,
            Self::NoDigest if line.trim_ascii_start().starts_with(b"<") => Self::Markup,
            Self::NoDigest if is_server_error(line) => Self::ServerError,
            Self::NoDigest if is_json(line.trim_ascii()) => Self::OtherJson,
            Self::NoDigest if matches!(line, [b' ', b' ' | b'*', first, ..] if *first != b' ') => {
                Self::DigestLeftOut
            }
            Self::NoDigest if is_heading(line) => Self::Heading,
            Self::NoDigest | Self::UnknownLength { digits: 16 } => {
                let ends = [words(line).next(), words(line).last()];
                let short = ends.into_iter().flatten().find(|word| is_short_hex(word));
                short.map_or(self, |word| Self::ShortDigest { digits: word.len() })
            }
            other => other,
        }
    }

    /// Replaces a vague cause if `line` contains a colour code or a no-break space. Such a line
    /// looks correct on screen, so the user needs to be told.
    pub fn explained_by_invisible_characters(self, line: &[u8]) -> Self {
        let is_vague = matches!(
            self,
            Self::NoDigest | Self::NotHex | Self::NotASize | Self::Expected(_)
        );
        match self {
            _ if is_vague && line.contains_str("\x1b[") => Self::ColourCodes,
            _ if is_vague && line.contains_str("\u{a0}") => Self::NoBreakSpace,
            other => other,
        }
    }
}

/// Whether `line` is a heading or prose, such as `Version: 2.0` or `SHA256`: it has nothing like a
/// digest, and no place where one is missing. A BSD-style tagged line has such a place, and
/// certutil prints its error message where the digest would be.
pub fn is_heading(line: &[u8]) -> bool {
    let is_like_digest = |word: &[u8]| {
        let has = |class: fn(&u8) -> bool| word.iter().any(class);
        let is_hex = word.iter().all(u8::is_ascii_hexdigit);
        let is_mixed = has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic);
        match word.len() {
            ..8 => false,
            8..16 => is_hex && is_mixed,
            16..32 => is_hex || is_mixed,
            _ => true,
        }
    };
    let hex_words = words(line).filter(|word| word.iter().all(u8::is_ascii_hexdigit));
    TaggedLine::split(line).is_none()
        && !line.starts_with(b"CertUtil:")
        && hex_words.map(<[u8]>::len).sum::<usize>() < 16
        && !line
            .split(|byte| !byte.is_ascii_alphanumeric())
            .any(is_like_digest)
}

fn is_json(line: &[u8]) -> bool {
    matches!(line, b"{" | b"[" | [b'{', b'"', ..] | [b'[', b'{', ..])
}

/// Whether `line` is an HTTP error message, such as `Not Found`, `404: Not Found` or
/// `{"message":"Not Found"}`.
fn is_server_error(line: &[u8]) -> bool {
    const REASONS: [&str; 11] = [
        "not found",
        "page not found",
        "bad request",
        "unauthorized",
        "forbidden",
        "access denied",
        "too many requests",
        "internal server error",
        "bad gateway",
        "service unavailable",
        "gateway timeout",
    ];
    let line = line.trim_ascii().to_ascii_lowercase();
    if line.starts_with(b"{") {
        return REASONS.iter().any(|reason| line.contains_str(reason));
    }
    let words: Vec<&[u8]> = line
        .split(|byte| !byte.is_ascii_alphabetic())
        .filter(|word| !word.is_empty())
        .skip_while(|&word| word == b"http" || word == b"error")
        .collect();
    let phrase = words.join(&b' ');
    REASONS.iter().any(|reason| phrase == reason.as_bytes())
}
