//! Reads the `distinfo` of FreeBSD's and OpenBSD's ports, and of pkgsrc: BSD-style `--tag` lines,
//! with sizes in the same form.
//!
//! ```text
//! TIMESTAMP = 1780000000
//! SHA256 (app.zip) = eed2…
//! SIZE (app.zip) = 14
//! ```
//!
//! It is detected by a size line, which pkgsrc writes as `Size (app.zip) = 14 bytes`, or by a first
//! line that is a timestamp or a version stamp such as `$NetBSD$`. Each size must have a digest for
//! the same name.
//!
//! pkgsrc lists a patch with no size, and hashes it without the lines that hold `$NetBSD`. Such an
//! entry cannot be checked.

use bstr::ByteSlice;
use foldhash::HashMap;

use super::list::ListReader;
use super::{FormatReader, ManifestFormat, first_text, size};
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Entry};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::syntax::{TaggedLine, trim};

const PATCH: Claim = Claim::Unsupported(
    "it is a pkgsrc patch, which is hashed without its $NetBSD line; `make patch` checks it",
);

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::Distinfo,
    allows_nul_terminator: false,
    detect,
    read,
};

struct ListedSize {
    line: u64,
    size: u64,
    is_used: bool,
}

fn detect(mut body: Body<'_>, builder: &Builder<'_>) -> bool {
    let may_have_sizes = ["SIZE", "Size"]
        .iter()
        .any(|word| builder.text.content().contains_str(word));
    is_stamp(first_text(body.clone()))
        || (may_have_sizes && body.any(|line| size_line(line.text).is_some()))
}

fn is_stamp(text: &[u8]) -> bool {
    let text = trim(text);
    let timestamp = text.strip_prefix(b"TIMESTAMP").map(trim);
    let seconds = timestamp.and_then(|rest| rest.strip_prefix(b"="));
    let is_version = ["$NetBSD", "$OpenBSD", "$FreeBSD"]
        .iter()
        .any(|mark| text.starts_with_str(mark));
    seconds.is_some_and(|seconds| size(trim(seconds)).is_ok())
        || (is_version && text.ends_with(b"$"))
}

fn is_patch(entry: &Entry<'_>) -> bool {
    let name = entry.name;
    entry.size.is_none()
        && (name.starts_with(b"patch-")
            || (name.starts_with(b"emul-") && name.contains_str("-patch-")))
}

/// Returns the name and the unparsed number in `SIZE (name) = number`.
fn size_line(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let TaggedLine {
        label,
        name,
        digest: value,
    } = TaggedLine::split(trim(text))?;
    let number = value.strip_suffix(b" bytes").unwrap_or(value);
    trim(label)
        .eq_ignore_ascii_case(b"size")
        .then_some((name, number))
}

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let mut list = ListReader::new(body.clone());
    let mut sizes: HashMap<&[u8], ListedSize> = HashMap::default();
    builder.read_each(body, |builder, line| {
        if is_stamp(line.text) {
            builder.skipped_lines.push(line.number);
            return Damage::check_controls(line.text);
        }
        let Some((name, number)) = size_line(line.text) else {
            return list.line(builder, line);
        };
        let (line, size) = (line.number, size(number)?);
        let first = sizes.entry(name).or_insert(ListedSize {
            line,
            size,
            is_used: false,
        });
        (first.size == size)
            .then_some(())
            .ok_or(Damage::Expected("the size that this file has above"))
    });
    list.finish(builder);
    builder.set_sizes(|name| {
        let listed = sizes.get_mut(name)?;
        listed.is_used = true;
        Some(listed.size)
    });
    builder.replace_claims(|entry| is_patch(entry).then_some(PATCH));
    let unused = sizes.values().filter(|listed| !listed.is_used);
    let mut lines: Vec<u64> = unused.map(|listed| listed.line).collect();
    lines.sort_unstable();
    for line in lines {
        builder.push_damage(line, Damage::Expected("a digest to go with this size"));
    }
}
