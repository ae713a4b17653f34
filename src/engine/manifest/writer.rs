//! Writes one digest and its subject as a line, in each format and layout.

use std::num::NonZeroU64;

use base64ct::{Base64, Encoding};

use super::{json, link_line, syntax};
use crate::engine::hash::Digest;

#[derive(Clone, Copy, PartialEq)]
pub enum DigestFormat {
    Hex,
    Base64,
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
    /// `LABEL (name) = DIGEST`
    Tagged,
    DigestAlone,
}

/// What a line calls the function that made its digest.
#[derive(Clone, Copy)]
pub struct Naming<'a> {
    /// For tagged lines, such as `SHA512/256`.
    pub label: &'a str,
    /// For JSON and `sri`, such as `sha512-256`.
    pub name: &'a str,
}

#[derive(Clone, Copy)]
pub struct LineStyle {
    pub format: DigestFormat,
    pub layout: LineLayout,
    pub terminator: u8,
}

impl LineStyle {
    /// Appends the line for a file. Its name is escaped if it could otherwise break the line.
    pub fn push_file(&self, line: &mut Vec<u8>, naming: Naming<'_>, name: &[u8], digest: &Digest) {
        self.push_parts(line, naming, name, digest, None);
    }

    /// As [`Self::push_file`], with `-COUNT` after the digest if it stands for so many parts.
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

    /// Appends the line for a symbolic link. There is none where digests stand alone.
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

    /// Appends the line for one line of input, which is repeated as it is.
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
        let mut buffer = [0; 2 * Digest::MAX_LEN];
        let text = match self.format {
            DigestFormat::Raw => return line.extend_from_slice(digest),
            DigestFormat::Hex | DigestFormat::Json => {
                const_hex::encode_to_str(&**digest, &mut buffer[..2 * digest.len()])
                    .ok()
                    .map(|text| &*text)
            }
            DigestFormat::Base64 | DigestFormat::Sri => Base64::encode(digest, &mut buffer).ok(),
        };
        let text = text.expect("the buffer holds the longest digest");
        let counted = part_count.map(|count| format!("{text}-{count}"));
        let text = counted.as_deref().unwrap_or(text);
        if self.format == DigestFormat::Json {
            let fields = [("algorithm", naming.name), ("digest", text)];
            json::push_object(line, key, subject, &fields);
            return line.push(self.terminator);
        }
        if self.format == DigestFormat::Sri {
            line.extend_from_slice(naming.name.as_bytes());
            line.push(b'-');
        }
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
