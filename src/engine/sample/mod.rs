//! Exact random samples and splits of records.
//!
//! [`records`](super::records) finds the records of any format, and a [`SampleExtractor`] takes
//! their weights, groups, keys and times on the threads that parse them. A selector then gets them
//! in order, and what it chooses leaves through a [`RecordWriter`]:
//!
//! - [`FixedSampler`] holds a number of records for each group until the input ends;
//! - [`ClockSampler`] does so for one window of time after another;
//! - [`Router`] sends each record on at once, to one of any number of outputs. For a split of exact
//!   sizes, the [`SplitJob`] counts them first.
//!
//! [`Seeker`] instead probes plain files at random offsets, and a [`SampleState`] carries a fixed
//! sample from one process to another to be merged. [`Apart`] merges those of several threads.

mod apart;
mod clock;
mod columns;
mod decimal;
mod design;
mod error;
mod fixed;
mod fixed_sample;
mod groups;
mod keep;
mod key;
mod quota;
mod recipe;
mod reservoir;
mod router;
mod seek;
mod selection;
mod share;
mod split;
mod state;
mod store;
mod thinning;
mod time;
mod writer;

pub use self::apart::Apart;
pub use self::clock::ClockSampler;
pub use self::columns::{FieldRoles, SampleColumns, SampleExtractor};
pub use self::design::Design;
pub use self::error::SampleError;
pub use self::fixed::FixedSampler;
pub use self::fixed_sample::FixedSample;
pub use self::keep::KeepRule;
pub use self::key::KeyHasher;
pub use self::recipe::{Recipe, TimeField};
pub use self::router::Router;
pub use self::seek::Seeker;
pub use self::selection::{SampleWriter, Selection};
pub use self::share::{Share, Shares};
pub use self::split::{SplitError, SplitJob};
pub use self::state::{Kinship, SampleState, StateError};
pub use self::time::{TimePattern, TimeUnit, Windows};
pub use self::writer::{Annotations, RecordWriter};
