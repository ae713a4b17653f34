//! Exact random samples of records.
//!
//! Three layers keep apart, so that any method works on any format:
//!
//! - [`input`] turns files, pipes and archives into chunks of bytes;
//! - [`records`](super::records) finds the records in a chunk, and their weights, groups and keys;
//! - a [`Sampler`] chooses among them: [`FixedSampler`] a number, [`RateSampler`] a share.
//!
//! [`Population`] drives the three. [`Seeker`] instead probes plain files at random offsets, and
//! a [`SampleState`] carries a fixed sample from one process to another to be merged.

mod fault;
mod fixed;
mod rate;
mod reservoir;
mod seek;
mod selection;
mod state;
mod store;
mod stream;

use std::io;

pub use self::fault::{Excerpt, Failure, Fault};
pub use self::fixed::{Design, FixedSampler, Sample};
pub use self::rate::{KeyHasher, RateSampler, Rule};
pub use self::seek::Seeker;
pub use self::selection::Selection;
pub use self::state::{Recipe, SampleState, StateError};
pub use self::stream::{Population, Sampler, Tally};

#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    /// Its place among all the records of all inputs, from 1. Headers and empty rows have one.
    pub number: u64,
    /// As they came in, with the terminator.
    pub bytes: &'a [u8],
}

/// Where chosen records go.
pub trait Sink: Send {
    fn header(&mut self, record: &[u8]) -> io::Result<()>;
    fn record(&mut self, record: Record) -> io::Result<()>;
    fn flush(&mut self) -> io::Result<()>;
}
