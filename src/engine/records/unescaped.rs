//! Text with its escapes decoded, and the way back from a part of it to the bytes as written.

use std::ops::Range;

/// Its buffers are reused.
#[derive(Default)]
pub struct Unescaped {
    text: Vec<u8>,
    /// For each escape in order, where it is in `text` and where it was written.
    escapes: Vec<(Range<usize>, Range<usize>)>,
}

impl Unescaped {
    /// Decodes `written`. `find` gives the first place in some text at which an escape may start, and
    /// `read` is shown the text from there on. If one does start there, it appends what that stands
    /// for and returns its length.
    ///
    /// Returns false if there is no escape, and `written` is then its own text.
    #[inline]
    pub fn decode(
        &mut self,
        written: &[u8],
        find: impl Fn(&[u8]) -> Option<usize>,
        read: impl Fn(&[u8], &mut Vec<u8>) -> Option<usize>,
    ) -> bool {
        self.text.clear();
        self.escapes.clear();
        let (mut copied, mut at) = (0, 0);
        while let Some(lead) = find(&written[at..]) {
            at += lead;
            self.text.extend_from_slice(&written[copied..at]);
            copied = at;
            let start = self.text.len();
            match read(&written[at..], &mut self.text) {
                Some(length) => {
                    self.escapes.push((start..self.text.len(), at..at + length));
                    at += length;
                    copied = at;
                }
                None => at += 1,
            }
        }
        if !self.escapes.is_empty() {
            self.text.extend_from_slice(&written[copied..]);
        }
        !self.escapes.is_empty()
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Where a part of the text was written. It never starts or ends within an escape.
    pub fn written(&self, part: Range<usize>) -> Range<usize> {
        self.written_byte(part.start).start..self.written_byte(part.end - 1).end
    }

    fn written_byte(&self, at: usize) -> Range<usize> {
        let begun = self.escapes.partition_point(|(text, _)| text.start <= at);
        let at = match self.escapes[..begun].last() {
            Some((text, written)) if at < text.end => return written.clone(),
            Some((text, written)) => written.end + (at - text.end),
            None => at,
        };
        at..at + 1
    }
}

/// Reads one of JSON's escapes, for [`Unescaped::decode`]. Half a surrogate pair is U+FFFD.
pub fn read_json_escape(written: &[u8], out: &mut Vec<u8>) -> Option<usize> {
    let byte = match written.strip_prefix(b"\\")?.first()? {
        b'u' => {
            let unit = |escape: &[u8; 6]| {
                let digits = escape.strip_prefix(br"\u")?;
                const_hex::decode_to_array(digits)
                    .ok()
                    .map(u16::from_be_bytes)
            };
            let units = written.as_chunks().0.iter().map_while(unit);
            let character = char::decode_utf16(units)
                .next()?
                .unwrap_or(char::REPLACEMENT_CHARACTER);
            out.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
            return Some(6 * character.len_utf16());
        }
        b'b' => 0x08,
        b'f' => 0x0c,
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        &byte @ (b'"' | b'\\' | b'/') => byte,
        _ => return None,
    };
    out.push(byte);
    Some(2)
}
