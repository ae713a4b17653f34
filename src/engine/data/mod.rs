//! The jobs on records: lines, CSV rows, JSON objects and the like.
//!
//! - [`split`] divides records among several outputs.
//! - [`dedup`] keeps the first record of each key.
//! - [`shuffle`] puts records in random order.
//! - [`sample`] draws random samples.
//! - [`masking`] replaces lines, fields or the matches of patterns with their keyed hashes.
//!
//! The jobs are built from these modules, none of which imports a job:
//!
//! - [`records`] reads records, and finds and edits their fields.
//! - [`passes`] runs the reader over all the inputs, once or twice.
//! - [`writer`] writes records to an output, below their preamble and header row.
//! - [`groups`] is a hash table from a field's value to whatever a job keeps for that value.
//! - [`key`] assigns records to parts by the hash of a field, and [`hash_coverage`] notices keys that
//!   the same hash has already filtered.
//! - [`share`] and [`decimal`] parse fractions and other decimal numbers without rounding.

mod decimal;
pub mod dedup;
pub mod groups;
pub mod hash_coverage;
pub mod key;
pub mod masking;
pub mod passes;
pub mod records;
pub mod sample;
pub mod share;
pub mod shuffle;
pub mod split;
pub mod writer;
