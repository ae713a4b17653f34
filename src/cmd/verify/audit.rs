//! The flags for auditing an archive with `verify`: `--ledger`, `--due`, `--duration` and
//! `--summary`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::ValueHint;

use crate::cmd::ledger::LedgerArgs;
use crate::engine::files::ledger::Ledger;
use crate::engine::files::verify::Audit;

#[derive(clap::Args)]
#[command(next_help_heading = "Archives")]
pub struct AuditArgs {
    #[command(flatten)]
    pub ledger: LedgerArgs,

    /// Read only the files that have not matched within TIME, such as 30d, or have changed
    ///
    /// A file is also due if its last check failed. The longest unchecked are read first. Missing
    /// files, and added ones under --tree, are always found.
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, requires = "with_ledger")]
    due: Option<Duration>,

    /// Start no file after TIME, such as 4h, and leave the rest for the next run
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration, requires = "with_due")]
    duration: Option<Duration>,

    /// Write one JSON object to FILE, with the run's times, counts and exit status
    ///
    /// It is written even if the run fails, and replaces only an earlier summary. - is standard output.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub summary: Option<PathBuf>,
}

impl AuditArgs {
    /// Returns the settings for a run that began at `start`.
    pub fn audit<'a>(&self, ledger: &'a Ledger, start: Instant) -> Audit<'a> {
        Audit {
            ledger,
            period: self.due,
            deadline: self.duration.and_then(|it| start.checked_add(it)),
        }
    }

    /// Yields the files that these flags make the run write.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        let summary = self.summary.as_deref().filter(|&path| path != "-");
        self.ledger.path().into_iter().chain(summary)
    }
}
