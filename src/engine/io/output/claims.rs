//! Looks outputs up before any is touched, and refuses one that is an input or another output.
//!
//! Files are compared by identity rather than by path, so `a`, `./a` and a symlink to `a` all
//! clash. A file that does not exist yet is identified by its directory and its name.

use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::OutputError;
use crate::engine::io::input::{Input, Opened};
use crate::engine::sys::descriptors::{self, FileClass};
use crate::engine::sys::identity::{FileId, Revision};
use crate::engine::sys::stdio;

/// The most symlinks to follow for one path. Linux has the same limit, and then fails with `ELOOP`.
pub const MOST_LINKS: usize = 40;

/// The files that a run reads, and the outputs that it has claimed so far.
pub struct Claims<'a> {
    inputs: Vec<&'a Input>,
    outputs: Vec<Identity>,
    has_stdout: bool,
    may_share_pipes: bool,
}

/// The identity of an output: an existing file, or a name in a directory where none exists yet.
#[derive(PartialEq)]
enum Identity {
    Existing(FileId),
    Absent { directory: FileId, name: OsString },
}

/// An output that has been looked up and allowed, but not yet opened.
pub struct Destination {
    pub(super) name: PathBuf,
    pub(super) found: Occupant,
}

/// What was found at an output's path.
pub(super) enum Occupant {
    /// The file that stdout goes to, under any name. It is written through the inherited
    /// descriptor, since reopening it or renaming over it would lose what other processes write to
    /// it.
    Stdout(File),
    /// The regular file that stderr goes to, which is treated in the same way.
    Stderr(File),
    /// A file that a rename cannot replace: a FIFO, a device, or a deleted file that is still
    /// reachable through a path such as `/dev/fd/3`.
    Special(FileClass),
    /// A regular file, or nothing yet. `path` is where any symlinks lead, and `earlier` describes
    /// the file there, if there is one.
    Replaceable {
        path: PathBuf,
        earlier: Option<Revision>,
    },
}

impl<'a> Claims<'a> {
    pub fn new(inputs: impl IntoIterator<Item = &'a Input>) -> Self {
        Self {
            inputs: inputs.into_iter().collect(),
            outputs: Vec::new(),
            has_stdout: false,
            may_share_pipes: false,
        }
    }

    /// Allows two outputs to share a pipe or a socket, as they always may a terminal or
    /// `/dev/null`.
    pub fn sharing_pipes(self) -> Self {
        Self {
            may_share_pipes: true,
            ..self
        }
    }

    /// Claims a command-line operand, where `-` means stdout.
    pub fn operand(&mut self, operand: &Path) -> Result<Destination, OutputError> {
        match operand == "-" {
            true => self.stdout(),
            false => self.path(operand),
        }
    }

    /// Claims stdout, which only one output may do.
    pub fn stdout(&mut self) -> Result<Destination, OutputError> {
        if std::mem::replace(&mut self.has_stdout, true) {
            return Err(OutputError::NamedTwice);
        }
        let file = stdio::stdout()?;
        if let (Ok(class), Some(id)) = (FileClass::of_open(&file), FileId::of_file(&file)) {
            self.claim(Identity::Existing(id), class)?;
        }
        Ok(Destination {
            name: "-".into(),
            found: Occupant::Stdout(file),
        })
    }

    /// Returns whether stderr goes to one of the input files, so that messages would be read back.
    pub fn reads_stderr(&self) -> bool {
        let log = (stdio::stderr_file().ok()).and_then(|file| FileId::of_regular_file(&file));
        log.map(Identity::Existing)
            .is_some_and(|identity| self.inputs.iter().any(|input| identity.is_file_of(input)))
    }

    /// Claims the file at `name`, which need not exist yet.
    pub fn path(&mut self, name: &Path) -> Result<Destination, OutputError> {
        let class = match FileClass::of_path(name) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => FileClass::Regular,
            class => class?,
        };
        let path = match class {
            FileClass::Folder => return Err(descriptors::is_a_folder().into()),
            FileClass::Regular => follow_links(name)?,
            _ => name.into(),
        };
        let id = FileId::of_path(name);
        let is_named = id.as_ref().is_none_or(|id| id.is_at(&path));
        let stdout =
            (stdio::stdout().ok()).filter(|file| id.is_some() && FileId::of_file(file) == id);
        let is_this_file = |file: &File| id.is_some() && FileId::of_regular_file(file) == id;
        let stderr = stdio::stderr_file().ok().filter(is_this_file);
        if let Some(identity) = id
            .map(Identity::Existing)
            .or_else(|| Identity::absent(&path))
        {
            self.claim(identity, class)?;
        }
        let found = match stdout
            .map(Occupant::Stdout)
            .or(stderr.map(Occupant::Stderr))
        {
            Some(stream) => stream,
            None if class == FileClass::Regular && is_named => Occupant::Replaceable {
                earlier: metadata_if_any(&path)?.as_ref().map(Revision::of),
                path,
            },
            None => Occupant::Special(class),
        };
        let name = name.into();
        Ok(Destination { name, found })
    }

    /// Records an output. Fails if what it writes would be read back as input, or be mixed with
    /// another output.
    fn claim(&mut self, identity: Identity, class: FileClass) -> Result<(), OutputError> {
        let (is_read_back, must_be_unique) = match class {
            FileClass::Regular | FileClass::Disk => (true, true),
            FileClass::Pipe => (true, !self.may_share_pipes),
            FileClass::Socket => (false, !self.may_share_pipes),
            FileClass::Device | FileClass::Folder => (false, false),
        };
        if is_read_back && self.inputs.iter().any(|input| identity.is_file_of(input)) {
            return Err(OutputError::IsInput);
        }
        if must_be_unique && self.outputs.contains(&identity) {
            return Err(OutputError::NamedTwice);
        }
        self.outputs.push(identity);
        Ok(())
    }
}

impl Identity {
    /// Identifies the place where a file at `path` would be created. `path` must not be a symlink.
    fn absent(path: &Path) -> Option<Self> {
        Some(Self::Absent {
            directory: FileId::of_parent(path)?,
            name: path.file_name()?.into(),
        })
    }

    /// Returns whether `input` names this same file.
    fn is_file_of(&self, input: &Input) -> bool {
        match (self, input) {
            (Self::Existing(id), _) => input.is(id),
            (Self::Absent { .. }, Input::Stdin) => false,
            (Self::Absent { .. }, Input::Path(file)) => follow_links(file.path())
                .is_ok_and(|path| Self::absent(&path).as_ref() == Some(self)),
        }
    }
}

impl Destination {
    /// Returns the path as the user gave it.
    pub fn name(&self) -> &Path {
        &self.name
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.found, Occupant::Stdout(_))
    }

    /// Opens for reading the regular file that writing would replace, if there is one.
    pub fn earlier(&self) -> io::Result<Option<Opened>> {
        match &self.found {
            Occupant::Replaceable { path, .. } => open_if_any(path),
            _ => Ok(None),
        }
    }
}

/// Opens the regular file at `path`, if there is one.
pub(super) fn open_if_any(path: &Path) -> io::Result<Option<Opened>> {
    match Input::Path(path.into()).open_if_regular() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        opened => opened,
    }
}

pub(super) fn metadata_if_any(path: &Path) -> io::Result<Option<Metadata>> {
    match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

/// Returns the path that writing to `path` would create or overwrite. Unlike `canonicalize`, this
/// works for a file that does not exist yet, and builds no absolute path, which in a deeply nested
/// directory would be too long to use.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    (link_chain(path).last().filter(|end| !end.is_symlink()))
        .ok_or_else(|| io::Error::other("Too many levels of symbolic links"))
}

/// Yields `path`, and then the target of each symlink in turn, up to [`MOST_LINKS`] of them.
pub fn link_chain(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.with_file_name(link.read_link().ok()?));
    std::iter::successors(Some(path.into()), follow).take(MOST_LINKS + 1)
}
