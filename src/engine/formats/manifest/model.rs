//! A whole manifest in memory: its text, its entries and its damaged lines. The text is kept
//! because most entries point into it, and so that `update` can change some lines and copy the rest
//! exactly.

use super::assumed::Assumed;
use super::builder::{Builder, ParseOptions, StoredEntry};
use super::damage::{Damage, DamagedLine};
use super::entry::{Directive, Entry};
use super::envelope::{Envelope, InlineSignature};
use super::readers::{self, ManifestFormat};
use super::syntax::below;
use super::text::{Line, Text};
use crate::engine::io::text::UTF8_BOM;

pub struct Manifest {
    text: Text,
    entries: Vec<StoredEntry>,
    /// Added to each entry's line number. See [`Self::after_lines`].
    lines_before: u64,
    /// Taken off each entry's name. See [`Self::strip_prefix`].
    prefix: Option<Vec<u8>>,
    pub format: ManifestFormat,
    /// What its digests with no label were taken for.
    pub assumed: Assumed,
    /// A signature that wraps the entries. Parsing does not check it.
    pub signature: Option<InlineSignature>,
    /// The first few damaged lines.
    pub damage: Vec<DamagedLine>,
    /// The number of all damaged lines.
    pub damaged_lines: u64,
    /// How many of the damaged lines are [`Damage::Heading`].
    headings: u64,
    pub directives: Vec<Directive>,
    /// Whether parsing stopped early, because this is some other kind of file.
    pub is_abandoned: bool,
}

impl Manifest {
    /// Parses `bytes`. This cannot fail: a line that is not an entry, and that no rule of the
    /// format skips, is recorded as damage.
    pub fn parse(bytes: Vec<u8>, options: ParseOptions<'_>) -> Self {
        let mut text = Text::new(bytes);
        readers::detect_cr_terminator(&mut text, options);
        let envelope = Envelope::open(&text);
        let assumed = readers::assumption(envelope.body.clone(), options);
        let mut builder = Builder::new(&text, ParseOptions { assumed, ..options });
        let format = readers::read(envelope.body, &mut builder);
        for DamagedLine { line, damage } in envelope.damage {
            builder.push_damage(line, damage);
        }
        builder.damage.sort_by_key(|found| found.line);
        Self {
            format,
            assumed,
            signature: envelope.signature,
            is_abandoned: builder.should_give_up(),
            entries: builder.entries,
            lines_before: 0,
            prefix: None,
            damage: builder.damage,
            damaged_lines: builder.damaged_lines,
            headings: builder.headings,
            directives: builder.directives,
            text,
        }
    }

    /// Adds `lines` to every line number, for a manifest that was cut out of a larger document,
    /// such as a signed message.
    pub fn after_lines(mut self, lines: u64) -> Self {
        self.lines_before = lines;
        self.damage.iter_mut().for_each(|found| found.line += lines);
        for directive in &mut self.directives {
            if let Directive::SubManifest { line, .. } = directive {
                *line += lines;
            }
        }
        self
    }

    /// Takes the directory `prefix` off every name. If an entry lies outside that directory, this
    /// changes nothing, and returns that entry's line number and name.
    pub fn strip_prefix(&mut self, prefix: &[u8]) -> Result<(), (u64, Vec<u8>)> {
        let is_outside = |it: &Entry<'_>| !it.name.is_empty() && below(prefix, it.name).is_none();
        if let Some(outside) = self.entries().find(is_outside) {
            return Err((outside.line, outside.name.into()));
        }
        for directive in &mut self.directives {
            *directive = directive.renamed(|name| below(prefix, name).unwrap_or(name).into());
        }
        self.prefix = Some(prefix.into());
        Ok(())
    }

    /// Stops counting headings as damage, unless the manifest has no entries.
    ///
    /// This is safe when the user names the files to check. A heading could be the remains of a
    /// damaged entry, but then that entry's file is reported as not listed.
    pub fn forgive_headings(&mut self) {
        if !self.is_empty() {
            self.damage.retain(|found| found.damage != Damage::Heading);
            self.damaged_lines -= std::mem::take(&mut self.headings);
        }
    }

    /// Returns the text without its BOM. UTF-16 has been converted to UTF-8.
    pub fn content(&self) -> &[u8] {
        self.text.content()
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> + Clone {
        let content = self.text.content();
        self.entries.iter().map(move |stored| {
            let mut entry = stored.entry(content);
            entry.line += self.lines_before;
            if let Some(prefix) = &self.prefix {
                entry.name = below(prefix, entry.name).unwrap_or_default();
            }
            entry
        })
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.text.lines()
    }

    pub fn is_utf16(&self) -> bool {
        self.text.is_utf16()
    }

    /// Returns the manifest's bytes with each line, including its terminator, replaced by what
    /// `edit` appends for it. A UTF-8 BOM is kept, so copying every line reproduces the file.
    /// Returns `None` if the manifest is in UTF-16, which hashkit does not write.
    pub fn rewrite(&self, mut edit: impl FnMut(Line<'_>, &mut Vec<u8>)) -> Option<Vec<u8>> {
        if self.is_utf16() {
            return None;
        }
        let mut bytes = Vec::with_capacity(UTF8_BOM.len() + self.text.content().len());
        if self.text.has_utf8_mark() {
            bytes.extend_from_slice(UTF8_BOM);
        }
        self.text.lines().for_each(|line| edit(line, &mut bytes));
        Some(bytes)
    }
}
