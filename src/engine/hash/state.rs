//! [`FunctionState`] is an enum over the states of all the algorithms. It lets the code above
//! handle any of them without generics or boxing.

use super::blake2b::Blake2b;
use super::crc::Crc;
use super::highway::HighwayHash;
use super::hmac::Hmac;
use super::merkle_damgard::MerkleDamgard;
use super::sha3::Sha3;
use super::siphash::SipHash;
use super::siptree::SipTreeHash;
use super::sm3::Sm3;
use super::stream::Buffered;
use super::unix_sum::UnixSum;
use super::xxhash::XxHash;

/// The state of any algorithm at any point in a message. Each is a [`super::StreamHash`]. Keyed
/// states wipe themselves when dropped.
#[derive(Clone)]
pub(super) enum FunctionState {
    MerkleDamgard(Buffered<MerkleDamgard>),
    Hmac(Buffered<Hmac>),
    Sip(Buffered<SipHash>),
    SipTree(Buffered<SipTreeHash>),
    Highway(Buffered<HighwayHash>),
    Sha3(Sha3),
    Blake2b(Blake2b),
    Sm3(Sm3),
    Crc(Crc),
    XxHash(XxHash),
    UnixSum(UnixSum),
}

/// Evaluates `$body` with `$inner` bound to whichever algorithm `$state` holds.
macro_rules! with_algorithm {
    ($state:expr, $inner:ident => $body:expr) => {
        match $state {
            FunctionState::MerkleDamgard($inner) => $body,
            FunctionState::Hmac($inner) => $body,
            FunctionState::Sip($inner) => $body,
            FunctionState::SipTree($inner) => $body,
            FunctionState::Highway($inner) => $body,
            FunctionState::Sha3($inner) => $body,
            FunctionState::Blake2b($inner) => $body,
            FunctionState::Sm3($inner) => $body,
            FunctionState::Crc($inner) => $body,
            FunctionState::XxHash($inner) => $body,
            FunctionState::UnixSum($inner) => $body,
        }
    };
}

pub(super) use with_algorithm;
