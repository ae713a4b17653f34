//! Finds names that differ only in letter case or Unicode normalisation, as happens when files are
//! copied between file systems. `verify` uses this to explain why one name is MISSING and a similar
//! one is ADDED.

use std::path::PathBuf;

use bstr::ByteSlice;
use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::path_bytes;
use crate::engine::io::root::{Root, without_dots};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NameChange {
    Case,
    Normalisation,
    Both,
}

/// A set of names, searchable without regard to case and normalisation.
pub struct Lookalikes {
    by_folded: HashMap<Vec<u8>, Vec<u8>>,
    /// The root's absolute path, so that a relative name can be compared with an absolute one.
    root: PathBuf,
}

impl Lookalikes {
    pub fn new(root: &Root) -> Self {
        Self {
            by_folded: HashMap::default(),
            root: std::path::absolute(root.folder_path(b"")).unwrap_or_default(),
        }
    }

    pub fn add(&mut self, name: &[u8]) {
        let folded = fold(&self.in_full(name));
        self.by_folded.insert(folded, name.to_vec());
    }

    /// Returns the added name that `name` resembles, and how the two differ. An identical name does
    /// not count.
    pub fn find(&self, name: &[u8]) -> Option<(Vec<u8>, NameChange)> {
        if self.by_folded.is_empty() {
            return None;
        }
        let full = self.in_full(name);
        let other = self.by_folded.get(&fold(&full))?.clone();
        let other_full = self.in_full(&other);
        let change = match &other_full {
            same if *same == full => return None,
            other if decompose(other) == decompose(&full) => NameChange::Normalisation,
            other if ignore_case(other) == ignore_case(&full) => NameChange::Case,
            _ => NameChange::Both,
        };
        Some((other, change))
    }

    fn in_full(&self, name: &[u8]) -> Vec<u8> {
        let path = self.root.join(name.to_path_lossy());
        path_bytes(&without_dots(&path)).to_vec()
    }
}

fn fold(name: &[u8]) -> Vec<u8> {
    match name.is_ascii() {
        true => name.to_ascii_lowercase(),
        false => decompose(&ignore_case(&decompose(name))),
    }
}

/// Folds case. Going through upper case first makes the two lower-case forms of sigma equal.
fn ignore_case(name: &[u8]) -> Vec<u8> {
    name.to_uppercase().to_lowercase()
}

/// Converts to NFD, and keeps any bytes that are not UTF-8.
fn decompose(name: &[u8]) -> Vec<u8> {
    let mut decomposed = Vec::with_capacity(name.len());
    for chunk in <[u8]>::utf8_chunks(name) {
        decomposed.extend(chunk.valid().nfd().collect::<String>().bytes());
        decomposed.extend(chunk.invalid());
    }
    decomposed
}
