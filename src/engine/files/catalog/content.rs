//! The content of a name, as a manifest lists it and as it is on disk.
//!
//! Both are expressed as [`ListedContent`], so that they can be compared. [`read_all`] reads many
//! files in parallel, for `update` and `verify --moved`.

use std::convert::Infallible;
use std::io;
use std::sync::OnceLock;
use std::time::Instant;

use smallvec::SmallVec;

use crate::engine::files::ledger::Ledger;
use crate::engine::files::tree::path_bytes;
use crate::engine::formats::ledger::{Digests, Sighting};
use crate::engine::formats::manifest::{Checksum, Entry};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::{Computable, Digest, HashFunction};
use crate::engine::io::input::{Input, NamedPath};
use crate::engine::schedule::{FileKind, Hashed, Job, Options, Reading, Sink, Task, hash_in_order};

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

    pub fn digest(&self) -> Option<(Computable, Digest)> {
        match self {
            Self::Link(_) => None,
            Self::Digest(algorithm, digest) => Some((*algorithm, *digest)),
        }
    }

    /// Returns the digest's algorithm, or `None` for a symlink.
    pub fn algorithm(&self) -> Option<Computable> {
        self.digest().map(|(algorithm, _)| algorithm)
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
///
/// Each read is recorded in `ledger` as pending, and a file that is pending there is not read again.
/// A file whose turn comes after `deadline` gets no digest, and no error.
pub fn read_all(
    requests: impl Iterator<Item = ReadRequest>,
    options: Options<'_>,
    ledger: Option<&Ledger>,
    deadline: Option<Instant>,
) -> Vec<CurrentFile> {
    let functions = Functions::new(options.dispatch);
    let job = |request: ReadRequest| {
        let known = ledger.and_then(|ledger| request.answer_from(ledger));
        let task = (known.is_none() && !request.algorithms.is_empty()).then(|| {
            let input = Input::Path(request.file.clone());
            let task = functions.task(input, FileKind::Regular, request.algorithms.iter().copied());
            task.starting_by(deadline)
        });
        Job {
            payload: (request, known),
            task,
        }
    };
    let mut collector = Collector {
        files: Vec::new(),
        ledger,
    };
    let Ok(()) = hash_in_order(requests.map(job), options, &mut collector);
    collector.files
}

/// A request, and its answer if the ledger has that.
type Payload = (ReadRequest, Option<Box<Sighting>>);

impl ReadRequest {
    /// Returns the pending read of the file, with just the digests requested, if it has them all.
    fn answer_from(&self, ledger: &Ledger) -> Option<Box<Sighting>> {
        let pending = ledger.pending(&self.file)?;
        let find = |wanted: &Computable| pending.digests.iter().find(|it| it.0 == *wanted).copied();
        let digests = self.algorithms.iter().map(find).collect::<Option<_>>()?;
        Some(Box::new(Sighting { digests, ..pending }))
    }

    fn digests_of(&self, reading: &Reading) -> Digests {
        self.algorithms
            .iter()
            .copied()
            .zip(reading.digests())
            .collect()
    }
}

struct Collector<'a> {
    files: Vec<CurrentFile>,
    ledger: Option<&'a Ledger>,
}

impl Collector<'_> {
    fn record(&self, request: &ReadRequest, hashed: &Hashed) {
        if let (Some(ledger), Ok(reading)) = (self.ledger, &hashed.reading)
            && let Some(seen) =
                (reading.revision).and_then(|it| Sighting::now(request.digests_of(reading), it))
        {
            ledger.note_pending(request.file.name_bytes(), seen);
        }
    }
}

impl Sink<Payload> for Collector<'_> {
    type Error = Infallible;

    fn accept(
        &mut self,
        (request, known): Payload,
        hashed: Option<Hashed>,
    ) -> Result<(), Infallible> {
        let (mut contents, mut error) = (Contents::new(), None);
        match request.is_link.then(|| link_target(&request.file)) {
            Some(Ok(target)) => contents.push(ListedContent::Link(target)),
            Some(Err(cause)) => error = Some(cause),
            None => {}
        }
        let mut found = known.map(|it| (it.digests, it.stamp.size));
        if let Some(hashed) = hashed.filter(|it| !it.is_postponed()) {
            self.record(&request, &hashed);
            match hashed.reading {
                Ok(reading) => found = Some((request.digests_of(&reading), reading.len)),
                Err(cause) => error = Some(cause),
            }
        }
        let is_empty_file = matches!(found, Some((_, 0)));
        let digests = found.into_iter().flat_map(|(digests, _)| digests);
        contents.extend(digests.map(|(algorithm, it)| ListedContent::Digest(algorithm, it)));
        self.files.push(CurrentFile {
            file: request.file,
            contents,
            is_empty_file,
            error,
        });
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        self.ledger.inspect(|ledger| ledger.save_in_time());
        Ok(())
    }

    fn preview(&mut self, waiting: &mut dyn Iterator<Item = (&Payload, &Hashed)>) {
        if let Some(ledger) = self.ledger {
            waiting.for_each(|((request, _), hashed)| self.record(request, hashed));
            ledger.save();
        }
    }
}
