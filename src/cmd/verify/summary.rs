//! `--summary FILE`: one JSON object about the whole run, for a monitor or a report.

use std::io::Write;
use std::time::Instant;

use jiff::Timestamp;
use serde::Serialize;

use crate::cmd::common::output::Output;
use crate::cmd::common::{Status, report};
use crate::engine::files::verify::Totals;

/// What a run has done so far.
pub struct Tally {
    pub start: Instant,
    started: Timestamp,
    pub totals: Totals,
    pub bytes_read: u64,
}

#[derive(Serialize)]
struct Summary {
    started: String,
    finished: String,
    seconds: f64,
    exit_status: u8,
    #[serde(flatten)]
    totals: Totals,
    bytes_read: u64,
    oldest_check: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Tally {
    pub fn start() -> Self {
        Self {
            start: Instant::now(),
            started: Timestamp::now(),
            totals: Totals::default(),
            bytes_read: 0,
        }
    }

    /// Writes the summary of a run that ended in `outcome`.
    pub fn write(self, outcome: &anyhow::Result<Status>, mut output: Output) -> anyhow::Result<()> {
        let to_the_second = |time: Timestamp| format!("{time:.0}");
        let this_run = (self.totals.ok + self.totals.failed > 0).then_some(self.started);
        let summary = Summary {
            started: to_the_second(self.started),
            finished: to_the_second(Timestamp::now()),
            seconds: self.start.elapsed().as_millis() as f64 / 1000.0,
            exit_status: outcome.as_ref().map_or(Status::Trouble, |&it| it).code(),
            totals: self.totals,
            bytes_read: self.bytes_read,
            oldest_check: self.totals.oldest_unread.or(this_run).map(to_the_second),
            error: outcome.as_ref().err().map(report::causes),
        };
        serde_json::to_writer(&mut output, &summary)?;
        output.write_all(b"\n")?;
        Ok(output.finish()?)
    }
}
