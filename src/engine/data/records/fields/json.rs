//! Reads a JSON record without building a tree.
//!
//! [`written`] finds the value at a dotted path such as `user.tags.0`, with a serde visitor that
//! validates and skips everything else. [`tokens`] lists the keys and scalars of a valid record.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use bstr::ByteSlice;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::de::StrRead;
use serde_json::value::RawValue;

use super::csv::find_unescaped;
use crate::engine::data::records::Unusable;
use crate::engine::hash::kernel::count::first_of;

pub type JsonParser<'a> = serde_json::Deserializer<StrRead<'a>>;

/// Runs `read` with a parser for `content`, and with the text that the parser reads, in which each
/// value has the same offset as in `content`. An error says what is broken.
///
/// serde_json refuses `NaN` and `Infinity`, which Python writes. So if parsing fails, `read` is run
/// again on a copy in which those are replaced by numbers of the same length.
#[inline]
pub fn parse<T>(
    content: &[u8],
    mut read: impl for<'a> FnMut(&mut JsonParser<'a>, &'a str) -> serde_json::Result<T>,
) -> Result<T, String> {
    let mut bytes = Cow::Borrowed(content);
    loop {
        let text = bytes
            .to_str()
            .map_err(|error| format!("invalid UTF-8 at column {}", error.valid_up_to() + 1))?;
        let mut parser = JsonParser::from_str(text);
        let error = match read(&mut parser, text).and_then(|found| parser.end().map(|()| found)) {
            Ok(found) => return Ok(found),
            Err(error) => describe(&error),
        };
        if !overwrite_non_finite(bytes.to_mut()) {
            return Err(error);
        }
    }
}

/// Overwrites each `NaN` and `Infinity` token with digits. Returns whether there were any.
#[cold]
fn overwrite_non_finite(text: &mut [u8]) -> bool {
    let is_non_finite =
        |range: &Range<usize>| matches!(&text[range.clone()], b"NaN" | b"Infinity" | b"-Infinity");
    let found: Vec<_> = tokens(text)
        .map(|token| token.range)
        .filter(is_non_finite)
        .collect();
    for range in &found {
        text[range.clone()].fill(b'1');
    }
    !found.is_empty()
}

/// Returns the range of `value` within `text`, from which it must have been parsed.
pub fn bounds(value: &RawValue, text: &str) -> Range<usize> {
    let start = value.get().as_ptr().addr() - text.as_ptr().addr();
    start..start + value.get().len()
}

/// Returns the value at `path`, as it is written. If a key is repeated, the last one wins, as in
/// most JSON parsers.
pub fn written<'a>(content: &'a [u8], path: &[u8]) -> Result<&'a [u8], Unusable> {
    let found = parse(content, |parser, text| {
        let found = Search { path: Some(path) }.deserialize(parser)?;
        Ok(found.map(|value| bounds(value, text)))
    });
    let range = found.map_err(Unusable::BrokenJson)?;
    Ok(&content[range.ok_or(Unusable::Absent)?])
}

/// Returns a valid array or object without the blanks between its tokens, in `scratch`.
pub fn compact<'a>(written: &[u8], scratch: &'a mut Vec<u8>) -> &'a [u8] {
    let is_not_blank = |byte: &&u8| !byte.is_ascii_whitespace();
    let mut end = 0;
    scratch.clear();
    for Token { range, .. } in tokens(written) {
        scratch.extend(written[end..range.start].iter().filter(is_not_blank));
        end = range.end;
        scratch.extend_from_slice(&written[range]);
    }
    scratch.extend(written[end..].iter().filter(is_not_blank));
    scratch
}

/// Whether the top-level object has a member with exactly this name. Dots are not path separators.
pub fn has_member(content: &[u8], name: &[u8]) -> bool {
    parse(content, |parser, _| parser.deserialize_map(Member(name))) == Ok(true)
}

/// A string with its quotes, a number, `true`, `false` or `null`.
pub struct Token {
    pub range: Range<usize>,
    pub is_key: bool,
}

/// Returns the tokens of `text` in order. It does no validation, so parse the text first.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = Token> {
    let is_punctuation = |byte: &u8| byte.is_ascii_whitespace() || b"{}[]:,".contains(byte);
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].iter().position(|byte| !is_punctuation(byte))?;
        end = match text[start] {
            b'"' => find_unescaped(text, start + 1, b'"', Some(b'\\')).map(|quote| quote + 1),
            _ => (start + 1..text.len()).find(|&at| is_punctuation(&text[at])),
        }
        .unwrap_or(text.len());
        let is_key = text[end..].trim_ascii_start().starts_with(b":");
        Some(Token {
            range: start..end,
            is_key,
        })
    })
}

/// Returns the value of a JSON scalar. A string is unescaped, into `scratch` if necessary. Numbers
/// and booleans are returned as written. Null, objects and arrays are errors.
#[inline]
pub fn decode<'a>(written: &'a [u8], scratch: &'a mut Vec<u8>) -> Result<&'a [u8], Unusable> {
    match written {
        b"null" => Err(Unusable::Null),
        [b'{' | b'[', ..] => Err(Unusable::Nested),
        [b'"', inside @ .., b'"'] if first_of(inside, [b'\\']).is_none() => Ok(inside),
        [b'"', ..] => {
            let decode = WithBytes(|decoded: &[u8]| decoded.clone_into(scratch));
            let mut parser = serde_json::Deserializer::from_slice(written);
            (decode.deserialize(&mut parser)).map_err(|it| Unusable::BrokenJson(describe(&it)))?;
            Ok(scratch)
        }
        written => Ok(written),
    }
}

/// Formats `error` without serde_json's "line 1", which refers to the record and not to the file.
fn describe(error: &serde_json::Error) -> String {
    error.to_string().replace(" line 1 column", " column")
}

/// A serde visitor that finds the value at a path.
#[derive(Clone, Copy)]
struct Search<'p> {
    /// The rest of the path to match, or `None` once this value is the one wanted.
    path: Option<&'p [u8]>,
}

impl Search<'_> {
    /// Returns the search to continue with inside the member `name`, or `None` if the path does not
    /// lead there. A name may contain dots, and then matches several steps of the path.
    fn enter(self, name: &[u8]) -> Option<Self> {
        let path = match self.path?.strip_prefix(name)? {
            [] => None,
            [b'.', rest @ ..] => Some(rest),
            _ => return None,
        };
        Some(Self { path })
    }
}

impl<'de> DeserializeSeed<'de> for Search<'_> {
    type Value = Option<&'de RawValue>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        match self.path {
            Some(_) => parser.deserialize_any(self),
            None => de::Deserialize::deserialize(parser).map(Some),
        }
    }
}

/// Implements the visitor methods for scalars. A path cannot continue into one, so they find
/// nothing.
macro_rules! dead_ends {
    ($($method:ident($($value:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $value)?) -> Result<Self::Value, E> {
            Ok(Default::default())
        }
    )*};
}
pub(super) use dead_ends;

impl<'de> Visitor<'de> for Search<'_> {
    type Value = Option<&'de RawValue>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        // The path `u.id` can match through the key `u` or the key `u.id`. The last match wins, but
        // a repeated key cancels the earlier match through that same key. A key is identified by
        // the length of path that it leaves. The latest match is kept outside the `Vec`, so that
        // the usual single match does not allocate.
        let (mut latest, mut earlier) = (None, Vec::new());
        while let Some(entered) =
            members.next_key_seed(WithBytes(|name: &[u8]| self.enter(name)))?
        {
            let Some(search) = entered else {
                members.next_value::<IgnoredAny>()?;
                continue;
            };
            let name = search.path.map(<[u8]>::len);
            if let Some(find) = latest {
                earlier.push(find);
                earlier.retain(|&(other, _)| other != name);
            }
            let found = members.next_value_seed(search)?;
            latest = found.map(|value| (name, value)).or_else(|| earlier.pop());
        }
        Ok(latest.map(|(_, value)| value))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut found = None;
        for index in 0usize.. {
            let item = match self.enter(itoa::Buffer::new().format(index).as_bytes()) {
                Some(search) => items.next_element_seed(search)?,
                None => items.next_element()?.map(|IgnoredAny| found),
            };
            let Some(item) = item else { break };
            found = item;
        }
        Ok(found)
    }

    dead_ends!(visit_unit(), visit_bool(bool), visit_str(&str));
    dead_ends!(visit_u64(u64), visit_i64(i64), visit_f64(f64));
}

/// A serde visitor that tests whether an object has a member with this name.
struct Member<'n>(&'n [u8]);

impl<'de> Visitor<'de> for Member<'_> {
    type Value = bool;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<bool, A::Error> {
        let mut found = false;
        while let Some(fits) = members.next_key_seed(WithBytes(|name: &[u8]| name == self.0))? {
            members.next_value::<IgnoredAny>()?;
            found |= fits;
        }
        Ok(found)
    }
}

/// Deserializes a string and passes it to a closure, without keeping a copy. The string is passed
/// as bytes, because JSON allows an unpaired surrogate, which is not valid in a `str`.
pub(super) struct WithBytes<F>(pub F);

impl<'de, T, F: FnOnce(&[u8]) -> T> DeserializeSeed<'de> for WithBytes<F> {
    type Value = T;

    #[inline(always)]
    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<T, D::Error> {
        parser.deserialize_bytes(self)
    }
}

impl<T, F: FnOnce(&[u8]) -> T> Visitor<'_> for WithBytes<F> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    #[inline(always)]
    fn visit_bytes<E>(self, decoded: &[u8]) -> Result<T, E> {
        Ok(self.0(decoded))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(record: &str, path: &str) -> Result<String, Unusable> {
        let mut scratch = Vec::new();
        let found = decode(written(record.as_bytes(), path.as_bytes())?, &mut scratch)?;
        Ok(String::from_utf8_lossy(found).into_owned())
    }

    #[test]
    fn paths_reach_decoded_values() {
        let record = r#" {"id": 1.50, "user": {"n\u0061me": "Zo\u00eb \"Z\"", "tags": ["x", [true]]},
                          "log.level": "warn", "none": null, "twice": 1, "twice": 2} "#;
        for (path, expected) in [
            ("id", Ok("1.50")),
            ("user.name", Ok("Zoë \"Z\"")),
            ("user.tags.0", Ok("x")),
            ("user.tags.1.0", Ok("true")),
            ("log.level", Ok("warn")),
            ("twice", Ok("2")),
            ("none", Err(Unusable::Null)),
            ("user", Err(Unusable::Nested)),
            ("user.tags.2", Err(Unusable::Absent)),
            ("id.more", Err(Unusable::Absent)),
            ("none.more", Err(Unusable::Absent)),
            ("i", Err(Unusable::Absent)),
        ] {
            assert_eq!(find(record, path), expected.map(str::to_owned), "{path}");
        }
    }

    #[test]
    fn the_last_of_equal_keys_counts_at_every_depth() {
        for (record, expected) in [
            (r#"{"u":{"id":1},"u":{"x":2}}"#, Err(Unusable::Absent)),
            (r#"{"u":{"id":1},"\u0075":3}"#, Err(Unusable::Absent)),
            (r#"{"u":{"id":1},"u":{"id":2,"id":3}}"#, Ok("3")),
            (r#"{"u.id":1,"u":{"id":2},"u":{}}"#, Ok("1")),
            (r#"{"u":{"id":2},"u.id":1,"u":{}}"#, Ok("1")),
            (r#"{"u.id":1,"u":{"id":2}}"#, Ok("2")),
        ] {
            assert_eq!(
                find(record, "u.id"),
                expected.map(str::to_owned),
                "{record}"
            );
        }
    }

    #[test]
    fn what_python_writes_for_a_float_is_a_number() {
        let record = r#"{"a": NaN, "b": [Infinity,-Infinity], "c": "x NaN \" NaN ", "NaN": 1}"#;
        for (path, expected) in [
            ("a", "NaN"),
            ("b.1", "-Infinity"),
            ("c", "x NaN \" NaN "),
            ("NaN", "1"),
        ] {
            assert_eq!(find(record, path).unwrap(), expected);
        }
        for record in [r#"{"a": NaNa}"#, r#"{NaN: 1}"#, r#"{"a": NaN"#] {
            assert!(matches!(find(record, "a"), Err(Unusable::BrokenJson(_))));
        }
    }

    #[test]
    fn compacting_keeps_the_blanks_within_strings() {
        let nested = b"{ \"a b\" :\t[ 1 , \"c \\\" d\" , { } ] ,\r\n\"e\": null }";
        let expected = br#"{"a b":[1,"c \" d",{}],"e":null}"#;
        assert_eq!(compact(nested, &mut Vec::new()), expected);
    }

    #[test]
    fn damage_after_the_field_is_still_damage() {
        for record in [r#"{"a": 1, "b": "#, r#"{"a": 1} x"#, r#"{"a": 1,}"#, "a"] {
            assert!(
                matches!(find(record, "a"), Err(Unusable::BrokenJson(_))),
                "{record}"
            );
        }
    }

    #[test]
    fn deep_nesting_beside_the_field_costs_no_stack() {
        let deep = "[".repeat(100_000) + &"]".repeat(100_000);
        assert_eq!(
            find(&format!(r#"{{"x": {deep}, "a": 7}}"#), "a").unwrap(),
            "7"
        );
    }
}
