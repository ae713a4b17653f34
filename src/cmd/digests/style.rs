//! Writes one digest and its subject as a line, in each format and layout.

use base64ct::{Base64, Encoding};

use super::{Scheme, json};
use crate::cmd::manifest::syntax;
use crate::engine::hash::Digest;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Lower-case hexadecimal
    Hex,
    /// Standard base64, with padding
    Base64,
    /// ALGORITHM-BASE64, for Subresource Integrity and npm
    Sri,
    /// The digest's bytes, with no name or line end
    Raw,
    /// One object a line, with path, algorithm and digest
    Json,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// `DIGEST  name`
    Text,
    /// `DIGEST *name`
    Binary,
    /// `LABEL (name) = DIGEST`
    Tagged,
    DigestAlone,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub format: Format,
    pub layout: Layout,
    pub terminator: u8,
}

impl Style {
    /// Appends the line for a file. Its name is escaped if it could otherwise break the line.
    pub fn push_file(&self, line: &mut Vec<u8>, scheme: &Scheme, name: &[u8], digest: &Digest) {
        let is_escapable = self.terminator == b'\n'
            && self.layout != Layout::DigestAlone
            && !matches!(self.format, Format::Raw | Format::Json);
        let escaped = is_escapable.then(|| syntax::escape(name)).flatten();
        if escaped.is_some() {
            line.push(b'\\');
        }
        let name = escaped.as_deref().unwrap_or(name);
        self.push(line, scheme, (json::PATH, name), digest);
    }

    /// Appends the line for one line of input, which is repeated as it is.
    pub fn push_text(&self, line: &mut Vec<u8>, scheme: &Scheme, text: &[u8], digest: &Digest) {
        self.push(line, scheme, (json::LINE, text), digest);
    }

    fn push(
        &self,
        line: &mut Vec<u8>,
        scheme: &Scheme,
        (key, subject): (json::BytesKey, &[u8]),
        digest: &Digest,
    ) {
        let mut buffer = [0; 2 * Digest::MAX_LEN];
        let text = match self.format {
            Format::Raw => return line.extend_from_slice(digest),
            Format::Hex | Format::Json => base16ct::lower::encode_str(digest, &mut buffer).ok(),
            Format::Base64 | Format::Sri => Base64::encode(digest, &mut buffer).ok(),
        };
        let text = text.expect("the buffer holds the longest digest");
        if self.format == Format::Json {
            let fields = [("algorithm", Some(&*scheme.name)), ("digest", Some(text))];
            json::push_object(line, key, subject, &fields);
            return line.push(self.terminator);
        }
        if self.format == Format::Sri {
            line.extend_from_slice(scheme.name.as_bytes());
            line.push(b'-');
        }
        let text = text.as_bytes();
        let pieces: &[&[u8]] = match self.layout {
            Layout::Text => &[text, b"  ", subject],
            Layout::Binary => &[text, b" *", subject],
            Layout::Tagged => &[scheme.label.as_bytes(), b" (", subject, b") = ", text],
            Layout::DigestAlone => &[text],
        };
        for piece in pieces {
            line.extend_from_slice(piece);
        }
        line.push(self.terminator);
    }
}
