//! Runs the scheduler on batches of real files of uneven ("ragged") lengths, with several thread
//! counts. The results must arrive in order and match independent implementations.

use std::num::NonZeroUsize;
use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;

use super::oracles::{hmac_oracle, plain_oracle};
use super::{backends, pattern};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::random::fit::seeded_cases;
use crate::engine::hash::{
    Algorithm, Computable, HashFunction, KernelSelector, SipRounds, SipWidth,
};
use crate::engine::io::input::Input;
use crate::engine::io::meter::Meter;
use crate::engine::schedule::{
    FileKind, Hashed, Job, Options, Reading, Sink, Task, hash_with_selector,
};

/// A job's digests, concatenated, or its error message. `None` for a job without a task.
type Outcome = Option<Result<Vec<u8>, String>>;

/// A sink that keeps every result, and asserts that they arrive in order.
struct Collector<F> {
    results: Vec<Option<Hashed>>,
    /// Called with each job's index. An error from it becomes the sink's error.
    on_accept: F,
}

impl<F: FnMut(usize) -> Result<(), usize> + Send> Sink<usize> for Collector<F> {
    type Error = usize;

    fn accept(&mut self, index: usize, hashed: Option<Hashed>) -> Result<(), usize> {
        assert_eq!(index, self.results.len(), "out of order");
        self.results.push(hashed);
        (self.on_accept)(index)
    }

    fn flush(&mut self) -> Result<(), usize> {
        Ok(())
    }
}

fn collect<'f>(
    tasks: impl Iterator<Item = Option<Task<'f>>>,
    dispatch: Dispatch,
    threads: usize,
    on_accept: impl FnMut(usize) -> Result<(), usize> + Send,
) -> Result<Vec<Option<Hashed>>, usize> {
    let meter = Meter::default();
    let options = Options {
        dispatch,
        threads: NonZeroUsize::new(threads),
        allow_mapping: true,
        meter: &meter,
    };
    let results = Vec::new();
    let mut sink = Collector { results, on_accept };
    let jobs = tasks
        .enumerate()
        .map(|(payload, task)| Job { payload, task });
    hash_with_selector(jobs, options, &KernelSelector::eager(dispatch), &mut sink)?;
    Ok(sink.results)
}

/// Runs tasks that must all succeed, and returns their readings.
pub fn hash_all<'f>(
    tasks: impl Iterator<Item = Task<'f>>,
    dispatch: Dispatch,
    threads: usize,
) -> Vec<Reading> {
    let results = collect(tasks.map(Some), dispatch, threads, |_| Ok(())).unwrap();
    let reading = |hashed: Option<Hashed>| hashed.unwrap().reading.unwrap();
    results.into_iter().map(reading).collect()
}

fn run<'f>(
    tasks: impl Iterator<Item = Option<Task<'f>>>,
    dispatch: Dispatch,
    threads: usize,
    on_accept: impl FnMut(usize) -> Result<(), usize> + Send,
) -> Result<Vec<Outcome>, usize> {
    let outcome = |hashed: Hashed| match hashed.reading {
        Ok(reading) => Ok(reading.digests().flat_map(|it| it.to_vec()).collect()),
        Err(error) => Err(error.to_string()),
    };
    let results = collect(tasks, dispatch, threads, on_accept)?;
    Ok(results.into_iter().map(|it| it.map(outcome)).collect())
}

fn task<'f>(path: &Path, kind: FileKind, function: &'f HashFunction) -> Option<Task<'f>> {
    Some(Task::new(Input::Path(path.into()), kind, function))
}

const FUNCTIONS: usize = 9;
const LATER_PLAIN: [Algorithm; 4] = [
    Algorithm::Sha3_256,
    Algorithm::Sha3_512,
    Algorithm::Blake2b,
    Algorithm::Crc32c,
];

fn functions(dispatch: Dispatch) -> [HashFunction; FUNCTIONS] {
    std::array::from_fn(|function| match function {
        0 => HashFunction::plain(Computable::SHA256, dispatch),
        1 => HashFunction::plain(Computable::SHA512, dispatch),
        2 => HashFunction::hmac(Algorithm::Sha224.keyable().unwrap(), b"key", dispatch),
        3 => HashFunction::hmac(Algorithm::Sha384.keyable().unwrap(), b"key", dispatch),
        4 => HashFunction::siphash(&[0; 16], SipRounds::STANDARD, SipWidth::Bits64),
        _ => HashFunction::plain(LATER_PLAIN[function - 5].computable().unwrap(), dispatch),
    })
}

/// Returns the expected digest for the element of [`functions`] at index `function`.
fn oracle(function: usize, content: &[u8]) -> Vec<u8> {
    match function {
        0 => plain_oracle(Computable::SHA256, content),
        1 => plain_oracle(Computable::SHA512, content),
        2 => hmac_oracle(Algorithm::Sha224.keyable().unwrap(), b"key", content),
        3 => hmac_oracle(Algorithm::Sha384.keyable().unwrap(), b"key", content),
        4 => siphasher::sip::SipHasher24::new()
            .hash(content)
            .to_le_bytes()
            .to_vec(),
        _ => plain_oracle(LATER_PLAIN[function - 5].computable().unwrap(), content),
    }
}

/// Hashes a batch of files on every backend, and checks the digests. Each element of `files` is a
/// file's length and an index into [`functions`].
fn check_batch(files: &[(usize, usize)], thread_counts: &[usize]) {
    let directory = tempfile::tempdir().unwrap();
    let path = |i: usize| directory.path().join(i.to_string());
    let mut expected = Vec::new();
    for (i, &(len, function)) in files.iter().enumerate() {
        let content = pattern(i, len);
        std::fs::write(path(i), &content).unwrap();
        expected.push(Some(Ok(oracle(function, &content))));
    }
    for dispatch in backends() {
        let functions = functions(dispatch);
        for &threads in thread_counts {
            let kinds = [
                FileKind::Unknown,
                FileKind::Regular,
                FileKind::MustBeRegular,
            ];
            let tasks = files
                .iter()
                .enumerate()
                .map(|(i, file)| task(&path(i), kinds[i % 3], &functions[file.1]));
            assert_eq!(
                run(tasks, dispatch, threads, |_| Ok(())).unwrap(),
                expected,
                "{dispatch:?}, {threads} threads"
            );
        }
    }
}

fn ragged_len() -> impl Strategy<Value = usize> {
    prop_oneof![2 => Just(0), 8 => 0..300usize, 8 => 0..10_000usize, 1 => 65_400..65_700usize, 1 => 0..200_000usize]
}

proptest! {
    #![proptest_config(seeded_cases(16))]

    #[test]
    fn ragged_batches_of_one_function(lens in vec(ragged_len(), 0..70), function in 0..FUNCTIONS) {
        check_batch(&lens.into_iter().map(|len| (len, function)).collect::<Vec<_>>(), &[1, 2, 5]);
    }

    #[test]
    fn ragged_batches_of_mixed_functions(files in vec((ragged_len(), 0..FUNCTIONS), 0..70)) {
        check_batch(&files, &[1, 3]);
    }
}

#[test]
fn every_padding_boundary() {
    for function in [0, 1, 5, 7] {
        check_batch(
            &(0..=390).map(|len| (len, function)).collect::<Vec<_>>(),
            &[1, 2],
        );
    }
}

#[test]
fn mapped_files_share_lanes_with_read_ones_and_move_between_workers() {
    let lens = [
        (4 << 20) + 1,
        100,
        4 << 20,
        0,
        (5 << 20) + 77,
        3 << 20,
        70_000,
    ];
    check_batch(&lens.map(|len| (len, 0)), &[1, 3]);
}

#[test]
fn one_read_gives_every_digest_of_a_header_and_the_content() {
    let directory = tempfile::tempdir().unwrap();
    let header = |len: u64| format!("blob {len}\0").into_bytes();
    let lens = [0, 1, 57, 64, 5000, 5001, 65_536, 70_000, 200_000];
    let path = |len: usize| directory.path().join(len.to_string());
    let expected = lens.map(|len| {
        std::fs::write(path(len), pattern(len, len)).unwrap();
        let message = [header(len as u64), pattern(len, len)].concat();
        Some(Ok((0..FUNCTIONS)
            .flat_map(|i| oracle(i, &message))
            .collect()))
    });
    for dispatch in backends() {
        let [first, others @ ..] = &functions(dispatch);
        for count in [1, lens.len()] {
            let tasks = lens[..count].iter().map(|&len| {
                let task = task(&path(len), FileKind::Regular, first)?.with_header(header);
                Some(others.iter().fold(task, Task::also))
            });
            let outcomes = run(tasks, dispatch, 2, |_| Ok(())).unwrap();
            assert_eq!(outcomes, expected[..count], "{dispatch:?}");
        }
    }
}

/// With one job the calling thread hashes the file, and with more a worker does.
fn check_large_file(len: usize, algorithms: &[Algorithm]) {
    let (file, content) = (tempfile::NamedTempFile::new().unwrap(), pattern(0, len));
    std::fs::write(&file, &content).unwrap();
    let algorithms = algorithms.iter().map(|it| it.computable().unwrap());
    let expected = algorithms
        .clone()
        .flat_map(|it| plain_oracle(it, &content))
        .collect();
    let expected = Some(Ok(expected));
    let functions: Vec<_> = algorithms
        .map(|it| HashFunction::plain(it, Dispatch::detect()))
        .collect();
    for (jobs, threads) in [(1, 1), (1, 2), (1, 5), (2, 3)] {
        let first = task(file.path(), FileKind::Regular, &functions[0]).unwrap();
        let tasks = [Some(functions[1..].iter().fold(first, Task::also)), None];
        let outcomes = run(
            tasks.into_iter().take(jobs),
            Dispatch::detect(),
            threads,
            |_| Ok(()),
        );
        assert_eq!(
            outcomes.unwrap()[0],
            expected,
            "{jobs} jobs, {threads} threads"
        );
    }
}

#[test]
fn the_crcs_of_a_large_file_are_combined_from_ranges() {
    check_large_file(
        (32 << 20) + 77,
        &[Algorithm::PosixCrc, Algorithm::Crc64Nvme],
    );
}

#[test]
fn the_functions_of_a_large_file_are_spread_over_threads() {
    check_large_file(
        (5 << 20) + 77,
        &[
            Algorithm::Crc32,
            Algorithm::Sha3_256,
            Algorithm::Md5,
            Algorithm::Sha1,
        ],
    );
}

/// Files in /proc report a length of 0 but have content, which stands in for a file that grows.
#[cfg(target_os = "linux")]
#[test]
fn a_file_must_have_the_length_that_its_header_declares() {
    let [function, ..] = &functions(Dispatch::detect());
    let task = task(Path::new("/proc/self/status"), FileKind::Regular, function);
    let tasks = [task.map(|task| task.with_header(|_| Vec::new()))];
    let error = "file changed length while it was being read".to_owned();
    assert_eq!(
        run(tasks.into_iter(), Dispatch::detect(), 1, |_| Ok(())),
        Ok(vec![Some(Err(error))])
    );
}

#[cfg(unix)]
#[test]
fn a_bad_input_affects_only_itself() {
    let directory = tempfile::tempdir().unwrap();
    let good = directory.path().join("good");
    std::fs::write(&good, pattern(0, 5000)).unwrap();
    let function = HashFunction::plain(Computable::SHA256, Dispatch::detect());
    let error = |text: &str| Some(Err(text.to_owned()));
    let digest = |content: &[u8]| Some(Ok(oracle(0, content)));
    let missing = directory.path().join("missing");
    let cases = [
        (good.as_path(), FileKind::Unknown, digest(&pattern(0, 5000))),
        (
            &missing,
            FileKind::Regular,
            error("No such file or directory (os error 2)"),
        ),
        (
            directory.path(),
            FileKind::Unknown,
            error("Is a directory (os error 21)"),
        ),
        (
            directory.path(),
            FileKind::MustBeRegular,
            error("Is a directory"),
        ),
        (Path::new("/dev/null"), FileKind::Unknown, digest(b"")),
        (Path::new("/dev/null"), FileKind::Stream, digest(b"")),
        (
            Path::new("/dev/zero"),
            FileKind::MustBeRegular,
            error("not a regular file"),
        ),
        (
            Path::new("/dev/zero"),
            FileKind::Regular,
            error("not a regular file"),
        ),
    ];
    let repeated = || cases.iter().cycle().take(100);
    for threads in [1, 4] {
        let tasks = repeated().flat_map(|(path, kind, _)| [task(path, *kind, &function), None]);
        let expected: Vec<Outcome> = repeated().flat_map(|case| [case.2.clone(), None]).collect();
        assert_eq!(
            run(tasks, Dispatch::detect(), threads, |_| Ok(())).unwrap(),
            expected
        );
    }
}

#[test]
fn an_error_from_the_sink_ends_an_endless_run() {
    let refuse = |index| if index == 100_000 { Err(index) } else { Ok(()) };
    assert_eq!(
        run(
            std::iter::repeat_with(|| None),
            Dispatch::detect(),
            3,
            refuse
        ),
        Err(100_000)
    );
}

/// Each job is fed only after the one before it has been delivered.
#[test]
fn results_do_not_wait_for_later_jobs() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let function = HashFunction::plain(Computable::SHA256, Dispatch::detect());
    for threads in [1, 4] {
        let (delivered, deliveries) = std::sync::mpsc::channel();
        delivered.send(0).unwrap();
        let tasks = deliveries
            .iter()
            .take(200)
            .map(|_| task(file.path(), FileKind::Unknown, &function));
        let outcomes = run(tasks, Dispatch::detect(), threads, |index| {
            delivered.send(index).map_err(|_| index)
        });
        assert_eq!(outcomes.unwrap(), vec![Some(Ok(oracle(0, b""))); 200]);
    }
}
