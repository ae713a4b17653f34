//! The xxHash family with its default seed, from the twox-hash crate. Each digest is the hash as a
//! big-endian integer, which is how xxhsum prints it.

use std::hash::Hasher as _;

use twox_hash::{XxHash3_64, XxHash3_128, XxHash32, XxHash64};

use super::{Digest, StreamHash};
use crate::engine::hash::kernel::kernel_input;
use crate::engine::sys::volatile::VolatileBytes;

#[derive(Clone, Copy)]
pub(super) enum XxHashKind {
    Xxh32,
    Xxh64,
    Xxh3,
    Xxh128,
}

/// The two XXH3 states are boxed, since they would otherwise double the size of every hasher.
#[derive(Clone)]
pub(super) enum XxHash {
    Xxh32(XxHash32),
    Xxh64(XxHash64),
    Xxh3(Box<XxHash3_64>),
    Xxh128(Box<XxHash3_128>),
}

impl XxHash {
    pub fn new(kind: XxHashKind) -> Self {
        match kind {
            XxHashKind::Xxh32 => Self::Xxh32(XxHash32::default()),
            XxHashKind::Xxh64 => Self::Xxh64(XxHash64::default()),
            XxHashKind::Xxh3 => Self::Xxh3(Box::default()),
            XxHashKind::Xxh128 => Self::Xxh128(Box::default()),
        }
    }
}

impl StreamHash for XxHash {
    fn output_len(&self) -> usize {
        match self {
            Self::Xxh32(_) => 4,
            Self::Xxh64(_) | Self::Xxh3(_) => 8,
            Self::Xxh128(_) => 16,
        }
    }

    fn update(&mut self, bytes: VolatileBytes<'_>) {
        let bytes = kernel_input(bytes);
        match self {
            Self::Xxh32(state) => state.write(bytes),
            Self::Xxh64(state) => state.write(bytes),
            Self::Xxh3(state) => state.write(bytes),
            Self::Xxh128(state) => state.write(bytes),
        }
    }

    fn finish(&mut self) -> Digest {
        match &*self {
            Self::Xxh32(state) => Digest::copy_of(&state.finish_32().to_be_bytes()),
            Self::Xxh64(state) => Digest::copy_of(&state.finish().to_be_bytes()),
            Self::Xxh3(state) => Digest::copy_of(&state.finish().to_be_bytes()),
            Self::Xxh128(state) => Digest::copy_of(&state.finish_128().to_be_bytes()),
        }
    }
}
