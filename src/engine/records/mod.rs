//! From bytes to records and their fields. Nothing here knows what becomes of them.
//!
//! A [`ReadPlan`] says how records are framed and which fields are wanted. A [`RecordReader`]
//! follows it over any number of inputs, and its caller brings two things:
//!
//! - an [`Extractor`], which takes what it needs from each [`Row`] of a chunk, on any thread;
//! - a [`Consumer`], which gets the [`Records`] of each chunk in order, with what was extracted.

mod audit;
mod batch;
mod column_names;
mod consumer;
mod edit;
mod error;
mod excerpt;
mod fields;
mod framing;
mod heading;
mod joiner;
mod layout;
mod lone;
mod names;
mod odd_quotes;
mod opening;
mod parser;
mod plain_rows;
mod plan;
mod reader;
mod repeats;
mod returns;
mod row;
mod schema;
mod survey;
#[cfg(test)]
mod tests;
mod texts;
mod unescaped;
mod warning;
pub mod weight;

pub use self::batch::{Record, Records};
pub use self::consumer::{Consumer, RecordCounts};
pub use self::error::{Ambiguity, ReadCause, ReadError, RecordError, RowError, Unusable};
pub use self::excerpt::Excerpt;
pub use self::heading::Heading;
pub use self::layout::{FieldSyntax, RecordLayout};
pub use self::lone::LoneRows;
pub use self::names::{FieldName, FieldRequest};
pub use self::opening::{FirstRows, Opening};
pub use self::parser::{Columns, Extractor};
pub use self::plain_rows::PlainRows;
pub use self::plan::{ReadPlan, ReadPurpose, RecordFormat, RecordStart};
pub use self::reader::RecordReader;
pub use self::row::Row;
pub use self::schema::Schema;
pub use self::survey::Survey;
pub use self::texts::{Text, TextKind, TextScratch};
pub use self::unescaped::{Unescaped, read_json_escape};
pub use self::warning::{Doubt, RecordWarning, Warn};
