//! Output and error handling for `--lines` and masking, the two modes that write while they are
//! still reading.

use std::io::Write;

use anyhow::bail;

use crate::cmd::file_digests::results::Results;
use crate::cmd::records;
use crate::engine::data::masking::WriteError;
use crate::engine::data::records::{ReadCause, ReadError, ReadPlan};
use crate::engine::io::input::{Input, InputError};
use crate::engine::io::output::{Claims, OutputError};

/// Opens stdout. Fails if stdout is also one of `inputs`, since that file would grow without end.
pub fn open_output(inputs: &[Input]) -> anyhow::Result<Results> {
    if let Err(OutputError::IsInput) = Claims::new(inputs).stdout() {
        bail!("standard output is also an input, so the run would hash its own output");
    }
    Ok(Results::new()?)
}

/// Handles an error in processing `input`. An I/O error on the input is reported and `Ok` is
/// returned, so that the run goes on to the next input. Any other error is returned, to end the
/// run.
pub fn handle_error(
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
