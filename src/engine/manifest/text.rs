//! A manifest's bytes as numbered lines, and the way back from lines to bytes.

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

/// A NUL this early in the text means that entries end at NUL, as `-z` writes them.
const NUL_WINDOW: usize = 64 << 10;

pub struct Text {
    bytes: Vec<u8>,
    /// The length of the byte-order mark, or 0.
    mark_len: usize,
    /// For UTF-16, the same in UTF-8. All else is left as it is, since names are bytes.
    decoded: Option<(&'static Encoding, String)>,
    pub terminator: u8,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: u64,
    pub text: &'a [u8],
    /// LF, CRLF, NUL, or whatever the last line has instead.
    pub end: &'a [u8],
}

impl Line<'_> {
    /// For an entry that is not the text of one line.
    pub(super) fn numbered(number: u64) -> Self {
        let (text, end) = (b"", b"");
        Self { number, text, end }
    }
}

impl Text {
    pub fn new(bytes: Vec<u8>) -> Self {
        let (encoding, mark_len) = Encoding::for_bom(&bytes).unwrap_or((UTF_8, 0));
        let decode = || encoding.decode_without_bom_handling(&bytes[mark_len..]).0;
        let mut text = Self {
            decoded: (encoding != UTF_8).then(|| (encoding, decode().into_owned())),
            bytes,
            mark_len,
            terminator: b'\n',
        };
        let content = text.content();
        if content[..content.len().min(NUL_WINDOW)].contains(&0) {
            text.terminator = 0;
        }
        text
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn is_utf16(&self) -> bool {
        self.decoded.is_some()
    }

    /// What the lines are cut from.
    pub fn content(&self) -> &[u8] {
        match &self.decoded {
            Some((_, text)) => text.as_bytes(),
            None => &self.bytes[self.mark_len..],
        }
    }

    pub fn lines(&self) -> TextLines<'_> {
        TextLines {
            rest: self.content(),
            terminator: self.terminator,
            number: 0,
        }
    }

    /// Other `content` with this text's mark and encoding. `None` if UTF-16 would lose some of it,
    /// or lost some of this text.
    pub fn encode(&self, content: &[u8]) -> Option<Vec<u8>> {
        let mark = &self.bytes[..self.mark_len];
        let Some((encoding, original)) = &self.decoded else {
            return Some([mark, content].concat());
        };
        let unit_bytes = match *encoding == UTF_16LE {
            true => u16::to_le_bytes,
            false => u16::to_be_bytes,
        };
        let encode = |text: &str| -> Vec<u8> {
            let units = text.encode_utf16().flat_map(unit_bytes);
            mark.iter().copied().chain(units).collect()
        };
        let content = str::from_utf8(content).ok()?;
        (encode(original) == self.bytes).then(|| encode(content))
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
