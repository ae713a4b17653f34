//! The order that a [`Shuffler`] gives, however little memory it has.

use super::*;
use crate::engine::data::writer::Annotations;
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::random::fit::{Law, assert_fits_unlike};

const SPILLED: Limits = Limits {
    held: 0,
    segment: 256,
    leaf: 1 << 20,
};

fn seed(number: u64) -> Seed {
    Seed::new(Some(&number.to_le_bytes()), Dispatch::detect()).unwrap()
}

fn written(shuffler: Shuffler, threads: usize) -> Vec<u8> {
    let mut writers = [RecordWriter::new(Vec::new(), Annotations::default())];
    shuffler.finish(&mut writers, threads).unwrap();
    let [writer] = writers;
    writer.into_output()
}

fn shuffled(records: &[impl AsRef<[u8]>], seed: &Seed, limits: Limits, threads: usize) -> Vec<u8> {
    let directory = std::env::temp_dir();
    let mut shuffler = Shuffler::with_limits(seed, limits, &directory);
    for record in records {
        shuffler.push(0, record.as_ref()).unwrap();
    }
    written(shuffler, threads)
}

/// Asserts that `shuffle` gives all 24 orders of `abcd` equally often, and that swapping each item
/// with any other would have failed.
fn assert_uniform(shuffle: impl FnMut(&mut Random) -> Vec<u8>) {
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| b"abcd"[code >> shift & 3]));
    let orders = orders.filter(|order| b"abcd".iter().all(|letter| order.contains(letter)));
    let law: Law<_> = orders.map(|order| (order.to_vec(), 1.0 / 24.0)).collect();
    assert_fits_unlike(&law, shuffle, |random| {
        let mut items = b"abcd".to_vec();
        (0..4).for_each(|index| items.swap(index, random.below(4) as usize));
        items
    });
}

#[test]
fn every_order_is_equally_likely_in_memory_and_spilled() {
    for limits in [Limits::of(1 << 16), SPILLED] {
        assert_uniform(|random| shuffled(&["a", "b", "c", "d"], &seed(random.word()), limits, 1));
    }
}

/// Words of one bit make ties common, and words that differ only in their last bit make the sort
/// look beyond the part that it packs.
#[test]
fn every_order_is_equally_likely_when_words_tie() {
    let directory = std::env::temp_dir();
    assert_uniform(|random| {
        let seed = seed(random.word());
        let mut shuffler = Shuffler::with_limits(&seed, Limits::of(1 << 16), &directory);
        for record in b"abcd".chunks(1) {
            let (word, part) = (random.below(2), 0);
            shuffler.piles.push(Entry { word, part, record }).unwrap();
        }
        written(shuffler, 1)
    });
}

#[test]
fn the_order_is_that_of_the_words_whatever_the_limits() {
    let record = |n: usize| {
        format!(
            "{n} {}\n",
            "x".repeat(if n.is_multiple_of(97) { n } else { n % 200 })
        )
    };
    let (records, seed): (Vec<_>, _) = ((0..10_000).map(record).collect(), seed(1));
    let mut words = seed.stream(Purpose::Order);
    let mut expected: Vec<_> = records.iter().map(|it| (words.word(), &it[..])).collect();
    expected.sort();
    let expected: String = expected.into_iter().map(|(_, record)| record).collect();
    for limits in [
        Limits::of(1 << 30),
        Limits::of(100_000),
        SPILLED,
        Limits {
            leaf: 3000,
            ..SPILLED
        },
        Limits {
            leaf: 1,
            ..Limits::of(1 << 20)
        },
    ] {
        for threads in [1, 2] {
            assert!(shuffled(&records, &seed, limits, threads) == expected.as_bytes());
        }
    }
}
