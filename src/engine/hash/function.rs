//! A hash function with its key and kernel chosen: the one type that callers pass around.

use super::highway::HighwayHash;
use super::hmac::Hmac;
use super::sha2::{InitialValue, Sha2};
use super::siphash::SipHash;
use super::siptree::SipTreeHash;
use super::{BlockHash, Digest, Hasher, HighwayWidth, Sha2Variant, SipRounds, SipWidth};
use crate::engine::dispatch::Dispatch;

/// The state of any of the algorithms, between blocks. Keyed states wipe themselves when dropped.
#[derive(Clone)]
pub(super) enum State {
    Sha256(Sha2<u32>),
    Sha512(Sha2<u64>),
    Hmac256(Hmac<u32>),
    Hmac512(Hmac<u64>),
    Sip(SipHash),
    SipTree(SipTreeHash),
    Highway(HighwayHash),
}

/// Evaluates `$body` with `$inner` bound to whichever algorithm `$state` holds.
macro_rules! with_algorithm {
    ($state:expr, $inner:ident => $body:expr) => {
        match $state {
            State::Sha256($inner) => $body,
            State::Sha512($inner) => $body,
            State::Hmac256($inner) => $body,
            State::Hmac512($inner) => $body,
            State::Sip($inner) => $body,
            State::SipTree($inner) => $body,
            State::Highway($inner) => $body,
        }
    };
}

impl State {
    pub(super) fn block_len(&self) -> usize {
        fn of<H: BlockHash>(_: &H) -> usize {
            H::BLOCK_LEN
        }
        with_algorithm!(self, state => of(state))
    }

    pub(super) fn absorb(&mut self, blocks: &[u8]) {
        with_algorithm!(self, state => state.absorb(blocks));
    }

    pub(super) fn finish(&mut self, tail: &[u8], length: u64) -> Digest {
        with_algorithm!(self, state => state.finish(tail, length))
    }

    pub(super) fn family(&self) -> Family {
        match self {
            Self::Sha256(_) | Self::Hmac256(_) => Family::Sha256,
            Self::Sha512(_) | Self::Hmac512(_) => Family::Sha512,
            Self::Sip(_) | Self::SipTree(_) | Self::Highway(_) => Family::Other,
        }
    }
}

/// Functions of one SHA-2 family share a compression function, and so can share a lane kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Sha256,
    Sha512,
    Other,
}

/// A prepared function. Each message starts from a copy, so a key is processed only once.
#[derive(Clone)]
pub struct HashFunction(State);

impl HashFunction {
    pub fn sha2(variant: Sha2Variant, dispatch: Dispatch) -> Self {
        let len = variant.output_len();
        Self(match variant.initial_value() {
            InitialValue::Narrow(words) => State::Sha256(Sha2::new(words, len, dispatch)),
            InitialValue::Wide(words) => State::Sha512(Sha2::new(words, len, dispatch)),
        })
    }

    pub fn hmac(variant: Sha2Variant, key: &[u8], dispatch: Dispatch) -> Self {
        let len = variant.output_len();
        Self(match variant.initial_value() {
            InitialValue::Narrow(words) => {
                State::Hmac256(Hmac::new(&Sha2::new(words, len, dispatch), key))
            }
            InitialValue::Wide(words) => {
                State::Hmac512(Hmac::new(&Sha2::new(words, len, dispatch), key))
            }
        })
    }

    /// The digest is the reference implementation's output bytes: little-endian words.
    pub fn siphash(key: &[u8; 16], rounds: SipRounds, width: SipWidth) -> Self {
        Self(State::Sip(SipHash::new(key, rounds, width)))
    }

    /// The digest is the 64-bit result as little-endian bytes.
    pub fn siptree(key: &[u8; 32], rounds: SipRounds, dispatch: Dispatch) -> Self {
        Self(State::SipTree(SipTreeHash::new(key, rounds, dispatch)))
    }

    /// The digest is the result's words in order, each as little-endian bytes.
    pub fn highway(key: &[u8; 32], width: HighwayWidth, dispatch: Dispatch) -> Self {
        Self(State::Highway(HighwayHash::new(key, width, dispatch)))
    }

    pub fn output_len(&self) -> usize {
        with_algorithm!(&self.0, state => state.output_len())
    }

    pub fn family(&self) -> Family {
        self.0.family()
    }

    /// [`Hmac::iterate`], for a function made by [`Self::hmac`].
    pub(in crate::engine) fn iterate_hmac(
        &self,
        value: &mut [u8],
        output: &mut [u8],
        dispatch: Dispatch,
    ) {
        match &self.0 {
            State::Hmac256(hmac) => hmac.iterate_fast(value, output, dispatch),
            State::Hmac512(hmac) => hmac.iterate(value, output),
            _ => unreachable!("only the DRBG calls this, with its HMAC"),
        }
    }

    /// Starts a message that comes in pieces.
    pub fn hasher(&self) -> Hasher {
        Hasher::new(self.0.clone())
    }

    /// Hashes a message that is all in memory.
    #[inline]
    pub fn digest(&self, message: &[u8]) -> Digest {
        with_algorithm!(&self.0, state => state.digest(message))
    }
}

/// Shows nothing of the state, which may stand for a key.
impl std::fmt::Debug for HashFunction {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("HashFunction")
            .finish_non_exhaustive()
    }
}
