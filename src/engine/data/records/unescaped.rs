//! Decodes the escapes in a text, and remembers where each one was. A range of the decoded text can
//! then be mapped back to the bytes as written, in order to replace them.

use std::ops::Range;

/// Decoded text, with the locations of its escapes. The buffers are reused.
#[derive(Default)]
pub struct Unescaped {
    text: Vec<u8>,
    /// For each escape in order, its range in `text` and its range in the bytes as written.
    escapes: Vec<(Range<usize>, Range<usize>)>,
}

impl Unescaped {
    /// Decodes `written`. `find` returns the first offset in a slice at which an escape may start.
    /// `read` is called with the bytes from that offset on. If they do start with an escape, it
    /// appends the decoded bytes and returns the escape's length.
    ///
    /// Returns false if there are no escapes. The caller should then use `written` itself, since
    /// [`Self::text`] is not filled in.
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

    /// Converts a non-empty range of the decoded text to a range of the bytes as written. The
    /// result never starts or ends inside an escape.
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

/// Decodes the JSON escape at the start of `written` into `out`, and returns its length, as
/// [`Unescaped::decode`] requires. An unpaired surrogate becomes U+FFFD.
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
