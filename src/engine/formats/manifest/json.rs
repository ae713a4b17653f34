//! Writes the flat JSON objects of `--format json`. A file name may be any bytes, but a JSON string
//! must be Unicode, so a value that is not UTF-8 is written in base64 under another key, such as
//! `path_base64` for `path`.

use std::borrow::Cow;
use std::io::{self, Write};

use base64ct::{Base64, Encoding};
use serde::ser::{SerializeMap, Serializer as _};
use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, Serializer};

/// The two keys for a value that may be any bytes: one for UTF-8 text, and one for base64.
#[derive(Clone, Copy)]
pub struct BytesKey {
    text: &'static str,
    base64: &'static str,
}

pub const PATH: BytesKey = BytesKey {
    text: "path",
    base64: "path_base64",
};
pub const LINE: BytesKey = BytesKey {
    text: "line",
    base64: "line_base64",
};
pub const LINK: BytesKey = BytesKey {
    text: "link",
    base64: "link_base64",
};
pub const ACTUAL_LINK: BytesKey = BytesKey {
    text: "actual_link",
    base64: "actual_link_base64",
};
pub const FROM: BytesKey = BytesKey {
    text: "from",
    base64: "from_base64",
};
pub const FOLDER: BytesKey = BytesKey {
    text: "folder",
    base64: "folder_base64",
};

impl BytesKey {
    /// Returns the key and the string with which to write `value`.
    pub fn pair(self, value: &[u8]) -> (&'static str, Cow<'_, str>) {
        match str::from_utf8(value) {
            Ok(text) => (self.text, text.into()),
            Err(_) => (self.base64, Base64::encode_string(value).into()),
        }
    }

    /// Returns the subject of a line that [`push_object`] wrote with this key, and parses no more.
    pub fn subject_of(self, line: &[u8]) -> Option<Cow<'_, [u8]>> {
        let value_of = |key: &str| {
            line.strip_prefix(b"{\"")?
                .strip_prefix(key.as_bytes())?
                .strip_prefix(b"\":")
        };
        let string =
            |json| String::deserialize(&mut serde_json::Deserializer::from_slice(json)).ok();
        let Some(json) = value_of(self.text) else {
            return Some(
                Base64::decode_vec(&string(value_of(self.base64)?)?)
                    .ok()?
                    .into(),
            );
        };
        let inside = json.strip_prefix(b"\"")?;
        match inside.split_at(memchr::memchr2(b'"', b'\\', inside)?) {
            (plain, [b'"', ..]) => Some(plain.into()),
            _ => Some(string(json)?.into_bytes().into()),
        }
    }
}

/// Appends an object that has `subject` under `key`, followed by `fields`.
pub fn push_object(
    line: &mut Vec<u8>,
    key: BytesKey,
    subject: &[u8],
    fields: &[(&str, impl Serialize)],
) {
    let first = key.pair(subject);
    let mut serializer = Serializer::with_formatter(line, NoRawControls);
    let written = serializer.serialize_map(None).and_then(|mut map| {
        map.serialize_entry(first.0, &first.1)?;
        (fields.iter()).try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        map.end()
    });
    written.expect("JSON can always be written to memory");
}

/// A formatter that also escapes DEL, the C1 controls and Unicode's line separators. JSON allows
/// them unescaped in a string, but terminals and line readers act on them.
struct NoRawControls;

impl Formatter for NoRawControls {
    fn write_string_fragment<W>(&mut self, writer: &mut W, mut fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        let is_unsafe =
            |(_, c): &(usize, char)| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        while let Some((position, c)) = fragment.char_indices().find(is_unsafe) {
            write!(writer, "{}\\u{:04x}", &fragment[..position], u32::from(c))?;
            fragment = &fragment[position + c.len_utf8()..];
        }
        writer.write_all(fragment.as_bytes())
    }
}
