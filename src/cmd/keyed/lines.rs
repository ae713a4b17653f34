//! `--lines`: one hash for each line of the input, written as soon as the line is complete.

use anyhow::bail;

use super::copy;
use crate::cmd::common::quote::quote;
use crate::cmd::common::{Context, Status, report};
use crate::engine::input::{Content, Input};
use crate::engine::kernel::tables::MARK;
use crate::engine::manifest::writer::LineStyle;
use crate::engine::records::{ReadCause, ReadError, RecordError, RecordReader};
use crate::engine::stop::Stop;
use crate::engine::tags::lines::{LineTags, LineWriter};
use crate::engine::tags::{Scheme, Tagger, WriteError};

pub fn run(
    scheme: &Scheme,
    style: LineStyle,
    inputs: &[Input],
    max_len: u64,
    context: &Context,
) -> anyhow::Result<Status> {
    let tags = LineTags {
        style,
        naming: scheme.naming(),
        max_len: max_len.try_into().unwrap_or(usize::MAX),
    };
    let plan = tags.plan(context.dispatch.best(MARK));
    let tagger = Tagger::new(tags, scheme, context.dispatch, context.threads().get());
    let (progress, stop) = (context.progress(), Stop::never());
    let mut results = copy::begin(inputs)?;
    for input in inputs {
        let name = quote(input.name_bytes());
        let on_utf16 = || {
            report::message(format_args!(
                "warning: {name} looks like UTF-16, and is hashed as bytes; save it as UTF-8"
            ));
        };
        let mut writer = LineWriter::new(&tagger, &mut results.output, on_utf16);
        let mut reader = RecordReader::new(&plan, &tagger, context.threads().get());
        let outcome = Content::raw(input, &stop, progress.meter())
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
                results.finish()?;
                bail!(
                    "{name}: line {line} is longer than the limit of {max_len} bytes; --max-record moves it"
                );
            }
            Err(error) => copy::fail(&mut results, input, &plan, error)?,
        }
    }
    Ok(results.finish()?)
}
