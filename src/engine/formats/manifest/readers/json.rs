//! Reads what `--format json` writes: one object on each line.
//!
//! An object has `path` or `path_base64`, and then either `algorithm` and `digest`, or for a
//! symlink `link` or `link_base64`. A `size` is checked too. Other keys are ignored, and a known
//! key may not appear twice.
//!
//! The format is detected by those keys in an object on the first line. The same objects are also
//! accepted as `jq` prints them: indented, or collected in an array.

use std::borrow::Cow;

use base64ct::{Base64, Encoding};
use bstr::ByteSlice;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{FormatReader, ManifestFormat, first_text, read_lines};
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::checksum::Checksum;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::text::Line;

const SHAPE: Damage = Damage::Expected("a JSON object with one path and one digest");

pub const LINES_READER: FormatReader = FormatReader {
    format: ManifestFormat::Json,
    allows_nul_terminator: true,
    detect: |body, _| {
        let first = first_text(body).trim_ascii();
        first.starts_with(b"{") && first.ends_with(b"}") && has_our_keys(first)
    },
    read: |body, builder| read_lines(body, builder, read_object),
};

pub const DOCUMENT_READER: FormatReader = FormatReader {
    format: ManifestFormat::JsonDocument,
    allows_nul_terminator: false,
    detect: |body, builder| {
        let first = first_text(body).trim_ascii();
        matches!(
            first,
            b"{" | b"[" | [b'[', .., b'}', b']' | b','] | [b'{', b'"', .., b'"' | b',']
        ) && has_our_keys(builder.text.content())
    },
    read: read_document,
};

#[derive(Deserialize)]
struct Object<'a> {
    #[serde(borrow)]
    path: Option<JsonString<'a>>,
    path_base64: Option<String>,
    #[serde(borrow)]
    algorithm: Option<JsonString<'a>>,
    #[serde(borrow)]
    digest: Option<JsonString<'a>>,
    #[serde(borrow)]
    link: Option<JsonString<'a>>,
    link_base64: Option<String>,
    size: Option<u64>,
}

/// A string that borrows from the line unless it has escapes. serde does not borrow for a `Cow`
/// that is directly inside an `Option`.
#[derive(Deserialize)]
struct JsonString<'a>(#[serde(borrow)] Cow<'a, str>);

fn has_our_keys(text: &[u8]) -> bool {
    text.contains_str("\"path") && (text.contains_str("\"digest\"") || text.contains_str("\"link"))
}

fn read_object(builder: &mut Builder<'_>, line: Line<'_>) -> Result<(), Damage> {
    // serde would also fill a struct from an array.
    let text = Some(line.text).filter(|text| text.trim_ascii_start().starts_with(b"{"));
    let object: Object<'_> = serde_json::from_slice(text.ok_or(SHAPE)?).map_err(|_| SHAPE)?;
    let name = bytes(&object.path, &object.path_base64)?.ok_or(SHAPE)?;
    let draft = match (&object.digest, bytes(&object.link, &object.link_base64)?) {
        (None, Some(target)) => Draft::new(name, Claim::Link(target.into_owned())),
        (Some(JsonString(digest)), None) => {
            let claim = match &object.algorithm {
                Some(JsonString(label)) => Claim::labelled(label.as_bytes(), digest.as_bytes())?,
                None => Claim::Digest(Checksum::parse(digest.as_bytes(), builder.options.assumed)?),
            };
            let draft = if *name == *b"-" {
                Draft::unnamed(claim)
            } else {
                Draft::new(name, claim)
            };
            draft.sized(object.size)
        }
        _ => return Err(SHAPE),
    };
    builder.push(line, draft);
    Ok(())
}

/// Returns the path that is given either as `text` or as `base64`. A path may not be empty or
/// contain a NUL.
fn bytes<'a>(
    text: &'a Option<JsonString<'_>>,
    base64: &Option<String>,
) -> Result<Option<Cow<'a, [u8]>>, Damage> {
    let path: Cow<'_, [u8]> = match (text, base64) {
        (None, None) => return Ok(None),
        (Some(JsonString(text)), None) => text.as_bytes().into(),
        (None, Some(encoded)) => Base64::decode_vec(encoded).map_err(|_| SHAPE)?.into(),
        (Some(_), Some(_)) => return Err(SHAPE),
    };
    (!path.is_empty() && !path.contains(&0))
        .then_some(Some(path))
        .ok_or(SHAPE)
}

fn read_document(body: Body<'_>, builder: &mut Builder<'_>) {
    let (document, mut objects) = (Document::new(body), Vec::new());
    for value in serde_json::Deserializer::from_slice(&document.text).into_iter::<&RawValue>() {
        match value {
            Ok(value) => objects.extend(serde_json::from_str(value.get()).unwrap_or(vec![value])),
            Err(error) => {
                builder.push_damage(document.line_of(&error), Damage::Expected("valid JSON"))
            }
        }
    }
    builder.read_each(document.lines_of(objects), read_object);
}

/// A manifest's lines as one JSON text, in which values can be traced back to their lines.
pub struct Document {
    pub text: Vec<u8>,
    first_line: u64,
}

impl Document {
    pub fn new(body: Body<'_>) -> Self {
        Self {
            first_line: body.clone().next().map_or(1, |line| line.number),
            text: bstr::join("\n", body.map(|line| line.text)),
        }
    }

    pub fn line_of(&self, error: &serde_json::Error) -> u64 {
        self.first_line + (error.line() as u64).saturating_sub(1)
    }

    /// Returns each of `values`, which lie in this text in order, with the number of its first line.
    pub fn lines_of<'a>(&'a self, values: Vec<&'a RawValue>) -> impl Iterator<Item = Line<'a>> {
        let (mut number, mut counted) = (self.first_line, 0);
        values.into_iter().map(move |value| {
            let start = value.get().as_ptr().addr() - self.text.as_ptr().addr();
            number += memchr::memchr_iter(b'\n', &self.text[counted..start]).count() as u64;
            counted = start;
            Line {
                text: value.get().as_bytes(),
                ..Line::numbered(number)
            }
        })
    }
}
