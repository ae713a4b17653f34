//! The flag `-o`, for a command that writes records to one output.

use std::path::{Path, PathBuf};

use anyhow::bail;
use clap::ValueHint;

use super::named;
use crate::cmd::common::output::Output;
use crate::engine::io::output::{Claims, CompressionPool, Delivery, OutputError};
use crate::engine::sys::stop::Stop;

#[derive(clap::Args)]
pub struct OutputArgs {
    /// Write to FILE, compressed if its name ends in .gz, .zst, .xz or .bz2
    ///
    /// FILE is replaced only when the output is complete, and cannot be one of the inputs.
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
}

impl OutputArgs {
    /// Returns the FILE of `-o`, unless that is `-` for stdout.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }

    /// Opens the file, or else stdout. Fails if the one that is meant is also an input.
    pub fn open(
        &self,
        claims: &mut Claims,
        stop: &Stop,
        pool: &CompressionPool,
    ) -> anyhow::Result<Output> {
        let Some(path) = self.file() else {
            if let Err(OutputError::IsInput) = claims.stdout() {
                bail!("standard output is also an input, so the run would read its own output");
            }
            return Ok(Output::stdout()?);
        };
        let destination = claims.path(path).map_err(|error| named(path, &error))?;
        Ok(Output::for_records(
            destination,
            Delivery::Atomic,
            stop,
            pool,
        )?)
    }
}
