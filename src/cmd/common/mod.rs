//! What every subcommand shares.
//!
//! - [`Context`] holds the settings from the global flags, and [`Status`] is the exit status.
//! - [`output`] writes results and [`report`] writes messages. Both keep the bar of [`progress`]
//!   out of the way, and [`quote`] makes file names safe to print. [`results`] keeps the two streams
//!   and the exit status in step.
//! - [`size`], [`values`] and [`secret`] parse the values of flags, and [`usage`] checks the
//!   combinations of flags that clap does not.

mod bar_line;
mod bidi;
mod context;
pub mod output;
pub mod progress;
pub mod quote;
pub mod report;
pub mod results;
pub mod secret;
pub mod size;
pub mod usage;
pub mod values;

pub use context::{Context, GlobalArgs};

/// A command's exit status. When several apply, the last of them here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success,
    /// Nothing is wrong so far, but `verify --duration` left some files for the next run.
    Unfinished,
    /// A check was made and did not pass, as when a digest does not match.
    Failed,
    /// Any other error. The sum commands exit 1 for this too.
    Trouble,
}

impl Status {
    pub const fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Failed => 1,
            Self::Trouble => 2,
            Self::Unfinished => 3,
        }
    }
}
