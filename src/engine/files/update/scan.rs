//! Walks the operands of `update`, and compares the names found with the names listed. No file is
//! hashed here.
//!
//! The result is the unlisted files, and the [`Presence`] of each listed name. A listed file that
//! the walk finds needs no `stat` of its own.

use std::cell::Cell;
use std::io;
use std::path::PathBuf;

use bstr::ByteSlice;
use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::{Changes, UpdateError, UpdateRules};
use crate::engine::files::catalog::Catalog;
use crate::engine::files::tree::{
    Containment, Found, ManifestSpelling, Omission, PathId, PathIds, Subtrees, Walker, as_folder,
    common_folder,
};
use crate::engine::io::input::NamedPath;
use crate::engine::io::root::is_absence;

/// Which of the two kinds of line a name has, or should have. A symlink can have both.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct LineKinds {
    pub link: bool,
    pub digest: bool,
}

impl LineKinds {
    /// Returns these kinds plus the one that a listing would write for `found`.
    pub fn with(self, found: &Found) -> Self {
        Self {
            link: self.link || matches!(found, Found::Link),
            digest: self.digest || matches!(found, Found::File),
        }
    }
}

/// The current state of a listed name.
pub enum Presence {
    /// It exists, and a fresh listing would have these lines for it. There is at least one.
    Exists(LineKinds),
    /// It does not exist, or has become something that manifests do not list, such as a directory.
    Missing,
    /// It could not be looked up.
    Unknown(io::Error),
}

#[derive(Default)]
struct Listed {
    lines: LineKinds,
    /// The lines that a fresh listing would have, or `None` if the scan did not come to this name.
    seen: Cell<Option<LineKinds>>,
}

/// The listed names, in the order of the manifest.
#[derive(Default)]
struct ListedNames<'a> {
    by_id: IndexMap<PathId<'a>, Listed, RandomState>,
    /// The index after that of the name found last.
    next: Cell<usize>,
}

impl ListedNames<'_> {
    /// Names are mostly looked up in the order of the manifest, so the next one is tried first. That
    /// saves the cache misses of the hash table.
    fn get(&self, id: PathId<'_>) -> Option<&Listed> {
        let by_id: &IndexMap<PathId<'_>, Listed, RandomState> = &self.by_id;
        let is_next = |&next: &usize| by_id.get_index(next).is_some_and(|it| *it.0 == id);
        let index = (Some(self.next.get()).filter(is_next)).or_else(|| by_id.get_index_of(&id))?;
        self.next.set(index + 1);
        Some(&self.by_id[index])
    }
}

pub struct Scan<'a> {
    walker: &'a Walker,
    /// Whether entries count as missing if a directory above them has become a symlink. That is so
    /// for `--prune --rehash` without `-L`, whose result must equal a fresh listing.
    drops_behind_links: bool,
    path_ids: PathIds<'a>,
    listed: ListedNames<'a>,
    /// The directory operands.
    scope: Subtrees<'a>,
    /// The deepest directory that contains every listed name.
    whole_tree: Subtrees<'a>,
    /// The files that are not listed, without duplicates.
    pub unlisted: Vec<(NamedPath, LineKinds)>,
}

impl<'a> Scan<'a> {
    /// Scans the operands, and adds omissions and errors to `changes`. Each operand is a directory
    /// to walk, or a single file. An empty operand means the root.
    pub fn run(
        catalog: &'a Catalog<'a>,
        operands: &[PathBuf],
        walker: &'a Walker,
        rules: UpdateRules,
        changes: &mut Changes<'_>,
    ) -> Self {
        let root = &walker.root;
        let spelling = ManifestSpelling::new(root, catalog.names());
        let (mut named, mut tops, mut walked) = (Vec::new(), Vec::new(), HashSet::default());
        for operand in operands {
            if !walker.is_folder(operand) {
                named.push(root.locate(spelling.of_name(operand)));
                continue;
            }
            let top = spelling.of(&as_folder(operand));
            if walked.insert(root.folder_id(&top)) {
                tops.push(top);
            }
        }
        let scope = Subtrees::new(root, tops.iter().map(Vec::as_slice));
        let follows = walker.links.enters_folders();
        let names: Vec<&[u8]> = catalog.names().collect();
        let mut scan = Self {
            walker,
            drops_behind_links: rules.prune && rules.rehash && !follows,
            path_ids: match follows {
                true => PathIds::new(root).following_links_in(scope.clone()),
                false => PathIds::new(root),
            },
            listed: ListedNames::default(),
            scope,
            whole_tree: Subtrees::new(root, [common_folder(&names)]),
            unlisted: Vec::new(),
        };
        scan.index(catalog);
        for top in tops {
            for (file, found) in walker.walk(&top.to_path_lossy()) {
                scan.record(file, found, changes);
            }
        }
        for file in named {
            let found = match file.path().symlink_metadata() {
                Ok(metadata) => walker.classify_operand(&file, &metadata),
                Err(error) => [Some(Found::BadLink(error)), None],
            };
            (found.into_iter().flatten())
                .for_each(|found| scan.record(file.clone(), found, changes));
        }
        if operands.len() > 1 {
            scan.drop_repeats();
        }
        scan
    }

    fn index(&mut self, catalog: &'a Catalog<'a>) {
        self.listed.by_id.reserve(catalog.len());
        for (name, entry) in catalog.entries() {
            if !self.is_superseded(name) {
                let lines = &mut self
                    .listed
                    .by_id
                    .entry(self.path_ids.of(name))
                    .or_default()
                    .lines;
                *if entry.link_target().is_some() {
                    &mut lines.link
                } else {
                    &mut lines.digest
                } = true;
            }
        }
    }

    fn is_superseded(&mut self, name: &[u8]) -> bool {
        self.drops_behind_links && self.scope.containment(name) == Containment::BehindLink
    }

    /// Records one item that a walk or an operand yielded.
    fn record(&mut self, file: NamedPath, found: Found, changes: &mut Changes<'_>) {
        let listed = self.listed.get(self.path_ids.of(file.name_bytes()));
        if let Some(Listed { seen, .. }) = listed {
            seen.set(Some(seen.get().unwrap_or_default().with(&found)));
        }
        match found {
            // The operands may be only part of the listed tree. A symlink to another part is no
            // error.
            Found::Escaping
                if self
                    .whole_tree
                    .physical_containment(&as_folder(file.name()))
                    == Containment::Inside =>
            {
                changes.omitted.push((file, Omission::LinkedFolder));
            }
            Found::Escaping => changes.errors.push((file, UpdateError::Escaping)),
            Found::BadLink(error) if listed.is_some() && is_absence(&error) => {}
            Found::BadLink(error) | Found::Unreadable(error) => {
                changes.errors.push((file, UpdateError::Unreadable(error)))
            }
            Found::Omitted(Omission::LinkedFolder) => {
                changes.omitted.push((file, Omission::LinkedFolder))
            }
            _ if listed.is_some() => {}
            Found::Omitted(omission) => changes.omitted.push((file, omission)),
            Found::File | Found::Link => match self.unlisted.last_mut() {
                Some((last, kinds)) if *last == file => *kinds = kinds.with(&found),
                _ => self
                    .unlisted
                    .push((file, LineKinds::default().with(&found))),
            },
        }
    }

    /// Removes the duplicates that overlapping operands cause.
    fn drop_repeats(&mut self) {
        let unlisted = std::mem::take(&mut self.unlisted);
        let mut seen = HashSet::default();
        let firsts = unlisted
            .iter()
            .filter(|(file, _)| seen.insert(self.path_ids.of(file.name_bytes())));
        self.unlisted = firsts.cloned().collect();
    }

    /// Returns the kinds of line that the manifest has for `name`.
    pub fn lines(&mut self, name: &'a [u8]) -> LineKinds {
        self.listed
            .get(self.path_ids.of(name))
            .map(|it| it.lines)
            .unwrap_or_default()
    }

    /// Returns the state of a listed name, or `None` if it lies under no operand.
    pub fn presence(&mut self, name: &'a [u8]) -> Option<Presence> {
        if self.is_superseded(name) {
            return Some(Presence::Missing);
        }
        let Listed { lines, seen } = self
            .listed
            .get(self.path_ids.of(name))
            .expect("it is listed");
        match seen.get() {
            Some(kinds) if kinds != LineKinds::default() => Some(Presence::Exists(kinds)),
            None if !self.scope.contains(name) => None,
            _ => Some(self.look_up(name, *lines)),
        }
    }

    /// Looks up a listed name for which the scan yielded no line. The file may still exist, since a
    /// walk leaves out filtered files and the run's own files.
    fn look_up(&self, name: &[u8], lines: LineKinds) -> Presence {
        let path = self.walker.root.path(name);
        let link = self.walker.links.records() && path.is_symlink();
        match path.metadata() {
            _ if link => Presence::Exists(LineKinds {
                link,
                digest: lines.link && lines.digest && path.is_file(),
            }),
            Ok(found) if found.is_file() => Presence::Exists(LineKinds { link, digest: true }),
            Ok(_) => Presence::Missing,
            Err(error) if is_absence(&error) => Presence::Missing,
            Err(error) => Presence::Unknown(error),
        }
    }
}
