//! Ties the entries of one or more manifests to files, for `verify` and `update` alike.
//!
//! The [`Resolver`] decides what each name means, and the [`Catalog`] holds its answers. An ordinary
//! entry costs no system call here. [`content`] reads what a name holds now, and [`moves`] finds
//! where the missing ones have gone.

pub mod content;
mod link_coverage;
mod location;
pub mod moves;
mod resolver;
mod route;

use std::borrow::Cow;
use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};

pub use link_coverage::{LinkCoverage, UncoveredLinks};
pub use location::{LocatedManifest, Location};
pub use resolver::{NameRefusal, Resolver};
pub use route::Route;

use super::input::Input;
use super::manifest::{Directive, Entry, NameOrigin};
use super::root::Root;
use super::tree::{Place, Places, Scope};

pub struct Catalog<'a> {
    pub manifests: &'a [LocatedManifest],
    pub root: &'a Root,
    /// By position among all the entries, the names that are not as written.
    respelled: HashMap<usize, Vec<u8>>,
    /// The entries whose file is in doubt.
    pub unclear: Vec<(Entry<'a>, Unclear)>,
    /// With [`Extent::NamedFiles`], the absolute names that lie outside the given folder.
    pub outside: HashSet<&'a [u8]>,
    /// The manifests' directives, with names from the root.
    pub directives: Vec<Directive>,
}

/// Where names start from.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub root: &'a Root,
    /// `--beside`: each manifest's names start from its own folder.
    pub is_beside: bool,
}

/// What is to be checked, which decides how loosely a name may be read.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// The user names the files, so a loose reading can only add checks. An entry with no name
    /// keeps an empty one.
    NamedFiles,
    /// A loose reading could hide a deletion, so it may not borrow another entry's file.
    EveryEntry,
    /// It could hide a renaming too, so only separators may differ.
    Tree,
}

pub enum Unclear {
    /// The entry names no file, and the name of this, its manifest, suggests none.
    NoFile(Input),
    /// The entry's name exists, and so does this other reading of it.
    TwoReadings(Vec<u8>),
}

/// Why a manifest's names cannot be taken from where the flags say.
pub struct WrongFolder {
    pub manifest: Input,
    pub cause: WrongFolderCause,
}

pub enum WrongFolderCause {
    Name(Vec<u8>, NameRefusal),
    /// Every name leaves the folder of `-C` through `..`, so it might as well be any of its siblings.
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
            unclear: Vec::new(),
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
            let namesake = LazyCell::new(|| located.location.namesake(root));
            for (entry, position) in located.manifest.entries().zip(&mut positions) {
                let name = match entry.name {
                    b"" if extent == Extent::NamedFiles => None,
                    b"" if namesake.is_none() => {
                        catalog
                            .unclear
                            .push((entry, Unclear::NoFile(input.clone())));
                        None
                    }
                    b"" => namesake.clone(),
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

    /// The name of the entry's file, unless that is the name as written.
    fn respell(
        &mut self,
        entry: Entry<'a>,
        resolver: &mut Resolver<'_>,
        extent: Extent,
        literal_names: &mut LiteralNames<'_>,
    ) -> Result<Option<Vec<u8>>, WrongFolderCause> {
        let loose = entry.loose_name(extent != Extent::Tree);
        if let Some(other) = loose
            .as_ref()
            .filter(|_| entry.origin == NameOrigin::UnclearHeading)
            && [entry.name, other]
                .iter()
                .all(|name| self.root.has(&resolver.literal(name)))
        {
            self.unclear
                .push((entry, Unclear::TwoReadings(other.clone())));
        }
        let is_taken = |name: &[u8]| extent != Extent::NamedFiles && literal_names.has(name);
        let (name, refusal) = resolver.resolve(entry.name, loose.as_deref(), is_taken);
        match refusal {
            // Its base name may still serve for a FILE that lies elsewhere.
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

    /// Every entry, after the name of its file. That is empty if it has none.
    pub fn entries(&self) -> impl Iterator<Item = (&[u8], Entry<'a>)> + Clone {
        let entries = self.manifests.iter().flat_map(|it| it.manifest.entries());
        entries.enumerate().map(|(position, entry)| {
            let respelled = self.respelled.get(&position);
            (respelled.map_or(entry.name, Vec::as_slice), entry)
        })
    }

    /// Whether the manifests are about `folder` at all. If not, an empty one would pass on the
    /// strength of files that lie elsewhere.
    pub fn has_name_under(&self, folder: &[u8]) -> bool {
        self.names_under(folder).next().is_some()
    }

    pub fn names_under(&self, folder: &[u8]) -> impl Iterator<Item = &[u8]> {
        let mut scope = Scope::new(self.root, [folder]);
        self.names().filter(move |name| scope.holds(name))
    }

    /// The name of each entry's file, where it has one.
    pub fn names(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.entries()
            .map(|(name, _)| name)
            .filter(|name| !name.is_empty())
    }
}

/// The names of all entries as they are written. Few manifests have a name that needs them.
struct LiteralNames<'a> {
    manifests: &'a [LocatedManifest],
    start: Start<'a>,
    index: Option<(Places<'a>, HashSet<Place<'a>>)>,
}

impl LiteralNames<'_> {
    fn has(&mut self, name: &[u8]) -> bool {
        let (places, listed) = self.index.get_or_insert_with(|| {
            let (mut places, mut listed) = (Places::new(self.start.root), HashSet::default());
            for located in self.manifests {
                let resolver = located.resolver(self.start, false);
                listed.extend(located.manifest.entries().map(|entry| {
                    places
                        .of(&resolver.literal(entry.name))
                        .with_base_name_of(entry.name)
                }));
            }
            (places, listed)
        });
        let listed: &HashSet<Place<'_>> = listed;
        listed.contains(&places.of(name))
    }
}

impl LocatedManifest {
    /// `doubts` is whether to refuse a name that is another file beside the manifest.
    pub fn resolver<'r>(&self, start: Start<'r>, doubts: bool) -> Resolver<'r> {
        match self.own_folder() {
            Some(folder) if start.is_beside => Resolver::beside(start.root, folder),
            Some(folder) if doubts => Resolver::new(start.root)
                .doubting(self.listed_from(&folder))
                .doubting(Some(folder)),
            _ => Resolver::new(start.root),
        }
    }

    /// A manifest that lies in the folder of `-C` itself may well list only what is above it.
    fn is_all_outside(&self, root: &Root) -> bool {
        if root.folder().is_none() || self.manifest.is_empty() {
            return false;
        }
        let mut inside = Scope::new(root, [&b""[..]]);
        !self
            .manifest
            .entries()
            .any(|entry| inside.holds(entry.name))
            && self
                .own_folder()
                .and_then(|it| Root::default().folder_id(&it))
                != root.folder_id(b"")
    }
}
