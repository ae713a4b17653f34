//! Writes the flat JSON objects of `--format json`. A file name may be any bytes, but a JSON string
//! must be Unicode, so a value that is not UTF-8 is written in base64 under another key, such as
//! `path_base64` for `path`.

use std::borrow::Cow;
use std::io::{self, Write};

use base64ct::{Base64, Encoding};
use bstr::ByteSlice;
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
    pub fn subject_of(self, line: &[u8]) -> Option<Vec<u8>> {
        let (key, rest) = line.strip_prefix(b"{\"")?.split_once_str("\":")?;
        let value = String::deserialize(&mut serde_json::Deserializer::from_slice(rest)).ok()?;
        match key {
            _ if key == self.text.as_bytes() => Some(value.into_bytes()),
            _ if key == self.base64.as_bytes() => Base64::decode_vec(&value).ok(),
            _ => None,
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
    push_struct(line, key, subject, &Pairs(fields));
}

/// Like [`push_object`], where `fields` is a struct.
pub fn push_struct(line: &mut Vec<u8>, key: BytesKey, subject: &[u8], fields: &impl Serialize) {
    #[derive(Serialize)]
    struct Joined<A, B> {
        #[serde(flatten)]
        first: A,
        #[serde(flatten)]
        fields: B,
    }
    let first = Pairs(&[key.pair(subject)]);
    let written =
        Joined { first, fields }.serialize(&mut Serializer::with_formatter(line, NoRawControls));
    written.expect("JSON can always be written to memory");
}

/// Keys and values, which are written as an object in this order.
struct Pairs<'a, V>(&'a [(&'a str, V)]);

impl<V: Serialize> Serialize for Pairs<'_, V> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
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
