//! A whole manifest in memory: its entries, packed tightly, and what was wrong with the rest.

use bstr::ByteSlice;

use super::algorithm::Algorithm;
use super::checksum::Checksum;
use super::damage::{Damage, DamagedLine};
use super::syntax::trim;

/// More damaged lines than this are only counted.
const MAX_DAMAGE_KEPT: usize = 10;

#[derive(Default)]
pub struct Manifest {
    /// Each entry's digest, then its name. One buffer spares a million entries two million
    /// allocations.
    bytes: Vec<u8>,
    slots: Vec<Slot>,
    /// The first few damaged lines.
    pub damage: Vec<DamagedLine>,
    pub damaged_lines: u64,
    pub is_signed: bool,
}

struct Slot {
    start: usize,
    line: u64,
    name_len: u32,
    algorithm: Algorithm,
    origin: Origin,
}

/// What wrote an entry's name, where that bears on how to read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Line,
    /// A certutil heading, `hash of file NAME:` or `hash of NAME:`, that could be either.
    UnclearHeading,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub line: u64,
    /// Empty when the entry names no file.
    pub name: &'a [u8],
    pub algorithm: Algorithm,
    pub digest: &'a [u8],
    pub origin: Origin,
}

impl Entry<'_> {
    /// What the name means if no file has it literally: the same with `/` for `\`, and without
    /// the blanks around it if `trim_blanks`. `None` if that is no different.
    pub fn loose_name(&self, trim_blanks: bool) -> Option<Vec<u8>> {
        let name = match self.origin {
            Origin::Line => self.name,
            Origin::UnclearHeading => self.name.strip_prefix(b"file ")?,
        };
        let name = if trim_blanks { trim(name) } else { name };
        let differs = name.len() < self.name.len() || memchr::memchr(b'\\', name).is_some();
        (differs && !name.is_empty()).then(|| name.replace("\\", "/"))
    }
}

impl Manifest {
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry<'_>> + Clone {
        self.slots.iter().map(|slot| {
            let (digest, rest) = self.bytes[slot.start..].split_at(slot.algorithm.digest_len());
            Entry {
                line: slot.line,
                name: &rest[..slot.name_len as usize],
                algorithm: slot.algorithm,
                digest,
                origin: slot.origin,
            }
        })
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    pub(super) fn push(&mut self, line: u64, name: &[u8], checksum: &Checksum, origin: Origin) {
        self.slots.push(Slot {
            start: self.bytes.len(),
            line,
            // A line holds at most 1 MiB.
            name_len: name.len() as u32,
            algorithm: checksum.algorithm,
            origin,
        });
        self.bytes.extend_from_slice(&checksum.digest);
        self.bytes.extend_from_slice(name);
    }

    pub(super) fn push_damage(&mut self, line: u64, damage: Damage) {
        self.damaged_lines += 1;
        if self.damage.len() < MAX_DAMAGE_KEPT || damage.ends_reading() {
            self.damage.push(DamagedLine { line, damage });
        }
    }
}
