//! The grammar of each field syntax: where a field lies in a record, and how its value is decoded.
//!
//! [`columns`] handles fields that are identified by position, with [`csv`] for quoted records and
//! [`shortcut`] as a fast path. [`json`] and [`logfmt`] look up one field by key, and [`paths`]
//! matches many keys in one pass, for masking. `positions` iterates over delimiters.

pub mod columns;
pub mod csv;
pub mod json;
pub mod logfmt;
pub mod paths;
mod positions;
pub mod shortcut;
