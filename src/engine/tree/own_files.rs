//! The files that belong to a run and not to the tree: its manifests, their checkpoints and
//! signatures, and its standard output.
//!
//! Only the entry at that very name is the run's own. If it is a link, what it leads to is part of
//! the tree like anything else, or a link named `SUMS.checkpoints` could hide any file from an
//! audit. Telling an own file costs a system call only when a base name already fits.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::Path;

use bstr::ByteSlice;
use foldhash::{HashMap, HashSet};

use super::{MAY_IGNORE_CASE, base_name, path_bytes};
use crate::engine::checkpoints::{self, CheckpointStore};
use crate::engine::identity::FileId;
use crate::engine::input::Input;
use crate::engine::os::stdio;
use crate::engine::output::link_chain;
use crate::engine::signature::detached;

/// What a run does, which decides what is its own.
pub enum Run<'a> {
    /// `-r`, whose manifest is standard output.
    Listing(&'a CheckpointStore),
    TreeDigest,
    /// `verify --tree`. A signature that was not checked is a file like any other.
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
    /// For each base name, the folders in which it is the run's own.
    names: HashMap<Vec<u8>, HashSet<Site>>,
    /// Standard streams, which the run was handed without a path.
    streams: Vec<KnownFile>,
    /// Standard output, if it gets a manifest.
    listing: Option<KnownFile>,
    /// What the run changes, and so cannot list under any other name either.
    written: Vec<KnownFile>,
}

/// A folder and, where a name in another case may or may not be the same entry, the file.
type Site = (FileId, Option<FileId>);

#[derive(Clone)]
struct KnownFile {
    id: FileId,
    /// `None` if it may have any.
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
                checkpoints
                    .paths
                    .iter()
                    .for_each(|path| own.add_written(path));
            }
            Run::TreeDigest => own.add_written_stream(stdio::stdout()),
            Run::Audit {
                manifests,
                signatures,
                checkpoints,
            } => {
                (manifests.into_iter().chain(signatures)).for_each(|input| own.add_input(input));
                checkpoints.paths.iter().for_each(|path| own.add_name(path));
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

    fn add_input(&mut self, input: &Input) {
        match input {
            Input::Path(file) if !input.is_stdin() => self.add_name(file.path()),
            // `/dev/stdin` stands for the file, which has a name of its own.
            _ => {
                self.add_name(input.name());
                self.add_stream(stdio::stdin());
            }
        }
    }

    /// The checkpoints and the signatures beside `manifest`.
    fn add_companions(&mut self, manifest: &Path) {
        let checkpoints = checkpoints::beside(manifest);
        if checkpoints::format::is_at(&checkpoints) {
            self.add_name(&checkpoints);
        }
        (detached::beside(manifest).iter()).for_each(|signature| self.add_name(signature.name()));
    }

    fn add_name(&mut self, path: &Path) {
        self.names
            .entry(key(path).into_owned())
            .or_default()
            .extend(site(path));
    }

    fn add_written(&mut self, path: &Path) {
        self.add_name(path);
        // It is replaced and not rewritten, so a hard link elsewhere keeps its content.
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
            let base_name = opened_as(&file).filter(|_| !has_hard_links(&file));
            Some(KnownFile {
                id: FileId::of_regular_file(&file)?,
                base_name,
            })
        }));
    }

    /// Whether the entry at `path` is one of the run's own.
    pub fn has(&self, path: &Path) -> bool {
        let is_among = |sites: &HashSet<Site>| site(path).is_some_and(|it| sites.contains(&it));
        self.names.get(&*key(path)).is_some_and(is_among)
            || self.streams.iter().any(|stream| stream.is_entry(path))
            || self
                .listing
                .as_ref()
                .is_some_and(|manifest| accompanies(path, manifest))
    }

    /// Whether the run changes the regular file at `path`.
    pub(super) fn writes(&self, path: &Path) -> bool {
        self.written.iter().any(|file| file.is_entry(path))
    }

    /// Whether the run changes what reading `path` gives.
    pub fn writes_target_of(&self, path: &Path) -> bool {
        !self.written.is_empty()
            && FileId::of_path(path).is_some_and(|id| self.written.iter().any(|file| file.id == id))
    }
}

impl KnownFile {
    fn is_entry(&self, path: &Path) -> bool {
        let could_be = |name: &Vec<u8>| base_name(path_bytes(path)) == name;
        self.base_name.as_ref().is_none_or(could_be) && self.id.is_at(path) && !path.is_symlink()
    }
}

/// Whether `path` is a signature or the checkpoints of `manifest`, left from an earlier listing.
fn accompanies(path: &Path, manifest: &KnownFile) -> bool {
    let Some((stem, extension)) = path_bytes(path).rsplit_once_str(".") else {
        return false;
    };
    let is_beside = || manifest.is_entry(&stem.to_path_lossy());
    match detached::EXTENSIONS
        .iter()
        .any(|known| known.as_bytes() == extension)
    {
        true => is_beside(),
        false => {
            extension == checkpoints::EXTENSION.as_bytes()
                && is_beside()
                && checkpoints::format::is_at(path)
        }
    }
}

fn key(path: &Path) -> Cow<'_, [u8]> {
    let name = base_name(path_bytes(path));
    if MAY_IGNORE_CASE {
        name.to_lowercase().into()
    } else {
        name.into()
    }
}

fn site(path: &Path) -> Option<Site> {
    let file = MAY_IGNORE_CASE.then(|| FileId::of_path(path)).flatten();
    Some((FileId::of_path(&path.with_file_name("."))?, file))
}

/// The base name by which `file` was opened, where the system tells.
#[cfg(target_os = "linux")]
fn opened_as(file: &File) -> Option<Vec<u8>> {
    use std::os::fd::AsRawFd;
    let path = std::fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd())).ok()?;
    Some(base_name(path_bytes(&path)).to_vec())
}

#[cfg(not(target_os = "linux"))]
fn opened_as(_file: &File) -> Option<Vec<u8>> {
    None
}

fn has_hard_links(file: &File) -> bool {
    #[cfg(unix)]
    return !(file.metadata()).is_ok_and(|it| std::os::unix::fs::MetadataExt::nlink(&it) == 1);
    #[cfg(not(unix))]
    (file, true).1
}
