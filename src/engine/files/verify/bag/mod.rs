//! `verify BAG`: whether a directory is a complete and valid BagIt bag, by RFC 8493, section 3.
//!
//! The digests, and the search for unlisted files under `data/`, are an ordinary audit of the tree.
//! This module finds the manifests, and with [`listings`] checks the rules about the bag as a whole.
//! It never opens what `fetch.txt` names, or a file outside the bag.

mod listings;

use std::io;
use std::path::{Path, PathBuf};

use self::listings::Listings;
use super::every_entry;
use super::finding::{Finding, Note, Outcome, Problem, unreadable};
use super::totals::Totals;
use super::tree::Tree;
use super::verifier::Verifier;
use crate::engine::files::catalog::Catalog;
use crate::engine::files::tree::{Filter, LinkPolicy, OwnFiles, Subtrees, Walker, path_bytes};
use crate::engine::formats::manifest::bag::{self, BagError, DECLARATION};
use crate::engine::formats::manifest::{BagDeclaration, BagFault, BagManifestName, source};
use crate::engine::io::input::{Input, Opened, not_regular};
use crate::engine::io::root::Root;

const PAYLOAD: &str = "data";
const FETCH: &str = "fetch.txt";

pub struct Bag {
    pub root: Root,
    /// The bag's directory, with all symlinks resolved.
    real_path: PathBuf,
    declaration: BagDeclaration,
    /// The file names of the manifests, payload manifests first.
    manifests: Vec<(String, BagManifestName)>,
}

#[derive(Debug, thiserror::Error)]
pub enum NotABag {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Declaration(#[from] BagError),
    #[error("a folder with no bagit.txt, so not a bag; to check a folder, give its manifest first")]
    Undeclared,
    #[error("bagit.txt leads out of the bag through a link")]
    DeclaredElsewhere,
    #[error("it is a bag of BagIt version {0}.{1}, and hashkit knows 0.93 to 1.0")]
    OtherVersion(u32, u32),
}

#[derive(Clone, Copy)]
pub enum BagVerdict {
    Valid,
    /// Nothing is wrong, but `--due` or `--duration` left some files unread.
    ValidSoFar,
    /// Every file is there, but a digest differs.
    Complete,
    /// A file is missing or unlisted, or breaks a rule.
    Incomplete,
    /// Nothing is known to be wrong, but some check could not be made.
    Undecided,
}

impl Bag {
    pub fn open(folder: &Path) -> Result<Self, NotABag> {
        let (real_path, path) = (folder.canonicalize()?, folder.join(DECLARATION));
        if !path.exists() {
            return Err(NotABag::Undeclared);
        }
        if leaves(&real_path, &path) {
            return Err(NotABag::DeclaredElsewhere);
        }
        let declaration = BagDeclaration::read(&path)?;
        if !((0, 93)..=(1, 0)).contains(&declaration.version) {
            return Err(NotABag::OtherVersion(
                declaration.version.0,
                declaration.version.1,
            ));
        }
        let mut manifests = Vec::new();
        for entry in folder.read_dir()? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            manifests.extend(BagManifestName::of(name.as_ref()).map(|kind| (name, kind)));
        }
        manifests.sort_by(|left, right| left.0.cmp(&right.0));
        Ok(Self {
            root: Root::at(folder)?,
            real_path,
            declaration,
            manifests,
        })
    }

    /// Whether a file at `path` would be part of the payload of the bag in `folder`.
    pub fn has_in_payload(folder: &Path, path: &Path) -> bool {
        Subtrees::new(&Root::default(), [path_bytes(&folder.join(PAYLOAD))])
            .contains(path_bytes(path))
    }

    /// Returns the manifests that can be checked. [`Self::check`] reports the others.
    pub fn manifests(&self) -> Vec<Input> {
        let usable = self
            .manifests
            .iter()
            .filter(|(name, kind)| self.obstacle(name, *kind).is_none());
        usable
            .map(|(name, _)| Input::Path(self.path(name).into()))
            .collect()
    }

    fn obstacle(&self, manifest: &str, kind: BagManifestName) -> Option<Outcome> {
        match kind.algorithm.and_then(|it| it.computable()) {
            _ if leaves(&self.real_path, &self.path(manifest)) => {
                Some(Outcome::Invalid(BagFault::LeavesBag))
            }
            _ if !self.path(manifest).is_file() => Some(unreadable(&not_regular())),
            None => Some(Outcome::Error(Problem::ForeignManifest)),
            Some(_) => None,
        }
    }

    /// Checks the whole bag, given the `catalog` of [`Self::manifests`].
    pub fn check<'a>(
        &self,
        catalog: &'a Catalog<'a>,
        verifier: &mut Verifier<'_>,
    ) -> io::Result<BagVerdict> {
        verifier.totals.may_be_empty = true;
        let mut findings = self.check_layout();
        let has_payload = self.has_payload_folder();
        let listings = Listings::new(self, catalog, &mut findings);
        let (scope, found) = listings.look_up_files(&mut findings);
        let unfetched = self.read_tag_file(FETCH, &mut findings, |text| listings.check_fetch(text));
        let info = if self.declaration.version < (0, 96) {
            "package-info.txt"
        } else {
            "bag-info.txt"
        };
        let oxum = self.read_tag_file(info, &mut findings, |text| {
            bag::payload_oxum(text, self.declaration.is_strict())
        });
        findings
            .iter()
            .try_for_each(|finding| verifier.report(finding))?;
        let faults = verifier.totals.failed;

        let (_, steps) = every_entry::select(catalog, Some(&scope), verifier)?;
        let steps = verifier.due(steps);
        match has_payload {
            true => self.payload_tree().audit(catalog, steps, verifier)?,
            false => verifier.run(steps)?,
        }
        if let Some(count) = unfetched.filter(|&count| count > 0) {
            verifier.note(Note::Unfetched(count))?;
        }
        let Totals {
            missing,
            added,
            errors,
            ..
        } = verifier.totals;
        let is_complete = faults + missing + added == 0;
        // Only then are the listed files the whole payload.
        if let Some(listed) = oxum
            .flatten()
            .filter(|&it| is_complete && errors == 0 && it != found)
        {
            verifier.report(&invalid(info.as_bytes(), BagFault::Oxum { listed, found }))?;
        }
        Ok(match verifier.totals {
            _ if !is_complete => BagVerdict::Incomplete,
            Totals { failed: 1.., .. } => BagVerdict::Complete,
            Totals { errors: 1.., .. } => BagVerdict::Undecided,
            totals if totals.not_due + totals.still_due > 0 => BagVerdict::ValidSoFar,
            _ => BagVerdict::Valid,
        })
    }

    /// Checks that the required elements are there, and that each manifest can be used.
    fn check_layout(&self) -> Vec<Finding> {
        let fault = self.declaration.fault.clone();
        let mut findings = Vec::from_iter(fault.map(|it| invalid(DECLARATION.as_bytes(), it)));
        if leaves(&self.real_path, &self.path(PAYLOAD)) {
            findings.push(invalid(b"data/", BagFault::LeavesBag));
        } else if !self.has_payload_folder() {
            findings.push(Finding::new(b"data/", None, Outcome::Missing));
        }
        if self.manifests.iter().all(|(_, kind)| kind.is_tag_manifest) {
            findings.push(Finding::new(b"manifest-*.txt", None, Outcome::Missing));
        }
        for (name, kind) in &self.manifests {
            findings.extend(
                self.obstacle(name, *kind)
                    .map(|it| Finding::new(name.as_bytes(), None, it)),
            );
        }
        findings
    }

    fn has_payload_folder(&self) -> bool {
        self.path(PAYLOAD).is_dir() && !leaves(&self.real_path, &self.path(PAYLOAD))
    }

    fn payload_tree(&self) -> Tree {
        Tree {
            top: PAYLOAD.into(),
            walker: Walker::new(
                self.root.clone(),
                Filter::default(),
                LinkPolicy::Text,
                OwnFiles::default(),
            ),
            candidates: None,
            finds_moves: false,
            folders: Vec::new(),
        }
    }

    /// Parses an optional tag file. Returns `None` if it is absent, or if there is a finding.
    fn read_tag_file<T>(
        &self,
        name: &str,
        findings: &mut Vec<Finding>,
        parse: impl FnOnce(&[u8]) -> Result<T, BagFault>,
    ) -> Option<T> {
        let path = Some(self.path(name)).filter(|it| it.exists())?;
        let read = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
            Ok(self
                .declaration
                .decode(source::read_text(Opened::regular(&path)?, None)?)?)
        };
        let outcome = match (!leaves(&self.real_path, &path)).then(read) {
            None => Outcome::Invalid(BagFault::LeavesBag),
            Some(Err(error)) => Outcome::Error(Problem::Unreadable(error.to_string())),
            Some(Ok(text)) => match parse(&text) {
                Ok(parsed) => return Some(parsed),
                Err(fault) => Outcome::Invalid(fault),
            },
        };
        findings.push(Finding::new(name.as_bytes(), None, outcome));
        None
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path(name.as_bytes()).into_owned()
    }
}

/// Whether `path` exists, and lies outside the directory `real_path` once symlinks are resolved.
fn leaves(real_path: &Path, path: &Path) -> bool {
    path.canonicalize()
        .is_ok_and(|it| !it.starts_with(real_path))
}

fn invalid(name: &[u8], fault: BagFault) -> Finding {
    Finding::new(name, None, Outcome::Invalid(fault))
}
