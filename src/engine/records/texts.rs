//! All the text in a record, decoded, for a caller that searches it and replaces what it finds.

use std::ops::{ControlFlow, Range};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::fields::{csv, json, logfmt};
use super::unescaped::read_json_escape;
use super::{Ambiguity, FieldSyntax, RecordError, RecordLayout, Unescaped};

/// A value, a key or a line. Any part of it can be replaced with plain characters, and the record
/// is still valid, unless it is a JSON number.
pub struct Text<'a> {
    pub decoded: &'a [u8],
    /// Whether it is a JSON value without quotes, which can only be replaced whole, by a string.
    pub is_json_number: bool,
    start: usize,
    escapes: Option<&'a Unescaped>,
}

impl Text<'_> {
    /// Where a part of `decoded` is written in the record's content.
    pub fn written(&self, part: Range<usize>) -> Range<usize> {
        let part = self.escapes.map_or(part.clone(), |it| it.written(part));
        self.start + part.start..self.start + part.end
    }
}

#[derive(Clone, Default)]
pub struct TextScratch {
    copy: Vec<u8>,
    unescaped: Unescaped,
}

/// How the characters of a stretch of a record are written.
#[derive(Clone, Copy, PartialEq)]
enum Escapes {
    None,
    JsonNumber,
    Json,
    /// A backslash before a quote or another backslash.
    Quotes,
    Csv {
        is_quoted: bool,
        escape: Option<u8>,
    },
}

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
        let mut show = |range: Range<usize>, escapes: Escapes| {
            let (start, written) = (range.start, &content[range]);
            let found = escapes.decode(written, unescaped).then_some(&*unescaped);
            visit(Text {
                decoded: found.map_or(written, Unescaped::text),
                is_json_number: escapes == Escapes::JsonNumber,
                start,
                escapes: found,
            });
        };
        let inside = |quoted: Range<usize>| quoted.start + 1..quoted.end - 1;
        match self.syntax {
            FieldSyntax::Blanks => show(0..content.len(), Escapes::None),
            FieldSyntax::Delimited(_) | FieldSyntax::Csv(_) => {
                let (is_csv, escape) = (self.syntax.is_csv(), self.escape);
                let _ = self.each_column::<()>(content, |column| {
                    match csv::from_quote(&content[column.clone()]) {
                        _ if !is_csv => show(column, Escapes::None),
                        Some(quoted @ [_, .., b'"']) => {
                            let quoted = column.end - quoted.len()..column.end;
                            show(
                                inside(quoted),
                                Escapes::Csv {
                                    is_quoted: true,
                                    escape,
                                },
                            );
                        }
                        _ => show(
                            column,
                            Escapes::Csv {
                                is_quoted: false,
                                escape,
                            },
                        ),
                    }
                    ControlFlow::Continue(())
                });
            }
            FieldSyntax::JsonLines => {
                json::parse(content, copy, |parser, _| IgnoredAny::deserialize(parser))
                    .map_err(RecordError::BrokenJson)?;
                for json::Token { range, .. } in json::tokens(copy) {
                    match copy[range.start] {
                        b'"' => show(inside(range), Escapes::Json),
                        b'n' => {}
                        _ => show(range, Escapes::JsonNumber),
                    }
                }
            }
            // Each value is a text. So is all that lies between quoted values, so that a pattern
            // can take in a key, as `token=(\w+)` does, or several words.
            FieldSyntax::Logfmt => {
                let mut unquoted_from = 0;
                for word in logfmt::words(content) {
                    let word = word.or(Err(Ambiguity::FieldEnds))?;
                    let (is_pair, value) = (word.key(content).is_some(), word.value);
                    match &content[value.clone()] {
                        quoted @ [b'"', .., b'"'] => {
                            show(
                                unquoted_from..value.start - usize::from(is_pair),
                                Escapes::None,
                            );
                            unquoted_from = value.end;
                            let is_json = json::decode(quoted, copy).is_ok();
                            show(
                                inside(value),
                                if is_json {
                                    Escapes::Json
                                } else {
                                    Escapes::Quotes
                                },
                            );
                        }
                        _ if is_pair => show(value, Escapes::None),
                        _ => {}
                    }
                }
                show(unquoted_from..content.len(), Escapes::None);
            }
        }
        Ok(())
    }
}

impl Escapes {
    /// False if `written` is its own text.
    #[inline]
    fn decode(self, written: &[u8], into: &mut Unescaped) -> bool {
        let second_of_two = |byte: u8, out: &mut Vec<u8>| {
            out.push(byte);
            Some(2)
        };
        match self {
            Self::None
            | Self::JsonNumber
            | Self::Csv {
                is_quoted: false,
                escape: None,
            } => false,
            Self::Json => into.decode(written, [b'\\'; 3], read_json_escape),
            Self::Quotes => into.decode(written, [b'\\'; 3], |rest, out| match *rest {
                [_, byte @ (b'"' | b'\\'), ..] => second_of_two(byte, out),
                _ => None,
            }),
            Self::Csv { is_quoted, escape } => into.decode(
                written,
                [b'"', b'"', escape.unwrap_or(b'"')],
                |rest, out| match *rest {
                    [b'"', b'"', ..] if is_quoted => second_of_two(b'"', out),
                    [lead, byte, ..] if Some(lead) == escape => second_of_two(byte, out),
                    _ => None,
                },
            ),
        }
    }
}
