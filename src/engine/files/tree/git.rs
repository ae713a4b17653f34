//! `--tree-digest`: one digest for a directory, the id of the tree object that git would write.
//!
//! A git object's id is the digest of `TYPE LENGTH\0CONTENT`. A file is a blob of its bytes, a
//! symlink is a blob of its target, and a tree is `MODE NAME\0ID` for each entry. Git sorts entries
//! in the same order as the walk, so each tree is complete as soon as a path outside it arrives.

use std::io;
use std::path::Path;

use super::{
    Filter, Found, LinkPolicy, Omission, OwnFiles, Run, Walker, as_folder, path_bytes, split_folder,
};
use crate::engine::hash::{Algorithm, Digest, HashFunction};
use crate::engine::io::input::{Input, NamedPath};
use crate::engine::io::root::Root;
use crate::engine::schedule::{FileKind, Hashed, Job, Options, Sink, Task, hash_in_order};

const FILE: &str = "100644";
const EXECUTABLE: &str = "100755";
const LINK: &str = "120000";
const TREE: &str = "40000";

const SPECIAL: &str = "a FIFO, socket or device cannot be part of a tree digest; --exclude it";
const ESCAPING: &str = "this link leaves the tree, so the digest would not cover what it leads to; \
    -L hashes that instead, and --links says that only the link's text counts";
const EMPTY: &str =
    "it holds no file, or none that the filters let through, so there is nothing to digest";

/// Returns the tree id of `top`. If anything prevents that, such as an unreadable file, each cause
/// is passed to `on_error` and the result is `None`. `walker` must come from [`walker`].
pub fn tree_id<E: Send>(
    top: &Path,
    walker: &Walker,
    function: &HashFunction,
    options: Options<'_>,
    mut on_error: impl FnMut(&Path, io::Error) -> Result<(), E> + Send,
) -> Result<Option<Digest>, E> {
    // The walk would take an empty name for the root, but here it is probably an unset shell
    // variable.
    if top.as_os_str().is_empty() {
        return on_error(top, io::Error::other("No such file or directory")).map(|()| None);
    }
    let job = |(file, found): (NamedPath, Found)| {
        let target = match found {
            Found::File => {
                let task = Task::new(Input::Path(file), FileKind::Regular, function);
                let task = Some(task.with_header(|len| header("blob", len)));
                return Some(Job {
                    payload: None,
                    task,
                });
            }
            Found::Link => file.path().read_link(),
            Found::Omitted(Omission::Special) => Err(io::Error::other(SPECIAL)),
            Found::Omitted(Omission::Output | Omission::LinkedFolder) => return None,
            Found::Escaping => Err(io::Error::other(ESCAPING)),
            Found::BadLink(error) | Found::Unreadable(error) => Err(error),
        };
        let blob = target.map(|target| object_id(function, "blob", path_bytes(&target)));
        let payload = Some(Box::new((file, blob)));
        Some(Job {
            payload,
            task: None,
        })
    };
    let mut sink = TreeSink {
        trees: OpenTrees::new(function),
        top_len: as_folder(top).len(),
        on_error,
        has_errors: false,
    };
    hash_in_order(walker.walk(top).filter_map(job), options, &mut sink)?;
    match sink {
        _ if sink.has_errors => Ok(None),
        // All empty directories have the same id, so it would say nothing about the intended files.
        _ if sink.trees.content.is_empty() => {
            (sink.on_error)(top, io::Error::other(EMPTY)).map(|()| None)
        }
        _ => Ok(Some(sink.trees.finish())),
    }
}

/// Whether git defines object ids for `algorithm`.
pub fn has_object_format(algorithm: Algorithm) -> bool {
    matches!(algorithm, Algorithm::Sha256 | Algorithm::Sha1)
}

/// Returns a walker for tree digests, which leaves out `.git`. `links` must be a policy that yields
/// each symlink once, either as its target text or as the content behind it.
pub fn walker(root: Root, filter: Filter, links: LinkPolicy) -> Walker {
    Walker::new(
        root,
        filter.skipping_git(),
        links,
        OwnFiles::of(Run::TreeDigest),
    )
}

fn header(object_type: &str, len: u64) -> Vec<u8> {
    let mut digits = itoa::Buffer::new();
    [object_type, " ", digits.format(len), "\0"].concat().into()
}

fn object_id(function: &HashFunction, object_type: &str, content: &[u8]) -> Digest {
    let mut hasher = function.hasher();
    hasher.update(&header(object_type, content.len() as u64));
    hasher.update(content);
    hasher.finish()
}

/// The payload of a job that has nothing for the scheduler to hash: a symlink with its blob id, or
/// an entry with its error. It is `None` for a regular file.
type Unhashed = Option<Box<(NamedPath, io::Result<Digest>)>>;

/// Receives the entries in walk order, and adds each to its tree.
struct TreeSink<'f, F> {
    trees: OpenTrees<'f>,
    /// The length of the top directory's name, with its separator. It is stripped from each path.
    top_len: usize,
    on_error: F,
    has_errors: bool,
}

impl<E: Send, F: FnMut(&Path, io::Error) -> Result<(), E> + Send> TreeSink<'_, F> {
    fn add(&mut self, path: &Path, entry: io::Result<(&str, Digest)>) -> Result<(), E> {
        match entry {
            Ok((mode, id)) => self.trees.add(&path_bytes(path)[self.top_len..], mode, id),
            Err(error) => {
                self.has_errors = true;
                (self.on_error)(path, error)?;
            }
        }
        Ok(())
    }
}

impl<E: Send, F: FnMut(&Path, io::Error) -> Result<(), E> + Send> Sink<Unhashed>
    for TreeSink<'_, F>
{
    type Error = E;

    fn accept(&mut self, unhashed: Unhashed, hashed: Option<Hashed>) -> Result<(), E> {
        if let Some((file, blob)) = unhashed.map(|unhashed| *unhashed) {
            self.add(file.name(), blob.map(|id| (LINK, id)))?;
        }
        let Some(Hashed { input, reading }) = hashed else {
            return Ok(());
        };
        let entry = reading.map(|blob| match blob.executable {
            true => (EXECUTABLE, blob.digest),
            false => (FILE, blob.digest),
        });
        self.add(input.name(), entry)
    }

    fn flush(&mut self) -> Result<(), E> {
        Ok(())
    }
}

/// The unfinished tree objects, from the top directory down to the latest entry's. A tree is opened
/// by its first file, so empty directories are left out, as in git.
struct OpenTrees<'f> {
    function: &'f HashFunction,
    /// The path of the innermost tree, relative to the top and with a trailing `/`.
    folder: Vec<u8>,
    /// The entries so far of every open tree, outermost first.
    content: Vec<u8>,
    /// The offset in `content` at which each tree starts, except the outermost.
    starts: Vec<usize>,
}

impl<'f> OpenTrees<'f> {
    fn new(function: &'f HashFunction) -> Self {
        Self {
            function,
            folder: Vec::new(),
            content: Vec::new(),
            starts: Vec::new(),
        }
    }

    /// Adds a file or symlink, after closing the trees that `path` is not in and opening those that
    /// it is in.
    fn add(&mut self, path: &[u8], mode: &str, id: Digest) {
        let (folder, name) = split_folder(path);
        let pairs = folder.iter().zip(&self.folder);
        let shared_len = pairs.take_while(|(new, open)| new == open).count();
        while self.folder.len() > shared_len {
            self.close_innermost();
        }
        for _ in memchr::memchr_iter(b'/', &folder[self.folder.len()..]) {
            self.starts.push(self.content.len());
        }
        self.folder.extend_from_slice(&folder[self.folder.len()..]);
        push_entry(&mut self.content, mode, name, id);
    }

    /// Hashes the innermost tree, and replaces it with an entry in its parent.
    fn close_innermost(&mut self) {
        let start = self.starts.pop().expect("each open folder has a start");
        let id = object_id(self.function, "tree", &self.content[start..]);
        self.content.truncate(start);
        self.folder.pop();
        let (parent, name) = split_folder(&self.folder);
        push_entry(&mut self.content, TREE, name, id);
        self.folder.truncate(parent.len());
    }

    fn finish(mut self) -> Digest {
        while !self.folder.is_empty() {
            self.close_innermost();
        }
        object_id(self.function, "tree", &self.content)
    }
}

fn push_entry(tree: &mut Vec<u8>, mode: &str, name: &[u8], id: Digest) {
    for piece in [mode.as_bytes(), b" ", name, b"\0", &id] {
        tree.extend_from_slice(piece);
    }
}
