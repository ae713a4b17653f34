//! Divides records among several outputs, called parts, as `hashkit split` does.
//!
//! A [`SplitJob`] reads the inputs, and [`dealer`] sends each record to its part. There are three
//! ways to choose the part:
//!
//! - For parts of exact sizes, a first pass counts the records of each group. [`quota`] turns the
//!   counts into sizes, and the second pass fills them at random.
//! - With a key, one pass is enough, because the hash of the key decides. The hashes must be
//!   spread over their whole range.
//! - With a key and [`balance`], a first pass counts the records of each key, and a search assigns
//!   the keys so that the parts come near their shares.
//!
//! Groups and keys are read by the [`SampleExtractor`](super::sample::SampleExtractor), so that a
//! field means the same to `split` as to `sample`.

mod balance;
mod dealer;
mod error;
mod job;
mod quota;

pub use self::error::SplitError;
pub use self::job::{SplitJob, SplitMethod};
