//! Compares whole hash functions with independent crates (the "oracles"), over random keys, message
//! lengths and ways of dividing a message among `update` calls. It also tests midstates, and that
//! hashing does not allocate.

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
    Algorithm, Computable, HashFunction, HighwayWidth, KernelSelector, MessageBatch, Midstate,
    SipRounds, SipWidth,
};
use crate::engine::sys::memory::count_allocations;

/// Evaluates `$body` with the type `$hash` set to the oracle for `$algorithm`.
macro_rules! with_oracle {
    ($algorithm:expr, $hash:ident => $body:expr) => {
        with_oracle!($algorithm, $hash => $body;
            sha2::Sha224 sha2::Sha256 sha2::Sha384 sha2::Sha512 sha2::Sha512_224 sha2::Sha512_256 sha1::Sha1 md5::Md5)
    };
    ($algorithm:expr, $hash:ident => $body:expr; $($library:ident::$name:ident)*) => {
        match $algorithm.algorithm() {
            $(Algorithm::$name => {
                type $hash = $library::$name;
                $body
            })*
            other => panic!("{other} has no oracle"),
        }
    };
}

pub fn plain_oracle(algorithm: Computable, message: &[u8]) -> Vec<u8> {
    with_oracle!(algorithm, Hash => Hash::digest(message).to_vec())
}

pub fn hmac_oracle(algorithm: Computable, key: &[u8], message: &[u8]) -> Vec<u8> {
    with_oracle!(algorithm, Hash => {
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
        for algorithm in Computable::all() {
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
        for algorithm in Computable::all() {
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
        for algorithm in Computable::all() {
            let plain: Vec<_> = messages.iter().map(|message| plain_oracle(algorithm, message)).collect();
            let keyed = messages.iter().map(|message| hmac_oracle(algorithm, b"key", message)).collect();
            for (function, expected) in [
                (HashFunction::plain(algorithm, Dispatch::detect()), plain),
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
    for algorithm in Computable::all() {
        let function = HashFunction::plain(algorithm, Dispatch::detect());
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
            assert_eq!(*resumed.finish(), plain_oracle(algorithm, &message));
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
        HashFunction::hmac(algorithm, b"key", dispatch),
        HashFunction::siphash(&[1; 16], SipRounds::STANDARD, SipWidth::Bits64),
        HashFunction::highway(&[1; 32], HighwayWidth::Bits64, dispatch),
    ] {
        assert_eq!(keyed.hasher().midstate(), None);
        assert!(keyed.resume(&midstate).is_none());
    }
}

#[test]
fn a_malformed_midstate_is_refused() {
    let algorithm = Computable::SHA512;
    let read = |offset, len| Midstate::from_bytes(algorithm, offset, &vec![7; len]).err();
    assert_eq!(read(128, 64), None);
    assert_eq!(read(128, 48), Some(InvalidMidstate::Length(algorithm)));
    assert_eq!(read(128, 65), Some(InvalidMidstate::Length(algorithm)));
    assert_eq!(read(64, 64), Some(InvalidMidstate::Offset(64)));
    assert_eq!(read(1 << 61, 64), Some(InvalidMidstate::Offset(1 << 61)));
    assert_eq!(read(0, 64), Some(InvalidMidstate::Start));
}

#[test]
fn plain_hashes_and_hmac_agree_at_every_padding_boundary() {
    for (algorithm, len) in
        Computable::all().flat_map(|algorithm| (0..=260).map(move |len| (algorithm, len)))
    {
        let (message, dispatch) = (pattern(0, len), Dispatch::detect());
        assert_eq!(
            *HashFunction::plain(algorithm, dispatch).digest(&message),
            plain_oracle(algorithm, &message)
        );
        let tag = HashFunction::hmac(algorithm, &message, dispatch).digest(&message);
        assert_eq!(*tag, hmac_oracle(algorithm, &message, &message));
    }
}

#[test]
fn an_iterated_hmac_is_the_hmac_of_each_value_before() {
    for (algorithm, dispatch) in
        Computable::all().flat_map(|v| backends().into_iter().map(move |d| (v, d)))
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
                HashFunction::hmac(Computable::SHA256, &message[..200], dispatch),
                HashFunction::hmac(Algorithm::Sha384.computable().unwrap(), b"key", dispatch),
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
