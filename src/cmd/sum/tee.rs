//! `--tee`: hashes a stream on its way from standard input to standard output.

use std::io::Write;
use std::path::Path;

use anyhow::{Context as _, bail, ensure};

use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Context, Status};
use crate::cmd::digests::Scheme;
use crate::engine::input::Input;
use crate::engine::manifest::writer::LineStyle;
use crate::engine::output::{Claims, Delivery, Destination, OutputError};
use crate::engine::schedule::{FileKind, hash_and_copy};
use crate::engine::stop::Stop;

pub fn run(
    scheme: &Scheme,
    style: LineStyle,
    path: &Path,
    context: &Context,
) -> anyhow::Result<Status> {
    let destination = claim(path).with_context(|| quote_path(path).into_owned())?;
    let mut output = Output::stdout()?.for_data();
    // Opened now, so that a bad path fails before the stream is spent, but not emptied until
    // there is a digest to put in it.
    let mut sum_file = Output::open(destination, Delivery::Streamed, &Stop::never())?.for_data();

    let progress = context.progress();
    let task = scheme.task(Input::Stdin, FileKind::Stream);
    let hashed = hash_and_copy(task, context.schedule_options(progress.meter()), |chunk| {
        output.write_all(chunk)?;
        output.flush()
    })?;
    let reading = hashed.reading.context("standard input")?;
    output.finish()?;

    let mut line = Vec::new();
    scheme
        .checkpoints
        .accept(&Input::Stdin, reading.len, &reading.fit, &reading.recorded);
    style.push_parts(
        &mut line,
        scheme.naming(),
        b"-",
        &scheme.present(reading.digest),
        reading.part_count,
    );
    sum_file.write_all(&line)?;
    sum_file.finish()?;
    Ok(Status::Success)
}

fn claim(path: &Path) -> anyhow::Result<Destination> {
    ensure!(
        path != "-",
        "standard output carries the data, so SUMFILE must be a file"
    );
    let mut claims = Claims::new([&Input::Stdin]);
    if let Err(OutputError::IsInput) = claims.stdout() {
        bail!("not written, since standard input and standard output are the same file");
    }
    match claims.path(path) {
        Err(OutputError::IsInput | OutputError::NamedTwice) => {
            bail!("SUMFILE would overwrite the data that is being copied")
        }
        claimed => Ok(claimed?),
    }
}
