//! `--lines`: prints one hash for each line of the input, as soon as the line is complete.
//!
//! The engine's record reader splits the lines and [`Tagger`] hashes them. Archives and UTF-16 are
//! decoded first, as for masking, so that a value gets one tag everywhere.

use std::io::Write;

use anyhow::bail;

use super::streaming::{self, Files};
use crate::cmd::common::quote::quote;
use crate::cmd::common::{Context, Status};
use crate::engine::data::masking::lines::{LineTags, LineWriter};
use crate::engine::data::masking::{Tagger, WriteError};
use crate::engine::data::records::{ReadCause, ReadError, RecordError, RecordReader};
use crate::engine::formats::manifest::writer::LineStyle;
use crate::engine::hash::kernel::tables::MARK;
use crate::engine::io::input::Content;
use crate::engine::schedule::DigestSpec;
use crate::engine::sys::stop::Stop;

pub fn run(
    spec: &DigestSpec,
    style: LineStyle,
    files: &Files,
    max_len: u64,
    context: &Context,
) -> anyhow::Result<Status> {
    let tags = LineTags {
        style,
        naming: spec.naming(),
        max_len: max_len.try_into().unwrap_or(usize::MAX),
    };
    let plan = tags.plan(context.dispatch.best(MARK));
    let tagger = Tagger::new(tags, spec, context.dispatch, context.threads().get());
    let (progress, stop) = (context.progress(), Stop::never());
    let mut results = files.open_output(context)?;
    for input in files.inputs {
        let name = quote(input.name_bytes());
        let mut writer = LineWriter::new(&tagger, &mut results.output);
        let mut reader = RecordReader::new(&plan, &tagger, context.threads().get());
        let outcome = Content::open(input, &stop, progress.meter())
            .map_err(ReadError::from)
            .and_then(|content| reader.read(&content, &mut writer, &|_| ()));
        match outcome {
            Ok(_) => {}
            Err(ReadError {
                line: Some(line),
                cause:
                    ReadCause::Record(RecordError::RecordTooLong { .. })
                    | ReadCause::Consumer(WriteError::Record(RecordError::RecordTooLong { .. })),
            }) => {
                results.output.flush()?;
                bail!(
                    "{name}: line {line} is longer than the limit of {max_len} bytes; --max-record moves it"
                );
            }
            Err(error) => streaming::handle_error(&mut results, input, &plan, error)?,
        }
    }
    Ok(results.finish()?)
}
