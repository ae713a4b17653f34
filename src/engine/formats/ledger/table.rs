//! A [`Table`]: the current line of each name, in memory.
//!
//! The lines stay in the bytes of the file, and are parsed only when they are asked for. They are
//! kept in the order of their names. A manifest usually has that order too, so most lookups are for
//! the next line, and need neither a search nor the cache misses of a hash table.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::Range;

use super::line;

thread_local! {
    /// The index that this thread found last, as a guess for its next lookup.
    static LAST_FOUND: Cell<usize> = const { Cell::new(0) };
}

/// Where a line lies in the table's text.
pub type Place = Range<usize>;

#[derive(Default)]
pub struct Table {
    /// The file, followed by the lines and names that do not fit in their old places.
    text: Vec<u8>,
    /// Sorted by name, with no name twice.
    slots: Vec<Slot>,
    /// The names that are not in `slots` yet.
    added: BTreeMap<Box<[u8]>, Place>,
}

struct Slot {
    name: Range<usize>,
    line: Place,
}

impl Table {
    /// Makes a table of the intact lines at `places` in `text`. Of several for one name, the last
    /// counts.
    pub(super) fn new(text: Vec<u8>, places: Vec<Place>) -> Self {
        let mut table = Self {
            text,
            slots: Vec::with_capacity(places.len()),
            added: BTreeMap::new(),
        };
        for line in places {
            let name = match line::name_of(table.at(line.clone())) {
                None => continue,
                Some(Cow::Borrowed(name)) => range_in(&table.text, name),
                Some(Cow::Owned(name)) => push(&mut table.text, &name),
            };
            let spelled = &table.text[name.clone()];
            if (table.slots.last()).is_none_or(|last| table.text[last.name.clone()] < *spelled) {
                table.slots.push(Slot { name, line });
            } else if let Some(index) = table.index_of(spelled) {
                table.slots[index].line = line;
            } else {
                table.added.insert(spelled.into(), line);
            }
        }
        table.sort();
        table
    }

    pub fn len(&self) -> usize {
        self.slots.len() + self.added.len()
    }

    pub fn at(&self, place: Place) -> &[u8] {
        &self.text[place]
    }

    pub fn get(&self, name: &[u8]) -> Option<&[u8]> {
        let place = self
            .index_of(name)
            .map(|index| &self.slots[index].line)
            .or_else(|| self.added.get(name))?;
        Some(self.at(place.clone()))
    }

    /// Makes `line` that of `name`, and returns its place. Returns `None` if it was that already.
    pub fn set(&mut self, name: &[u8], line: &[u8]) -> Option<Place> {
        let place = match self.index_of(name) {
            Some(index) => &mut self.slots[index].line,
            None => self.added.entry(name.into()).or_default(),
        };
        match &mut self.text[place.clone()] {
            old if old == line => return None,
            // Both lines start with the same name, so the slot's name stays as it is.
            old if old.len() == line.len() => old.copy_from_slice(line),
            _ => *place = push(&mut self.text, line),
        }
        Some(place.clone())
    }

    /// Returns the index of `name` among [`Self::entries`].
    pub fn index_of(&self, name: &[u8]) -> Option<usize> {
        let name_of = |slot: &Slot| &self.text[slot.name.clone()];
        let is_right = |&index: &usize| self.slots.get(index).is_some_and(|it| name_of(it) == name);
        let guessed = [LAST_FOUND.get() + 1, LAST_FOUND.get()]
            .into_iter()
            .find(is_right);
        let found =
            guessed.or_else(|| self.slots.binary_search_by(|it| name_of(it).cmp(name)).ok());
        found.inspect(|&index| LAST_FOUND.set(index))
    }

    /// Returns the name and the line at `index`.
    pub fn entry(&self, index: usize) -> (&[u8], &[u8]) {
        let Slot { name, line } = &self.slots[index];
        (&self.text[name.clone()], &self.text[line.clone()])
    }

    /// Yields each name with its line, in order. Names that are new since [`Self::sort`] are left out.
    pub fn entries(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        (0..self.slots.len()).map(|index| self.entry(index))
    }

    /// Keeps the entries for which `is_wanted`, given the index and the name, returns true.
    pub fn retain(&mut self, mut is_wanted: impl FnMut(usize, &[u8]) -> bool) {
        let mut indices = 0..;
        self.slots.retain(|slot| {
            indices
                .next()
                .is_some_and(|it| is_wanted(it, &self.text[slot.name.clone()]))
        });
    }

    /// Puts the new names in their places among the others.
    pub fn sort(&mut self) {
        let Self { text, slots, added } = self;
        if !added.is_empty() {
            let new = std::mem::take(added).into_iter();
            slots.extend(new.map(|(name, line)| Slot {
                name: push(text, &name),
                line,
            }));
            slots.sort_by(|left, right| text[left.name.clone()].cmp(&text[right.name.clone()]));
        }
    }
}

fn push(text: &mut Vec<u8>, bytes: &[u8]) -> Range<usize> {
    text.extend_from_slice(bytes);
    text.len() - bytes.len()..text.len()
}

/// Returns where `part`, which is a slice of `text`, lies in it.
pub(super) fn range_in(text: &[u8], part: &[u8]) -> Range<usize> {
    let start = part
        .first()
        .and_then(|first| text.element_offset(first))
        .unwrap_or(0);
    start..start + part.len()
}
