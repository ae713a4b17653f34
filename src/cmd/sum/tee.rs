//! `--tee`: hashes a stream on its way from standard input to standard output.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context as _, ensure};

use crate::cmd::common::identity::FileId;
use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Context, Status};
use crate::cmd::digests::Scheme;
use crate::engine::input::Input;
use crate::engine::manifest::writer::LineStyle;
use crate::engine::os::descriptors;
use crate::engine::schedule::{FileKind, Task, hash_and_copy};

pub fn run(
    scheme: &Scheme,
    style: LineStyle,
    path: &Path,
    context: &Context,
) -> anyhow::Result<Status> {
    let name = || quote_path(path).into_owned();
    let mut output = Output::stdout()?.for_data();
    refuse_overlap(path, output.file()).with_context(name)?;
    // Opened now, so that a bad path fails before the stream is spent, but not emptied until
    // there is a digest to put in it.
    let sum_file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path);
    let sum_file = sum_file.with_context(name)?;

    let progress = context.progress();
    let task = Task::new(Input::Stdin, FileKind::Stream, &scheme.function);
    let hashed = hash_and_copy(task, context.schedule_options(progress.meter()), |chunk| {
        output.write_all(chunk)?;
        output.flush()
    })?;
    let reading = hashed.reading.context("standard input")?;
    output.finish()?;

    let mut line = Vec::new();
    style.push_file(
        &mut line,
        scheme.naming(),
        b"-",
        &scheme.present(reading.digest),
    );
    replace_content(sum_file, &line).with_context(name)?;
    Ok(Status::Success)
}

fn refuse_overlap(path: &Path, stdout: &File) -> anyhow::Result<()> {
    ensure!(
        path != "-",
        "standard output carries the data, so SUMFILE must be a file"
    );
    let (input, output) = (FileId::of_stdin(), FileId::of_regular_file(stdout));
    ensure!(
        output.is_none() || input != output,
        "not written, since standard input and standard output are the same file"
    );
    if let Some(sum_file) = FileId::of_path(path).filter(|_| !is_device(path)) {
        let is_stream = [input, FileId::of_file(stdout)].contains(&Some(sum_file));
        ensure!(
            !is_stream,
            "SUMFILE would overwrite the data that is being copied"
        );
    }
    Ok(())
}

/// A terminal or the null device can take both the data and its digest without harm.
fn is_device(path: &Path) -> bool {
    #[cfg(unix)]
    let is_device = std::os::unix::fs::FileTypeExt::is_char_device;
    #[cfg(not(unix))]
    let is_device = |kind: &std::fs::FileType| !kind.is_file();
    path.metadata()
        .is_ok_and(|metadata| is_device(&metadata.file_type()))
}

fn replace_content(mut file: File, content: &[u8]) -> io::Result<()> {
    if file.metadata()?.is_file() {
        file.set_len(0)?;
    }
    file.write_all(content)?;
    descriptors::close(file)
}
