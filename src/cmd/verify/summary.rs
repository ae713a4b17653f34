//! `--summary FILE`: one JSON object about the whole run, for a monitor or a report.

use std::io::{Read, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context as _, ensure};
use jiff::Timestamp;
use serde::Serialize;

use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Status, report};
use crate::engine::files::verify::Totals;
use crate::engine::io::output::{Claims, Delivery, Destination};
use crate::engine::sys::stop::Stop;

/// How every summary begins.
const START: &[u8] = br#"{"started":"#;

/// Opens the file of `--summary`. Since it is written even by a run that fails at once, it may replace
/// only an earlier summary, and never a file that the run was meant to check.
pub fn open(path: &Path, claims: &mut Claims<'_>) -> anyhow::Result<Output> {
    let mut claim = || -> anyhow::Result<Destination> {
        let (destination, mut start) = (claims.operand(path)?, Vec::new());
        if let Some(earlier) = destination.earlier()? {
            earlier.take(START.len() as u64).read_to_end(&mut start)?;
        }
        ensure!(
            START.starts_with(&start),
            "not replaced, since it is not a summary; remove it, or give another name"
        );
        Ok(destination)
    };
    let destination = claim().with_context(|| format!("--summary {}", quote_path(path)))?;
    Ok(Output::open(destination, Delivery::Atomic, &Stop::never())?)
}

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
        let summary = Summary {
            started: to_the_second(self.started),
            finished: to_the_second(Timestamp::now()),
            seconds: self.start.elapsed().as_millis() as f64 / 1000.0,
            exit_status: outcome.as_ref().map_or(Status::Trouble, |&it| it).code(),
            totals: self.totals,
            bytes_read: self.bytes_read,
            oldest_check: self.totals.oldest_check(self.started).map(to_the_second),
            error: outcome.as_ref().err().map(report::causes),
        };
        serde_json::to_writer(&mut output, &summary)?;
        output.write_all(b"\n")?;
        Ok(output.finish()?)
    }
}
