//! Reads one JSON record without building a tree: the value at a dotted path, and the tokens.

use std::fmt;
use std::ops::Range;

use bstr::ByteSlice;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::de::StrRead;
use serde_json::value::RawValue;

use super::csv::find_unescaped;
use crate::engine::kernel::count::first_of;
use crate::engine::records::Unusable;

pub type JsonParser<'a> = serde_json::Deserializer<StrRead<'a>>;

/// Runs `read` on a copy of `content`, since another process can change mapped bytes after they
/// have been checked for UTF-8. It is also given the copy's text, in which every value is where it
/// is in `content`. An error says what is broken.
///
/// serde_json refuses `NaN` and `Infinity`, which Python writes. So if it fails, they are
/// overwritten with numbers of the same length, and `read` is run again.
#[inline]
pub fn parse<T>(
    content: &[u8],
    copy: &mut Vec<u8>,
    mut read: impl for<'a> FnMut(&mut JsonParser<'a>, &'a str) -> serde_json::Result<T>,
) -> Result<T, String> {
    content.clone_into(copy);
    loop {
        let text = copy
            .to_str()
            .map_err(|error| format!("invalid UTF-8 at column {}", error.valid_up_to() + 1))?;
        let mut parser = JsonParser::from_str(text);
        match read(&mut parser, text).and_then(|found| parser.end().map(|()| found)) {
            Ok(found) => return Ok(found),
            Err(error) if !overwrite_non_finite(copy) => return Err(describe(&error)),
            Err(_) => {}
        }
    }
}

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

/// Where `value` lies in the `text` that it was parsed from.
pub fn bounds(value: &RawValue, text: &str) -> Range<usize> {
    let start = value.get().as_ptr().addr() - text.as_ptr().addr();
    start..start + value.get().len()
}

/// The decoded value at `path`. Of members with one name the last counts, as in most JSON readers.
pub fn value<'a>(
    content: &'a [u8],
    path: &[u8],
    copy: &mut Vec<u8>,
    decoded: &'a mut Vec<u8>,
) -> Result<&'a [u8], Unusable> {
    let found = parse(content, copy, |parser, text| {
        let found = Search { path: Some(path) }.deserialize(parser)?;
        Ok(found.map(|value| bounds(value, text)))
    });
    let range = found.map_err(Unusable::BrokenJson)?;
    decode(&content[range.ok_or(Unusable::Absent)?], decoded)
}

/// Whether the outermost object has a member of this very name, dots and all.
pub fn has_member(content: &[u8], name: &[u8]) -> bool {
    parse(content, &mut Vec::new(), |parser, _| {
        parser.deserialize_map(Member(name))
    }) == Ok(true)
}

/// A string with its quotes, a number, `true`, `false` or `null`.
pub struct Token {
    pub range: Range<usize>,
    pub is_key: bool,
}

/// The tokens of `text`, in order. This checks nothing, so the text must have been parsed.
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

/// A string is decoded, into `scratch` if need be. Numbers and booleans come as written.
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

/// Leaves out serde_json's line number, which counts from the record and not from the file.
fn describe(error: &serde_json::Error) -> String {
    error.to_string().replace(" line 1 column", " column")
}

#[derive(Clone, Copy)]
struct Search<'p> {
    /// The rest of the path to match, or `None` once this value is the one wanted.
    path: Option<&'p [u8]>,
}

impl Search<'_> {
    /// The search within the member `name`, if the path leads there. Names may hold dots.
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

/// A path that runs into a single value finds nothing.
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
        // Both `u` and `u.id` may lead to a value, and a member hides only those of its own name.
        // Such names differ in how much of the path they leave. The latest find is kept apart,
        // so that the usual single one allocates nothing.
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

/// Lends a decoded string to a function. As bytes, since half a surrogate pair is legal JSON.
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
        let (mut copy, mut scratch) = (Vec::new(), Vec::new());
        let found = value(record.as_bytes(), path.as_bytes(), &mut copy, &mut scratch)?;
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
