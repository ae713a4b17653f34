//! Collects the entries and the damaged lines that a format's reader finds.
//!
//! A manifest can have millions of entries, so they are stored compactly: most are only offsets
//! into the manifest's text. The [`Builder`] also decides when a file is so unlike a manifest that
//! parsing should stop.

use std::path::Path;

use super::assumed::Assumed;
use super::damage::{Damage, DamagedLine};
use super::entry::{Claim, Directive, Draft, Entry, NameOrigin, StoredClaim};
use super::text::{Line, Text};
use crate::engine::hash::{Algorithm, Digest};

/// How many damaged lines are kept for reporting. Later ones are only counted. Headings have a
/// separate allowance of the same size.
const MAX_DAMAGE_KEPT: u64 = 10;
/// A file with this many damaged lines before its first entry is taken not to be a manifest.
const MAX_DAMAGE_BEFORE_AN_ENTRY: u64 = 100;
/// The total length of all names is limited to this multiple of the manifest's size, plus
/// [`NAME_ALLOWANCE`]. Many entries can share a name or a directory that is written once, so
/// without a limit a small manifest could take a great deal of time and memory.
const NAME_GROWTH: usize = 8;
const NAME_ALLOWANCE: usize = 1 << 20;

#[derive(Clone, Copy, Default)]
pub struct ParseOptions<'a> {
    /// The algorithm of digests that have no label. By default, the manifest's name may tell it.
    pub assumed: Assumed,
    /// The manifest's own path, whose file name may tell its format or its algorithm. It is never
    /// opened.
    pub path: Option<&'a Path>,
    /// Whether the manifest's directory has a [`super::BagDeclaration`].
    pub is_in_bag: bool,
}

pub struct Builder<'a> {
    pub text: &'a Text,
    pub options: ParseOptions<'a>,
    pub entries: Vec<StoredEntry>,
    pub damage: Vec<DamagedLine>,
    pub damaged_lines: u64,
    /// How many of the damaged lines are [`Damage::Heading`].
    pub headings: u64,
    pub directives: Vec<Directive>,
    /// The numbers of the lines that a structured format's reader skipped, in order. They are
    /// parsed again as lines of a plain list, so that no entry is overlooked.
    pub skipped_lines: Vec<u64>,
    name_bytes_left: usize,
    /// Whether some damage was [fatal](Damage::is_fatal).
    pub has_fatal_damage: bool,
}

/// An entry as a manifest stores it. The common kind refers to the manifest's text, and so takes
/// only 32 bytes. Any other is stored whole, with its line number.
pub enum StoredEntry {
    InText(InText),
    Whole(u64, Box<Draft<'static>>),
}

/// An entry whose name and lower-case hex digest both appear literally in its line. `line_start` is
/// an offset into the manifest's text, and the other offsets are relative to it.
pub struct InText {
    line_start: usize,
    size: u64,
    line: u32,
    name_offset: u16,
    name_len: u16,
    hex_offset: u16,
    algorithm: Algorithm,
    has_size: bool,
}

impl<'a> Builder<'a> {
    pub fn new(text: &'a Text, options: ParseOptions<'a>) -> Self {
        Self {
            text,
            options,
            entries: Vec::new(),
            damage: Vec::new(),
            damaged_lines: 0,
            headings: 0,
            directives: Vec::new(),
            skipped_lines: Vec::new(),
            name_bytes_left: NAME_ALLOWANCE + NAME_GROWTH * text.content().len(),
            has_fatal_damage: false,
        }
    }

    /// Adds an entry that begins on `line`.
    pub fn push(&mut self, line: Line<'_>, draft: Draft<'_>) {
        let Some(left) = self.name_bytes_left.checked_sub(draft.name.len()) else {
            if !self.has_fatal_damage {
                self.push_damage(line.number, Damage::NamesTooLong);
            }
            return;
        };
        self.name_bytes_left = left;
        let stored = match InText::locate(self.text.content(), line, &draft) {
            Some(in_text) => StoredEntry::InText(in_text),
            None => StoredEntry::Whole(line.number, Box::new(draft.into_owned())),
        };
        self.entries.push(stored);
    }

    /// A faster [`Self::push`] for a line that is known to be lower-case hex, two spaces and a
    /// name. Returns false, and adds nothing, if the line does not fit in an [`InText`].
    pub fn push_canonical(&mut self, line: Line<'_>, algorithm: Algorithm) -> bool {
        let name_offset = 2 * algorithm.digest_len() + 2;
        let in_text = || {
            Some(InText {
                line_start: offset_in(self.text.content(), line.text)?,
                size: 0,
                line: line.number.try_into().ok()?,
                name_offset: name_offset as u16,
                name_len: (line.text.len() - name_offset).try_into().ok()?,
                hex_offset: 0,
                algorithm,
                has_size: false,
            })
        };
        in_text()
            .map(|stored| self.entries.push(StoredEntry::InText(stored)))
            .is_some()
    }

    /// Adds an entry for each of a file's `claims`, or one with no digest if there are none.
    pub fn push_claims(
        &mut self,
        line: Line<'_>,
        name: &[u8],
        size: Option<u64>,
        claims: Vec<Claim>,
    ) {
        let no_digest = claims.is_empty().then_some(Claim::NoDigest);
        for claim in claims.into_iter().chain(no_digest) {
            self.push(line, Draft::new(name, claim).sized(size));
        }
    }

    pub fn push_damage(&mut self, line: u64, damage: Damage) {
        self.damaged_lines += 1;
        self.has_fatal_damage |= damage.is_fatal();
        let count_of_its_kind = match damage {
            Damage::Heading => {
                self.headings += 1;
                self.headings
            }
            _ => self.damaged_lines - self.headings,
        };
        if count_of_its_kind <= MAX_DAMAGE_KEPT || damage.is_fatal() {
            self.damage.push(DamagedLine { line, damage });
        }
    }

    pub fn should_give_up(&self) -> bool {
        self.has_fatal_damage
            || (self.entries.is_empty() && self.damaged_lines >= MAX_DAMAGE_BEFORE_AN_ENTRY)
    }

    /// Calls `read` on each line, and records any error as damage. Stops early if
    /// [`Self::should_give_up`] becomes true.
    pub fn read_each<'l>(
        &mut self,
        lines: impl Iterator<Item = Line<'l>>,
        mut read: impl FnMut(&mut Self, Line<'l>) -> Result<(), Damage>,
    ) {
        for line in lines {
            if let Err(damage) = read(self, line) {
                self.push_damage(
                    line.number,
                    damage.explained_by_invisible_characters(line.text),
                );
            }
            if self.should_give_up() {
                return;
            }
        }
    }

    /// Removes each entry for which `judge` returns an error, and records that error as damage.
    pub fn retain(&mut self, mut judge: impl FnMut(&Entry<'_>) -> Result<(), Damage>) {
        for stored in std::mem::take(&mut self.entries) {
            let entry = stored.entry(self.text.content());
            match judge(&entry) {
                Ok(()) => self.entries.push(stored),
                Err(damage) => self.push_damage(entry.line, damage),
            }
        }
    }

    /// Replaces the claim of each entry for which `claim_of` returns one.
    pub fn replace_claims(&mut self, claim_of: impl Fn(&Entry<'_>) -> Option<Claim>) {
        for stored in &mut self.entries {
            let entry = stored.entry(self.text.content());
            if let Some(claim) = claim_of(&entry) {
                let draft = Draft::new(entry.name.to_vec(), claim);
                *stored = StoredEntry::Whole(entry.line, Box::new(draft));
            }
        }
    }

    /// Sets the size of each entry to what `size_of` returns for its name.
    pub fn set_sizes(&mut self, mut size_of: impl FnMut(&[u8]) -> Option<u64>) {
        for stored in &mut self.entries {
            let size = size_of(stored.entry(self.text.content()).name);
            match stored {
                StoredEntry::InText(stored) => {
                    (stored.has_size, stored.size) = (size.is_some(), size.unwrap_or(0))
                }
                StoredEntry::Whole(_, draft) => draft.size = size,
            }
        }
    }
}

impl InText {
    /// Returns the compact form of `draft`, or `None` if its name or digest is not literally in
    /// `line`, it is a part digest, or an offset is too large.
    fn locate(content: &[u8], line: Line<'_>, draft: &Draft<'_>) -> Option<Self> {
        let (Claim::Digest(checksum), NameOrigin::Line) = (&draft.claim, draft.origin) else {
            return None;
        };
        if checksum.part_count.is_some() {
            return None;
        }
        let mut buffer = [0; 2 * Digest::MAX_LEN];
        let hex = &mut buffer[..2 * checksum.digest.len()];
        const_hex::encode_to_slice(&*checksum.digest, hex).ok()?;
        let hex_offset = match line.text.starts_with(hex) {
            true => 0,
            false => memchr::memmem::rfind(line.text, hex)?,
        };
        Some(Self {
            line_start: offset_in(content, line.text)?,
            size: draft.size.unwrap_or(0),
            line: line.number.try_into().ok()?,
            name_offset: offset_in(line.text, &draft.name)?.try_into().ok()?,
            name_len: draft.name.len().try_into().ok()?,
            hex_offset: hex_offset.try_into().ok()?,
            algorithm: checksum.algorithm,
            has_size: draft.size.is_some(),
        })
    }
}

/// Returns the offset of `part` in `whole`, or `None` if it is not a subslice of `whole`.
fn offset_in(whole: &[u8], part: &[u8]) -> Option<usize> {
    let offset = part.as_ptr().addr().checked_sub(whole.as_ptr().addr())?;
    (part.len() <= whole.len().checked_sub(offset)?).then_some(offset)
}

impl StoredEntry {
    /// Returns a view of the entry. `content` must be the text that it was parsed from.
    pub fn entry<'a>(&'a self, content: &'a [u8]) -> Entry<'a> {
        match self {
            Self::Whole(line, draft) => Entry {
                line: *line,
                name: &draft.name,
                size: draft.size,
                origin: draft.origin,
                claim: StoredClaim::Whole(&draft.claim),
            },
            Self::InText(stored) => {
                let part =
                    |offset: u16, len| &content[stored.line_start + usize::from(offset)..][..len];
                let hex = part(stored.hex_offset, 2 * stored.algorithm.digest_len());
                Entry {
                    line: stored.line.into(),
                    name: part(stored.name_offset, stored.name_len.into()),
                    size: stored.has_size.then_some(stored.size),
                    origin: NameOrigin::Line,
                    claim: StoredClaim::Hex(stored.algorithm, hex),
                }
            }
        }
    }
}
