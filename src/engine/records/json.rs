//! Finds the value at a dotted path in one JSON record, without building a tree.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::Unusable;

/// A string is decoded, into `scratch` if need be. Numbers and booleans come as written.
pub fn value<'a>(
    content: &'a [u8],
    path: &[u8],
    scratch: &'a mut Vec<u8>,
) -> Result<&'a [u8], Unusable> {
    let text = str::from_utf8(content).map_err(|error| {
        Unusable::BrokenJson(format!(
            "invalid UTF-8 at column {}",
            error.valid_up_to() + 1
        ))
    })?;
    let mut parser = serde_json::Deserializer::from_str(text);
    let found = Search(Some(path))
        .deserialize(&mut parser)
        .map_err(broken)?;
    parser.end().map_err(broken)?;
    let raw = found.ok_or(Unusable::Absent)?.get();
    match raw.as_bytes() {
        b"null" => Err(Unusable::Null),
        [b'{' | b'[', ..] => Err(Unusable::Nested),
        [b'"', inside @ .., b'"'] if !inside.contains(&b'\\') => Ok(inside),
        [b'"', ..] => {
            let decode = WithBytes(|decoded: &[u8]| decoded.clone_into(scratch));
            let mut parser = serde_json::Deserializer::from_str(raw);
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

/// Looks for what is left of the path. `None` has arrived.
#[derive(Clone, Copy)]
struct Search<'p>(Option<&'p [u8]>);

impl Search<'_> {
    /// The search within the member `name`, if the path leads there. Names may hold dots.
    fn enter(self, name: &[u8]) -> Option<Self> {
        match self.0?.strip_prefix(name)? {
            [] => Some(Self(None)),
            [b'.', rest @ ..] => Some(Self(Some(rest))),
            _ => None,
        }
    }
}

impl<'de> DeserializeSeed<'de> for Search<'_> {
    type Value = Option<&'de RawValue>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        match self.0 {
            Some(_) => parser.deserialize_any(self),
            None => de::Deserialize::deserialize(parser).map(Some),
        }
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
        let mut found = None;
        while let Some(entered) =
            members.next_key_seed(WithBytes(|name: &[u8]| self.enter(name)))?
        {
            match entered {
                // Of members with one name the last counts, as in most JSON readers.
                Some(search) => found = members.next_value_seed(search)?.or(found),
                None => _ = members.next_value::<IgnoredAny>()?,
            }
        }
        Ok(found)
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
        let mut scratch = Vec::new();
        let found = value(record.as_bytes(), path.as_bytes(), &mut scratch)?;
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
