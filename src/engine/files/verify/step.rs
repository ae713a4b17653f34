//! A [`Step`]: the unit in which the modes of `verify` describe their work.

use std::time::Instant;

use super::expected::Target;
use super::finding::Finding;
use super::parts::PartTarget;

/// One position in the output.
pub enum Step {
    Check(Target),
    /// A check that is left for the next run if its turn comes after this time.
    CheckBefore(Target, Instant),
    /// A check of a file whose entries may be far apart in the manifest. The file is read once, and
    /// its first finding is reported here. The rest are held under this key for later `Held` steps.
    CheckAhead(Target, usize),
    /// Reports the next finding that is held under this key.
    Held(usize),
    /// A check of a part digest, which takes a read of its own.
    CheckParts(Box<PartTarget>),
    /// A finding that needs no hashing.
    Found(Box<Finding>),
}
