//! Lists all the text in a record, decoded, for a caller that searches it and replaces the matches.
//!
//! Each [`Text`] maps a range of its decoded bytes back to the bytes as written. So a search finds
//! `a@b.c` in the JSON string `"a\u0040b.c"`, and the replacement covers the whole escape.

use std::ops::{ControlFlow, Range};

use memchr::{memchr, memrchr};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::fields::logfmt::Word;
use super::fields::{csv, json, logfmt};
use super::unescaped::read_json_escape;
use super::{Ambiguity, FieldSyntax, RecordError, RecordLayout, Unescaped};
use crate::engine::hash::kernel::count::first_of;

/// One searchable piece of a record: a value, a key or a line. Unless its [`TextKind`] says
/// otherwise, any part of it can be replaced with plain characters without breaking the record.
pub struct Text<'a> {
    pub decoded: &'a [u8],
    pub kind: TextKind,
    /// The offset of the text in the record's content.
    start: usize,
    /// The map back to the bytes as written. `None` if the text has no escapes.
    escapes: Option<&'a Unescaped>,
}

/// Which parts of a [`Text`] can be replaced.
#[derive(Clone, Copy, PartialEq)]
pub enum TextKind {
    Plain,
    /// A JSON number or boolean. It can only be replaced whole, by a string.
    JsonNumber,
    /// A whole logfmt pair, so that a pattern such as `token=(\w+)` can find a value by its key.
    /// Only the value can be replaced. The key and the value are also visited separately.
    Pair {
        has_quotes: bool,
    },
}

impl Text<'_> {
    /// Returns the range of `decoded` to replace for a match at `found`. The match is widened to
    /// the whole of a JSON number, and narrowed to the value of a logfmt pair.
    pub fn replaceable(&self, found: Range<usize>) -> Range<usize> {
        match self.kind {
            TextKind::Plain => found,
            TextKind::JsonNumber => 0..self.decoded.len(),
            TextKind::Pair { has_quotes } => {
                let (key, quote) = (
                    memchr(b'=', self.decoded).unwrap_or(0),
                    usize::from(has_quotes),
                );
                found.start.max(key + 1 + quote)..found.end.min(self.decoded.len() - quote)
            }
        }
    }

    /// Converts a range of `decoded` to the range in the record's content where it is written.
    pub fn written(&self, part: Range<usize>) -> Range<usize> {
        let part = self.escapes.map_or(part.clone(), |it| it.written(part));
        self.start + part.start..self.start + part.end
    }
}

/// Reusable buffers for [`RecordLayout::each_text`].
#[derive(Default)]
pub struct TextScratch {
    copy: Vec<u8>,
    unescaped: Unescaped,
}

/// The escaping rules for one part of a record.
#[derive(Clone, Copy)]
enum Escapes {
    None,
    /// Backslash escapes: all of JSON's if `is_json`, and otherwise only `\"` and `\\`. Unescaped
    /// quotes are removed if `drops_quotes`.
    Backslash {
        is_json: bool,
        drops_quotes: bool,
    },
    Csv {
        is_quoted: bool,
        escape: Option<u8>,
    },
}

const JSON: Escapes = Escapes::Backslash {
    is_json: true,
    drops_quotes: false,
};

impl RecordLayout {
    /// Calls `visit` with each text in a record's `content`. In logfmt the texts can overlap.
    #[inline]
    pub fn each_text(
        self,
        content: &[u8],
        scratch: &mut TextScratch,
        mut visit: impl FnMut(Text),
    ) -> Result<(), RecordError> {
        let TextScratch { copy, unescaped } = scratch;
        let mut show = |range: Range<usize>, escapes: Escapes, kind: TextKind| {
            let (start, written) = (range.start, &content[range]);
            let escapes = escapes.decode(written, unescaped).then_some(&*unescaped);
            let decoded = escapes.map_or(written, Unescaped::text);
            visit(Text {
                decoded,
                kind,
                start,
                escapes,
            });
        };
        match self.syntax {
            FieldSyntax::Blanks => show(0..content.len(), Escapes::None, TextKind::Plain),
            FieldSyntax::Delimited(_) | FieldSyntax::Csv(_) => self.each_cell(content, show),
            FieldSyntax::Logfmt => each_logfmt_text(content, copy, show)?,
            FieldSyntax::JsonLines => {
                json::parse(content, |parser, _| IgnoredAny::deserialize(parser))
                    .map_err(RecordError::BrokenJson)?;
                for json::Token { range, .. } in json::tokens(content) {
                    match content[range.start] {
                        b'"' => show(inside(range), JSON, TextKind::Plain),
                        b'n' => {}
                        _ => show(range, Escapes::None, TextKind::JsonNumber),
                    }
                }
            }
        }
        Ok(())
    }

    /// Calls `show` for each column. In a quoted CSV field, the text inside the quotes and any text
    /// after the closing quote are separate.
    fn each_cell(self, content: &[u8], mut show: impl FnMut(Range<usize>, Escapes, TextKind)) {
        let escape = self.escape;
        let _ = self.each_column::<()>(content, |Range { mut start, end }| {
            let quoted = csv::from_quote(&content[start..end]).filter(|_| self.syntax.is_csv());
            if let Some(quoted) = quoted
                && let Some(close @ 1..) = memrchr(b'"', quoted)
            {
                let open = end - quoted.len();
                start = open + close + 1;
                show(
                    inside(open..start),
                    Escapes::Csv {
                        is_quoted: true,
                        escape,
                    },
                    TextKind::Plain,
                );
            }
            show(
                start..end,
                Escapes::Csv {
                    is_quoted: false,
                    escape,
                },
                TextKind::Plain,
            );
            ControlFlow::Continue(())
        });
    }
}

/// Calls `show` for each key, value and pair of a logfmt record. Consecutive words without `=` form
/// one text, together with any unquoted value before them. So a pattern can match `Ann Lee` in
/// `user=Ann Lee`.
fn each_logfmt_text(
    content: &[u8],
    scratch: &mut Vec<u8>,
    mut show: impl FnMut(Range<usize>, Escapes, TextKind),
) -> Result<(), Ambiguity> {
    let is_quoted = |word: &Word| matches!(content[word.value.clone()], [b'"', .., b'"']);
    let is_bare = |word: &Result<Word, _>| {
        word.as_ref()
            .is_ok_and(|word| word.key(content).is_none() && !is_quoted(word))
    };
    let mut words = logfmt::words(content).peekable();
    while let Some(word) = words.next() {
        let word = word.or(Err(Ambiguity::FieldEnds))?;
        let (key, mut value) = (word.key(content), word.value.clone());
        if let Some(key) = key {
            show(
                word.start..word.start + key.len(),
                Escapes::None,
                TextKind::Plain,
            );
        }
        if is_quoted(&word) {
            let is_json = json::decode(&content[value.clone()], scratch).is_ok();
            let escapes = |drops_quotes| Escapes::Backslash {
                is_json,
                drops_quotes,
            };
            show(inside(value.clone()), escapes(false), TextKind::Plain);
            for has_quotes in [true, false].into_iter().filter(|_| key.is_some()) {
                show(
                    word.start..value.end,
                    escapes(!has_quotes),
                    TextKind::Pair { has_quotes },
                );
            }
            continue;
        }
        if key.is_some() && words.peek().is_some_and(is_bare) {
            show(value.clone(), Escapes::None, TextKind::Plain);
        }
        while let Some(Ok(next)) = words.next_if(is_bare) {
            value.end = next.value.end;
        }
        show(value.clone(), Escapes::None, TextKind::Plain);
        if key.is_some() {
            show(
                word.start..value.end,
                Escapes::None,
                TextKind::Pair { has_quotes: false },
            );
        }
    }
    Ok(())
}

fn inside(quoted: Range<usize>) -> Range<usize> {
    quoted.start + 1..quoted.end - 1
}

impl Escapes {
    /// Decodes `written` into `into`. Returns false if it has no escapes, in which case the caller
    /// should use `written` itself.
    #[inline]
    fn decode(self, written: &[u8], into: &mut Unescaped) -> bool {
        let second_of_two = |byte: u8, out: &mut Vec<u8>| {
            out.push(byte);
            Some(2)
        };
        let quote_or = |lead: u8| move |text: &[u8]| first_of(text, [b'"', lead]);
        match self {
            Self::None
            | Self::Csv {
                is_quoted: false,
                escape: None,
            } => false,
            Self::Backslash {
                is_json,
                drops_quotes,
            } => into.decode(written, quote_or(b'\\'), |rest, out| match *rest {
                [b'"', ..] => drops_quotes.then_some(1),
                _ if is_json => read_json_escape(rest, out),
                [_, byte @ (b'"' | b'\\'), ..] => second_of_two(byte, out),
                _ => None,
            }),
            Self::Csv { is_quoted, escape } => into.decode(
                written,
                quote_or(escape.unwrap_or(b'"')),
                |rest, out| match *rest {
                    [b'"', b'"', ..] if is_quoted => second_of_two(b'"', out),
                    [lead, byte, ..] if Some(lead) == escape => second_of_two(byte, out),
                    _ => None,
                },
            ),
        }
    }
}
