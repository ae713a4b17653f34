//! Tests hashing with checkpoints and in parts, against independent implementations. Most tests use
//! very short segments, so that a small file has many.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::Path;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::oracles::plain_oracle;
use super::schedule::hash_all;
use super::{backends, pattern};
use crate::engine::formats::checkpoints::format::{self, NamedCheckpoints};
use crate::engine::formats::checkpoints::{
    CheckpointFit, CheckpointStore, Checkpoints, SEGMENT_LEN,
};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::random::fit::seeded_cases;
use crate::engine::hash::{Computable, HashFunction, Resumable};
use crate::engine::io::input::Input;
use crate::engine::io::meter::Meter;
use crate::engine::io::output::Claims;
use crate::engine::schedule::{FileKind, Options, Task, hash_opened};

const SEGMENT: usize = 512;

fn checkpoints_of(algorithm: Computable, content: &[u8], segment_len: usize) -> Checkpoints {
    let function = HashFunction::plain(algorithm, Dispatch::detect());
    let mut hasher = function.hasher();
    let mut values = Vec::new();
    for segment in content.chunks_exact(segment_len) {
        hasher.update(segment);
        values.extend_from_slice(hasher.midstate().unwrap().as_bytes());
    }
    Checkpoints {
        algorithm: algorithm.resumable().unwrap(),
        segment_len: segment_len as u64,
        input_len: content.len() as u64,
        digest: function.digest(content),
        values,
    }
}

fn store_of(path: &Path, records: impl IntoIterator<Item = Checkpoints>) -> CheckpointStore {
    let name = path.as_os_str().as_encoded_bytes();
    let mut store = CheckpointStore::default();
    store.add(records.into_iter().map(|it| (name.to_vec(), it)).collect());
    store
}

fn task<'f>(path: &Path, function: &'f HashFunction) -> Task<'f> {
    Task::new(Input::Path(path.into()), FileKind::Unknown, function)
}

fn algorithm() -> impl Strategy<Value = Computable> {
    select(Resumable::all().map(|it| *it).collect::<Vec<_>>())
}

/// A change to a file's content, or to the stored values of its checkpoints.
#[derive(Clone, Debug)]
enum Corruption {
    Flip(Index, u8),
    Truncate(Index),
    TruncateToUnits(Index),
    Grow(usize),
    Swap(Index, Index),
    Overwrite(Index, u8),
}

impl Corruption {
    fn any() -> impl Strategy<Value = Self> {
        let index = any::<Index>;
        prop_oneof![
            3 => (index(), 0..8u8).prop_map(|(at, bit)| Self::Flip(at, bit)),
            1 => index().prop_map(Self::Truncate),
            1 => index().prop_map(Self::TruncateToUnits),
            1 => (1..3 * SEGMENT).prop_map(Self::Grow),
            2 => (index(), index()).prop_map(|(a, b)| Self::Swap(a, b)),
            1 => (index(), any::<u8>()).prop_map(|(at, byte)| Self::Overwrite(at, byte)),
        ]
    }

    /// Corrupts `bytes`. `unit` is the length of a segment for a file, or of one chaining value for
    /// checkpoints.
    fn apply(&self, bytes: &mut Vec<u8>, unit: usize) {
        let len = bytes.len();
        let whole_unit = |at: &Index| at.index(len / unit) * unit;
        match self {
            Self::Grow(more) => bytes.extend(pattern(7, *more)),
            _ if len < unit => {}
            Self::Flip(at, bit) => bytes[at.index(len)] ^= 1 << bit,
            Self::Truncate(at) => bytes.truncate(at.index(len)),
            Self::TruncateToUnits(at) => bytes.truncate(whole_unit(at)),
            Self::Swap(a, b) => {
                (0..unit).for_each(|i| bytes.swap(whole_unit(a) + i, whole_unit(b) + i))
            }
            Self::Overwrite(at, byte) => bytes[whole_unit(at)..][..unit].fill(*byte),
        }
    }
}

fn file_len() -> impl Strategy<Value = usize> {
    prop_oneof![3 => 0..40 * SEGMENT, 1 => (0..40usize).prop_map(|count| count * SEGMENT)]
}

proptest! {
    #![proptest_config(seeded_cases(128))]

    #[test]
    fn no_checkpoints_can_change_a_digest(
        algorithms in vec(algorithm(), 1..3),
        len in file_len(),
        to_file in vec(Corruption::any(), 0..3),
        to_values in vec(Corruption::any(), 0..3),
        source in prop::option::weighted(0.2, (algorithm(), 0..3usize, file_len())),
        claimed_len in prop::option::weighted(0.2, file_len()),
        (threads, copies, locates_damage) in (1..4usize, 1..4usize, any::<bool>()),
    ) {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join("file");
        let mut content = pattern(0, len);
        let records: Vec<_> = algorithms.iter().map(|&algorithm| {
            let mut record = match source {
                Some((other, start, len)) => checkpoints_of(other, &pattern(start, len), SEGMENT),
                None => checkpoints_of(algorithm, &content, SEGMENT),
            };
            record.algorithm = algorithm.resumable().unwrap();
            record.input_len = claimed_len.map_or(record.input_len, |len| len as u64);
            to_values.iter().for_each(|corruption| corruption.apply(&mut record.values, record.algorithm.state_len()));
            record
        }).collect();
        to_file.iter().for_each(|corruption| corruption.apply(&mut content, SEGMENT));
        std::fs::write(&path, &content).unwrap();

        let mut store = store_of(&path, records.clone());
        store.locates_damage = locates_damage;
        store.save_to(Claims::new([]).path(&directory.path().join("saved")).unwrap()).unwrap();
        let digests: Vec<_> = algorithms.iter().map(|&it| plain_oracle(it, &content)).collect();
        let renewed: Vec<_> = (algorithms.iter().filter(|_| content.len() >= 2 * SEGMENT))
            .map(|&it| checkpoints_of(it, &content, SEGMENT))
            .collect();
        for dispatch in backends() {
            let functions: Vec<_> =
                algorithms.iter().map(|&it| HashFunction::plain(it, dispatch)).collect();
            let tasks = (0..copies).map(|_| {
                let task = functions[1..].iter().fold(task(&path, &functions[0]), Task::also);
                task.with_checkpoints(&store, records.iter().map(|record| &*record.digest))
            });
            for reading in hash_all(tasks, dispatch, threads) {
                let actual: Vec<_> = reading.digests().map(|digest| digest.to_vec()).collect();
                prop_assert_eq!(&actual, &digests);
                prop_assert_eq!(reading.len, content.len() as u64);
                prop_assert_eq!(&reading.recorded, &renewed);
                prop_assert_ne!(reading.fit, CheckpointFit::Unused);
            }
        }
    }

    #[test]
    fn damage_is_located_to_its_segments(
        algorithm in algorithm(),
        len in SEGMENT..40 * SEGMENT,
        flips in vec(any::<Index>(), 0..6),
    ) {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut content = pattern(0, len);
        let record = checkpoints_of(algorithm, &content, SEGMENT);
        let expected = record.digest;
        let mut store = store_of(Path::new("renamed"), [record]);
        store.locates_damage = true;
        flips.iter().for_each(|at| content[at.index(len)] = 255);
        std::fs::write(&file, &content).unwrap();

        let is_flipped = |byte: &usize| flips.iter().any(|at| at.index(len) / SEGMENT == byte / SEGMENT);
        let flipped: Vec<u64> = (0..len).filter(is_flipped).map(|byte| byte as u64).collect();
        let ranges: Vec<_> = (flipped.chunk_by(|a, b| a + 1 == *b))
            .map(|run| run[0]..run[run.len() - 1] + 1)
            .collect();
        let function = HashFunction::plain(algorithm, Dispatch::detect());
        let tasks = (0..2).map(|_| task(file.path(), &function).with_checkpoints(&store, [&*expected]));
        for reading in hash_all(tasks, Dispatch::detect(), 3) {
            prop_assert_eq!(reading.fit, CheckpointFit::of(ranges.clone(), true));
        }
    }
}

proptest! {
    #![proptest_config(seeded_cases(48))]

    #[test]
    fn a_part_digest_is_the_digest_of_the_parts_digests(
        algorithm in algorithm(),
        part_len in prop_oneof![1..200usize, Just(4096), 4000..9000usize],
        whole_parts in 0..20usize,
        rest in prop::option::of(any::<Index>()),
        (threads, copies) in (1..4usize, 1..4usize),
    ) {
        let content = pattern(0, whole_parts * part_len + rest.map_or(0, |at| at.index(part_len)));
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &content).unwrap();
        let mut parts: Vec<&[u8]> = content.chunks(part_len).collect();
        parts.resize(parts.len().max(1), b"");
        let digests: Vec<u8> = parts.iter().flat_map(|part| plain_oracle(algorithm, part)).collect();
        for dispatch in backends() {
            let function = HashFunction::plain(algorithm, dispatch);
            let part_len = NonZeroU64::new(part_len as u64).unwrap();
            let tasks = (0..copies).map(|_| task(file.path(), &function).in_parts(part_len));
            for reading in hash_all(tasks, dispatch, threads) {
                prop_assert_eq!(reading.digest.to_vec(), plain_oracle(algorithm, &digests));
                prop_assert_eq!(reading.part_count, NonZeroU64::new(parts.len() as u64));
            }
        }
    }
}

/// The length changes once the file is open, and before its pieces are read.
#[cfg(unix)]
#[test]
fn truncation_while_hashing_pieces_is_an_error_and_appended_bytes_are_hashed() {
    let len = 3 * SEGMENT_LEN as usize + 100;
    let mut content = pattern(0, len);
    let file = tempfile::NamedTempFile::new().unwrap();
    let record = checkpoints_of(Computable::SHA256, &content, SEGMENT_LEN as usize);
    let store = store_of(file.path(), [record]);
    let function = HashFunction::plain(Computable::SHA256, Dispatch::detect());
    let outcome = |new_len: usize, allow_mapping: bool, in_parts: bool| {
        std::fs::write(&file, &content).unwrap();
        let opened = Input::Path(file.path().into()).open().unwrap();
        file.as_file().set_len(new_len as u64).unwrap();
        let options = Options {
            dispatch: Dispatch::detect(),
            threads: NonZeroUsize::new(2),
            allow_mapping,
            meter: &Meter::default(),
        };
        let task = match in_parts {
            true => task(file.path(), &function).in_parts(NonZeroU64::new(SEGMENT_LEN).unwrap()),
            false => task(file.path(), &function).with_checkpoints(&store, []),
        };
        let reading = hash_opened(task, opened, options).reading;
        (reading.map(|it| it.digest.to_vec())).map_err(|error| error.to_string())
    };
    for (allow_mapping, in_parts) in [(true, false), (false, false), (true, true)] {
        for new_len in [0, SEGMENT_LEN as usize, len - 1] {
            let error = outcome(new_len, allow_mapping, in_parts).unwrap_err();
            assert!(error.contains("truncated"), "{error}");
        }
    }
    let grown = outcome(len + 5000, true, false);
    content.resize(len + 5000, 0);
    assert_eq!(grown, Ok(plain_oracle(Computable::SHA256, &content)));
}

#[test]
fn a_damaged_file_gives_only_records_that_were_written() {
    let record = |algorithm: Computable| {
        let checkpoints = Checkpoints {
            input_len: 2 * SEGMENT_LEN + 1,
            segment_len: SEGMENT_LEN,
            ..checkpoints_of(algorithm, &pattern(0, 2 * SEGMENT), SEGMENT)
        };
        (b"a\n\xff".to_vec(), checkpoints)
    };
    let records: Vec<NamedCheckpoints> = Resumable::all().map(|it| record(*it)).collect();
    let mut bytes = Vec::new();
    format::write(records.iter().map(|(name, it)| (&name[..], it)), &mut bytes).unwrap();
    let intact = format::parse(&bytes).unwrap();
    assert!(intact.records == records && !intact.is_damaged);

    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(format::parse(&flipped).map_or(true, |stored| stored.is_damaged));
        for stored in [&flipped[..], &bytes[..at]]
            .into_iter()
            .flat_map(format::parse)
        {
            assert!(stored.records.len() < records.len());
            assert!(stored.records.iter().all(|it| records.contains(it)));
        }
    }
}
