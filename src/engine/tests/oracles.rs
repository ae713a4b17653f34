//! Compares whole hash functions with independent crates (the "oracles"), over random keys, message
//! lengths and ways of dividing a message among `update` calls. It also tests midstates, and that
//! hashing does not allocate.

use crc::Crc;
use highway::HighwayHash as _;
use hmac::{KeyInit, Mac};
use proptest::collection::vec;
use proptest::prelude::*;
use sha2::Digest as _;
use siphasher::{sip, sip128};

use super::{backends, pattern};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::midstate::InvalidMidstate;
use crate::engine::hash::random::fit::seeded_cases;
use crate::engine::hash::{
    Algorithm, Computable, HashFunction, HighwayWidth, KernelSelector, Keyable, MessageBatch,
    Midstate, Resumable, SipRounds, SipWidth,
};
use crate::engine::sys::memory::count_allocations;

/// Evaluates `$body` with the type `$hash` set to the oracle for `$algorithm`.
macro_rules! with_oracle {
    ($algorithm:expr, $hash:ident => $body:expr) => {
        with_oracle!($algorithm, $hash => $body;
            sha2::Sha224 sha2::Sha256 sha2::Sha384 sha2::Sha512 sha2::Sha512_224 sha2::Sha512_256 sha1::Sha1 md5::Md5)
    };
    ($algorithm:expr, $hash:ident => $body:expr; $($library:ident::$name:ident)*) => {
        match $algorithm {
            $(Algorithm::$name => {
                type $hash = $library::$name;
                $body
            })*
            other => panic!("{other} has no oracle"),
        }
    };
}

pub fn plain_oracle(algorithm: Computable, message: &[u8]) -> Vec<u8> {
    let crc32 = |model, message: &[u8]| {
        Crc::<u32>::new(model)
            .checksum(message)
            .to_be_bytes()
            .to_vec()
    };
    let bytes = message.iter().map(|&byte| u64::from(byte));
    match *algorithm {
        Algorithm::Sha3_224 => sha3::Sha3_224::digest(message).to_vec(),
        Algorithm::Sha3_256 => sha3::Sha3_256::digest(message).to_vec(),
        Algorithm::Sha3_384 => sha3::Sha3_384::digest(message).to_vec(),
        Algorithm::Sha3_512 => sha3::Sha3_512::digest(message).to_vec(),
        Algorithm::Blake2b | Algorithm::ShortBlake2b(_) => match algorithm.digest_len() {
            32 => blake2::Blake2b256::digest(message).to_vec(),
            64 => blake2::Blake2b512::digest(message).to_vec(),
            other => panic!("BLAKE2b of {other} bytes is compared with GNU's in tests/cli"),
        },
        // This is the crate that hashkit uses, so it checks only the buffering and the scheduler.
        // `vectors` has the published answers, and tests/cli compares SM3 with GNU's.
        Algorithm::Sm3 => sm3::Sm3::digest(message).to_vec(),
        Algorithm::Crc32 => crc32(&crc::CRC_32_ISO_HDLC, message),
        Algorithm::Crc32c => crc32(&crc::CRC_32_ISCSI, message),
        Algorithm::Crc64Nvme => Crc::<u64>::new(&crc::CRC_64_NVME)
            .checksum(message)
            .to_be_bytes()
            .to_vec(),
        Algorithm::PosixCrc => {
            let length = std::iter::successors(Some(message.len()), |len| Some(len >> 8));
            let length = length.take_while(|&len| len > 0).map(|len| len as u8);
            crc32(
                &crc::CRC_32_CKSUM,
                &Vec::from_iter(message.iter().copied().chain(length)),
            )
        }
        Algorithm::Xxh32 => xxhash_rust::xxh32::xxh32(message, 0).to_be_bytes().to_vec(),
        Algorithm::Xxh64 => xxhash_rust::xxh64::xxh64(message, 0).to_be_bytes().to_vec(),
        Algorithm::Xxh3 => xxhash_rust::xxh3::xxh3_64(message).to_be_bytes().to_vec(),
        Algorithm::Xxh128 => xxhash_rust::xxh3::xxh3_128(message).to_be_bytes().to_vec(),
        Algorithm::BsdSum => {
            let sum = bytes.fold(0, |sum, byte| (sum / 2 + sum % 2 * 32_768 + byte) % 65_536);
            sum.to_be_bytes()[6..].to_vec()
        }
        Algorithm::SysvSum => {
            // Adding the halves is arithmetic modulo 65,535, in which only no bytes give zero.
            let sum = bytes.sum::<u64>() % (1 << 32);
            let folded = sum.checked_sub(1).map_or(0, |sum| sum % 65_535 + 1);
            folded.to_be_bytes()[6..].to_vec()
        }
        other => with_oracle!(other, Hash => Hash::digest(message).to_vec()),
    }
}

pub fn hmac_oracle(algorithm: Keyable, key: &[u8], message: &[u8]) -> Vec<u8> {
    with_oracle!(**algorithm, Hash => {
        let mac = hmac::Hmac::<Hash>::new_from_slice(key).unwrap();
        mac.chain_update(message).finalize().into_bytes().to_vec()
    })
}

/// Hashes `message` whole, and again in pieces of the given lengths, and checks both.
fn check(function: &HashFunction, message: &[u8], pieces: &[usize], expected: &[u8]) {
    assert_eq!(&*function.digest(message), expected);
    assert_eq!(function.output_len(), expected.len());
    let mut hasher = function.hasher();
    let mut rest = message;
    for &len in pieces {
        hasher.update(rest.split_off(..len.min(rest.len())).unwrap());
    }
    hasher.update(rest);
    assert_eq!(&*hasher.finish(), expected);
}

fn message() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![vec(any::<u8>(), 0..300), vec(any::<u8>(), 0..3000)]
}

fn pieces() -> impl Strategy<Value = Vec<usize>> {
    vec(prop_oneof![0..4usize, 0..300usize], 0..12)
}

fn bytes_of(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

proptest! {
    #![proptest_config(seeded_cases(96))]

    #[test]
    fn plain_hashes_agree(message in message(), pieces in pieces()) {
        for algorithm in Computable::usual() {
            let expected = plain_oracle(algorithm, &message);
            for dispatch in backends() {
                check(&HashFunction::plain(algorithm, dispatch), &message, &pieces, &expected);
            }
        }
    }

    #[test]
    fn hmac_agrees(
        key in prop_oneof![vec(any::<u8>(), 0..300), vec(any::<u8>(), 63..=65), vec(any::<u8>(), 127..=129)],
        message in message(),
        pieces in pieces(),
    ) {
        for algorithm in Keyable::all() {
            let expected = hmac_oracle(algorithm, &key, &message);
            for dispatch in backends() {
                check(&HashFunction::hmac(algorithm, &key, dispatch), &message, &pieces, &expected);
            }
        }
    }

    #[test]
    fn siphash_agrees(key in any::<[u8; 16]>(), message in message(), pieces in pieces()) {
        let (standard, fast) = (SipRounds::STANDARD, SipRounds::FAST);
        for (rounds, width, expected) in [
            (standard, SipWidth::Bits64, bytes_of(&[sip::SipHasher24::new_with_key(&key).hash(&message)])),
            (fast, SipWidth::Bits64, bytes_of(&[sip::SipHasher13::new_with_key(&key).hash(&message)])),
            (standard, SipWidth::Bits128, sip128::SipHasher24::new_with_key(&key).hash(&message).as_bytes().to_vec()),
            (fast, SipWidth::Bits128, sip128::SipHasher13::new_with_key(&key).hash(&message).as_bytes().to_vec()),
        ] {
            check(&HashFunction::siphash(&key, rounds, width), &message, &pieces, &expected);
        }
    }

    #[test]
    fn highwayhash_agrees(key in any::<[u64; 4]>(), message in message(), pieces in pieces()) {
        let oracle = || highway::PortableHash::new(highway::Key(key));
        let key = bytes_of(&key).try_into().unwrap();
        for (width, expected) in [
            (HighwayWidth::Bits64, bytes_of(&[oracle().hash64(&message)])),
            (HighwayWidth::Bits128, bytes_of(&oracle().hash128(&message))),
            (HighwayWidth::Bits256, bytes_of(&oracle().hash256(&message))),
        ] {
            for dispatch in backends() {
                check(&HashFunction::highway(&key, width, dispatch), &message, &pieces, &expected);
            }
        }
    }

    /// No crate implements SipTreeHash, so the backends are compared with each other here, and with
    /// the published values in `vectors`.
    #[test]
    fn siptree_backends_agree(
        key in any::<[u8; 32]>(),
        (compression, finalization) in (1..5u8, 1..6u8),
        message in message(),
        pieces in pieces(),
    ) {
        let function = |dispatch| HashFunction::siptree(&key, SipRounds { compression, finalization }, dispatch);
        let expected = function(backends()[0]).digest(&message);
        for dispatch in backends() {
            check(&function(dispatch), &message, &pieces, &expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded_cases(12))]

    /// Each hasher starts within a block, and the runs differ in length.
    #[test]
    fn lanes_agree_on_any_runs(lens in vec((0..300usize, prop_oneof![0..200usize, 400..1500usize]), 1..=16)) {
        let messages: Vec<_> = lens.iter().map(|&(head, run)| pattern(run, head + run)).collect();
        for (algorithm, dispatch) in Computable::usual().flat_map(|it| backends().into_iter().map(move |d| (it, d))) {
            let mut hashers = vec![HashFunction::plain(algorithm, dispatch).hasher(); lens.len()];
            let mut runs = Vec::new();
            for ((hasher, message), &(head, _)) in hashers.iter_mut().zip(&messages).zip(&lens) {
                hasher.update(&message[..head]);
                runs.push(message[head..].into());
            }
            KernelSelector::eager(dispatch).update_all(&mut Vec::from_iter(&mut hashers), &runs);
            for (hasher, message) in hashers.into_iter().zip(&messages) {
                assert_eq!(*hasher.finish(), plain_oracle(algorithm, message), "{algorithm} {dispatch:?}");
            }
        }
    }

    /// The lengths are all short, all equal, or mixed. The number of messages ranges from none to
    /// more than two of `MessageBatch`'s groups.
    #[test]
    fn a_batch_agrees(lengths in prop_oneof![
        vec(0..40usize, 0..150),
        (0..300usize, 0..150usize).prop_map(|(len, count)| vec![len; count]),
        vec(prop_oneof![9 => 0..260usize, 1 => 0..2000usize], 0..150),
    ]) {
        let messages: Vec<_> = lengths.iter().enumerate().map(|(i, &len)| pattern(i, len)).collect();
        let selectors: Vec<_> = backends().into_iter().map(KernelSelector::eager).chain([KernelSelector::measured(Dispatch::detect())]).collect();
        for algorithm in Keyable::all() {
            let plain: Vec<_> = messages.iter().map(|message| plain_oracle(*algorithm, message)).collect();
            let keyed = messages.iter().map(|message| hmac_oracle(algorithm, b"key", message)).collect();
            for (function, expected) in [
                (HashFunction::plain(*algorithm, Dispatch::detect()), plain),
                (HashFunction::hmac(algorithm, b"key", Dispatch::detect()), keyed),
            ] {
                for selector in &selectors {
                    let mut digests = Vec::new();
                    MessageBatch::new(&function, selector)
                        .digest_each(messages.iter().map(Vec::as_slice), |_, digest| digests.push(digest.to_vec()));
                    assert_eq!(digests, expected, "{algorithm}");
                }
            }
        }
    }
}

#[test]
fn a_midstate_resumes_from_its_bytes() {
    let message = pattern(0, 1000);
    for algorithm in Resumable::all() {
        let function = HashFunction::plain(*algorithm, Dispatch::detect());
        for offset in [0, 128, 896] {
            let mut hasher = function.hasher();
            hasher.update(&message[..offset]);
            let midstate = hasher.midstate().unwrap();
            let stored =
                Midstate::from_bytes(algorithm, offset as u64, midstate.as_bytes()).unwrap();
            assert_eq!(stored, midstate);
            let mut resumed = function.resume(&stored).unwrap();
            resumed.update(&message[offset..]);
            assert_eq!(resumed.midstate(), None, "within a block");
            assert_eq!(*resumed.finish(), plain_oracle(*algorithm, &message));
        }
    }
}

#[test]
fn a_midstate_is_of_one_unkeyed_algorithm() {
    let (algorithm, dispatch) = (Computable::SHA256, Dispatch::detect());
    let midstate = HashFunction::plain(algorithm, dispatch)
        .hasher()
        .midstate()
        .unwrap();
    let sibling = HashFunction::plain(Algorithm::Sha224.computable().unwrap(), dispatch);
    assert!(sibling.resume(&midstate).is_none());
    for keyed in [
        HashFunction::hmac(Keyable::SHA256, b"key", dispatch),
        HashFunction::siphash(&[1; 16], SipRounds::STANDARD, SipWidth::Bits64),
        HashFunction::highway(&[1; 32], HighwayWidth::Bits64, dispatch),
    ] {
        assert_eq!(keyed.hasher().midstate(), None);
        assert!(keyed.resume(&midstate).is_none());
    }
}

#[test]
fn a_malformed_midstate_is_refused() {
    let algorithm = Algorithm::Sha512.resumable().unwrap();
    let read = |offset, len| Midstate::from_bytes(algorithm, offset, &vec![7; len]).err();
    assert_eq!(read(128, 64), None);
    assert_eq!(read(128, 48), Some(InvalidMidstate::Length(algorithm)));
    assert_eq!(read(128, 65), Some(InvalidMidstate::Length(algorithm)));
    assert_eq!(read(64, 64), Some(InvalidMidstate::Offset(64)));
    assert_eq!(read(1 << 61, 64), Some(InvalidMidstate::Offset(1 << 61)));
    assert_eq!(read(0, 64), Some(InvalidMidstate::Start));
}

/// The lengths pass two blocks of every algorithm, and two of XXH3's blocks of 1024 bytes.
#[test]
fn plain_hashes_agree_at_every_padding_boundary() {
    let lens = (0..=400).chain(1020..=1030).chain(2044..=2052);
    for (algorithm, len) in
        Computable::usual().flat_map(|it| lens.clone().map(move |len| (it, len)))
    {
        let message = pattern(0, len);
        let expected = plain_oracle(algorithm, &message);
        for dispatch in backends() {
            check(
                &HashFunction::plain(algorithm, dispatch),
                &message,
                &[len / 3],
                &expected,
            );
        }
    }
}

#[test]
fn hmac_agrees_at_every_padding_boundary() {
    for (algorithm, len) in Keyable::all().flat_map(|it| (0..=260).map(move |len| (it, len))) {
        let message = pattern(0, len);
        let tag = HashFunction::hmac(algorithm, &message, Dispatch::detect()).digest(&message);
        assert_eq!(*tag, hmac_oracle(algorithm, &message, &message));
    }
}

#[test]
fn the_ranges_of_a_crc_combine() {
    let message = pattern(0, 70_000);
    let functions = Computable::usual().map(|it| HashFunction::plain(it, Dispatch::detect()));
    let crcs: Vec<_> = functions.filter(HashFunction::combines_ranges).collect();
    assert_eq!(crcs.len(), 4);
    for function in crcs {
        let mut whole = function.hasher();
        for range in [0..0, 0..1, 1..1, 1..300, 300..65_836, 65_836..69_999] {
            let mut piece = function.hasher();
            piece.update(&message[range]);
            whole.append(&piece);
        }
        whole.update(&message[69_999..]);
        assert_eq!(
            *whole.finish(),
            plain_oracle(function.algorithm().unwrap(), &message)
        );
    }
}

#[test]
fn an_iterated_hmac_is_the_hmac_of_each_value_before() {
    for (algorithm, dispatch) in
        Keyable::all().flat_map(|v| backends().into_iter().map(move |d| (v, d)))
    {
        for output_len in [0, 1, 28, 32, 64, 100, 200] {
            let mut value = pattern(7, algorithm.digest_len());
            let (mut expected_value, mut expected) = (value.clone(), Vec::new());
            while expected.len() < output_len {
                expected_value = hmac_oracle(algorithm, b"key", &expected_value);
                expected.extend(&expected_value);
            }
            let mut output = vec![0; output_len];
            HashFunction::hmac(algorithm, b"key", dispatch).iterate_hmac(
                &mut value,
                &mut output,
                dispatch,
            );
            assert_eq!(
                (&output[..], value),
                (&expected[..output_len], expected_value),
                "{algorithm:?} {dispatch:?}"
            );
        }
    }
}

/// With this key, adding the tail's length carries from the low half of each word into the high.
#[test]
fn highwayhash_carries_across_halves() {
    let key = base16ct::lower::decode_vec(
        "d031b301d5d5e6db2fce60d6223809a4bb8c8ffc2e8a19132cf75c7a886a3f24",
    );
    let key = key.unwrap().try_into().unwrap();
    for dispatch in backends() {
        let digest =
            HashFunction::highway(&key, HighwayWidth::Bits64, dispatch).digest(&pattern(0, 7));
        assert_eq!(*digest, 0xf1f57c5d98adbad9u64.to_le_bytes());
    }
}

#[test]
fn hashing_allocates_nothing() {
    let message = pattern(0, 100_000);
    assert_eq!(count_allocations(|| drop(std::hint::black_box(vec![1]))), 1);
    for dispatch in backends() {
        let allocations = count_allocations(|| {
            for function in [
                HashFunction::plain(Computable::SHA256, dispatch),
                HashFunction::plain(Computable::SHA512, dispatch),
                HashFunction::plain(Algorithm::Sha3_256.computable().unwrap(), dispatch),
                HashFunction::plain(Algorithm::Blake2b.computable().unwrap(), dispatch),
                HashFunction::hmac(Keyable::SHA256, &message[..200], dispatch),
                HashFunction::hmac(Algorithm::Sha384.keyable().unwrap(), b"key", dispatch),
                HashFunction::siphash(&[1; 16], SipRounds::STANDARD, SipWidth::Bits128),
                HashFunction::siptree(&[1; 32], SipRounds::FAST, dispatch),
                HashFunction::highway(&[1; 32], HighwayWidth::Bits256, dispatch),
            ] {
                for len in [0, 1, 64, 1000, message.len()] {
                    let digest = function.digest(&message[..len]);
                    check(&function, &message[..len], &[3, 200], &digest);
                }
            }
        });
        assert_eq!(allocations, 0);
    }
}

#[test]
fn debug_output_shows_no_key_material() {
    let function = HashFunction::siphash(&[7; 16], SipRounds::STANDARD, SipWidth::Bits64);
    assert_eq!(format!("{function:?}"), "HashFunction { .. }");
}
