//! What `--lines` and masking share, as modes that write while they read.

use std::io::Write;

use anyhow::bail;

use crate::cmd::digests::results::Results;
use crate::cmd::records;
use crate::engine::input::{Input, InputError};
use crate::engine::output::{Claims, OutputError};
use crate::engine::records::{ReadCause, ReadError, ReadPlan};
use crate::engine::tags::WriteError;

/// Refuses a standard output that is also an input, which would grow without end.
pub fn begin(inputs: &[Input]) -> anyhow::Result<Results> {
    if let Err(OutputError::IsInput) = Claims::new(inputs).stdout() {
        bail!("standard output is also an input, so the run would hash its own output");
    }
    Ok(Results::new()?)
}

/// An input that cannot be read is reported, and the run goes on. Anything else ends it.
pub fn fail(
    results: &mut Results,
    input: &Input,
    plan: &ReadPlan,
    error: ReadError<WriteError>,
) -> anyhow::Result<()> {
    match &error.cause {
        ReadCause::Input(InputError::Io(cause)) => return Ok(results.unreadable(input, cause)?),
        ReadCause::Consumer(WriteError::Output(_)) => {}
        _ => results.output.flush()?,
    }
    Err(records::explain(
        input,
        plan,
        error,
        |error, line| match error {
            WriteError::Record(error) => records::record_error(input, line, plan, &error),
            WriteError::Output(error) => error.into(),
        },
    ))
}
