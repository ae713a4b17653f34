//! The flags and messages for reading records and fields, shared by `sample`, `split` and masking.
//!
//! [`args`] defines the flags, and [`plan`] turns them into the engine's `ReadPlan`.
//! [`by_extension`] picks the format when no flag does. [`explain`](mod@explain) turns the reader's
//! errors and warnings into messages that suggest a remedy.

mod args;
mod by_extension;
mod explain;
mod plan;

pub use self::args::{FormatArgs, RecordArgs};
pub use self::explain::{explain, flag_list, place, record_error, warn};
pub use self::plan::{field_list, field_name, first_that_holds, last_field, seek_obstacle};
