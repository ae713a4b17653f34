//! What `split`, `dedup` and `shuffle` have in common: setting up the passes over their inputs, and
//! explaining why one failed.

use std::path::PathBuf;

use anyhow::{anyhow, ensure};

use super::{RecordArgs, TOO_MANY_GROUPS_REMEDY, explain, named, place, record_error, warn};
use crate::cmd::common::progress::Progress;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Context, report};
use crate::engine::data::passes::{CopyError, PassError, RecordInputs};
use crate::engine::data::records::{FieldSyntax, ReadPlan};
use crate::engine::data::writer::RecordWriteError;
use crate::engine::io::input::Input;

/// The surroundings of a job's passes. Dropping it removes the progress bar.
pub struct Passes<'a> {
    context: &'a Context,
    progress: Progress,
    spool_directory: PathBuf,
}

impl<'a> Passes<'a> {
    pub fn start(context: &'a Context) -> Self {
        Self {
            context,
            progress: context.progress(),
            spool_directory: std::env::temp_dir(),
        }
    }

    /// Calls `job` with `files` as the engine takes them, and turns its error into a message.
    pub fn run<'i, T>(
        &'i self,
        files: &'i [Input],
        plan: &'i ReadPlan,
        job: impl FnOnce(RecordInputs<'i>) -> Result<T, PassError<'i>>,
    ) -> anyhow::Result<T> {
        job(self.inputs(files, plan)).map_err(|error| self.explain(error, plan))
    }

    pub fn inputs<'i>(&'i self, files: &'i [Input], plan: &'i ReadPlan) -> RecordInputs<'i> {
        RecordInputs {
            files,
            plan,
            threads: self.context.threads().get(),
            allow_mapping: self.context.allow_mapping,
            spool_directory: &self.spool_directory,
            meter: self.progress.meter(),
            warn,
        }
    }

    pub fn explain(&self, error: PassError, plan: &ReadPlan) -> anyhow::Error {
        match error {
            PassError::Unreadable(input, error) => named(input.name(), &error),
            PassError::NotSpooled(input, error) => anyhow!(
                "{}, while copying it to {}",
                named(input.name(), &error),
                self.temporary_file()
            ),
            PassError::InRecords(input, error) => {
                explain(input, plan, error, |error, line| match error {
                    CopyError::Write(_) | CopyError::Spill(_) => self.with_remedy(error),
                    CopyError::Record(error) => record_error(input, line, plan, &error),
                    _ => anyhow!("{} {}", place(input, line), self.with_remedy(error)),
                })
            }
            PassError::Changed(input) => {
                named(input.name(), &self.with_remedy(CopyError::InputChanged))
            }
            PassError::AfterInputs(error) => self.with_remedy(error),
        }
    }

    fn with_remedy(&self, error: CopyError) -> anyhow::Error {
        match error {
            CopyError::Write(RecordWriteError::Io(error)) => error.into(),
            CopyError::Write(_) | CopyError::Record(_) => error.into(),
            CopyError::Spill(error) => anyhow!(
                "{}, while keeping the records that exceed --memory in {}",
                report::cause(&error),
                self.temporary_file()
            ),
            CopyError::TooManyGroups(_) => anyhow!("{error}; {TOO_MANY_GROUPS_REMEDY}"),
            CopyError::InputChanged => {
                anyhow!("{error}; split a copy, or give -k alone, which needs one pass")
            }
        }
    }

    fn temporary_file(&self) -> String {
        let directory = quote_path(&self.spool_directory);
        format!("a temporary file in {directory} (TMPDIR moves that)")
    }
}

/// Fails for a CSV or TSV table unless the flags say whether it has a header. `harm` is what a
/// wrong guess would do.
///
/// A plain `-d` makes a table only with a comma, a semicolon or a tab. Other delimiters are typical
/// of logs and lists, which have no header row.
pub fn require_header_flag(args: &RecordArgs, plan: &ReadPlan, harm: &str) -> anyhow::Result<()> {
    let layout = plan.format.layout;
    let is_table = matches!(
        layout.syntax,
        FieldSyntax::Csv(_) | FieldSyntax::Delimited(b',' | b';' | b'\t')
    );
    ensure!(
        layout.has_header || args.format.no_header || !is_table,
        "say whether the table has a header, with -H or --no-header: a wrong guess would {harm}"
    );
    Ok(())
}
