//! Ties a manifest's names to paths, and refuses the entries that cannot be checked.
//!
//! An ordinary entry costs no system call here. Only a name with a second reading is looked up.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::Path;

use bstr::ByteSlice;

use super::finding::{Check, Outcome, is_absence, too_weak};
use super::load::Location;
use super::places::{Place, Places};
use super::report::Report;
use crate::cmd::common::quote::quote;
use crate::engine::input::Input;
use crate::engine::manifest::{Entry, Manifest, Origin};
use crate::engine::schedule::FileKind;

pub struct Listing<'a> {
    manifest: &'a Manifest,
    /// By line number, the paths that are not the name as written.
    respelled: HashMap<u64, Vec<u8>>,
}

/// How far a name may be read loosely.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// The user names the files, so a loose reading can only add checks.
    NamedFiles,
    /// A loose reading could hide a deletion, so it may not borrow another entry's file.
    EveryEntry,
    /// It could hide a renaming too, so only separators may differ.
    Tree,
}

impl<'a> Listing<'a> {
    /// For checking every entry. One with no name is about the manifest's own namesake.
    pub fn whole(
        manifest: &'a Manifest,
        location: &Location,
        is_tree: bool,
        report: &mut Report,
    ) -> io::Result<Self> {
        let scope = if is_tree {
            Scope::Tree
        } else {
            Scope::EveryEntry
        };
        let mut listing = Self::respell(manifest, scope, report)?;
        let mut namesake = None;
        for entry in manifest.entries().filter(|entry| entry.name.is_empty()) {
            if let Some(path) = namesake.get_or_insert_with(|| namesake_of(location)) {
                listing.respelled.insert(entry.line, path.clone());
            } else {
                let (manifest, line) = (&location.name, entry.line);
                let cause = format!(
                    "line {line} of {manifest} names no file; give the FILE after the manifest"
                );
                report.finding(b"-", Some(entry.into()), &Outcome::Error(cause))?;
            }
        }
        listing.refuse_weak_entries(report)?;
        Ok(listing)
    }

    /// For [`super::named`] to choose from. An entry with no name keeps an empty path.
    pub fn for_named_files(manifest: &'a Manifest, report: &mut Report) -> io::Result<Self> {
        let listing = Self::respell(manifest, Scope::NamedFiles, report)?;
        listing.refuse_weak_entries(report)?;
        Ok(listing)
    }

    /// Every entry, with the path that it stands for.
    pub fn entries(&self) -> impl Iterator<Item = (&[u8], Entry<'a>)> + Clone {
        self.manifest.entries().map(|entry| {
            let respelled = self.respelled.get(&entry.line);
            (respelled.map_or(entry.name, Vec::as_slice), entry)
        })
    }

    pub fn checks(&self) -> impl Iterator<Item = Check<'a>> {
        self.entries()
            .filter(|(path, entry)| !path.is_empty() && entry.algorithm.sha2().is_some())
            .map(|(path, entry)| Check {
                input: Input::Path(path.to_path_lossy().into_owned()),
                kind: FileKind::MustBeRegular,
                expected: entry.into(),
            })
    }

    fn respell(manifest: &'a Manifest, scope: Scope, report: &mut Report) -> io::Result<Self> {
        let mut respelled = HashMap::new();
        let mut places = Places::default();
        let mut literal_places: Option<HashSet<Place<'a>>> = None;
        for entry in manifest.entries() {
            let loose = entry.loose_name(scope != Scope::Tree);
            let Some(loose) = loose.filter(|loose| exists(loose)) else {
                continue;
            };
            if exists(entry.name) {
                if entry.origin == Origin::UnclearHeading {
                    let cause = format!(
                        "ambiguous: manifest line {} could also mean {}",
                        entry.line,
                        quote(&loose)
                    );
                    report.finding(entry.name, Some(entry.into()), &Outcome::Error(cause))?;
                }
                continue;
            }
            if scope != Scope::NamedFiles {
                let names = manifest.entries().map(|entry| entry.name);
                let listed = literal_places
                    .get_or_insert_with(|| names.map(|name| places.of(name)).collect());
                if listed.contains(&places.of(&loose)) {
                    continue;
                }
            }
            respelled.insert(entry.line, loose);
        }
        Ok(Self {
            manifest,
            respelled,
        })
    }

    /// MD5 and SHA-1 entries are never checked, which is fine only beside a SHA-2 entry.
    fn refuse_weak_entries(&self, report: &mut Report) -> io::Result<()> {
        let is_weak = |(_, entry): &(&[u8], Entry<'_>)| entry.algorithm.sha2().is_none();
        if !self.entries().any(|listed| is_weak(&listed)) {
            return Ok(());
        }
        let mut places = Places::default();
        let strong = self.entries().filter(|listed| !is_weak(listed));
        let covered: HashSet<Place<'_>> = strong.map(|(path, _)| places.of(path)).collect();
        for (path, entry) in self.entries().filter(is_weak) {
            if !covered.contains(&places.of(path)) {
                let cause = format!(
                    "manifest line {}: {}",
                    entry.line,
                    too_weak(entry.algorithm)
                );
                let name = if path.is_empty() { b"-" } else { path };
                report.finding(name, Some(entry.into()), &Outcome::Error(cause))?;
            }
        }
        Ok(())
    }
}

/// A name that cannot be looked up counts as present, so that checking it reports the cause.
fn exists(path: &[u8]) -> bool {
    !path
        .to_path_lossy()
        .symlink_metadata()
        .is_err_and(|error| is_absence(&error))
}

/// `app.zip` for `app.zip.sha256`: as typed, unless `-C` has made that another path.
fn namesake_of(location: &Location) -> Option<Vec<u8>> {
    let (typed, absolute) = (location.input.name(), location.absolute.as_deref()?);
    absolute.extension()?;
    let is_unmoved = std::path::absolute(typed).is_ok_and(|now| now == absolute);
    let path: &Path = if is_unmoved { typed } else { absolute };
    Some(
        path.with_extension("")
            .into_os_string()
            .into_encoded_bytes(),
    )
}
