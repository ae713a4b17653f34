//! Ties the names in one or more manifests to paths.
//!
//! An ordinary entry costs no system call here. Only a name with a second reading is looked up.

use std::collections::{HashMap, HashSet};
use std::io;

use bstr::ByteSlice;

use super::finding::{Finding, Outcome, Problem, is_absence};
use super::location::LocatedManifest;
use super::verifier::Verifier;
use crate::engine::manifest::{Entry, NameOrigin};
use crate::engine::tree::{Place, Places};

pub struct Catalog<'a> {
    pub manifests: &'a [LocatedManifest],
    /// By position among all the entries, the paths that are not the name as written.
    respelled: HashMap<usize, Vec<u8>>,
}

/// How far a name may be read loosely.
#[derive(Clone, Copy, PartialEq)]
enum Looseness {
    /// The user names the files, so a loose reading can only add checks.
    NamedFiles,
    /// A loose reading could hide a deletion, so it may not borrow another entry's file.
    EveryEntry,
    /// It could hide a renaming too, so only separators may differ.
    Tree,
}

impl<'a> Catalog<'a> {
    /// For checking every entry. One with no name is about its manifest's namesake.
    pub fn whole(
        manifests: &'a [LocatedManifest],
        is_tree: bool,
        verifier: &mut Verifier<'_>,
    ) -> io::Result<Self> {
        let scope = if is_tree {
            Looseness::Tree
        } else {
            Looseness::EveryEntry
        };
        let mut catalog = Self::respell(manifests, scope, verifier)?;
        let mut positions = 0..;
        for LocatedManifest { location, manifest } in manifests {
            let mut namesake = None;
            let entries = manifest.entries().zip(&mut positions);
            for (entry, position) in entries.filter(|(entry, _)| entry.name.is_empty()) {
                if let Some(path) = namesake.get_or_insert_with(|| location.namesake()) {
                    catalog.respelled.insert(position, path.clone());
                } else {
                    let (line, manifest) = (entry.line, location.input.clone());
                    verifier
                        .report(&refusal(&entry, Problem::NoFileForEntry { line, manifest }))?;
                }
            }
        }
        Ok(catalog)
    }

    /// For [`super::named`] to choose from. An entry with no name keeps an empty path.
    pub fn for_named_files(
        manifests: &'a [LocatedManifest],
        verifier: &mut Verifier<'_>,
    ) -> io::Result<Self> {
        Self::respell(manifests, Looseness::NamedFiles, verifier)
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        let counts = self.manifests.iter().map(|it| it.manifest.entries().len());
        counts.sum()
    }

    /// Every entry, with the path that it stands for.
    pub fn entries(&self) -> impl Iterator<Item = (&[u8], Entry<'a>)> + Clone {
        as_written(self.manifests)
            .enumerate()
            .map(|(position, entry)| {
                let respelled = self.respelled.get(&position);
                (respelled.map_or(entry.name, Vec::as_slice), entry)
            })
    }

    fn respell(
        manifests: &'a [LocatedManifest],
        scope: Looseness,
        verifier: &mut Verifier<'_>,
    ) -> io::Result<Self> {
        let mut respelled = HashMap::new();
        let mut places = Places::default();
        let mut literal_places: Option<HashSet<Place<'a>>> = None;
        for (position, entry) in as_written(manifests).enumerate() {
            let loose = entry.loose_name(scope != Looseness::Tree);
            let Some(loose) = loose.filter(|loose| exists(loose)) else {
                continue;
            };
            if exists(entry.name) {
                if entry.origin == NameOrigin::UnclearHeading {
                    let (line, other) = (entry.line, loose);
                    verifier.report(&refusal(&entry, Problem::TwoReadings { line, other }))?;
                }
                continue;
            }
            if scope != Looseness::NamedFiles {
                let names = as_written(manifests).map(|entry| entry.name);
                let listed = literal_places
                    .get_or_insert_with(|| names.map(|name| places.of(name)).collect());
                if listed.contains(&places.of(&loose)) {
                    continue;
                }
            }
            respelled.insert(position, loose);
        }
        Ok(Self {
            manifests,
            respelled,
        })
    }
}

fn as_written(manifests: &[LocatedManifest]) -> impl Iterator<Item = Entry<'_>> + Clone {
    manifests.iter().flat_map(|each| each.manifest.entries())
}

fn refusal(entry: &Entry<'_>, problem: Problem) -> Finding {
    Finding::new(entry.name, entry.checksum(), Outcome::Error(problem))
}

/// A name that cannot be looked up counts as present, so that checking it reports the cause.
fn exists(path: &[u8]) -> bool {
    !path
        .to_path_lossy()
        .symlink_metadata()
        .is_err_and(|error| is_absence(&error))
}
