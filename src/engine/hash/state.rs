//! [`FunctionState`] is an enum over the states of all the algorithms. It lets the code above
//! handle any of them without generics or boxing.

use super::highway::HighwayHash;
use super::hmac::Hmac;
use super::plain::PlainHash;
use super::siphash::SipHash;
use super::siptree::SipTreeHash;
use super::{BlockHash, Compression, Digest};

/// The state of any of the algorithms, between blocks. Keyed states wipe themselves when dropped.
#[derive(Clone)]
pub(super) enum FunctionState {
    Plain(PlainHash),
    Hmac(Hmac),
    Sip(SipHash),
    SipTree(SipTreeHash),
    Highway(HighwayHash),
}

/// Evaluates `$body` with `$inner` bound to whichever algorithm `$state` holds.
macro_rules! with_algorithm {
    ($state:expr, $inner:ident => $body:expr) => {
        match $state {
            FunctionState::Plain($inner) => $body,
            FunctionState::Hmac($inner) => $body,
            FunctionState::Sip($inner) => $body,
            FunctionState::SipTree($inner) => $body,
            FunctionState::Highway($inner) => $body,
        }
    };
}

pub(super) use with_algorithm;

impl FunctionState {
    pub(super) fn block_len(&self) -> usize {
        with_algorithm!(self, state => state.block_len())
    }

    pub(super) fn absorb(&mut self, blocks: &[u8]) {
        with_algorithm!(self, state => state.absorb(blocks));
    }

    pub(super) fn finish(&mut self, tail: &[u8], length: u64) -> Digest {
        with_algorithm!(self, state => state.finish(tail, length))
    }

    pub(super) fn compression(&self) -> Option<Compression> {
        match self {
            Self::Plain(hash) => Some(hash.compression),
            Self::Hmac(hmac) => Some(hmac.inner.compression),
            Self::Sip(_) | Self::SipTree(_) | Self::Highway(_) => None,
        }
    }
}
