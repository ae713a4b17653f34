//! The grammar of each kind of field: where one lies in a record, and what value it stands for.

pub mod columns;
pub mod csv;
pub mod json;
pub mod logfmt;
pub mod paths;
mod positions;
pub mod shortcut;
