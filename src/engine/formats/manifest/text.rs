//! Decodes a manifest's bytes, and splits the text into numbered lines. Each line keeps its
//! terminator, so that the text can be put together again exactly.

use crate::engine::hash::Digest;
use crate::engine::io::text::{UTF8_BOM, decode_text, has_utf16_bom};

/// A NUL within this many bytes of the start means that lines end in NUL, as `-z` writes them.
const NUL_SEARCH_LEN: usize = 64 << 10;

pub struct Text {
    /// The manifest without its BOM. UTF-16 has been converted to UTF-8, and anything else is
    /// unchanged, since a file name may be any bytes.
    content: Vec<u8>,
    /// See [`Self::head`].
    head: Vec<u8>,
    /// The byte that ends a line: LF, NUL, or CR in some BagIt manifests.
    pub terminator: u8,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a [u8],
    /// The terminator as it was written, such as LF, CRLF or NUL. The last line's may be empty.
    pub end: &'a [u8],
}

impl Line<'_> {
    /// Returns a line that has only a number, for an entry that does not come from the text of a
    /// single line.
    pub(super) fn numbered(number: u64) -> Self {
        let (text, end) = (b"", b"");
        Self { number, text, end }
    }
}

impl Text {
    pub fn new(bytes: Vec<u8>) -> Self {
        let content = decode_text(&bytes);
        let has_nul = content[..content.len().min(NUL_SEARCH_LEN)].contains(&0);
        Self {
            content,
            head: bytes[..bytes.len().min(Digest::MAX_LEN + 1)].to_vec(),
            terminator: if has_nul { 0 } else { b'\n' },
        }
    }

    /// Returns the first bytes of the file before decoding, up to one more than the longest digest.
    /// So if the result is as long as some digest, it is the whole file.
    pub fn head(&self) -> &[u8] {
        &self.head
    }

    pub fn is_utf16(&self) -> bool {
        has_utf16_bom(&self.head)
    }

    /// Returns the decoded text, which the lines borrow from.
    pub fn content(&self) -> &[u8] {
        &self.content
    }

    /// Whether the file started with a UTF-8 BOM.
    pub fn has_utf8_mark(&self) -> bool {
        self.head.starts_with(UTF8_BOM)
    }

    pub fn lines(&self) -> TextLines<'_> {
        TextLines {
            rest: self.content(),
            terminator: self.terminator,
            number: 0,
        }
    }
}

#[derive(Clone)]
pub struct TextLines<'a> {
    rest: &'a [u8],
    terminator: u8,
    number: u64,
}

impl<'a> Iterator for TextLines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let found = memchr::memchr(self.terminator, self.rest);
        let (whole, rest) = (self.rest).split_at(found.map_or(self.rest.len(), |end| end + 1));
        let text = match &whole[..found.unwrap_or(whole.len())] {
            [text @ .., b'\r'] if self.terminator != 0 => text,
            text => text,
        };
        self.rest = rest;
        self.number += 1;
        Some(Line {
            number: self.number,
            text,
            end: &whole[text.len()..],
        })
    }
}
