//! The reasons for which `update` leaves a manifest as it was, because of how it is written.

use crate::engine::hash::{Algorithm, Computable};

/// Why a manifest cannot be updated.
#[derive(Debug, thiserror::Error)]
pub enum NotUpdatable {
    #[error("it is in UTF-16, which hashkit does not write; save it as UTF-8")]
    Utf16,
    #[error("it is signed, and a change would break the signature")]
    Signed,
    #[error("it is damaged")]
    Damaged,
    #[error("it is in another tool's format, which hashkit reads but does not write")]
    Structured,
    #[error("it has cksum's decimal lines, which update does not write; list with cksum -a crc32")]
    Decimal,
    #[error("line {0} is not in a form that hashkit writes")]
    Foreign(u64),
    #[error("line {0} names no file")]
    Unnamed(u64),
    #[error("line {0} has a part digest, which update does not write; list the files again")]
    PartDigest(u64),
    #[error("its digests are {0}, which hashkit cannot compute")]
    Uncomputable(Algorithm),
    #[error("it has no digest to tell the algorithm by; give -a")]
    NoAlgorithm,
    #[error("it mixes {} and {}; give -a for the new entries", **.0, **.1)]
    MixedAlgorithms(Computable, Computable),
    #[error("its digests are {}, and -a cannot change that", **.0)]
    OtherAlgorithm(Computable),
}

/// Why the changes cannot be written so that `verify` would read them.
#[derive(Debug)]
pub enum Unwritable {
    Name(Vec<u8>),
    /// Each line is valid alone, but the whole text would be parsed as another format, or as
    /// damaged.
    Whole,
}
