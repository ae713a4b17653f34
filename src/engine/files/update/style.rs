//! Learns the style of a manifest's lines, and writes new lines in the same style.
//!
//! The style of a line is found by writing its entry in each known style until the bytes are equal.
//! If none fits, the manifest cannot be updated. Each new line is parsed again as `verify` would
//! parse it, and is used only if that returns the intended name and content.

use super::algorithms::{self, Algorithms};
use super::refusal::{NotUpdatable, Unwritable};
use crate::engine::files::catalog::content::ListedContent;
use crate::engine::formats::manifest::writer::{DigestFormat, LineLayout, LineStyle, Naming};
use crate::engine::formats::manifest::{
    Assumed, Entry, Line, Manifest, ManifestFormat, ParseOptions,
};
use crate::engine::hash::Computable;

/// Every way to write a digest with its name, the usual one first.
const STYLES: [(DigestFormat, LineLayout); 12] = [
    (DigestFormat::Hex, LineLayout::Text),
    (DigestFormat::Hex, LineLayout::Binary),
    (DigestFormat::Hex, LineLayout::Tagged),
    (DigestFormat::Base64, LineLayout::Text),
    (DigestFormat::Base64, LineLayout::Binary),
    (DigestFormat::Base64, LineLayout::Tagged),
    (DigestFormat::Base64Url, LineLayout::Text),
    (DigestFormat::Base64Url, LineLayout::Binary),
    (DigestFormat::Base64Url, LineLayout::Tagged),
    (DigestFormat::Sri, LineLayout::Text),
    (DigestFormat::Sri, LineLayout::Binary),
    (DigestFormat::Json, LineLayout::Text),
];

/// The algorithms, line style and line ending of a manifest.
pub struct ManifestStyle<'a> {
    /// Each new file gets a line for each of these.
    pub algorithms: Algorithms,
    pub has_links: bool,
    style: LineStyle,
    line_end: &'static [u8],
    /// The options that the manifest was parsed with, for parsing new lines in the same way.
    options: ParseOptions<'a>,
    /// What the manifest's digests with no label were taken for.
    assumed: Assumed,
}

impl<'a> ManifestStyle<'a> {
    /// Learns the style of `manifest`. `wanted` is the value of `-a`, which chooses the algorithm
    /// if the manifest has several, or none.
    pub fn of(
        manifest: &Manifest,
        options: ParseOptions<'a>,
        wanted: Option<Computable>,
    ) -> Result<Self, NotUpdatable> {
        match manifest {
            _ if manifest.signature.is_some() => return Err(NotUpdatable::Signed),
            _ if manifest.damaged_lines > 0 => return Err(NotUpdatable::Damaged),
            _ if manifest.format == ManifestFormat::Cksum => return Err(NotUpdatable::Decimal),
            _ if !matches!(manifest.format, ManifestFormat::List | ManifestFormat::Json) => {
                return Err(NotUpdatable::Structured);
            }
            _ if manifest.is_utf16() => return Err(NotUpdatable::Utf16),
            _ => {}
        }
        let line_end: &[u8] = match manifest.lines().next().map(|line| line.end) {
            Some(b"\0") => b"\0",
            Some(b"\r\n") => b"\r\n",
            _ => b"\n",
        };
        let algorithms = algorithms::choose(manifest, wanted)?;
        // The first lines of an empty manifest get labels if `verify` would need `-a` without them.
        let named = options.path.map(Assumed::of_name).unwrap_or_default();
        let layout = match named.covers(*algorithms[0]) {
            true => LineLayout::Text,
            false => LineLayout::Tagged,
        };
        let mut learned = Self {
            algorithms,
            has_links: false,
            style: style((DigestFormat::Hex, layout), line_end),
            line_end,
            options,
            assumed: manifest.assumed,
        };
        let (mut lines, mut scratch) = (manifest.lines(), Vec::new());
        let mut style_is_settled = false;
        for entry in manifest.entries() {
            if entry.name.is_empty() {
                return Err(NotUpdatable::Unnamed(entry.line));
            }
            if entry.part_count().is_some() {
                return Err(NotUpdatable::PartDigest(entry.line));
            }
            let foreign = || NotUpdatable::Foreign(entry.line);
            let line = (lines.find(|line| line.number == entry.line)).ok_or_else(foreign)?;
            let style = (learned.style_of(line, &entry, &mut scratch)).ok_or_else(foreign)?;
            learned.has_links |= entry.link_target().is_some();
            if !style_is_settled {
                learned.style = style;
                style_is_settled = entry.algorithm() == Some(*learned.algorithms[0])
                    && !(style.layout == LineLayout::Tagged && learned.needs_label(&entry))
                    && !learned.fits_both_alphabets(line, &entry, style.layout);
            }
        }
        Ok(learned)
    }

    /// Returns the place of `content` among the lines of one name. A link line comes first.
    pub(super) fn place_of(&self, content: &ListedContent) -> Option<usize> {
        let algorithm = content.algorithm()?;
        let place = self.algorithms.iter().position(|&it| it == algorithm);
        Some(place.unwrap_or(usize::MAX))
    }

    pub(super) fn push_new(
        &self,
        text: &mut Vec<u8>,
        name: &[u8],
        content: &ListedContent,
    ) -> Result<(), Unwritable> {
        self.push_readable(text, self.style, name, content)?;
        text.extend_from_slice(self.line_end);
        Ok(())
    }

    /// Fails unless `text` parses as an undamaged manifest of `entry_count` entries, in a format
    /// that hashkit writes.
    pub(super) fn check_whole(&self, text: &[u8], entry_count: usize) -> Result<(), Unwritable> {
        let manifest = Manifest::parse(text.to_vec(), self.options);
        let is_sound = manifest.damaged_lines == 0
            && manifest.entries().len() == entry_count
            && matches!(manifest.format, ManifestFormat::List | ManifestFormat::Json);
        is_sound.then_some(()).ok_or(Unwritable::Whole)
    }

    pub(super) fn push_kept(&self, text: &mut Vec<u8>, line: Line<'_>) {
        text.extend_from_slice(line.text);
        self.push_end(text, line);
    }

    /// Writes `line` again with new content, in the style of that line rather than the manifest's.
    pub(super) fn push_changed(
        &self,
        text: &mut Vec<u8>,
        line: Line<'_>,
        entry: &Entry<'_>,
        content: &ListedContent,
    ) -> Result<(), Unwritable> {
        let own = self.style_of(line, entry, &mut Vec::new());
        self.push_readable(text, own.unwrap_or(self.style), entry.name, content)?;
        self.push_end(text, line);
        Ok(())
    }

    /// Writes the ending of `line`. A last line that has no newline gets one, since a new line may
    /// follow it.
    fn push_end(&self, text: &mut Vec<u8>, line: Line<'_>) {
        text.extend_from_slice(match line.end {
            b"" | b"\r" => self.line_end,
            end => end,
        });
    }

    /// Returns the style that reproduces `line` exactly. The manifest's style is tried first,
    /// because several styles write the same link line.
    fn style_of(
        &self,
        line: Line<'_>,
        entry: &Entry<'_>,
        scratch: &mut Vec<u8>,
    ) -> Option<LineStyle> {
        let others = STYLES.into_iter().map(|each| style(each, self.line_end));
        let mut styles = std::iter::once(self.style).chain(others);
        styles.find(|&style| self.reproduces(style, line, entry, scratch))
    }

    fn reproduces(
        &self,
        style: LineStyle,
        line: Line<'_>,
        entry: &Entry<'_>,
        scratch: &mut Vec<u8>,
    ) -> bool {
        scratch.clear();
        ListedContent::of(entry).is_some_and(|content| {
            self.push_text(scratch, style, entry.name, &content);
            scratch == line.text
        })
    }

    /// Whether `line` is the same in base64 and in base64url, as one SHA-384 digest in eight is.
    fn fits_both_alphabets(&self, line: Line<'_>, entry: &Entry<'_>, layout: LineLayout) -> bool {
        [DigestFormat::Base64, DigestFormat::Base64Url]
            .map(|format| style((format, layout), self.line_end))
            .into_iter()
            .all(|style| self.reproduces(style, line, entry, &mut Vec::new()))
    }

    /// Whether the entry's name would make it misread without a BSD-style `SHA256 (name) =` label,
    /// as when it looks like a digest. Such a line is labelled in any manifest, so it does not show
    /// the manifest's style.
    fn needs_label(&self, entry: &Entry<'_>) -> bool {
        let may_be_bare = entry.algorithm().is_some_and(|it| self.assumed.covers(it));
        ListedContent::of(entry)
            .filter(|_| may_be_bare)
            .is_some_and(|content| {
                [DigestFormat::Hex, DigestFormat::Base64]
                    .into_iter()
                    .any(|format| {
                        let (mut text, bare) =
                            (Vec::new(), style((format, LineLayout::Text), self.line_end));
                        self.push_text(&mut text, bare, entry.name, &content);
                        !self.reads_back(&text, entry.name, &content)
                    })
            })
    }

    /// Writes a line in `style` if that parses back correctly, and otherwise as a labelled hex
    /// line.
    fn push_readable(
        &self,
        text: &mut Vec<u8>,
        style: LineStyle,
        name: &[u8],
        content: &ListedContent,
    ) -> Result<(), Unwritable> {
        let (start, format, layout) = (text.len(), DigestFormat::Hex, LineLayout::Tagged);
        for style in [
            style,
            LineStyle {
                format,
                layout,
                ..style
            },
        ] {
            text.truncate(start);
            self.push_text(text, style, name, content);
            if self.reads_back(&text[start..], name, content) {
                return Ok(());
            }
        }
        Err(Unwritable::Name(name.to_vec()))
    }

    fn reads_back(&self, line: &[u8], name: &[u8], content: &ListedContent) -> bool {
        let options = ParseOptions {
            path: None,
            assumed: self.assumed,
            ..self.options
        };
        let alone = Manifest::parse([line, self.line_end].concat(), options);
        let is_meant = |entry: Entry<'_>| {
            entry.name == name && ListedContent::of(&entry).as_ref() == Some(content)
        };
        alone.damaged_lines == 0 && alone.entries().len() == 1 && alone.entries().all(is_meant)
    }

    /// Writes a line without its terminator.
    fn push_text(
        &self,
        text: &mut Vec<u8>,
        style: LineStyle,
        name: &[u8],
        content: &ListedContent,
    ) {
        match content {
            ListedContent::Digest(algorithm, digest) => {
                style.push_file(text, Naming::of(**algorithm), name, digest);
            }
            ListedContent::Link(target) => {
                style.push_link(text, Naming::of(*self.algorithms[0]), name, target)
            }
        }
        text.pop();
    }
}

fn style((format, layout): (DigestFormat, LineLayout), line_end: &[u8]) -> LineStyle {
    LineStyle {
        format,
        layout,
        terminator: line_end[line_end.len() - 1],
    }
}
