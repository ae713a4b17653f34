//! The flags that say what records and fields are, for every command that reads them, and the
//! wording of what the reader finds wrong.

mod args;
mod by_name;
mod explain;
mod plan;

pub use self::args::{FormatArgs, RecordArgs};
pub use self::explain::{explain, flag_list, place, record_error, warn};
pub use self::plan::{field_list, field_name, first_that_holds, last_field, seek_obstacle};
