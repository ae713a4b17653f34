//! `--tree`: finds what lies under a folder and is not in the manifest.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};

use super::finding::Outcome;
use super::hashing::Step;
use super::listing::Listing;
use super::load::Location;
use super::places::{Place, Places};
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::report::cause;
use crate::engine::identity::FileId;
use crate::engine::input::Input;
use crate::engine::tree::{Found, LinkPolicy, Walker};

pub struct Tree {
    root: PathBuf,
    walker: Walker,
    /// The manifest's path, and where that leads if it is a link.
    manifest_paths: Vec<PathBuf>,
    /// The manifest, if it has no path because it came on standard input.
    redirected_manifest: Option<FileId>,
}

impl Tree {
    pub fn new(root: PathBuf, manifest: &Location) -> anyhow::Result<Self> {
        let name = format!("--tree {}", quote_path(&root));
        let metadata = root.metadata().with_context(|| name.clone())?;
        ensure!(metadata.is_dir(), "{name}: not a folder");
        let given = manifest.absolute.clone();
        let target = given.as_ref().and_then(|path| path.canonicalize().ok());
        Ok(Self {
            root,
            walker: Walker {
                links: LinkPolicy::Keep,
                ..Walker::default()
            },
            manifest_paths: given.into_iter().chain(target).collect(),
            redirected_manifest: FileId::of_stdin().filter(|_| manifest.input == Input::Stdin),
        })
    }

    /// Everything unlisted but folders and the manifest, and each folder that cannot be read.
    pub fn unlisted<'a>(&'a self, listing: &'a Listing<'a>) -> impl Iterator<Item = Step<'a>> {
        let mut places = Places::default();
        let paths = listing.entries().map(|(path, _)| path);
        let paths = paths.chain(self.manifest_paths.iter().map(|path| bytes(path)));
        let listed: HashSet<Place<'a>> = paths.map(|path| places.of(path)).collect();

        self.walker
            .walk(&self.root)
            .filter_map(move |(path, found)| {
                let outcome = match found {
                    Found::Unreadable(error) => Outcome::Error(cause(&error)),
                    _ if listed.contains(&places.of(bytes(&path))) => return None,
                    Found::File if self.is_redirected_manifest(&path) => return None,
                    Found::File | Found::Link | Found::Special => Outcome::Added,
                };
                Some(Step::Found(path, outcome))
            })
    }

    fn is_redirected_manifest(&self, path: &Path) -> bool {
        self.redirected_manifest
            .as_ref()
            .is_some_and(|id| id.is_at(path))
    }
}

fn bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}
