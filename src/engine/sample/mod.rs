//! Exact random samples of records.
//!
//! Three layers keep apart, so that any method works on any format:
//!
//! - [`input`] turns files, pipes and archives into chunks of bytes;
//! - [`records`](super::records) finds the records in a chunk, and their weights, groups and keys;
//! - a sampler chooses among them: [`FixedSampler`] a number, [`RateSampler`] a share.
//!
//! A reader of records drives the three. [`Seeker`] instead probes plain files at random offsets, and
//! a [`SampleState`] carries a fixed sample from one process to another to be merged.

mod columns;
mod fault;
mod fixed;
mod rate;
mod reservoir;
mod seek;
mod selection;
mod state;
mod store;

use std::io;

pub use self::columns::{SampleColumns, SampleFields};
pub use self::fault::Fault;
pub use self::fixed::{Design, FixedSampler, Sample};
pub use self::rate::{KeyHasher, RateSampler, Rule};
pub use self::seek::Seeker;
pub use self::selection::Selection;
pub use self::state::{Recipe, SampleState, StateError};
use crate::engine::records::Record;

/// Where chosen records go.
pub trait Sink: Send {
    fn preamble(&mut self, lines: &[u8]) -> io::Result<()>;
    fn header(&mut self, record: &[u8]) -> io::Result<()>;
    fn record(&mut self, record: Record) -> io::Result<()>;
    fn flush(&mut self) -> io::Result<()>;
}
