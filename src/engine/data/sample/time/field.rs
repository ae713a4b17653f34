//! Connects [`TimeReader`] to the record reader: takes the text of a timestamp from a row, joining
//! several fields for a list such as `--time 1,2`, and turns a [`TimeError`] into a message.

use smallvec::SmallVec;

use super::words::{after_blanks, split_while};
use super::{TimeError, TimeReader, TimeText};
use crate::engine::data::records::{
    Excerpt, FieldName, FieldRequest, FieldSyntax, Row, RowError, Unusable,
};

impl TimeReader {
    pub fn request(&self, name: FieldName) -> FieldRequest {
        match self.is_list {
            true => FieldRequest::list(name),
            false => FieldRequest::one(name),
        }
    }

    /// Returns the index of the window that holds the time in `field`.
    pub fn window_of(&self, row: &mut Row, field: usize) -> Result<i128, RowError> {
        let (record, syntax) = (row.content(), row.layout().syntax);
        let mut joined = SmallVec::<[u8; 256]>::new();
        let (text, field_length) = if self.is_list {
            let (mut later, mut has_empty) = (&[][..], false);
            row.parts(field, |value| {
                if !joined.is_empty() {
                    joined.push(b' ');
                }
                has_empty |= value.trim_ascii().is_empty();
                joined.extend_from_slice(value.trim_ascii());
                later = with_following_words(value, record, syntax)
                    .map_or(&[], |all| &all[value.len()..]);
            })?;
            let length = joined.len();
            if has_empty {
                // Without its time of day, the date would be taken for midnight.
                let (value, expected) =
                    (Excerpt::of(&joined), "a time, since a part of it is empty");
                let why = Unusable::Unreadable { value, expected };
                return Err(RowError::Unusable { field, why });
            }
            joined.extend_from_slice(later);
            (&joined[..], length)
        } else {
            let value = row.value(field)?;
            (
                with_following_words(value, record, syntax).unwrap_or(value),
                value.len(),
            )
        };
        let written = TimeText {
            text,
            field_length,
            record,
        };
        (self.window(written)).map_err(|error| self.explain(error, written, field))
    }

    #[cold]
    fn explain(&self, error: TimeError, written: TimeText, field: usize) -> RowError {
        let value = Excerpt::of(&written.text[..written.field_length]);
        let why = match error {
            TimeError::NotATime => {
                let expected = match self.pattern {
                    Some(_) => "a time in the form of --time-format",
                    None => {
                        "a time such as 2026-01-31T09:30:00Z, Jan 31 09:30:00 or 1769851800 (--time-format reads other forms)"
                    }
                };
                let value = Excerpt::of(with_following_numbers(written));
                let why = Unusable::Unreadable { value, expected };
                return RowError::Unusable { field, why };
            }
            TimeError::TooLarge => format!(
                "is {value}, which would be thousands of years from now; \
                 give its unit with --time-unit ms|us|ns, or if it is a date, its form with --time-format"
            ),
            TimeError::TooSmall => format!(
                "is {value}, which as seconds would be within about three years of 1970; \
                 if it is a date, give its form, as in --time-format %Y%m%d, and if it does count seconds, --time-unit s"
            ),
            TimeError::ZoneName(name) => format!(
                "has the zone name {}, and only UTC, GMT, Z and offsets such as -0800 are read; \
                 to take the times as written, end --time-format with a blank or the name, as in '%F %T '",
                Excerpt::of(&name)
            ),
            TimeError::UnreadTimeOfDay => format!(
                "is {value}, which is read as a date alone, but the record seems to have a time of day too; \
                 give both fields, as in --time 1,2, or the whole form with --time-format \
                 (for the date alone, end that with a blank, as in '%F ')"
            ),
        };
        RowError::Invalid { field, why }
    }
}

/// Returns the record from `value` to its end, if blanks separate the fields and one follows
/// `value`. A time of day or a zone may then be in the following words.
fn with_following_words<'r>(
    value: &[u8],
    record: &'r [u8],
    syntax: FieldSyntax,
) -> Option<&'r [u8]> {
    let splits_at_blanks = matches!(syntax, FieldSyntax::Blanks | FieldSyntax::Logfmt)
        || syntax.delimiter() == Some(b' ');
    let first = value.first().filter(|_| splits_at_blanks)?;
    let text = &record[record.element_offset(first)?..];
    matches!(text.get(value.len()), Some(b' ' | b'\t')).then_some(text)
}

/// Returns the text to quote in an error: the field, and up to three following words that look like
/// a number, an offset, AM or PM, since the mistake may be in one of those.
fn with_following_numbers<'a>(written: TimeText<'a>) -> &'a [u8] {
    let mut rest = &written.text[written.field_length..];
    for _ in 0..3 {
        if let word @ ([b'0'..=b'9' | b'+' | b'-', ..] | [b'A' | b'P', b'M', ..]) =
            after_blanks(rest)
        {
            rest = split_while(word, |byte| !byte.is_ascii_whitespace()).1;
        }
    }
    &written.text[..written.text.len() - rest.len()]
}
