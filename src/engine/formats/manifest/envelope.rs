//! Finds the lines that an inline signature wraps: the text of a clearsigned PGP message (RFC 9580,
//! section 7), or what follows the two lines that `signify -e` writes.
//!
//! The signature is not checked here. But a user may have checked it with another tool, and that
//! proves nothing about lines outside the signed text. So an entry that was inserted there must
//! never be accepted.

use std::ops::Range;

use bstr::ByteSlice;

use super::damage::{Damage, DamagedLine};
use super::lines::MAX_LINE;
use super::syntax::{has_release_assets, trim_end};
use super::text::{Line, Text, TextLines};
use crate::engine::formats::signature::marks::{
    BEGIN_MESSAGE, BEGIN_SIGNATURE, END_SIGNATURE, UNTRUSTED,
};
use crate::engine::io::text::strip_utf8_bom;

/// Parsing stops after this many lines outside the signed text.
const MAX_UNSIGNED: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InlineSignature {
    Pgp,
    Signify,
}

/// A manifest's text, divided into its body and any inline signature around it.
pub struct Envelope<'a> {
    pub body: Body<'a>,
    pub signature: Option<InlineSignature>,
    pub damage: Vec<DamagedLine>,
}

/// An iterator over the lines inside the envelope, or over all lines if there is no signature. It
/// ends before any line that is longer than [`MAX_LINE`].
#[derive(Clone)]
pub struct Body<'a> {
    lines: TextLines<'a>,
    /// The numbers of the lines to return.
    numbers: Range<u64>,
    /// Whether the lines are PGP clearsigned text. If so, the iterator removes dash escapes, and
    /// trailing blanks, which the signature does not cover.
    pub is_clearsigned: bool,
}

/// The part of a PGP message that a line belongs to.
#[derive(Clone, Copy, PartialEq)]
enum MessagePart {
    /// No message has begun, and in most manifests none will.
    Before,
    Headers,
    Text,
    Signature,
    After,
}

impl<'a> Envelope<'a> {
    pub fn open(text: &'a Text) -> Self {
        let is_signify = is_signify(text);
        let mut envelope = Self {
            body: Body {
                lines: text.lines(),
                numbers: if is_signify { 3 } else { 1 }..u64::MAX,
                is_clearsigned: false,
            },
            signature: is_signify.then_some(InlineSignature::Signify),
            damage: Vec::new(),
        };
        let (mut section, mut last) = (MessagePart::Before, 0);
        for line in text.lines() {
            last = line.number;
            // A GitHub release with many assets may come as a single long line.
            let is_release = || {
                last == 1
                    && text.terminator != 0
                    && line.text.starts_with(b"{")
                    && has_release_assets(line.text)
            };
            let is_too_long = line.text.len() > MAX_LINE && !is_release();
            if is_too_long || envelope.damage.len() == MAX_UNSIGNED {
                envelope.body.numbers.end = envelope.body.numbers.end.min(last);
                envelope.refuse(
                    last,
                    if is_too_long {
                        Damage::TooLong
                    } else {
                        Damage::Unsigned
                    },
                );
                return envelope;
            }
            if text.terminator != 0 {
                section = envelope.advance(section, line);
            }
        }
        if !matches!(section, MessagePart::Before | MessagePart::After) {
            envelope.refuse(last, Damage::SignatureCutOff);
        }
        envelope
    }

    /// Processes a line that follows one in `section`, and returns the part that the message is
    /// then in.
    fn advance(&mut self, section: MessagePart, line: Line<'_>) -> MessagePart {
        let text = trim_end(strip_utf8_bom(line.text));
        match (section, text) {
            (MessagePart::Before, BEGIN_MESSAGE) => {
                let first_text = self.body.clone().significant().next();
                if let Some(first) = first_text.filter(|first| first.number < line.number) {
                    self.refuse(first.number, Damage::Unsigned);
                }
                self.signature = Some(InlineSignature::Pgp);
                self.body.is_clearsigned = true;
                self.body.numbers.start = u64::MAX;
                MessagePart::Headers
            }
            (MessagePart::Headers, b"") => {
                self.body.numbers.start = line.number + 1;
                MessagePart::Text
            }
            (MessagePart::Text, BEGIN_SIGNATURE) => {
                self.body.numbers.end = line.number;
                MessagePart::Signature
            }
            (MessagePart::Signature, END_SIGNATURE) | (MessagePart::After, b"") => {
                MessagePart::After
            }
            (MessagePart::Before | MessagePart::Text, _) => section,
            (MessagePart::Headers, _) if text.starts_with(b"Hash: ") => section,
            (MessagePart::Signature, _) if is_armor(text) => section,
            (MessagePart::Headers | MessagePart::Signature | MessagePart::After, _) => {
                self.refuse(line.number, Damage::Unsigned);
                section
            }
        }
    }

    fn refuse(&mut self, line: u64, damage: Damage) {
        self.damage.push(DamagedLine { line, damage });
    }
}

impl<'a> Body<'a> {
    /// Returns the lines that are not blank.
    pub fn significant(self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.filter(|line| !line.text.trim_ascii().is_empty())
    }
}

impl<'a> Iterator for Body<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let mut line = self.lines.find(|line| line.number >= self.numbers.start)?;
        // Files that were joined with `cat` keep their BOMs, so any line can start with one.
        line.text = strip_utf8_bom(line.text);
        if self.is_clearsigned {
            let signed = trim_end(line.text);
            line.text = signed.strip_prefix(b"- ").unwrap_or(signed);
        }
        (line.number < self.numbers.end).then_some(line)
    }
}

/// Whether `text` starts with a signify signature: a comment line, and then the base64 of `Ed`, a
/// key ID of 8 bytes and a signature of 64.
fn is_signify(text: &Text) -> bool {
    let is_signature = |line: Line<'_>| {
        let base64 = trim_end(line.text);
        base64.len() == 100 && base64.starts_with(b"RW") && base64.iter().all(is_base64)
    };
    text.content().starts_with(&[UNTRUSTED, b" "].concat())
        && text.lines().nth(1).is_some_and(is_signature)
}

/// Whether `line` can be part of an armoured signature: base64, or a header such as
/// `Version: GnuPG v2`.
fn is_armor(line: &[u8]) -> bool {
    match line.split_once_str(":") {
        Some((key, _)) => key.iter().all(u8::is_ascii_alphabetic),
        None => line.iter().all(is_base64),
    }
}

fn is_base64(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/=".contains(byte)
}
