//! Output and error handling for `--lines` and masking, the two modes that write while they are
//! still reading.

use std::io::Write;

use crate::cmd::common::Context;
use crate::cmd::common::results::Results;
use crate::cmd::records::{self, OutputArgs};
use crate::engine::data::masking::WriteError;
use crate::engine::data::records::{ReadCause, ReadError, ReadPlan};
use crate::engine::io::input::{Input, InputError};
use crate::engine::io::output::Claims;
use crate::engine::sys::stop::Stop;

/// The files that a run reads and writes.
pub struct Files<'a> {
    pub inputs: &'a [Input],
    pub key_file: Option<Input>,
    pub output: &'a OutputArgs,
}

impl Files<'_> {
    /// Opens the output. Fails if it is also an input, or the key's file.
    pub fn open_output(&self, context: &Context) -> anyhow::Result<Results> {
        let mut claims = Claims::new(self.inputs.iter().chain(&self.key_file));
        let pool = context.compression_pool();
        (self.output.open(&mut claims, &Stop::never(), &pool)).map(Results::to)
    }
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
