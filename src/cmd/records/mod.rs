//! The flags and messages for reading and writing records, shared by every command that does.
//!
//! [`args`] defines the flags, and [`plan`] turns them into the engine's `ReadPlan`.
//! [`by_extension`] picks the format when no flag does. [`explain`](mod@explain) turns the reader's
//! errors and warnings into messages that suggest a remedy. [`output`] is the flag `-o`, and
//! [`passes`] has what `split`, `dedup` and `shuffle` have in common. [`values`] parses other shared
//! flags, and [`summary`] has the shared parts of the closing report.

mod args;
mod by_extension;
mod explain;
mod output;
pub mod passes;
mod plan;
pub mod summary;
pub mod values;

pub use self::args::{FormatArgs, RecordArgs};
pub use self::by_extension::syntax_by_name;
pub use self::explain::{
    TOO_MANY_GROUPS_REMEDY, explain, flag_list, named, place, record_error, warn,
};
pub use self::output::OutputArgs;
pub use self::plan::{field_list, field_name, last_field};
