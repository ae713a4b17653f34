//! One reader for each format, with that format's rules at the top of its file. A structured format
//! is chosen by a mark that only it has, never by trying it; a document with no mark is a [`list`].

mod bagit;
mod certutil;
mod debian;
mod distinfo;
mod gentoo_digests;
mod gentoo_manifest;
mod hashdeep;
mod json;
mod lfs;
mod list;
mod raw;
mod wheel;

use super::builder::{Builder, ParseOptions};
use super::damage::Damage;
use super::envelope::Body;
use super::text::{Line, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ManifestFormat {
    /// Lines such as the sum commands write, in any mix of forms.
    List,
    /// One object a line, as `--format json` writes.
    Json,
    /// The same objects, indented or in an array.
    JsonDocument,
    Raw,
    BagIt,
    Certutil,
    Debian,
    Distinfo,
    GentooDigests,
    GentooManifest,
    Hashdeep,
    LfsPointer,
    WheelRecord,
}

struct FormatReader {
    format: ManifestFormat,
    /// Whether the format's entries may end at NUL.
    takes_nul: bool,
    is_marked: fn(Body<'_>, &Builder<'_>) -> bool,
    read: fn(Body<'_>, &mut Builder<'_>),
}

/// The last four add to the grammar of a list, and leave their other lines to it.
const READERS: [FormatReader; 12] = [
    raw::READER,
    json::LINES_READER,
    json::DOCUMENT_READER,
    hashdeep::READER,
    lfs::READER,
    wheel::READER,
    gentoo_manifest::READER,
    debian::READER,
    bagit::READER,
    distinfo::READER,
    gentoo_digests::READER,
    certutil::READER,
];

/// Whether either end of `line` could be its digest, as when a file is named after another's.
pub fn is_ambiguous(line: &[u8]) -> bool {
    matches!(list::forms::parse(line, None), Err(Damage::TwoDigests))
}

/// Only a BagIt manifest may end its lines with CR alone.
pub fn settle_line_ends(text: &mut Text, options: ParseOptions<'_>) {
    if bagit::is_named(options) && text.terminator == b'\n' && !text.content().contains(&b'\n') {
        text.terminator = b'\r';
    }
}

pub fn read(body: Body<'_>, builder: &mut Builder<'_>) -> ManifestFormat {
    let fits = |reader: &&FormatReader| {
        (reader.takes_nul || builder.text.terminator != 0)
            && (reader.is_marked)(body.clone(), builder)
    };
    let Some(reader) = READERS.iter().find(fits) else {
        list::read(body, builder);
        return ManifestFormat::List;
    };
    (reader.read)(body, builder);
    reader.format
}

fn is_comment(line: &Line<'_>) -> bool {
    line.text.trim_ascii_start().starts_with(b"#")
}

/// The first line that is neither blank nor a comment, where most marks stand.
fn first_text(body: Body<'_>) -> &[u8] {
    let first = body.significant().find(|line| !is_comment(line));
    first.map_or(b"", |line| line.text)
}

/// Gives `read` each line that is neither blank nor a comment.
fn read_lines<'l>(
    body: Body<'l>,
    builder: &mut Builder<'_>,
    mut read: impl FnMut(&mut Builder<'_>, Line<'l>) -> Result<(), Damage>,
) {
    builder.read_each(body.significant(), |builder, line| {
        Damage::check_controls(line.text)?;
        match is_comment(&line) {
            true => Ok(()),
            false => read(builder, line),
        }
    });
}

/// A count of bytes, in decimal digits and nothing else.
fn size(text: &[u8]) -> Result<u64, Damage> {
    let digits = str::from_utf8(text)
        .ok()
        .filter(|text| !text.starts_with('+'));
    digits
        .and_then(|digits| digits.parse().ok())
        .ok_or(Damage::NotASize)
}
