//! Detects moved files, by pairing missing entries with new files, for `update` and
//! `verify --moved`.
//!
//! [`Moves`] pairs in several passes, from the strongest evidence to the weakest. Each pass
//! considers only the files that are still unpaired.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::hash::Hash;

use bstr::ByteSlice;
use foldhash::HashMap;
use indexmap::{IndexMap, IndexSet};
use smallvec::SmallVec;

use super::content::{Contents, CurrentFile, ListedContent};
use crate::engine::files::tree::base_name;
use crate::engine::hash::Computable;

/// Files with different base names are paired only if the chance that any two have equal digests by
/// accident is below one in two to this power.
const SAFETY_BITS: usize = 20;

/// A listed name that does not exist, with the contents of all its entries.
pub struct MissingFile<'a> {
    pub name: &'a [u8],
    /// The name with `/` as its separator, if it was written with Windows's `\`.
    pub path: Cow<'a, [u8]>,
    pub contents: Contents,
}

impl<'a> MissingFile<'a> {
    /// Groups entries by name, in the order in which the names first appear.
    pub fn by_name(entries: impl Iterator<Item = (&'a [u8], ListedContent)>) -> Vec<Self> {
        let mut groups: IndexMap<&[u8], Contents> = IndexMap::new();
        for (name, content) in entries {
            groups.entry(name).or_default().push(content);
        }
        let missing = |(name, mut contents): (&'a [u8], Contents)| {
            contents.sort_by_key(ListedContent::algorithm);
            contents.dedup();
            let is_from_windows = name.contains(&b'\\') && !name.contains(&b'/');
            let path = if is_from_windows {
                name.replace("\\", "/").into()
            } else {
                name.into()
            };
            Self {
                name,
                path,
                contents,
            }
        };
        groups.into_iter().map(missing).collect()
    }

    /// Whether `new` has every content that is listed for this file.
    pub fn matches(&self, new: &CurrentFile) -> bool {
        self.contents
            .iter()
            .all(|listed| new.contents.contains(listed))
    }

    /// Whether equal contents are enough to identify this file, if `pairs` pairs of files are
    /// compared. A 32-bit CRC is enough for a few, but among thousands some are equal by accident.
    fn is_identifiable(&self, pairs: usize) -> bool {
        let bits_needed = SAFETY_BITS + pairs.next_power_of_two().ilog2() as usize;
        self.contents.iter().any(|content| match content {
            ListedContent::Digest(_, digest) => 8 * digest.len() >= bits_needed,
            ListedContent::Link(_) => true,
        })
    }
}

/// Returns the algorithms that new files must be hashed with, to be compared with `missing`.
pub fn algorithms_of(missing: &[MissingFile<'_>]) -> SmallVec<[Computable; 8]> {
    let algorithms = missing
        .iter()
        .flat_map(|it| &it.contents)
        .filter_map(ListedContent::algorithm);
    algorithms.collect::<IndexSet<_>>().into_iter().collect()
}

/// The missing file that a new file was moved from.
#[derive(Clone, Copy)]
pub struct Origin {
    /// The index among the missing files.
    pub index: usize,
    /// Whether the content differs from what was listed, so that the pair rests on other evidence.
    pub is_changed: bool,
}

/// What the names of two files must share for a pass to pair them.
#[derive(Clone, Copy, PartialEq)]
enum Names {
    SameBase,
    Any,
}

/// A pairing in progress. `index` always refers to a missing file, and `position` to a new one.
pub struct Moves<'a> {
    missing: &'a [MissingFile<'a>],
    new: &'a [CurrentFile],
    /// For each missing file, whether it has been paired.
    is_taken: Vec<bool>,
    /// For each new file, the missing file that it has been paired with.
    origins: Vec<Option<Origin>>,
}

impl<'a> Moves<'a> {
    pub fn new(missing: &'a [MissingFile<'a>], new: &'a [CurrentFile]) -> Self {
        Self {
            missing,
            new,
            is_taken: vec![false; missing.len()],
            origins: vec![None; new.len()],
        }
    }

    /// Pairs files with equal contents: first those with the same base name, and then the rest in
    /// order. An empty file with a different base name waits for [`Self::finish`], since it may be
    /// a truncated file that another pass can identify.
    pub fn pair_intact(&mut self) {
        self.pair_contents(Names::SameBase, true);
        self.pair_contents(Names::Any, false);
    }

    /// Pairs the remaining empty files, and returns the origin of each new file.
    pub fn finish(mut self) -> Vec<Option<Origin>> {
        self.pair_contents(Names::Any, true);
        self.origins
    }

    /// Pairs, in order, the unpaired files that have equal keys, and marks them as changed. A file
    /// whose key is `None` is skipped, and so is a new file that fails `is_eligible`.
    pub fn pair_changed<K: Eq + Hash>(
        &mut self,
        missing_key: impl Fn(&'a MissingFile<'a>) -> Option<K>,
        new_key: impl Fn(&'a CurrentFile) -> Option<K>,
        is_eligible: impl Fn(&CurrentFile) -> bool,
    ) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::default();
        for (index, missing) in self.unpaired_missing() {
            missing_key(missing)
                .into_iter()
                .for_each(|key| waiting.entry(key).or_default().push_back(index));
        }
        for (position, new) in self.unpaired_new().collect::<Vec<_>>() {
            let queue = new_key(new).and_then(|key| waiting.get_mut(&key));
            if let Some(index) = queue
                .filter(|_| is_eligible(new))
                .and_then(VecDeque::pop_front)
            {
                self.join(position, index, true);
            }
        }
    }

    /// Pairs, in order, the unpaired files that have equal contents and such `names`.
    fn pair_contents(&mut self, names: Names, takes_empty: bool) {
        let part: fn(&[u8]) -> &[u8] = match names {
            Names::SameBase => base_name,
            Names::Any => |_| b"",
        };
        let pairs = self.unpaired_missing().count() * self.unpaired_new().count();
        type Key<'k> = (SmallVec<[&'k ListedContent; 1]>, &'k [u8]);
        let mut waiting: HashMap<Key<'_>, VecDeque<usize>> = HashMap::default();
        // Missing files may be listed with different sets of algorithms, so a new file is looked up
        // once for each set.
        let mut combinations: IndexSet<SmallVec<[Option<Computable>; 8]>> = IndexSet::new();
        for (index, missing) in self.unpaired_missing() {
            if names == Names::Any && !missing.is_identifiable(pairs) {
                continue;
            }
            waiting
                .entry((missing.contents.iter().collect(), part(&missing.path)))
                .or_default()
                .push_back(index);
            combinations.insert(
                missing
                    .contents
                    .iter()
                    .map(ListedContent::algorithm)
                    .collect(),
            );
        }
        for (position, new) in self.unpaired_new().collect::<Vec<_>>() {
            let by = |algorithm: &Option<Computable>| {
                new.contents.iter().find(|it| it.algorithm() == *algorithm)
            };
            let origin = combinations
                .iter()
                .filter(|_| takes_empty || !new.is_empty_file)
                .find_map(|algorithms| {
                    let contents = algorithms.iter().map(by).collect::<Option<_>>()?;
                    waiting
                        .get_mut(&(contents, part(new.file.name_bytes())))?
                        .pop_front()
                });
            origin
                .into_iter()
                .for_each(|index| self.join(position, index, false));
        }
    }

    /// Pairs the new file at `position` with the missing one at `index`, unless either is already
    /// paired.
    pub fn join(&mut self, position: usize, index: usize, is_changed: bool) {
        if self.origins[position].is_none() && !self.is_taken[index] {
            self.origins[position] = Some(Origin { index, is_changed });
            self.is_taken[index] = true;
        }
    }

    pub fn unpaired_missing(&self) -> impl Iterator<Item = (usize, &'a MissingFile<'a>)> {
        self.missing
            .iter()
            .enumerate()
            .filter(|&(index, _)| !self.is_taken[index])
    }

    pub fn unpaired_new(&self) -> impl Iterator<Item = (usize, &'a CurrentFile)> {
        self.new
            .iter()
            .enumerate()
            .filter(|&(position, _)| self.origins[position].is_none())
    }
}
