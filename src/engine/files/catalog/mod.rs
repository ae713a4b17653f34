//! Works out which file each entry of one or more manifests refers to, for `verify` and `update`.
//!
//! - [`resolver`] decides what one name means, and the [`Catalog`] holds the result for every
//!   entry. Most entries cost no syscall.
//! - [`manifest_location`] draws conclusions from the manifest's own path.
//! - [`content`] reads what is on disk under a name, and [`moves`] pairs missing files with new
//!   ones. [`moved_folders`] sums those pairs up.
//! - [`folder_scope`] picks the entries under a directory that is given as a FILE.
//! - [`symlink_chain`] lists the symlinks on the way to a file, and [`link_coverage`] uses it to
//!   find listed symlinks whose content has no digest.
//!
//! A name normally means exactly what is written. If no such file exists, its *loose* reading may
//! be used instead, such as `a/b` for `a\b`: see [`Entry::loose_name`].

pub mod content;
mod folder_scope;
mod link_coverage;
mod manifest_location;
pub mod moved_folders;
pub mod moves;
mod resolver;
mod symlink_chain;

use std::borrow::Cow;
use std::cell::LazyCell;
use std::path::Path;

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use content::ListedContent;
pub use link_coverage::{LinkCoverage, UncoveredLinks};
pub use manifest_location::{LocatedManifest, Location};
pub use resolver::{NameRefusal, Resolver};
pub use symlink_chain::SymlinkChain;

use crate::engine::files::tree::{PathId, PathIds, Subtrees, base_name, path_bytes};
use crate::engine::formats::manifest::{Directive, Entry, NameOrigin};
use crate::engine::hash::{Computable, Digest};
use crate::engine::io::input::Input;
use crate::engine::io::root::Root;
use crate::engine::sys::identity::FileId;

/// The entries of a run's manifests, each with the name of its file relative to the root.
pub struct Catalog<'a> {
    pub manifests: &'a [LocatedManifest],
    pub root: &'a Root,
    /// The resolved names that differ from the written ones, by the entry's index among all
    /// entries.
    respelled: HashMap<usize, Vec<u8>>,
    /// The entries whose file could not be determined.
    pub unresolved: Vec<(Entry<'a>, Unresolved)>,
    /// With [`Extent::NamedFiles`], the absolute names that lie outside the directory of `-C` or
    /// `--beside`.
    pub outside: HashSet<&'a [u8]>,
    /// The manifests' directives, such as Gentoo's `IGNORE`, with names relative to the root.
    pub directives: Vec<Directive>,
}

/// The directory that listed names are relative to.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub root: &'a Root,
    /// `--beside`: each manifest's names are relative to its own directory.
    pub is_beside: bool,
}

/// How much the run checks, which decides when a name may be read loosely.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Only the files that the user names are checked, so a loose reading can only add checks. An
    /// entry with no name keeps an empty one.
    NamedFiles,
    /// Every entry is checked. A loose reading may not be another entry's file, since that could
    /// hide a deletion.
    EveryEntry,
    /// `verify --tree`. A loose reading could also hide a rename, so blanks around a name are not
    /// trimmed.
    Tree,
    /// Like `Tree`, but a name may also be in another Unicode normalisation form than its file, as
    /// RFC 8493 recommends.
    Bag,
}

/// Why an entry's file could not be determined.
pub enum Unresolved {
    /// The entry has no name, and none can be derived from the name of this input, its manifest.
    NoFile(Input),
    /// The line can be read as the entry's name or as this other name, and both files exist.
    TwoReadings(Vec<u8>),
}

/// An error: a manifest's names do not fit the directory that they would be resolved from.
pub struct WrongFolder {
    pub manifest: Input,
    pub cause: WrongFolderCause,
}

pub enum WrongFolderCause {
    Name(Vec<u8>, NameRefusal),
    /// Every name leaves the directory of `-C` through `..`, so the check would pass with any
    /// sibling of that directory too.
    NoNameInside,
}

impl<'a> Catalog<'a> {
    pub fn new(
        manifests: &'a [LocatedManifest],
        start: Start<'a>,
        extent: Extent,
    ) -> Result<Self, WrongFolder> {
        let root = start.root;
        let mut catalog = Self {
            manifests,
            root,
            respelled: HashMap::default(),
            unresolved: Vec::new(),
            outside: HashSet::default(),
            directives: Vec::new(),
        };
        let mut literal_names = LiteralNames {
            manifests,
            start,
            index: None,
        };
        let mut positions = 0..;
        for located in manifests {
            let input = &located.location.input;
            let wrong = |cause| WrongFolder {
                manifest: input.clone(),
                cause,
            };
            let mut resolver = located.resolver(start, extent != Extent::NamedFiles);
            let implied_name = LazyCell::new(|| located.location.implied_name(root));
            for (entry, position) in located.manifest.entries().zip(&mut positions) {
                let name = match entry.name {
                    b"" if extent == Extent::NamedFiles => None,
                    b"" if implied_name.is_none() => {
                        catalog
                            .unresolved
                            .push((entry, Unresolved::NoFile(input.clone())));
                        None
                    }
                    b"" => implied_name.clone(),
                    _ => catalog
                        .respell(entry, &mut resolver, extent, &mut literal_names)
                        .map_err(wrong)?,
                };
                catalog.respelled.extend(name.map(|name| (position, name)));
            }
            if extent != Extent::NamedFiles && located.is_all_outside(root) {
                return Err(wrong(WrongFolderCause::NoNameInside));
            }
            let directives = located.manifest.directives.iter();
            catalog
                .directives
                .extend(directives.map(|it| it.renamed(|name| resolver.literal(name).into())));
        }
        Ok(catalog)
    }

    /// Resolves the entry's name. Returns `None` if the result is the name as written.
    fn respell(
        &mut self,
        entry: Entry<'a>,
        resolver: &mut Resolver<'_>,
        extent: Extent,
        literal_names: &mut LiteralNames<'_>,
    ) -> Result<Option<Vec<u8>>, WrongFolderCause> {
        let mut loose = entry.loose_name(!matches!(extent, Extent::Tree | Extent::Bag));
        if extent == Extent::Bag && loose.is_none() && !entry.name.is_ascii() {
            loose = normal_forms(entry.name).find(|it| it != entry.name && self.root.has(it));
        }
        if let Some(other) = loose
            .as_ref()
            .filter(|_| entry.origin == NameOrigin::UnclearHeading)
            && [entry.name, other]
                .iter()
                .all(|name| self.root.has(&resolver.literal(name)))
        {
            self.unresolved
                .push((entry, Unresolved::TwoReadings(other.clone())));
        }
        let is_taken = |name: &[u8]| extent != Extent::NamedFiles && literal_names.has(name);
        let (name, refusal) = resolver.resolve(entry.name, loose.as_deref(), is_taken);
        match refusal {
            // Not an error yet: the entry may still match a FILE elsewhere by its base name.
            Some(_) if extent == Extent::NamedFiles => self.outside.extend([entry.name]),
            Some(why) => return Err(WrongFolderCause::Name(name.into(), why)),
            None => {}
        }
        Ok(matches!(name, Cow::Owned(_)).then(|| name.into()))
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        let counts = self.manifests.iter().map(|it| it.manifest.entries().len());
        counts.sum()
    }

    /// Yields every entry with the resolved name of its file. That name is empty if there is no
    /// file.
    pub fn entries(&self) -> impl Iterator<Item = (&[u8], Entry<'a>)> + Clone {
        let entries = self.manifests.iter().flat_map(|it| it.manifest.entries());
        entries.enumerate().map(|(position, entry)| {
            let respelled = self.respelled.get(&position);
            (respelled.map_or(entry.name, Vec::as_slice), entry)
        })
    }

    /// Yields the resolved name and the digest of each entry that has one which can be computed.
    pub fn digests(&self) -> impl Iterator<Item = (&[u8], (Computable, Digest))> {
        (self.entries())
            .filter_map(|(name, entry)| Some((name, ListedContent::of(&entry)?.digest()?)))
    }

    /// Whether the file at `path` is listed under its own base name.
    pub fn lists(&self, path: &Path) -> bool {
        let (wanted, id) = (base_name(path_bytes(path)), FileId::of_path(path));
        let mut alike = self.names().filter(|name| name.ends_with(wanted));
        id.is_some_and(|id| alike.any(|name| id.is_at(&self.root.path(name))))
    }

    /// Whether any listed name lies under `folder`. Without this check, an audit of an empty
    /// directory would pass because files elsewhere match.
    pub fn has_name_under(&self, folder: &[u8]) -> bool {
        self.names_under(folder).next().is_some()
    }

    pub fn names_under(&self, folder: &[u8]) -> impl Iterator<Item = &[u8]> {
        let mut scope = Subtrees::new(self.root, [folder]);
        self.names().filter(move |name| scope.contains(name))
    }

    /// Yields the resolved name of each entry that has a file.
    pub fn names(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.entries()
            .map(|(name, _)| name)
            .filter(|name| !name.is_empty())
    }
}

/// Yields `name` in Unicode's composed and decomposed forms, if it is UTF-8.
fn normal_forms(name: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let forms = |text: &str| [text.nfc().collect(), text.nfd().collect()].map(String::into_bytes);
    str::from_utf8(name).into_iter().flat_map(forms)
}

/// The set of all entries' names, without loose readings. It is built on first use, since few
/// manifests need it.
struct LiteralNames<'a> {
    manifests: &'a [LocatedManifest],
    start: Start<'a>,
    index: Option<(PathIds<'a>, HashSet<PathId<'a>>)>,
}

impl LiteralNames<'_> {
    fn has(&mut self, name: &[u8]) -> bool {
        let (path_ids, listed) = self.index.get_or_insert_with(|| {
            let (mut path_ids, mut listed) = (PathIds::new(self.start.root), HashSet::default());
            for located in self.manifests {
                let resolver = located.resolver(self.start, false);
                listed.extend(located.manifest.entries().map(|entry| {
                    path_ids
                        .of(&resolver.literal(entry.name))
                        .with_base_name_of(entry.name)
                }));
            }
            (path_ids, listed)
        });
        let listed: &HashSet<PathId<'_>> = listed;
        listed.contains(&path_ids.of(name))
    }
}

impl LocatedManifest {
    /// Returns the resolver for this manifest's names. With `refuses_ambiguous`, and no flag to
    /// choose the directory, it refuses a name that is one file from the working directory and
    /// another from the manifest's.
    pub fn resolver<'r>(&self, start: Start<'r>, refuses_ambiguous: bool) -> Resolver<'r> {
        match self.own_folder() {
            Some(folder) if start.is_beside => Resolver::beside(start.root, folder),
            Some(folder) if refuses_ambiguous => Resolver::new(start.root)
                .also_suspecting(self.listed_from(&folder))
                .also_suspecting(Some(folder)),
            _ => Resolver::new(start.root),
        }
    }

    /// Whether every name lies outside the directory of `-C`. A manifest that is itself in that
    /// directory is exempt, since it may well list only `../` names.
    fn is_all_outside(&self, root: &Root) -> bool {
        if root.folder().is_none() || self.manifest.is_empty() {
            return false;
        }
        let mut inside = Subtrees::new(root, [&b""[..]]);
        !self
            .manifest
            .entries()
            .any(|entry| inside.contains(entry.name))
            && self
                .own_folder()
                .and_then(|it| Root::default().folder_id(&it))
                != root.folder_id(b"")
    }
}
