//! `--save` and `--merge`: calls the engine to merge states and to guard the file of `--save`,
//! writes that file, and turns the engine's refusals into messages.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};

use super::explain;
use super::plan::{Plan, SampleMode};
use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::report;
use crate::cmd::records::named;
use crate::engine::data::sample::{
    Merger, OverwriteError, OverwriteGuard, Overwritten, SampleState,
};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::sys::stop::Stop;

/// Merges every state in the inputs of `plan`.
pub fn merge(size: Option<u64>, plan: &Plan, dispatch: Dispatch) -> anyhow::Result<SampleState> {
    let merger = Merger {
        size,
        requested: &plan.settings,
        annotations: &plan.annotations,
        max_groups: plan.max_groups,
        seed: &plan.seed,
        dispatch,
    };
    (merger.merge(&plan.inputs)).map_err(|error| explain::merge_error(&plan.read, error))
}

/// The output of `--save`. It is opened before any input is read, so that a bad path fails early.
pub struct StateFile {
    output: Output,
    name: PathBuf,
    guard: OverwriteGuard,
}

impl StateFile {
    pub fn new(path: &Path, plan: &Plan, stop: &Stop) -> anyhow::Result<Self> {
        let is_merge = matches!(plan.mode, SampleMode::Merge { .. });
        let (guard, destination) = OverwriteGuard::claim(path, &plan.inputs, is_merge)
            .map_err(|error| overwrite_error(path, error))?;
        let is_stdout = destination.is_stdout();
        let output = Output::open(destination, guard.delivery(), stop)?;
        if is_stdout && output.is_terminal() {
            bail!("a state is binary, and standard output is a terminal; give --save a file");
        }
        Ok(Self {
            output,
            name: path.into(),
            guard,
        })
    }

    /// Saves `state`, and says so on stderr if a merge has replaced a state unrelated to it.
    pub fn write(mut self, state: SampleState, dispatch: Dispatch) -> anyhow::Result<()> {
        let overwritten = (self
            .guard
            .check(&state, dispatch, || self.output.newcomer()))
        .map_err(|error| overwrite_error(&self.name, error))?;
        self.output.write_all(&state.into_bytes(dispatch))?;
        self.output.finish()?;
        if overwritten == Overwritten::UnrelatedState {
            report::message(format_args!(
                "{}: the state that was here has been replaced, not merged; \
                 to add to a state, name it as an input too",
                quote_path(&self.name)
            ));
        }
        Ok(())
    }
}

fn overwrite_error(path: &Path, error: OverwriteError) -> anyhow::Error {
    let name = quote_path(path);
    match error {
        OverwriteError::IsInput => anyhow!("{name}: --save would overwrite an input"),
        OverwriteError::Destination(error) => named(path, &error),
        OverwriteError::Read(error) => named(path, &error),
        // `Output` has already put the name in its errors.
        OverwriteError::Output(error) => error.into(),
        OverwriteError::NotAState => anyhow!(
            "{name}: --save would overwrite a file that is not a saved sample; \
             give the state a name of its own, or remove the file"
        ),
        OverwriteError::ConcurrentUpdate => {
            anyhow!(
                "{name}: not replaced, since another run has added to it meanwhile; merge again"
            )
        }
    }
}
