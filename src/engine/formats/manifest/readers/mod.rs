//! One reader for each manifest format, with that format's rules at the top of its file.
//!
//! A structured format is detected by a feature that only it has, such as its first line, and never
//! by trying to parse it. A document that has no such feature is read as a plain [`list`].
//!
//! A reader records the lines that it skips. They are then parsed as lines of a list, and any
//! entries among them are added, so that the choice of reader never leaves a listed file unchecked.

mod bagit;
mod certutil;
mod cksum;
mod debian;
mod distinfo;
mod gentoo_digests;
mod gentoo_manifest;
mod github;
mod hashdeep;
mod json;
mod lfs;
mod list;
mod raw;
mod sfv;
mod wheel;
mod xxhsum;

use super::assumed::Assumed;
use super::builder::{Builder, ParseOptions};
use super::damage::Damage;
use super::envelope::Body;
use super::text::{Line, Text};
pub use bagit::{
    ManifestName as BagManifestName, decode as decode_bag_path, is_named as is_named_as_in_bag,
};
pub use lfs::is_pointer as is_lfs_pointer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ManifestFormat {
    /// Lines such as `sha256sum` and similar tools write, in any mix of forms.
    List,
    /// One object a line, as `--format json` writes.
    Json,
    /// The same objects, indented or in an array.
    JsonDocument,
    Raw,
    BagIt,
    Certutil,
    /// The decimal lines of `cksum`.
    Cksum,
    Debian,
    Distinfo,
    GentooDigests,
    GentooManifest,
    GitHubRelease,
    Hashdeep,
    LfsPointer,
    Sfv,
    WheelRecord,
}

struct FormatReader {
    format: ManifestFormat,
    /// Whether the format's lines may end in NUL.
    allows_nul_terminator: bool,
    /// Returns whether the document is in this format.
    detect: fn(Body<'_>, &Builder<'_>) -> bool,
    read: fn(Body<'_>, &mut Builder<'_>),
}

/// The readers, in the order in which they are tried. Those from BagIt to SFV extend the grammar of
/// a list, and pass their other lines to the list reader.
const READERS: [FormatReader; 15] = [
    raw::READER,
    github::READER,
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
    sfv::READER,
    cksum::READER,
];

/// Makes CR the terminator if the file is named like a BagIt manifest and has no LF. No other
/// format allows CR alone.
pub fn detect_cr_terminator(text: &mut Text, options: ParseOptions<'_>) {
    if options.path.is_some_and(bagit::is_named)
        && text.terminator == b'\n'
        && !text.content().contains(&b'\n')
    {
        text.terminator = b'\r';
    }
}

/// Decides what the digests with no label in `body` are by: `options.assumed` if that says
/// anything, else what the manifest's name says, else xxHash if xxhsum wrote it.
pub fn assumption(body: Body<'_>, options: ParseOptions<'_>) -> Assumed {
    let named = options.path.map(Assumed::of_name).unwrap_or_default();
    match (options.assumed, named) {
        (Assumed::ByLength, Assumed::ByLength) if xxhsum::wrote(body) => Assumed::XXHASH,
        (Assumed::ByLength, named) => named,
        (given, _) => given,
    }
}

/// Detects the format of `body`, parses it into `builder`, and returns the format.
pub fn read(body: Body<'_>, builder: &mut Builder<'_>) -> ManifestFormat {
    let fits = |reader: &&FormatReader| {
        (reader.allows_nul_terminator || builder.text.terminator != 0)
            && (reader.detect)(body.clone(), builder)
    };
    let Some(reader) = READERS.iter().find(fits) else {
        list::read(body, builder);
        return ManifestFormat::List;
    };
    (reader.read)(body.clone(), builder);
    read_skipped_lines(body, builder);
    reader.format
}

/// Parses the lines that a format's reader skipped as lines of a list, and adds any entries.
fn read_skipped_lines(body: Body<'_>, builder: &mut Builder<'_>) {
    let mut numbers = std::mem::take(&mut builder.skipped_lines)
        .into_iter()
        .peekable();
    if numbers.peek().is_none() {
        return;
    }
    let mut as_list = Builder::new(builder.text, builder.options);
    let mut list = list::ListReader::new(body.clone());
    for line in body.filter(|line| numbers.next_if_eq(&line.number).is_some()) {
        // The format allows this line, so it is damage only if it is a bad `#hashkit-` comment.
        if let Err(damage @ (Damage::MalformedLink | Damage::UnknownDirective)) =
            list.line(&mut as_list, line)
        {
            builder.push_damage(line.number, damage);
        }
    }
    list.finish(&mut as_list);
    if !as_list.entries.is_empty() {
        builder.entries.append(&mut as_list.entries);
        let content = builder.text.content();
        builder
            .entries
            .sort_by_key(|stored| stored.entry(content).line);
    }
}

fn is_comment(line: &Line<'_>) -> bool {
    line.text.trim_ascii_start().starts_with(b"#")
}

/// Returns the first line that is neither blank nor a comment. Most formats are detected by it.
fn first_text(body: Body<'_>) -> &[u8] {
    let first = body.significant().find(|line| !is_comment(line));
    first.map_or(b"", |line| line.text)
}

/// Calls `read` on each line that is neither blank nor a comment. Comments are recorded as skipped.
fn read_lines<'l>(
    body: Body<'l>,
    builder: &mut Builder<'_>,
    mut read: impl FnMut(&mut Builder<'_>, Line<'l>) -> Result<(), Damage>,
) {
    builder.read_each(body.significant(), |builder, line| {
        Damage::check_controls(line.text)?;
        if !is_comment(&line) {
            return read(builder, line);
        }
        builder.skipped_lines.push(line.number);
        Ok(())
    });
}

/// Parses a size in bytes, which must consist only of decimal digits.
fn size(text: &[u8]) -> Result<u64, Damage> {
    let digits = str::from_utf8(text)
        .ok()
        .filter(|text| !text.starts_with('+'));
    digits
        .and_then(|digits| digits.parse().ok())
        .ok_or(Damage::NotASize)
}
