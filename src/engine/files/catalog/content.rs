//! The content of a name, as a manifest lists it and as it is on disk.
//!
//! Both are expressed as [`ListedContent`], so that they can be compared. [`read_all`] reads many
//! files in parallel, for `update` and `verify --moved`.

use std::convert::Infallible;
use std::io;
use std::sync::OnceLock;

use smallvec::SmallVec;

use crate::engine::files::tree::path_bytes;
use crate::engine::formats::manifest::{Checksum, Entry};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::{Computable, Digest, HashFunction};
use crate::engine::io::input::{Input, NamedPath};
use crate::engine::schedule::{FileKind, Hashed, Job, Options, Sink, Task, hash_in_order};

/// The content that one line lists for a name: a symlink's target, or a digest.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ListedContent {
    Link(Vec<u8>),
    Digest(Computable, Digest),
}

/// The contents of all the lines for one name. Most names have one line.
pub type Contents = SmallVec<[ListedContent; 1]>;

impl ListedContent {
    /// Returns `None` if the entry has neither a symlink target nor a digest that
    /// [`Self::of_checksum`] takes.
    pub fn of(entry: &Entry<'_>) -> Option<Self> {
        if let Some(target) = entry.link_target() {
            return Some(Self::Link(target.to_vec()));
        }
        Self::of_checksum(entry.checksum()?)
    }

    /// Returns `None` for a part digest, and for an algorithm that hashkit cannot compute.
    pub fn of_checksum(checksum: Checksum) -> Option<Self> {
        let algorithm = checksum.algorithm.computable()?;
        (checksum.part_count.is_none()).then_some(Self::Digest(algorithm, checksum.digest))
    }

    /// Returns the digest's algorithm, or `None` for a symlink.
    pub fn algorithm(&self) -> Option<Computable> {
        match self {
            Self::Link(_) => None,
            Self::Digest(algorithm, _) => Some(*algorithm),
        }
    }
}

/// Returns the target of the symlink at `file`. If it is not a symlink, the error is
/// `InvalidInput`.
pub fn link_target(file: &NamedPath) -> io::Result<Vec<u8>> {
    Ok(path_bytes(&file.path().read_link()?).to_vec())
}

/// An unkeyed hash function for each algorithm, for tasks to borrow. Each is created when it is
/// first needed.
pub struct Functions {
    dispatch: Dispatch,
    by_algorithm: Vec<(Computable, OnceLock<Box<HashFunction>>)>,
}

impl Functions {
    pub fn new(dispatch: Dispatch) -> Self {
        let by_algorithm = Computable::all().map(|it| (it, OnceLock::new())).collect();
        Self {
            dispatch,
            by_algorithm,
        }
    }

    /// Returns a task that reads `input` once and computes a digest for each of `algorithms`, in
    /// order. There must be at least one.
    pub fn task(
        &self,
        input: Input,
        kind: FileKind,
        algorithms: impl Iterator<Item = Computable>,
    ) -> Task<'_> {
        let mut functions = algorithms.map(|wanted| self.get(wanted));
        let first = functions.next().expect("something is expected");
        functions.fold(Task::new(input, kind, first), Task::also)
    }

    pub fn get(&self, wanted: Computable) -> &HashFunction {
        let found = self.by_algorithm.iter().find(|(it, _)| *it == wanted);
        let (_, function) = found.expect("every algorithm has a slot");
        function.get_or_init(|| Box::new(HashFunction::plain(wanted, self.dispatch)))
    }
}

/// What to read for one name: its symlink target, the digests of its content, or both.
pub struct ReadRequest {
    pub file: NamedPath,
    pub is_link: bool,
    /// Must be empty unless the name is known to lead to a regular file.
    pub algorithms: SmallVec<[Computable; 8]>,
}

/// The content of a name as it is on disk.
pub struct CurrentFile {
    pub file: NamedPath,
    /// The symlink target first, and then the digests in the order requested.
    pub contents: Contents,
    pub is_empty_file: bool,
    /// The error that left `contents` incomplete, if any.
    pub error: Option<io::Error>,
}

/// Carries out the requests in parallel, and returns the results in the same order.
pub fn read_all(
    requests: impl Iterator<Item = ReadRequest>,
    options: Options<'_>,
) -> Vec<CurrentFile> {
    let functions = Functions::new(options.dispatch);
    let job = |request: ReadRequest| {
        let task = (!request.algorithms.is_empty()).then(|| {
            let input = Input::Path(request.file.clone());
            functions.task(input, FileKind::Regular, request.algorithms.iter().copied())
        });
        Job {
            payload: request,
            task,
        }
    };
    let mut collector = Collector(Vec::new());
    let Ok(()) = hash_in_order(requests.map(job), options, &mut collector);
    collector.0
}

struct Collector(Vec<CurrentFile>);

impl Sink<ReadRequest> for Collector {
    type Error = Infallible;

    fn accept(&mut self, request: ReadRequest, hashed: Option<Hashed>) -> Result<(), Infallible> {
        let (mut contents, mut is_empty_file, mut error) = (Contents::new(), false, None);
        match request.is_link.then(|| link_target(&request.file)) {
            Some(Ok(target)) => contents.push(ListedContent::Link(target)),
            Some(Err(cause)) => error = Some(cause),
            None => {}
        }
        match hashed.map(|hashed| hashed.reading) {
            Some(Ok(reading)) => {
                let digests = request.algorithms.into_iter().zip(reading.digests());
                contents
                    .extend(digests.map(|(algorithm, it)| ListedContent::Digest(algorithm, it)));
                is_empty_file = reading.len == 0;
            }
            Some(Err(cause)) => error = Some(cause),
            None => {}
        }
        self.0.push(CurrentFile {
            file: request.file,
            contents,
            is_empty_file,
            error,
        });
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
