//! `--tee SUMFILE`: copies stdin to stdout while hashing it. The digest line is written to SUMFILE
//! only after the whole stream has been copied.

use std::io::Write;
use std::path::Path;

use anyhow::{Context as _, bail, ensure};

use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Context, Status};
use crate::engine::formats::manifest::writer::LineStyle;
use crate::engine::io::input::Input;
use crate::engine::io::output::{Claims, Delivery, Destination, OutputError};
use crate::engine::schedule::{DigestSpec, FileKind, hash_and_copy};
use crate::engine::sys::stop::Stop;

pub fn run(
    spec: &DigestSpec,
    style: LineStyle,
    path: &Path,
    context: &Context,
) -> anyhow::Result<Status> {
    let destination = claim(path).with_context(|| quote_path(path).into_owned())?;
    let mut output = Output::stdout()?.for_data();
    // Open SUMFILE first, so that a bad path fails before stdin is consumed. The file is not
    // truncated until there is a digest to write.
    let mut sum_file = Output::open(destination, Delivery::Streamed, &Stop::never())?.for_data();

    let progress = context.progress();
    let task = spec.task(Input::Stdin, FileKind::Stream);
    let hashed = hash_and_copy(task, context.schedule_options(progress.meter()), |chunk| {
        output.write_all(chunk)?;
        output.flush()
    })?;
    let reading = hashed.reading.context("standard input")?;
    output.finish()?;

    let mut line = Vec::new();
    spec.checkpoints
        .accept(&Input::Stdin, reading.len, &reading.fit, &reading.recorded);
    spec.push_lines(&mut line, style, b"-", &reading);
    sum_file.write_all(&line)?;
    sum_file.finish()?;
    Ok(Status::Success)
}

/// Returns the destination for SUMFILE, after checking that it, stdin and stdout would not
/// overwrite each other.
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
