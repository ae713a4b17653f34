//! The grammar of each kind of field: where one lies in a record, and what value it stands for.

pub mod columns;
mod csv;
pub mod json;
pub mod logfmt;
mod positions;
pub mod shortcut;
