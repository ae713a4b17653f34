//! Every kernel against the portable code, at each block count and at odd alignments.

use super::{backends, pattern};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::{
    BitOrder, Blake2bState, ChainingValue, Compression, HighwayState, Polynomial, Sponge, portable,
    tables,
};

fn value(compression: Compression, seed: usize) -> ChainingValue {
    let mut bytes = pattern(seed * 31, compression.state_len());
    bytes.resize(64, 0);
    compression.decode(&bytes.try_into().unwrap())
}

fn portably(compression: Compression, mut value: ChainingValue, blocks: &[u8]) -> ChainingValue {
    let portable = compression.kernels().last().unwrap();
    assert_eq!(portable.backend.name(), "portable");
    portable.detect().unwrap().compress(&mut value, blocks);
    value
}

#[test]
fn single_streams() {
    for compression in Compression::ALL {
        for kernel in Dispatch::detect().candidates(compression.kernels()) {
            for blocks in 0..=35 {
                let data = pattern(0, blocks + blocks * compression.block_len());
                let mut actual = value(compression, blocks);
                let expected = portably(compression, actual, &data[blocks..]);
                kernel.compress(&mut actual, &data[blocks..]);
                assert_eq!(
                    actual, expected,
                    "{compression:?} {:?}, {blocks} blocks",
                    kernel.backend
                );
            }
        }
    }
}

#[test]
fn lanes_at_every_occupancy() {
    for compression in Compression::ALL {
        for kernel in Dispatch::detect().candidates(compression.lane_kernels()) {
            for (live, blocks) in
                (1..=kernel.lanes).flat_map(|live| [0, 1, 2, 5].map(|blocks| (live, blocks)))
            {
                let run_len = blocks * compression.block_len();
                let data = pattern(0, 13 * live + run_len);
                let runs: Vec<&[u8]> = (0..live)
                    .map(|lane| &data[13 * lane..][..run_len])
                    .collect();
                let mut actual: Vec<_> = (0..live).map(|lane| value(compression, lane)).collect();
                let expected: Vec<_> = (0..live)
                    .map(|lane| portably(compression, actual[lane], runs[lane]))
                    .collect();
                kernel.compress_lanes(&mut actual, &runs);
                assert_eq!(
                    actual, expected,
                    "{compression:?} {:?}, {live} lanes of {blocks} blocks",
                    kernel.backend
                );
            }
        }
    }
}

fn sponge(rate: usize, seed: usize) -> Sponge {
    let bytes = pattern(seed * 31, 200);
    let words = std::array::from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i]));
    Sponge { words, rate }
}

#[test]
fn keccak() {
    for (rate, blocks) in [72, 104, 136, 144]
        .into_iter()
        .flat_map(|rate| [0, 1, 3].map(|blocks| (rate, blocks)))
    {
        let data = pattern(0, 13 * 8 + blocks * rate);
        let runs: Vec<&[u8]> = (0..8)
            .map(|lane| &data[13 * lane..][..blocks * rate])
            .collect();
        let initial: Vec<Sponge> = (0..8).map(|lane| sponge(rate, lane)).collect();
        let mut expected = initial.clone();
        for (sponge, run) in expected.iter_mut().zip(&runs) {
            portable::keccak::absorb(sponge, run);
        }
        for kernel in Dispatch::detect().candidates(tables::KECCAK) {
            let mut actual = initial[1];
            kernel.compress(&mut actual, runs[1]);
            assert_eq!(
                actual, expected[1],
                "{:?}, {blocks} blocks of {rate}",
                kernel.backend
            );
        }
        for kernel in Dispatch::detect().candidates(tables::KECCAK_LANES) {
            for live in 1..=kernel.lanes {
                let mut actual = initial[..live].to_vec();
                kernel.compress_lanes(&mut actual, &runs[..live]);
                assert_eq!(
                    actual,
                    expected[..live],
                    "{:?}, {live} lanes of {blocks} blocks of {rate}",
                    kernel.backend
                );
            }
        }
    }
}

#[test]
fn blake2b() {
    for blocks in [0, 1, 3] {
        let data = pattern(0, 13 * 8 + blocks * 128);
        let runs = Vec::from_iter((0..8).map(|lane| &data[13 * lane..][..blocks * 128]));
        // The counters differ, and the second carries out of its low 32 bits.
        let initial = Vec::from_iter((0..8).map(|lane| Blake2bState {
            words: std::array::from_fn(|i| sponge(72, lane).words[i]),
            length: lane as u64 * ((1 << 32) - 128),
        }));
        let mut expected = initial.clone();
        for (state, run) in expected.iter_mut().zip(&runs) {
            portable::blake2b::absorb(state, run);
        }
        for kernel in Dispatch::detect().candidates(tables::BLAKE2B_LANES) {
            for live in 1..=kernel.lanes {
                let mut actual = initial[..live].to_vec();
                kernel.compress_lanes(&mut actual, &runs[..live]);
                let backend = kernel.backend;
                assert_eq!(actual, expected[..live], "{backend:?}, {live} of {blocks}");
            }
        }
    }
}

#[test]
fn crc() {
    let data = pattern(0, 700);
    for (degree, coefficients) in [(32, 0x04c1_1db7), (64, 0xad93_d235_94c9_3659)] {
        for order in [BitOrder::LeastFirst, BitOrder::MostFirst] {
            let polynomial = Polynomial::new(degree, coefficients, order);
            let register = portable::crc::update(&polynomial, 0, &data);
            for kernel in backends().into_iter().map(|it| it.best(tables::CRC)) {
                for len in 0..=660 {
                    let bytes = &data[len % 37..][..len];
                    assert_eq!(
                        kernel.update(&polynomial, register, bytes),
                        portable::crc::update(&polynomial, register, bytes),
                        "{:?}, degree {degree}, {len} bytes",
                        kernel.backend
                    );
                }
            }
        }
    }
}

fn rows(seed: usize) -> [[u64; 4]; 4] {
    let bytes = pattern(seed * 31, 128);
    std::array::from_fn(|row| {
        std::array::from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[4 * row + i]))
    })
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
