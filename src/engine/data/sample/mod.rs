//! Exact random samples of records.
//!
//! A [`Population`] reads the inputs. On the threads that parse them, a [`SampleExtractor`] takes
//! each record's weight, group, key and time. A group is a field's value, or its [`shape`]. One of
//! three samplers then gets the records in order:
//!
//! - [`RateSampler`] decides on each record as it arrives, and holds none (`-p`).
//! - [`FixedSampler`] holds up to N records of each group until the input ends (`-n`). Its
//!   [`FixedSample`] has a [`reservoir`] of record ids for each group, and one [`store`] of bytes.
//! - [`ClockSampler`] takes a fixed sample of each window of wall-clock time (`-n --every`).
//!
//! A [`FixedJob`] has two faster ways to a fixed sample, which it tries first if the [`Strategy`]
//! allows: [`seek`] probes plain files at random offsets, and [`parallel_files`] samples several
//! compressed files at once.
//!
//! A [`SampleWriter`] prints a fixed sample. Or the sample is saved as a [`SampleState`], with its
//! [`SampleSettings`], so that a [`Merger`] in another process can combine it with others.

mod clock;
mod columns;
mod error;
mod fixed_job;
mod fixed_sample;
mod fixed_sampler;
mod keep;
mod parallel_files;
mod population;
mod rate;
mod reservoir;
mod seek;
mod selection;
mod settings;
mod shape;
mod state;
mod store;
mod strategy;
mod time;

pub use self::clock::ClockSampler;
pub use self::columns::{FieldRoles, SampleColumns, SampleExtractor};
pub use self::error::{JobError, SampleError};
pub use self::fixed_job::{Drawn, FixedJob};
pub use self::fixed_sample::FixedSample;
pub use self::fixed_sampler::FixedSampler;
pub use self::keep::KeepRule;
pub use self::population::{InputNotice, Population, ReadOptions};
pub use self::rate::RateSampler;
pub use self::reservoir::ReservoirSpec;
pub use self::selection::{SampleWriter, Selection};
pub use self::settings::{SampleSettings, Setting, TimeField};
pub use self::shape::SHAPE_RULE;
pub use self::state::{
    MergeError, Merger, OverwriteError, OverwriteGuard, Overwritten, SampleState, StateError,
};
pub use self::strategy::{Method, MethodRequest, SeedUse, SeekObstacle, Strategy};
pub use self::time::{TimePattern, TimeUnit, TimeWindows};
