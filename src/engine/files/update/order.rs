//! Decides where new lines go: in place if the manifest is sorted, and otherwise at its end.
//!
//! "Sorted" means the order in which `-r` lists one directory tree: by the bytes of the whole
//! name, with a symlink's link line before its digest line.

use crate::engine::files::catalog::content::ListedContent;
use crate::engine::files::tree::common_folder;
use crate::engine::formats::manifest::Manifest;

/// The insertion point that lies after every line.
pub const END: u64 = u64::MAX;

/// The order of a manifest's entries.
pub struct Order<'a> {
    /// Each entry's sort key and line number. Empty if the manifest is not sorted.
    entries: Vec<(&'a [u8], u64)>,
    /// Whether every name starts with `./`, as after `-r .`.
    has_dot_prefix: bool,
}

impl<'a> Order<'a> {
    pub fn new(manifest: &'a Manifest) -> Self {
        let names: Vec<_> = manifest.entries().map(|entry| entry.name).collect();
        let mut order = Self {
            entries: Vec::new(),
            has_dot_prefix: common_folder(&names).starts_with(b"./"),
        };
        let entries = manifest.entries();
        let entries: Vec<_> = entries
            .map(|it| (order.sort_key(it.name), it.line))
            .collect();
        if entries.is_sorted_by_key(|&(key, _)| key) {
            order.entries = entries;
        }
        order
    }

    /// Returns the bytes that `name` sorts by. A file named `-` is always written `./-`, since a
    /// bare `-` means stdin. Where the other names have no `./`, it still sorts as `-`.
    pub fn sort_key<'n>(&self, name: &'n [u8]) -> &'n [u8] {
        match name {
            b"./-" if !self.has_dot_prefix => b"-",
            _ => name,
        }
    }

    /// Returns the number of the line that a new line goes before, or [`END`].
    ///
    /// The new line directly follows the last entry that sorts before it, so that a comment stays
    /// with the entry below. If there is no such entry, it directly precedes the first one.
    pub fn insertion_point(&self, name: &[u8], content: &ListedContent) -> u64 {
        let key = self.sort_key(name);
        let is_digest = content.algorithm().is_some();
        let is_earlier = |&(listed, _): &(&[u8], u64)| listed < key || (listed == key && is_digest);
        match self.entries.partition_point(is_earlier) {
            0 => self.entries.first().map_or(END, |&(_, line)| line),
            earlier => self.entries[earlier - 1].1 + 1,
        }
    }
}
