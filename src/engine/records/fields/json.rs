//! Finds the values at a dotted path in one JSON record, without building a tree.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::engine::records::Unusable;

/// A record that is UTF-8, and will stay so.
#[derive(Clone, Copy)]
pub struct Json<'a>(&'a str);

impl<'a> Json<'a> {
    /// Checks a copy, since another process can change mapped bytes after a check.
    pub fn copy(content: &[u8], copy: &'a mut Vec<u8>) -> Result<Self, Unusable> {
        content.clone_into(copy);
        str::from_utf8(copy).map(Self).map_err(|error| {
            let column = error.valid_up_to() + 1;
            Unusable::BrokenJson(format!("invalid UTF-8 at column {column}"))
        })
    }

    /// Of members with one name the last counts, as in most JSON readers.
    pub fn value(self, path: &[u8], scratch: &'a mut Vec<u8>) -> Result<&'a [u8], Unusable> {
        match self.search(path, None)? {
            Some(found) => decode(found.get().as_bytes(), scratch),
            None => Err(Unusable::Absent),
        }
    }

    /// Adds the bounds of every value at `path`, those that a later member hides included.
    pub fn find_all(self, path: &[u8], spans: &mut Vec<Range<usize>>) -> Result<(), Unusable> {
        let spans = RefCell::new(spans);
        let note = |value: &str| {
            let start = value.as_ptr().addr() - self.0.as_ptr().addr();
            spans.borrow_mut().push(start..start + value.len());
        };
        self.search(path, Some(&note)).map(drop)
    }

    /// Whether the outermost object has a member of this very name, dots and all.
    pub fn has_member(self, name: &[u8]) -> bool {
        let mut parser = serde_json::Deserializer::from_str(self.0);
        parser.deserialize_map(Member(name)).unwrap_or(false)
    }

    fn search(self, path: &[u8], each: Each) -> Result<Option<&'a RawValue>, Unusable> {
        let mut parser = serde_json::Deserializer::from_str(self.0);
        let path = Some(path);
        let found = Search { path, each }.deserialize(&mut parser);
        found
            .and_then(|found| parser.end().map(|()| found))
            .map_err(broken)
    }
}

/// A string is decoded, into `scratch` if need be. Numbers and booleans come as written.
pub fn decode<'a>(written: &'a [u8], scratch: &'a mut Vec<u8>) -> Result<&'a [u8], Unusable> {
    match written {
        b"null" => Err(Unusable::Null),
        [b'{' | b'[', ..] => Err(Unusable::Nested),
        [b'"', inside @ .., b'"'] if !inside.contains(&b'\\') => Ok(inside),
        [b'"', ..] => {
            let decode = WithBytes(|decoded: &[u8]| decoded.clone_into(scratch));
            let mut parser = serde_json::Deserializer::from_slice(written);
            decode.deserialize(&mut parser).map_err(broken)?;
            Ok(scratch)
        }
        written => Ok(written),
    }
}

/// Leaves out serde_json's line number, which counts from the record and not from the file.
fn broken(error: serde_json::Error) -> Unusable {
    Unusable::BrokenJson(error.to_string().replace(" line 1 column", " column"))
}

/// Is shown every value that the path reaches.
type Each<'a> = Option<&'a dyn Fn(&str)>;

#[derive(Clone, Copy)]
struct Search<'p> {
    /// What is left of it. `None` has arrived.
    path: Option<&'p [u8]>,
    each: Each<'p>,
}

impl Search<'_> {
    /// The search within the member `name`, if the path leads there. Names may hold dots.
    fn enter(self, name: &[u8]) -> Option<Self> {
        let path = match self.path?.strip_prefix(name)? {
            [] => None,
            [b'.', rest @ ..] => Some(rest),
            _ => return None,
        };
        Some(Self { path, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Search<'_> {
    type Value = Option<&'de RawValue>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        if self.path.is_some() {
            return parser.deserialize_any(self);
        }
        let value: &RawValue = de::Deserialize::deserialize(parser)?;
        if let Some(each) = self.each {
            each(value.get());
        }
        Ok(Some(value))
    }
}

/// A path that runs into a single value finds nothing.
macro_rules! dead_ends {
    ($($method:ident($($value:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $value)?) -> Result<Self::Value, E> {
            Ok(None)
        }
    )*};
}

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
struct WithBytes<F>(F);

impl<'de, T, F: FnOnce(&[u8]) -> T> DeserializeSeed<'de> for WithBytes<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<T, D::Error> {
        parser.deserialize_bytes(self)
    }
}

impl<T, F: FnOnce(&[u8]) -> T> Visitor<'_> for WithBytes<F> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, decoded: &[u8]) -> Result<T, E> {
        Ok(self.0(decoded))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find(record: &str, path: &str) -> Result<String, Unusable> {
        let (mut copy, mut scratch) = (Vec::new(), Vec::new());
        let found =
            Json::copy(record.as_bytes(), &mut copy)?.value(path.as_bytes(), &mut scratch)?;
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
