//! All the text in a record, decoded, for a caller that searches it and replaces what it finds.

use std::ops::{ControlFlow, Range};

use memchr::{memchr, memrchr};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::fields::logfmt::Word;
use super::fields::{csv, json, logfmt};
use super::unescaped::read_json_escape;
use super::{Ambiguity, FieldSyntax, RecordError, RecordLayout, Unescaped};
use crate::engine::kernel::count::first_of;

/// A value, a key or a line. Any part of it can be replaced with plain characters, and the record
/// is still valid, unless its [`TextKind`] says otherwise.
pub struct Text<'a> {
    pub decoded: &'a [u8],
    pub kind: TextKind,
    start: usize,
    escapes: Option<&'a Unescaped>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TextKind {
    Plain,
    /// A JSON value without quotes, which can only be replaced whole, by a string.
    JsonNumber,
    /// A logfmt pair, so that a pattern such as `token=(\w+)` can find a value by its key. Only the
    /// value can be replaced. The key and the value are also shown by themselves.
    Pair {
        has_quotes: bool,
    },
}

impl Text<'_> {
    /// The part of `decoded` to replace, so as to cover what can be replaced of `found`.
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

    /// Where a part of `decoded` is written in the record's content.
    pub fn written(&self, part: Range<usize>) -> Range<usize> {
        let part = self.escapes.map_or(part.clone(), |it| it.written(part));
        self.start + part.start..self.start + part.end
    }
}

#[derive(Default)]
pub struct TextScratch {
    copy: Vec<u8>,
    unescaped: Unescaped,
}

/// How the characters of a stretch of a record are written.
#[derive(Clone, Copy)]
enum Escapes {
    None,
    /// With JSON's escapes if `is_json`, and else only `\"` and `\\`. Other quotes are dropped if
    /// `drops_quotes`.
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
    /// Shows `visit` each text of a record's `content`. In logfmt they overlap.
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
                json::parse(content, copy, |parser, _| IgnoredAny::deserialize(parser))
                    .map_err(RecordError::BrokenJson)?;
                for json::Token { range, .. } in json::tokens(copy) {
                    match copy[range.start] {
                        b'"' => show(inside(range), JSON, TextKind::Plain),
                        b'n' => {}
                        _ => show(range, Escapes::None, TextKind::JsonNumber),
                    }
                }
            }
        }
        Ok(())
    }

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

/// Words without `=` are one text with those before them, and with an unquoted value before those.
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
    /// False if `written` is its own text.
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
