//! What each algorithm can do. A function that needs a capability takes the type that proves it, so
//! the check is made once, where the algorithm is chosen.
//!
//! | The algorithm can              | Shown by                                 |
//! |--------------------------------|------------------------------------------|
//! | Hash a stream                  | [`Computable`]                           |
//! | Resume from a checkpoint       | [`Resumable`]                            |
//! | Serve HMAC and the DRBG        | [`Keyable`]                              |
//! | Run in lanes                   | [`super::Hasher::lane_family`]           |
//! | Combine the results of ranges  | [`super::HashFunction::combines_ranges`] |
//! | Be meant by a bare digest      | [`Algorithm::is_meant_by_bare_digest`]   |

use std::fmt;
use std::ops::Deref;

use super::algorithm::{Algorithm, Definition, Use};
use crate::engine::hash::kernel::{ChainingValue, Compression};

/// Defines a wrapper that derefs to the less specific type inside it.
macro_rules! capability {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name($inner);

        impl Deref for $name {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    };
}

capability! {
    /// An algorithm that hashkit can compute. That says nothing of its strength.
    Computable(Algorithm)
}

capability! {
    /// An algorithm whose state can be stored as a [`super::Midstate`].
    Resumable(Computable)
}

capability! {
    /// An algorithm that HMAC can be built on.
    Keyable(Computable)
}

impl Algorithm {
    pub const fn computable(self) -> Option<Computable> {
        match self.definition() {
            Some(_) => Some(Computable(self)),
            None => None,
        }
    }

    pub fn resumable(self) -> Option<Resumable> {
        let computable = self.computable().filter(|_| self.has_use(Use::Checkpoints));
        computable.map(Resumable)
    }

    pub fn keyable(self) -> Option<Keyable> {
        let computable = self.computable().filter(|_| self.has_use(Use::Hmac));
        computable.map(Keyable)
    }
}

impl Computable {
    pub const SHA256: Self = Self(Algorithm::Sha256);
    pub const SHA384: Self = Self(Algorithm::Sha384);
    pub const SHA512: Self = Self(Algorithm::Sha512);
    pub const BLAKE2B: Self = Self(Algorithm::Blake2b);

    /// Returns every computable algorithm, including each length of BLAKE2b.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Algorithm::all().filter_map(Algorithm::computable)
    }

    /// Returns the algorithms to offer by name. Of the short BLAKE2b's, that is only the common
    /// one of 256 bits.
    pub fn usual() -> impl Iterator<Item = Self> + Clone {
        Self::all()
            .filter(|it| !matches!(it.0, Algorithm::ShortBlake2b(_)) || it.digest_len() == 32)
    }

    pub(super) fn definition(self) -> Definition {
        self.0.definition().expect("checked on construction")
    }

    /// Returns the compression function and the initial value of a resumable or keyable algorithm.
    pub(super) fn merkle_damgard(self) -> (Compression, ChainingValue) {
        match self.definition() {
            Definition::MerkleDamgard(compression, initial) => (compression, *initial),
            _ => unreachable!("no other construction has checkpoints or HMAC"),
        }
    }
}

impl Resumable {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Algorithm::all().filter_map(Algorithm::resumable)
    }

    /// Returns the length of the chaining value in bytes. The digest may be shorter: SHA-384 keeps
    /// 48 bytes of 64.
    pub fn state_len(self) -> usize {
        self.compression().state_len()
    }

    pub(super) fn compression(self) -> Compression {
        self.merkle_damgard().0
    }
}

impl Keyable {
    pub const SHA256: Self = Self(Computable::SHA256);
    pub const SHA512: Self = Self(Computable::SHA512);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Algorithm::all().filter_map(Algorithm::keyable)
    }

    /// Returns the keyable algorithms that are strong.
    pub fn trusted() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|algorithm| algorithm.is_trusted())
    }
}
