//! Sets what lies under the operands against what is listed. An entry that the walk meets costs no
//! system call of its own.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use foldhash::{HashMap, HashSet};

use super::scope::{Reach, Scope};
use super::spelling::Spelling;
use super::{Changes, EntryKind, UpdateRules, path_of};
use crate::engine::manifest::{Entry, Manifest};
use crate::engine::tree::{Found, Place, Places, Walker, path_bytes};
use crate::engine::verify::is_absence;

/// What a listed name is now.
pub enum Presence {
    Is(EntryKind),
    /// Absent, or no longer anything that a manifest lists.
    Gone,
    Unknown(io::Error),
}

#[derive(Clone, Copy)]
enum Sighting {
    None,
    /// An operand or a walk came to the name, and found nothing to list there.
    Unclear,
    Seen(EntryKind),
}

pub struct TreeSurvey<'a> {
    manifest: &'a Manifest,
    walker: &'a Walker,
    rules: UpdateRules,
    places: Places,
    listed: HashMap<Place<'a>, Cell<Sighting>>,
    scope: Scope<'a>,
    unlisted: Vec<(PathBuf, EntryKind)>,
}

impl<'a> TreeSurvey<'a> {
    pub fn new(manifest: &'a Manifest, walker: &'a Walker, rules: UpdateRules) -> Self {
        Self {
            manifest,
            walker,
            rules,
            places: Places::default(),
            listed: HashMap::default(),
            scope: Scope::default(),
            unlisted: Vec::new(),
        }
    }

    /// Gives what is not listed, each place once.
    pub fn walk(
        &mut self,
        operands: &[PathBuf],
        changes: &mut Changes<'_>,
    ) -> Vec<(PathBuf, EntryKind)> {
        let (spelling, mut named) = (Spelling::new(self.manifest), Vec::new());
        for operand in operands {
            let is_folder = self.walker.look_up(operand).is_ok_and(|it| it.is_dir());
            if operand.as_os_str().is_empty() || is_folder {
                let root = spelling.of(path_bytes(&operand.join("")));
                changes
                    .roots
                    .extend(self.scope.add_root(&root).then_some(root));
            } else {
                named.push(spelling.of_name(operand));
            }
        }
        self.listed.reserve(self.manifest.entries().len());
        for entry in self.manifest.entries() {
            if !self.is_superseded(&entry) {
                (self.listed).insert(self.places.of(entry.name), Cell::new(Sighting::None));
            }
        }
        for root in changes.roots.clone() {
            for (path, found) in self.walker.walk(&root.to_path_lossy()) {
                self.meet(path, found, changes);
            }
        }
        for path in named {
            self.meet_named(path, changes);
        }
        let unlisted = std::mem::take(&mut self.unlisted);
        if operands.len() == 1 {
            return unlisted;
        }
        let mut met = HashSet::default();
        let firsts =
            (unlisted.iter()).filter(|(path, _)| met.insert(self.places.of(path_bytes(path))));
        firsts.cloned().collect()
    }

    /// `None` for an entry that lies under no operand.
    pub fn presence(&mut self, entry: &Entry<'a>) -> Option<Presence> {
        if self.is_superseded(entry) {
            return Some(Presence::Gone);
        }
        match self.listed[&self.places.of(entry.name)].get() {
            Sighting::Seen(kind) => Some(Presence::Is(kind)),
            Sighting::None if self.scope.reach(entry.name) == Reach::Outside => None,
            Sighting::None | Sighting::Unclear => Some(self.look_up(&path_of(entry))),
        }
    }

    /// Pruning and rehashing together ask for what a new listing would hold, and that has nothing
    /// behind a folder that has become a link.
    fn is_superseded(&mut self, entry: &Entry<'a>) -> bool {
        self.rules.prune && self.rules.rehash && self.scope.reach(entry.name) == Reach::BehindLink
    }

    /// Neither a filter nor being one of the run's own files makes a listed file count as gone.
    fn look_up(&self, path: &Path) -> Presence {
        match self.walker.look_up(path) {
            Ok(found) if found.is_file() => Presence::Is(EntryKind::File),
            Ok(found) if found.is_symlink() => Presence::Is(EntryKind::Link),
            Ok(_) => Presence::Gone,
            Err(error) if is_absence(&error) => Presence::Gone,
            Err(error) => Presence::Unknown(error),
        }
    }

    fn meet_named(&mut self, path: PathBuf, changes: &mut Changes<'_>) {
        let found = match path.symlink_metadata() {
            Ok(metadata) => self.walker.classify(&path, metadata.file_type().into()),
            Err(error) => Some(Found::Unreadable(error)),
        };
        if let Some(found) = found {
            self.meet(path, found, changes);
        }
    }

    fn meet(&mut self, path: PathBuf, found: Found, changes: &mut Changes<'_>) {
        let place = self.places.of(path_bytes(&path));
        let sighting = match found {
            Found::File => Sighting::Seen(EntryKind::File),
            Found::Link => Sighting::Seen(EntryKind::Link),
            Found::Special | Found::Unreadable(_) => Sighting::Unclear,
        };
        let listed: &HashMap<Place<'_>, _> = &self.listed;
        let is_listed = listed.get(&place).map(|cell| cell.set(sighting)).is_some();
        match found {
            Found::Unreadable(error) if !(is_listed && is_absence(&error)) => {
                changes.faults.push((path, error));
            }
            _ if is_listed => {}
            Found::File => self.unlisted.push((path, EntryKind::File)),
            Found::Link => self.unlisted.push((path, EntryKind::Link)),
            Found::Special | Found::Unreadable(_) => changes.passed_over.push(path),
        }
    }
}
