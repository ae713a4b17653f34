//! `-c`: checks the files that manifests list, with GNU's results and messages.
//!
//! The manifests are read by [`feed`] while earlier files are still being hashed. What it finds
//! travels through the scheduler as [`Step`]s, so that [`judge`] reports all of it in order.

mod feed;
mod judge;

use std::io;

use super::Scheme;
use super::args::Verbosity;
use crate::cmd::common::{Context, Status};
use crate::engine::hash::Digest;
use crate::engine::input::Input;
use crate::engine::manifest::LineError;
use crate::engine::manifest::gnu::{Decode, Parser};
use crate::engine::schedule::hash_in_order;

#[derive(Clone, Copy)]
pub struct Policy {
    pub verbosity: Verbosity,
    pub ignore_missing: bool,
    /// A malformed line fails the run.
    pub strict: bool,
    /// How many malformed lines of each manifest to name.
    pub lines_to_name: u64,
    /// Standard input has been put to another use, so no entry may name it.
    pub stdin_is_taken: bool,
}

/// One thing to report about the current manifest.
enum Step {
    /// The job's file should have this digest.
    Entry(Digest),
    Malformed {
        line: u64,
    },
    /// The last step of each manifest.
    End(Ending),
}

enum Ending {
    Complete { malformed_lines: u64 },
    NotOpened(io::Error),
    Broken(LineError),
}

pub fn run(
    scheme: &Scheme,
    decode: Decode<'_>,
    manifests: &[Input],
    policy: Policy,
    context: &Context,
) -> anyhow::Result<Status> {
    let progress = context.progress();
    let parser = Parser::new(&scheme.label, scheme.len, decode);
    let jobs = feed::Feed::new(manifests, parser, &scheme.function, policy);
    let mut judge = judge::Judge::new(manifests, scheme, policy)?;
    hash_in_order(jobs, context.schedule_options(progress.meter()), &mut judge)?;
    Ok(judge.finish()?)
}
