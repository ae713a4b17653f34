//! Parses logfmt records, such as `level=info msg="disk full"`.
//!
//! A record is a sequence of words, separated by blanks outside quotes. A word of the form
//! `key=value` is a field. Other words are allowed, but are not fields.

use std::ops::Range;

use super::columns::BLANKS;
use super::csv::find_unescaped;
use super::json;
use crate::engine::data::records::Unusable;
use crate::engine::hash::kernel::count::first_of;

/// A `key=value` pair, or a word without `=`.
pub struct Word {
    pub start: usize,
    /// The range of the value, including its quotes. For a word without `=`, the whole word.
    pub value: Range<usize>,
    /// Whether it has a quote that neither opens nor closes the value.
    pub has_stray_quote: bool,
}

impl Word {
    /// Returns the key, or `None` if the word is not a pair.
    #[inline]
    pub fn key<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        text[self.start..self.value.start]
            .split_last()
            .map(|(_, key)| key)
    }
}

/// Returns the words of `text`. An unclosed quote yields an error, and ends the iteration.
#[inline(always)]
pub fn words(text: &[u8]) -> impl Iterator<Item = Result<Word, Unusable>> {
    let mut end = 0;
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let start = end + text[end..].iter().position(|byte| !BLANKS.contains(byte))?;
            let key_end = until(text, start, *b" \t\r\n\"=");
            let is_pair = text.get(key_end) == Some(&b'=');
            let value = if is_pair { key_end + 1 } else { start };
            let is_quoted = text.get(value) == Some(&b'"');
            let regular_end = match is_quoted {
                true => find_unescaped(text, value + 1, b'"', Some(b'\\')).map(|quote| quote + 1),
                false if is_pair => Some(until(text, value, *b" \t\r\n\"")),
                false => Some(key_end),
            };
            let Some(regular_end) = regular_end else {
                end = text.len();
                return Some(Err(Unusable::OpenQuote));
            };
            let has_stray_quote = text
                .get(regular_end)
                .is_some_and(|byte| !BLANKS.contains(byte));
            end = if has_stray_quote {
                until(text, regular_end, BLANKS)
            } else {
                regular_end
            };
            Some(Ok(Word {
                start,
                value: value..end,
                has_stray_quote,
            }))
        },
    )
}

/// Returns the offset of the first byte in `set` at or after `from`, or else the length of `text`.
#[inline(always)]
fn until<const N: usize>(text: &[u8], from: usize, set: [u8; N]) -> usize {
    first_of(&text[from..], set).map_or(text.len(), |length| from + length)
}

/// Returns the undecoded value of the last pair with this key, and whether the record has any stray
/// quote. Fails if stray quotes make that value uncertain.
pub fn value<'a>(text: &'a [u8], key: &[u8]) -> Result<(&'a [u8], bool), Unusable> {
    let (mut found, mut has_strays, mut follows_stray, mut is_doubtful) =
        (None, false, false, false);
    for word in words(text) {
        let word = word?;
        if word.key(text) == Some(key) {
            let written = &text[word.value];
            (found, follows_stray) = (Some(written), has_strays);
            is_doubtful = word.has_stray_quote && written.starts_with(b"\"");
        }
        // A pair between two stray quotes may be message text: `msg="a "b level=x c" d"`.
        is_doubtful |= word.has_stray_quote && follows_stray;
        has_strays |= word.has_stray_quote;
    }
    match is_doubtful {
        true => Err(Unusable::StrayQuotes),
        false => Ok((found.ok_or(Unusable::Absent)?, has_strays)),
    }
}

/// Decodes a value. A quoted value is read as a JSON string. If it is not valid JSON, like
/// `"C:\dir"`, only `\"` and `\\` are treated as escapes.
pub fn decode<'a>(written: &'a [u8], scratch: &'a mut Vec<u8>) -> &'a [u8] {
    let [b'"', inside @ .., b'"'] = written else {
        return written;
    };
    if !inside.contains(&b'\\') {
        return inside;
    }
    if json::decode(written, scratch).is_err() {
        scratch.clear();
        let mut bytes = inside.iter().copied().peekable();
        while let Some(byte) = bytes.next() {
            let escaped = bytes.next_if(|next| byte == b'\\' && b"\"\\".contains(next));
            scratch.push(escaped.unwrap_or(byte));
        }
    }
    scratch
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(text: &str) -> Result<(String, bool), Unusable> {
        let (text, mut shown, mut irregular) = (text.as_bytes(), String::new(), false);
        for word in words(text) {
            let word = word?;
            irregular |= word.has_stray_quote;
            if let Some(key) = word.key(text) {
                let value = decode(&text[word.value], &mut Vec::new()).to_vec();
                shown += &format!(
                    "<{}|{}>",
                    str::from_utf8(key).unwrap(),
                    str::from_utf8(&value).unwrap()
                );
            }
        }
        Ok((shown, irregular))
    }

    #[test]
    fn stray_quotes_spoil_only_the_values_that_they_may_enclose() {
        let text = br#"a=1 m="x "y b=2 z" w" c=3"#;
        assert_eq!(value(text, b"a"), Ok((&b"1"[..], true)));
        assert_eq!(value(text, b"c"), Ok((&b"3"[..], true)));
        assert_eq!(value(text, b"m"), Err(Unusable::StrayQuotes));
        assert_eq!(value(text, b"b"), Err(Unusable::StrayQuotes));
    }

    #[test]
    fn pairs_are_found_among_other_words() {
        for (text, expected, irregular) in [
            ("", "", false),
            (" a=1\tb= c=\"\" d=x=y ", "<a|1><b|><c|><d|x=y>", false),
            (r#"INFO "free a=1" a=2 done"#, "<a|2>", false),
            (
                r#"m="a=1 \"b\"\n\u00e9\\" n=2"#,
                "<m|a=1 \"b\"\né\\><n|2>",
                false,
            ),
            (r#"p="C:\dir \"x\"""#, r#"<p|C:\dir "x">"#, false),
            (r#"size=5" a=1"#, r#"<size|5"><a|1>"#, true),
            (r#"m="a "b" c" a=1"#, r#"<m|a "b><a|1>"#, true),
        ] {
            assert_eq!(pairs(text), Ok((expected.to_owned(), irregular)), "{text}");
        }
        for text in [r#"a=1 m="open"#, r#"m="open\""#, r#"m="\"#] {
            assert_eq!(pairs(text), Err(Unusable::OpenQuote), "{text}");
        }
    }
}
