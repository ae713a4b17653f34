//! Decides which file a listed name refers to. `verify`, `update` and `-c` all call
//! [`Resolver::resolve`], so they agree.
//!
//! It applies `--beside`, falls back to a loose reading of the name, and refuses names that might
//! lead to the wrong file.

use std::borrow::Cow;

use bstr::ByteSlice;
use foldhash::HashMap;

use crate::engine::files::tree::{Subtrees, path_bytes, split_folder};
use crate::engine::io::root::Root;
use crate::engine::sys::identity::FileId;

/// Why a name must not be read: a match might be of a different file than the user meant.
#[derive(Debug)]
pub enum NameRefusal {
    /// The name is absolute, and lies outside the directory of `-C` or `--beside`.
    Outside,
    /// The name is one file from the working directory, and a different file from `folder`, which
    /// the manifest's location suggests.
    Ambiguous { folder: Vec<u8> },
}

/// Resolves the names of one manifest.
pub struct Resolver<'r> {
    root: &'r Root,
    /// The directory that `--beside` puts before each name.
    prefix: Vec<u8>,
    base: Base<'r>,
}

/// How the directory that names are relative to was chosen.
enum Base<'r> {
    /// `-C` or `--beside` chose this directory.
    Given(Subtrees<'r>),
    /// The working directory is assumed. These are the other candidates that the manifest's
    /// location suggests, if any.
    Assumed(Vec<OtherFolder>),
}

struct OtherFolder {
    path: Vec<u8>,
    /// For each directory in the listed names, whether it has a *twin*: a different directory of
    /// the same name under `path`.
    has_twin: HashMap<Vec<u8>, bool>,
}

impl<'r> Resolver<'r> {
    /// Returns a resolver for names relative to `root`. With the default root and no loose names,
    /// it takes every name as written, as GNU does.
    pub fn new(root: &'r Root) -> Self {
        let base = match root.folder() {
            Some(_) => Base::Given(Subtrees::new(root, [&b""[..]])),
            None => Base::Assumed(Vec::new()),
        };
        Self {
            root,
            prefix: Vec::new(),
            base,
        }
    }

    /// Returns a resolver for names relative to `folder`, which is empty or ends in a separator.
    pub fn beside(root: &'r Root, folder: Vec<u8>) -> Self {
        let base = Base::Given(Subtrees::new(root, [&folder[..]]));
        Self {
            root,
            prefix: folder,
            base,
        }
    }

    /// Adds `folder` as another directory that the names might be relative to. A name that is a
    /// different file from there is then refused. This has no effect if a flag chose the directory.
    pub fn also_suspecting(mut self, folder: Option<Vec<u8>>) -> Self {
        if let (Base::Assumed(others), Some(path)) = (&mut self.base, folder)
            && self.root.folder_id(&path) != self.root.folder_id(b"")
        {
            others.push(OtherFolder {
                path,
                has_twin: HashMap::default(),
            });
        }
        self
    }

    /// Returns the name, relative to the root, of the file that `written` refers to, and any reason
    /// to refuse it.
    ///
    /// That is the name as written, unless no such file exists and the `loose` name does. `-c`
    /// passes no loose name. `is_taken` returns whether another entry has a given name, in which
    /// case the loose name is not used.
    pub fn resolve<'n>(
        &mut self,
        written: &'n [u8],
        loose: Option<&[u8]>,
        is_taken: impl FnOnce(&[u8]) -> bool,
    ) -> (Cow<'n, [u8]>, Option<NameRefusal>) {
        let mut name = self.literal(written);
        if let Some(loose) = loose.map(|loose| self.literal(loose))
            && self.root.has(&loose)
            && !self.root.has(&name)
            && !is_taken(&loose)
        {
            name = loose.into_owned().into();
        }
        let is_absolute = || name.to_path_lossy().has_root();
        let refusal = match &mut self.base {
            Base::Given(folder) => {
                let is_outside =
                    written.to_path_lossy().has_root() || (self.prefix.is_empty() && is_absolute());
                (is_outside && !folder.contains(&name)).then_some(NameRefusal::Outside)
            }
            Base::Assumed(others) if others.is_empty() || is_absolute() => None,
            Base::Assumed(others) => others
                .iter_mut()
                .find_map(|it| it.ambiguity(self.root, &name)),
        };
        (name, refusal)
    }

    /// Returns `written` relative to the root, with no loose reading.
    pub fn literal<'n>(&self, written: &'n [u8]) -> Cow<'n, [u8]> {
        if self.prefix.is_empty() || written.is_empty() {
            return written.into();
        }
        let below = written
            .strip_prefix(b"./")
            .filter(|below| !below.starts_with(b"/"));
        let joined = self
            .prefix
            .to_path_lossy()
            .join(below.unwrap_or(written).to_path_lossy());
        path_bytes(&joined).to_vec().into()
    }
}

impl OtherFolder {
    /// Returns a refusal if `name` exists both from the root and from this directory, as two
    /// different files. Most directories have no twin, so most names cost no syscall.
    fn ambiguity(&mut self, root: &Root, name: &[u8]) -> Option<NameRefusal> {
        let folder = split_folder(name).0;
        let has_twin = self.has_twin.get(folder).copied().unwrap_or_else(|| {
            let twin = root.folder_id(&[&self.path, folder].concat());
            let has_twin = twin.is_some() && twin != root.folder_id(folder);
            *self.has_twin.entry(folder.to_vec()).or_insert(has_twin)
        });
        let beside = has_twin.then(|| [&self.path, name].concat())?;
        let (here, there) = (root.path(name), root.path(&beside));
        let is_entry =
            |path: &std::path::Path| path.symlink_metadata().is_ok_and(|it| !it.is_dir());
        let differs = is_entry(&there)
            && is_entry(&here)
            && !FileId::of_path(&here).is_some_and(|id| id.is_at(&there));
        differs.then(|| NameRefusal::Ambiguous {
            folder: self.path.clone(),
        })
    }
}
