//! `--tree`: finds what lies under a folder and is not in the manifest.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use super::catalog::Catalog;
use super::finding::{Finding, Outcome, Problem};
use super::location::LocatedManifest;
use super::places::{Place, Places};
use super::verifier::Step;
use crate::engine::identity::FileId;
use crate::engine::input::Input;
use crate::engine::tree::{Found, LinkPolicy, Walker};

pub struct Tree {
    root: PathBuf,
    walker: Walker,
    /// The manifests' paths, and where those lead if they are links.
    manifest_paths: Vec<PathBuf>,
    /// The manifest, if it has no path because it came on standard input.
    redirected_manifest: Option<FileId>,
}

impl Tree {
    pub fn new(root: PathBuf, manifests: &[LocatedManifest]) -> io::Result<Self> {
        if !root.metadata()?.is_dir() {
            return Err(io::Error::other("not a folder"));
        }
        let mut locations = manifests.iter().map(|each| &each.location);
        let given = (locations.clone()).filter_map(|location| location.absolute.clone());
        let targets = given.clone().filter_map(|path| path.canonicalize().ok());
        let is_redirected = locations.any(|location| location.input == Input::Stdin);
        Ok(Self {
            root,
            walker: Walker {
                links: LinkPolicy::Keep,
                ..Walker::default()
            },
            manifest_paths: given.chain(targets).collect(),
            redirected_manifest: FileId::of_stdin().filter(|_| is_redirected),
        })
    }

    /// Everything unlisted but folders and the manifest, and each folder that cannot be read.
    pub fn unlisted<'a>(&'a self, catalog: &'a Catalog<'a>) -> impl Iterator<Item = Step> {
        let mut places = Places::default();
        let paths = catalog.entries().map(|(path, _)| path);
        let paths = paths.chain(self.manifest_paths.iter().map(|path| bytes(path)));
        let listed: HashSet<Place<'a>> = paths.map(|path| places.of(path)).collect();

        self.walker
            .walk(&self.root)
            .filter_map(move |(path, found)| {
                let outcome = match found {
                    Found::Unreadable(error) => {
                        Outcome::Error(Problem::Unreadable(error.to_string()))
                    }
                    _ if listed.contains(&places.of(bytes(&path))) => return None,
                    Found::File if self.is_redirected_manifest(&path) => return None,
                    Found::File | Found::Link | Found::Special => Outcome::Added,
                };
                Some(Step::Found(Box::new(Finding::new(
                    bytes(&path),
                    None,
                    outcome,
                ))))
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
