//! Writes the output line for one digest and its subject: a file name, or a line of input. A
//! [`LineStyle`] combines the encoding of the digest with the layout of the line.
//! [`DigestFormat::push_digest`] writes a digest alone, for masking.

use std::num::NonZeroU64;

use base64ct::{Base64, Base64UrlUnpadded, Encoding};

use super::{json, link_line, syntax};
use crate::engine::hash::{Algorithm, Digest};

#[derive(Clone, Copy, PartialEq)]
pub enum DigestFormat {
    Hex,
    Base64,
    /// The URL-safe alphabet with no padding, as in a JWT (RFC 7515 §2).
    Base64Url,
    Sri,
    Raw,
    Json,
}

#[derive(Clone, Copy, PartialEq)]
pub enum LineLayout {
    /// `DIGEST  name`
    Text,
    /// `DIGEST *name`
    Binary,
    /// `LABEL (name) = DIGEST`, the BSD-style line of `--tag`
    Tagged,
    DigestAlone,
}

/// The two names by which a line can refer to its hash function.
#[derive(Clone, Copy)]
pub struct Naming<'a> {
    /// For BSD-style `--tag` lines, such as `SHA512/256`.
    pub label: &'a str,
    /// For JSON and `sri`, such as `sha512-256`.
    pub name: &'a str,
}

impl Naming<'_> {
    pub fn of(algorithm: Algorithm) -> Self {
        let (label, name) = (algorithm.label(), algorithm.name());
        Self { label, name }
    }
}

#[derive(Clone, Copy)]
pub struct LineStyle {
    pub format: DigestFormat,
    pub layout: LineLayout,
    pub terminator: u8,
}

impl DigestFormat {
    /// Whether the format can follow the `=` of a BSD-style line.
    pub fn fits_tagged_line(self) -> bool {
        matches!(self, Self::Hex | Self::Base64 | Self::Base64Url)
    }

    /// Appends the text of `digest` alone, with no name and no terminator.
    ///
    /// # Panics
    ///
    /// For [`Self::Raw`], which is not text.
    #[inline]
    pub fn push_digest(self, out: &mut Vec<u8>, naming: Naming<'_>, digest: &Digest) {
        self.push_prefix(out, naming);
        // The text is encoded in place. Base64 is longer than hex only for a digest of one byte.
        let start = out.len();
        out.resize(start + (2 * digest.len()).max(4), 0);
        let len = self.encode(digest, &mut out[start..]).len();
        out.truncate(start + len);
    }

    /// Appends the `sha384-` with which an SRI digest starts. Other formats have no prefix.
    #[inline]
    fn push_prefix(self, out: &mut Vec<u8>, naming: Naming<'_>) {
        if self == Self::Sri {
            append(out, [naming.name.as_bytes(), b"-"]);
        }
    }

    /// Writes `digest` as hex or base64 at the start of `buffer`, and returns that text.
    #[inline]
    fn encode<'b>(self, digest: &Digest, buffer: &'b mut [u8]) -> &'b str {
        let text = match self {
            Self::Hex | Self::Json => {
                const_hex::encode_to_str(&**digest, &mut buffer[..2 * digest.len()])
                    .ok()
                    .map(|text| &*text)
            }
            Self::Base64 | Self::Sri => Base64::encode(digest, buffer).ok(),
            Self::Base64Url => Base64UrlUnpadded::encode(digest, buffer).ok(),
            Self::Raw => unreachable!("a raw digest is not text"),
        };
        text.expect("the buffer has room for the digest")
    }
}

impl LineStyle {
    /// Appends the line for a file. Its name is escaped if it could otherwise break the line.
    pub fn push_file(&self, line: &mut Vec<u8>, naming: Naming<'_>, name: &[u8], digest: &Digest) {
        self.push_parts(line, naming, name, digest, None);
    }

    /// Like [`Self::push_file`], but if `count` is given, writes the digest of a multipart upload:
    /// `DIGEST-COUNT`.
    pub fn push_parts(
        &self,
        line: &mut Vec<u8>,
        naming: Naming<'_>,
        name: &[u8],
        digest: &Digest,
        count: Option<NonZeroU64>,
    ) {
        let is_escapable = self.terminator == b'\n'
            && self.layout != LineLayout::DigestAlone
            && !matches!(self.format, DigestFormat::Raw | DigestFormat::Json);
        let escaped = is_escapable.then(|| syntax::escape(name)).flatten();
        if escaped.is_some() {
            line.push(b'\\');
        }
        let name = escaped.as_deref().unwrap_or(name);
        self.push(line, naming, (json::PATH, name), digest, count);
    }

    /// Appends the line for a symlink. Layouts that have only digests cannot represent one, so the
    /// caller must not use this for them.
    pub fn push_link(&self, line: &mut Vec<u8>, naming: Naming<'_>, name: &[u8], target: &[u8]) {
        if self.format == DigestFormat::Json {
            let (key, target) = json::LINK.pair(target);
            let fields = [("algorithm", Some(naming.name)), (key, Some(&*target))];
            json::push_object(line, json::PATH, name, &fields);
        } else {
            link_line::push(line, name, target);
        }
        line.push(self.terminator);
    }

    /// Appends the line for one line of input, with `text` unescaped in place of a file name.
    #[inline]
    pub fn push_text(&self, line: &mut Vec<u8>, naming: Naming<'_>, text: &[u8], digest: &Digest) {
        self.push(line, naming, (json::LINE, text), digest, None);
    }

    #[inline]
    fn push(
        &self,
        line: &mut Vec<u8>,
        naming: Naming<'_>,
        (key, subject): (json::BytesKey, &[u8]),
        digest: &Digest,
        part_count: Option<NonZeroU64>,
    ) {
        if self.format == DigestFormat::Raw {
            return line.extend_from_slice(digest);
        }
        let mut buffer = [0; 2 * Digest::MAX_LEN];
        let text = self.format.encode(digest, &mut buffer);
        let counted = part_count.map(|count| format!("{text}-{count}"));
        let text = counted.as_deref().unwrap_or(text);
        if self.format == DigestFormat::Json {
            let fields = [("algorithm", naming.name), ("digest", text)];
            json::push_object(line, key, subject, &fields);
            return line.push(self.terminator);
        }
        self.format.push_prefix(line, naming);
        let text = text.as_bytes();
        match self.layout {
            LineLayout::Text => append(line, [text, b"  ", subject]),
            LineLayout::Binary => append(line, [text, b" *", subject]),
            LineLayout::Tagged => append(
                line,
                [naming.label.as_bytes(), b" (", subject, b") = ", text],
            ),
            LineLayout::DigestAlone => append(line, [text]),
        }
        line.push(self.terminator);
    }
}

#[inline(always)]
fn append<const N: usize>(line: &mut Vec<u8>, pieces: [&[u8]; N]) {
    for piece in pieces {
        line.extend_from_slice(piece);
    }
}
