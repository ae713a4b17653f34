//! Every kernel against the portable code, at each block count and at odd alignments.

use super::{backends, pattern};
use crate::engine::dispatch::Dispatch;
use crate::engine::kernel::{HighwayState, Word, portable, tables};

fn state<W: Word>(seed: usize) -> [W; 8] {
    std::array::from_fn(|i| W::read(&pattern(seed * 31 + i * 67, W::LEN)))
}

fn check_single_streams<W: Word>() {
    for kernel in Dispatch::detect().candidates(W::kernels()) {
        for blocks in 0..=35 {
            let data = pattern(0, blocks + blocks * W::BLOCK_LEN);
            let (mut actual, mut expected) = (state::<W>(blocks), state::<W>(blocks));
            kernel.compress(&mut actual, &data[blocks..]);
            portable::sha2::compress(&mut expected, &data[blocks..]);
            assert_eq!(actual, expected, "{:?}, {blocks} blocks", kernel.backend);
        }
    }
}

fn check_lanes<W: Word>() {
    for kernel in Dispatch::detect().candidates(W::lane_kernels()) {
        for (live, blocks) in
            (1..=kernel.lanes).flat_map(|live| [0, 1, 2, 5].map(|blocks| (live, blocks)))
        {
            let data = pattern(0, 13 * live + blocks * W::BLOCK_LEN);
            let runs: Vec<&[u8]> = (0..live)
                .map(|lane| &data[13 * lane..][..blocks * W::BLOCK_LEN])
                .collect();
            let mut actual: Vec<[W; 8]> = (0..live).map(state).collect();
            let mut expected = actual.clone();
            kernel.compress_lanes(&mut actual, &runs);
            for (state, run) in expected.iter_mut().zip(runs) {
                portable::sha2::compress(state, run);
            }
            assert_eq!(
                actual, expected,
                "{:?}, {live} lanes of {blocks} blocks",
                kernel.backend
            );
        }
    }
}

#[test]
fn single_stream_sha2() {
    check_single_streams::<u32>();
    check_single_streams::<u64>();
}

#[test]
fn sha2_in_lanes_at_every_occupancy() {
    check_lanes::<u32>();
    check_lanes::<u64>();
}

fn rows(seed: usize) -> [[u64; 4]; 4] {
    std::array::from_fn(|row| state::<u64>(seed + row)[..4].try_into().unwrap())
}

#[test]
fn highway() {
    for kernel in Dispatch::detect().candidates(tables::HIGHWAY) {
        for (blocks, closing_rounds) in
            (0..6).flat_map(|blocks| [0, 4, 10].map(|rounds| (blocks, rounds)))
        {
            let data = pattern(0, blocks * 33);
            let [v0, v1, mul0, mul1] = rows(blocks);
            let mut actual = HighwayState { v0, v1, mul0, mul1 };
            let mut expected = actual.clone();
            kernel.mix(&mut actual, data[blocks..].as_chunks().0, closing_rounds);
            portable::highway::mix(&mut expected, data[blocks..].as_chunks().0, closing_rounds);
            assert_eq!(actual, expected, "{:?}, {blocks} blocks", kernel.backend);
        }
    }
}

#[test]
fn siptree() {
    for kernel in Dispatch::detect().candidates(tables::SIPTREE) {
        for (blocks, rounds) in
            (0..6).flat_map(|blocks| [1, 2, 3, 64].map(|rounds| (blocks, rounds)))
        {
            let data = pattern(0, blocks * 33);
            let (mut actual, mut expected) = (rows(blocks), rows(blocks));
            kernel.absorb(&mut actual, data[blocks..].as_chunks().0, rounds);
            portable::sip::absorb_tree(&mut expected, data[blocks..].as_chunks().0, rounds);
            assert_eq!(actual, expected, "{:?}, {blocks} blocks", kernel.backend);
        }
    }
}

#[test]
fn a_forced_backend_is_the_only_one_besides_portable_code() {
    for (backend, dispatch) in Dispatch::each_usable() {
        let offered: Vec<_> = dispatch
            .candidates(tables::SHA256)
            .map(|kernel| kernel.backend)
            .collect();
        let (last, others) = offered.split_last().unwrap();
        assert_eq!(last.name(), "portable");
        assert!(others.iter().all(|other| *other == backend));
    }
    assert!(!backends().is_empty());
}
