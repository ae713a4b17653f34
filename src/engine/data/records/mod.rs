//! Splits input into records and finds their fields, on several threads. What is then done with the
//! records (sampling, masking) is up to the caller.
//!
//! A [`ReadPlan`] says how records are delimited and which fields are wanted. A [`RecordReader`]
//! applies the plan to any number of inputs. Its caller supplies two things:
//!
//! - an [`Extractor`], which takes the values it needs from each [`Row`], on any thread;
//! - a [`Consumer`], which receives the [`Records`] in input order, with the extracted values.
//!
//! # Example
//!
//! Take a CSV file with a header, in which one record has a quoted newline. Real chunks hold
//! 256 KiB, but suppose that this file arrives in three tiny ones (`⏎` is a newline):
//!
//! ```text
//! chunk A:  id,note⏎1,ok⏎2,"t
//! chunk B:  wo⏎lines"⏎3,fine⏎4,
//! chunk C:  ok⏎5,end⏎
//! ```
//!
//! Chunk A goes to the [`Opening`], since nothing can be parsed until the line ending, delimiter
//! and header are known. The opening consumes `id,note⏎` and builds the [`Schema`]. The rest of A
//! goes to the joiner, which delivers `1,ok⏎` and carries `2,"t` over to the next chunk.
//!
//! B and C can then be parsed at the same time. A thread cannot know whether its chunk starts
//! inside quotes, so it guesses that a record starts after the first newline, and parses from
//! there. The joiner takes the chunks in order. It finishes the carried record, which shows where
//! the next one really starts:
//!
//! | Chunk | Its thread parses | The joiner finishes | The guess was | Carried over |
//! |---|---|---|---|---|
//! | B | `lines"⏎`, `3,fine⏎` | `2,"two⏎lines"⏎` | wrong | `4,` |
//! | C | `5,end⏎` | `4,ok⏎` | right | nothing |
//!
//! So the joiner discards the work on B, with any errors in it, and parses B again from `3,fine⏎`.
//! It uses the work on C as it is. The consumer receives the header, and then `1,ok⏎`,
//! `2,"two⏎lines"⏎`, `3,fine⏎`, `4,ok⏎` and `5,end⏎`, numbered 2 to 6. Where the chunks end must
//! never affect the records, their numbers or the errors.
//!
//! # Terms
//!
//! - **record**: one unit of input, with its terminator. It is usually a line, but can be several.
//!   Its **content** is the record without its BOM and line ending.
//! - **row**: a record seen as a set of fields. In a table, an **empty row** such as `,,` is not
//!   offered to the consumer.
//! - **position**: a record's place in the numbering, which runs on across inputs. Headers,
//!   preamble lines, empty rows and skipped records each take a position too.
//! - **chunk**: the bytes of one read. It can start and end in the middle of a record.
//! - **batch**: the result of parsing the whole records in a chunk, or one record that spans
//!   chunks.
//! - **suspect**: a record that a fast search of the chunk has picked out for the slow checks in
//!   `audit`, for example because it contains a name from the header.
//! - **ambiguity**: input with two plausible readings that would give different results. An
//!   [`Ambiguity`] is an error.
//! - **doubt**: odd input that can still be read correctly. A [`Doubt`] is a warning.
//! - **preamble**: the lines above the header or first record, such as a title or comments.
//! - **heading**: the preamble and the header together.
//! - **run**: one invocation of a command, over all its inputs.
//!
//! # Mapped chunks
//!
//! Another process can change a memory-mapped file at any time, so parsers never see mapped bytes.
//! They arrive as [`VolatileBytes`](crate::engine::sys::volatile::VolatileBytes), which is not a
//! slice, and are handled in one of two ways. If the records are plain lines, no field is needed
//! and the consumer wants few of them, the newlines are counted in place. Only the requested
//! records and the partial lines at the chunk's two ends are copied. In every other case the whole
//! chunk is copied first, and parsed like a chunk that was read.
//!
//! # Files
//!
//! | Job | Modules |
//! |---|---|
//! | The caller's request | `plan`, `layout`, `names`, `consumer` |
//! | The first lines of an input | `opening`, `bare_cr`, `heading`, `column_names`, `schema` |
//! | Chunks to records | `reader`, `parser`, `framing`, `batch`, `joiner` |
//! | Records to values | `row`, `plain_rows`, `stored_rows`, `fields`, `weight` |
//! | Searching and editing records | `texts`, `unescaped`, `edit` |
//! | Checks across inputs | `survey` |
//! | Checks of single rows | `audit`, `odd_quotes`, `repeats` |
//! | Reporting | `error`, `warning`, `excerpt` |

mod audit;
mod bare_cr;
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
mod names;
mod odd_quotes;
mod opening;
mod parser;
mod plain_rows;
mod plan;
mod reader;
mod repeats;
mod row;
mod schema;
mod stored_rows;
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
pub use self::names::{FieldName, FieldRequest};
pub use self::opening::{FirstRows, Opening};
pub use self::parser::{Columns, Extractor};
pub use self::plain_rows::PlainRows;
pub use self::plan::{ReadPlan, ReadPurpose, RecordFormat, RecordStart};
pub use self::reader::RecordReader;
pub use self::row::Row;
pub use self::schema::Schema;
pub use self::stored_rows::StoredRows;
pub use self::survey::InputChecks;
pub use self::texts::{Text, TextKind, TextScratch};
pub use self::unescaped::{Unescaped, read_json_escape};
pub use self::warning::{Doubt, RecordWarning, Warn};
