//! Recognises the run's *own files*, which belong to the run rather than to the tree: its
//! manifests, their checkpoints, ledgers and signatures, and the file that stdout is redirected to.
//! Walks leave them out.
//!
//! Only the directory entry with that exact name is an own file. If it is a symlink, its target is
//! part of the tree like any other file. Otherwise a symlink named `SUMS.checkpoints` could hide
//! any file from an audit. Base names are compared first where they are known, which spares most
//! entries a syscall.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::Path;

use bstr::ByteSlice;
use foldhash::{HashMap, HashSet};

use super::{MAY_IGNORE_CASE, base_name, path_bytes};
use crate::engine::formats::checkpoints::{self, CheckpointStore};
use crate::engine::formats::ledger;
use crate::engine::formats::signature::{detached, marks};
use crate::engine::io::input::Input;
use crate::engine::io::output::link_chain;
use crate::engine::sys::identity::{FileId, may_have_hard_links, opened_as};
use crate::engine::sys::stdio;

/// The kind of run, which decides which files are its own.
pub enum Run<'a> {
    /// `-r`, whose manifest is stdout.
    Listing(&'a CheckpointStore),
    TreeDigest,
    /// `verify --tree`. `signatures` are those that were checked. Any other is an ordinary file.
    Audit {
        manifests: Vec<&'a Input>,
        signatures: &'a [Input],
        checkpoints: &'a CheckpointStore,
    },
    /// A check of every entry of these manifests, with no walk.
    Check(Vec<&'a Input>),
    /// `update` of this manifest.
    Update(&'a Path),
}

#[derive(Default)]
pub struct OwnFiles {
    /// The own files that are known by path: for each base name, the directories that it is in.
    names: HashMap<Vec<u8>, HashSet<ParentAndFile>>,
    /// The files that stdin and stdout are redirected to, which the run has no path for.
    streams: Vec<KnownFile>,
    /// The file behind stdout, if the run writes a manifest there.
    listing: Option<KnownFile>,
    /// The files that the run writes. They cannot be listed under any other name either, since the
    /// digest would be stale at once.
    written: Vec<KnownFile>,
}

/// The id of an entry's parent directory. Where file systems may ignore case, also the id of the
/// file itself, since `SUMS` and `sums` may or may not be one entry there.
type ParentAndFile = (FileId, Option<FileId>);

#[derive(Clone)]
struct KnownFile {
    id: FileId,
    /// `None` if the file may have any name, so that every entry has to be compared by id.
    base_name: Option<Vec<u8>>,
}

impl OwnFiles {
    pub fn of(run: Run<'_>) -> Self {
        let mut own = Self::default();
        let stdout = own.add_stream(stdio::stdout());
        match run {
            Run::Listing(checkpoints) => {
                own.add_written_stream(stdio::stdout());
                own.listing = stdout;
                checkpoints.paths().for_each(|path| own.add_written(path));
            }
            Run::TreeDigest => own.add_written_stream(stdio::stdout()),
            Run::Audit {
                manifests,
                signatures,
                checkpoints,
            } => {
                (manifests.iter()).for_each(|manifest| own.add_ledger_beside(manifest.name()));
                (manifests.into_iter().chain(signatures)).for_each(|input| own.add_input(input));
                checkpoints.paths().for_each(|path| own.add_name(path));
            }
            Run::Check(manifests) => {
                for manifest in manifests {
                    own.add_input(manifest);
                    own.add_companions(manifest.name());
                }
            }
            Run::Update(manifest) => {
                own.add_written_stream(stdio::stdout());
                own.add_written_stream(stdio::stderr_file());
                own.add_written(manifest);
                own.add_companions(manifest);
            }
        }
        own
    }

    /// Adds files that the run writes, such as its ledger.
    pub fn writing<'p>(mut self, paths: impl IntoIterator<Item = &'p Path>) -> Self {
        paths.into_iter().for_each(|path| self.add_written(path));
        self
    }

    fn add_input(&mut self, input: &Input) {
        match input {
            Input::Path(file) if !input.is_stdin() => self.add_name(file.path()),
            // The input is stdin, perhaps named as `/dev/stdin`. The file behind it has another
            // name, so it is recognised by its id.
            _ => {
                self.add_name(input.name());
                self.add_stream(stdio::stdin());
            }
        }
    }

    /// Adds the checkpoints, the ledger and the signatures that lie beside `manifest`.
    fn add_companions(&mut self, manifest: &Path) {
        self.add_ledger_beside(manifest);
        let checkpoints = checkpoints::beside(manifest);
        if checkpoints::format::is_at(&checkpoints) {
            self.add_name(&checkpoints);
        }
        (detached::beside(manifest).iter()).for_each(|signature| self.add_name(signature.name()));
    }

    fn add_ledger_beside(&mut self, manifest: &Path) {
        let path = ledger::beside(manifest);
        if ledger::is_at(&path) {
            self.add_name(&path);
        }
    }

    fn add_name(&mut self, path: &Path) {
        self.names
            .entry(key(path).into_owned())
            .or_default()
            .extend(parent_and_file(path));
    }

    fn add_written(&mut self, path: &Path) {
        self.add_name(path);
        // The file is replaced by a rename, so a hard link under another name keeps the old content
        // and can be listed. Only the name at the end of any symlinks is affected.
        let base_name = link_chain(path)
            .last()
            .map(|end| base_name(path_bytes(&end)).to_vec());
        self.written
            .extend(FileId::of_path(path).map(|id| KnownFile { id, base_name }));
    }

    fn add_stream(&mut self, stream: io::Result<File>) -> Option<KnownFile> {
        let file = stream.ok()?;
        let known = KnownFile {
            id: FileId::of_regular_file(&file)?,
            base_name: opened_as(&file),
        };
        self.streams.push(known.clone());
        Some(known)
    }

    fn add_written_stream(&mut self, stream: io::Result<File>) {
        self.written.extend(stream.ok().and_then(|file| {
            let base_name = opened_as(&file).filter(|_| !may_have_hard_links(&file));
            Some(KnownFile {
                id: FileId::of_regular_file(&file)?,
                base_name,
            })
        }));
    }

    /// Whether the directory entry at `path` is one of the run's own files.
    pub fn has(&self, path: &Path) -> bool {
        let is_among = |known: &HashSet<ParentAndFile>| {
            parent_and_file(path).is_some_and(|it| known.contains(&it))
        };
        self.names.get(&*key(path)).is_some_and(is_among)
            || self.streams.iter().any(|stream| stream.is_entry(path))
            || self
                .listing
                .as_ref()
                .is_some_and(|manifest| is_companion_of(path, manifest))
    }

    /// Whether the run writes the regular file at `path`.
    pub(super) fn writes(&self, path: &Path) -> bool {
        self.written.iter().any(|file| file.is_entry(path))
    }

    /// Whether the run writes the file that `path` leads to, with symlinks followed.
    pub fn writes_target_of(&self, path: &Path) -> bool {
        !self.written.is_empty()
            && FileId::of_path(path).is_some_and(|id| self.written.iter().any(|file| file.id == id))
    }
}

impl KnownFile {
    /// Whether `path` is this file itself, and not a symlink to it.
    fn is_entry(&self, path: &Path) -> bool {
        let could_be = |name: &Vec<u8>| base_name(path_bytes(path)) == name;
        self.base_name.as_ref().is_none_or(could_be) && self.id.is_at(path) && !path.is_symlink()
    }
}

/// Whether `path` is a signature, the checkpoints or the ledger of `manifest`, from an earlier run.
fn is_companion_of(path: &Path, manifest: &KnownFile) -> bool {
    let is_beside = |extension: &str| {
        let stem = path_bytes(path).strip_suffix(extension.as_bytes());
        (stem.and_then(|it| it.strip_suffix(b".")))
            .is_some_and(|it| manifest.is_entry(&it.to_path_lossy()))
    };
    marks::EXTENSIONS.into_iter().any(is_beside)
        || (is_beside(checkpoints::EXTENSION) && checkpoints::format::is_at(path))
        || (is_beside(ledger::EXTENSION) && ledger::is_at(path))
}

/// Returns the base name of `path`, in lower case where file systems may ignore case.
fn key(path: &Path) -> Cow<'_, [u8]> {
    let name = base_name(path_bytes(path));
    if MAY_IGNORE_CASE {
        name.to_lowercase().into()
    } else {
        name.into()
    }
}

fn parent_and_file(path: &Path) -> Option<ParentAndFile> {
    let file = MAY_IGNORE_CASE.then(|| FileId::of_path(path)).flatten();
    Some((FileId::of_parent(path)?, file))
}
