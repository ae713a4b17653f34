//! One input of any kind on the calling thread, which waits for it as long as it takes.

use std::convert::Infallible;
use std::io::{self, BufRead};

use super::pass::Pass;
use super::{Hashed, Options, Reading, Task, threads_or_cores};
use crate::engine::input::{Mapping, Source};

/// Keeps the meter moving within a large window.
const STEP_LEN: usize = 1 << 20;

/// Runs a single task.
pub fn hash_one(task: Task<'_>, options: Options<'_>) -> Hashed {
    let Ok(hashed) = run(task, options, |_| Ok::<(), Infallible>(()));
    hashed
}

/// Runs a single task, and passes the input's bytes to `copy` as they arrive. They are read and
/// never mapped, so they are exactly the bytes that are hashed. The outer error is `copy`'s.
pub fn hash_and_copy<E>(
    task: Task<'_>,
    options: Options<'_>,
    copy: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<Hashed, E> {
    let options = Options {
        allow_mapping: false,
        ..options
    };
    run(task, options, copy)
}

fn run<E>(
    task: Task<'_>,
    options: Options<'_>,
    copy: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<Hashed, E> {
    let reading = match open(&task, options) {
        Ok((source, pass)) => read_to_end(source, pass, options, copy)?,
        Err(error) => Err(error),
    };
    let input = task.input;
    Ok(Hashed { input, reading })
}

fn open(task: &Task<'_>, options: Options<'_>) -> io::Result<(Source, Pass)> {
    let mapping = if options.allow_mapping {
        Mapping::DEFAULT
    } else {
        Mapping::NEVER
    };
    let opened = task.open()?;
    let pass = Pass::start(task, &opened)?;
    let mut source = Source::new(opened, mapping);
    match source.remaining() {
        Some(len) => options.meter.expect(len),
        // A folder fails here, and so does not cost the whole run its total.
        None => source.fill_buf().map(|_| options.meter.expect_unknown())?,
    }
    if source.remaining() >= Some(mapping.min_file_len)
        && threads_or_cores(options.threads).get() > 1
    {
        source.map_ahead();
    }
    Ok((source, pass))
}

fn read_to_end<E>(
    mut source: Source,
    mut pass: Pass,
    options: Options<'_>,
    mut copy: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<io::Result<Reading>, E> {
    loop {
        let chunk = match source.fill_buf() {
            Ok([]) => return Ok(pass.finish()),
            Ok(chunk) => &chunk[..chunk.len().min(STEP_LEN)],
            Err(error) => return Ok(Err(error)),
        };
        copy(chunk)?;
        pass.update(chunk);
        let len = chunk.len();
        source.consume(len);
        options.meter.advance(len as u64);
    }
}
