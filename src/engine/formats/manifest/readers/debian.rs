//! Reads Debian control data: `Release`, `.dsc`, `.changes`, `.buildinfo`, `Sources` and
//! `Packages`.
//!
//! ```text
//! Suite: stable
//! SHA256:
//!  eed2… 14 app.zip
//! ```
//!
//! It is detected by a `Key: value` field on the first line, together with either a list of digests
//! like the one above or a `Filename` field.
//!
//! - A list's field is named after an algorithm, or `Checksums-ALGORITHM`, or `Files` for MD5. Its
//!   file names are relative to the stanza's `Directory`, if there is one.
//! - A `Filename` field makes an entry from the stanza's `Size` and digest fields.
//!
//! Field names are case-insensitive. Other fields are skipped, unless they parse as entries of a
//! plain list.

use std::mem;

use bstr::ByteSlice;

use super::list::forms;
use super::{FormatReader, ManifestFormat, first_text, is_comment, size};
use crate::engine::formats::manifest::assumed::Assumed;
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::checksum::decode_hex;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::syntax::{indentation, split_word, trim, words};
use crate::engine::formats::manifest::text::Line;
use crate::engine::hash::Algorithm;

const ITEM: Damage = Damage::Expected("a digest, a size and a name");
const ONCE: Damage = Damage::Expected("this field only once in a stanza");

/// Fields whose values look like digests but are not digests of listed files: commit IDs, build IDs
/// and the MD5 digests of other things.
const FIELDS_WITH_IDS: [&str; 8] = [
    "Build-Ids",
    "Changes",
    "Conffiles",
    "Description",
    "Description-md5",
    "Dgit",
    "Environment",
    "Git-Tag-Info",
];

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::Debian,
    allows_nul_terminator: false,
    detect,
    read,
};

fn detect(body: Body<'_>, _: &Builder<'_>) -> bool {
    let is_filename = |line: Line<'_>| {
        field(line.text)
            .is_some_and(|(key, value)| key.eq_ignore_ascii_case(b"filename") && !value.is_empty())
            && forms::parse(line.text, Assumed::ByLength).is_err()
    };
    let opens_list = |(line, next): (Line<'_>, Line<'_>)| match field(line.text) {
        Some((key, b"")) if indentation(next.text) > 0 => {
            list_label(key).is_some() && is_item(next.text)
        }
        _ => false,
    };
    field(first_text(body.clone())).is_some()
        && (body.clone().zip(body.skip(1))).any(|pair| opens_list(pair) || is_filename(pair.0))
}

/// Splits `Key: value`.
fn field(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (key, value) = text.split_once_str(":")?;
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
    (!key.is_empty() && key.iter().all(is_allowed)).then(|| (key, trim(value)))
}

/// Returns the label of the algorithm for the field `key`, or `None` if that field has no digests.
fn list_label(key: &[u8]) -> Option<&[u8]> {
    const PREFIX: &[u8] = b"checksums-";
    match &key.to_ascii_lowercase()[..] {
        b"files" | b"md5sum" => Some(b"MD5"),
        lower if lower.starts_with(PREFIX) => Some(&key[PREFIX.len()..]),
        _ => Algorithm::from_label(key).map(|_| key),
    }
}

fn is_item(text: &[u8]) -> bool {
    let is_digest = |hex| decode_hex(hex).is_some_and(|digest| digest.len() >= 16);
    item(text).is_ok_and(|(hex, ..)| is_digest(hex))
}

/// Splits one line of a list into its digest, size and name.
fn item(text: &[u8]) -> Result<(&[u8], u64, &[u8]), Damage> {
    let (digest, rest) = split_word(trim(text)).ok_or(ITEM)?;
    let (number, name) = split_word(trim(rest)).ok_or(ITEM)?;
    Ok((digest, size(number)?, trim(name)))
}

/// The fields read so far of one stanza: a group of lines that ends at a blank line.
#[derive(Default)]
struct Stanza<'a> {
    /// The field that an indented line continues.
    key: Option<&'a [u8]>,
    items: Vec<(Line<'a>, Draft<'a>)>,
    directory: Option<&'a [u8]>,
    filename: Option<(Line<'a>, &'a [u8])>,
    size: Option<u64>,
    /// The digests of `filename`.
    claims: Vec<(Line<'a>, Claim)>,
}

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let mut stanza = Stanza::default();
    builder.read_each(body, |builder, line| {
        if line.text.trim_ascii().is_empty() {
            mem::take(&mut stanza).close(builder);
            return Ok(());
        }
        Damage::check_controls(line.text)?;
        let is_used = match field(line.text) {
            _ if is_comment(&line) => false,
            Some((key, value)) => stanza.field(line, key, value)?,
            None if indentation(line.text) > 0 => stanza.continuation(line)?,
            None => {
                builder.push(line, forms::parse_any(line.text, builder.options.assumed)?);
                true
            }
        };
        if !is_used && !stanza.is_id(line.text) {
            builder.skipped_lines.push(line.number);
        }
        Ok(())
    });
    stanza.close(builder);
}

impl<'a> Stanza<'a> {
    /// Whether `text` would parse as an MD5 or SHA-1 entry, but is in one of [`FIELDS_WITH_IDS`].
    fn is_id(&self, text: &[u8]) -> bool {
        let is_field = |name: &&str| {
            self.key
                .is_some_and(|key| key.eq_ignore_ascii_case(name.as_bytes()))
        };
        let is_weak = |draft: Draft<'_>| matches!(draft.claim, Claim::Digest(it) if !it.algorithm.is_trusted());
        FIELDS_WITH_IDS.iter().any(is_field)
            && forms::parse(text, Assumed::ByLength).is_ok_and(is_weak)
    }

    /// Processes a `Key: value` line, and returns whether it was used.
    fn field(&mut self, line: Line<'a>, key: &'a [u8], value: &'a [u8]) -> Result<bool, Damage> {
        self.key = Some(key);
        let is_repeated = match (&key.to_ascii_lowercase()[..], list_label(key)) {
            _ if value.is_empty() => return Ok(false),
            (b"directory", _) => self.directory.replace(value).is_some(),
            (b"filename", _) => self.filename.replace((line, value)).is_some(),
            (b"size", _) => self.size.replace(size(value)?).is_some(),
            (_, Some(label)) => {
                self.claims.push((line, Claim::labelled(label, value)?));
                false
            }
            (_, None) => return Ok(false),
        };
        if is_repeated { Err(ONCE) } else { Ok(true) }
    }

    /// Processes an indented line, and returns whether it was used.
    fn continuation(&mut self, line: Line<'a>) -> Result<bool, Damage> {
        let key = self
            .key
            .ok_or(Damage::Expected("a field above this indented line"))?;
        // A list in an unknown field is taken to be in an unknown algorithm of that name.
        let Some(label) = list_label(key).or_else(|| is_item(line.text).then_some(key)) else {
            return Ok(false);
        };
        let (digest, size, mut name) = item(line.text)?;
        // In a `.changes` file, the section and the priority come before the name.
        if key.eq_ignore_ascii_case(b"files") && words(name).count() == 3 {
            name = words(name).last().ok_or(ITEM)?;
        }
        let draft = Draft::new(name, Claim::labelled(label, digest)?);
        self.items.push((line, draft.sized(Some(size))));
        Ok(true)
    }

    fn close(self, builder: &mut Builder<'_>) {
        for (line, mut draft) in self.items {
            if builder.has_fatal_damage {
                return;
            }
            if let Some(directory) = self.directory {
                draft.name = [directory, b"/", &draft.name].concat().into();
            }
            builder.push(line, draft);
        }
        if let Some((line, name)) = self.filename {
            let claims = self.claims.into_iter().map(|(_, claim)| claim);
            builder.push_claims(line, name, self.size, claims.collect());
        } else if let Some((line, _)) = self.claims.first() {
            builder.push_damage(
                line.number,
                Damage::Expected("a Filename field to go with this digest"),
            );
        }
    }
}
