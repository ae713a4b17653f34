//! `--save` and `--merge`: states on their way to and from files.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, anyhow, bail, ensure};

use super::explain;
use super::plan::{Plan, SampleMode};
use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::report;
use crate::engine::dispatch::Dispatch;
use crate::engine::input::{Input, Opened};
use crate::engine::output::{Claims, Delivery, OutputError};
use crate::engine::sample::{Kinship, SampleState, StateError};
use crate::engine::stop::Stop;

/// Merges every state in every input, one at a time, so that memory follows the sample.
pub fn merge(size: Option<u64>, plan: &Plan, dispatch: Dispatch) -> anyhow::Result<SampleState> {
    let mut merged = None;
    for input in &plan.inputs {
        let explain = |error| explain::state_error(input, &plan.read, error);
        let file = input.open().map_err(|error| explain(error.into()))?;
        let mut states = SampleState::all_in(file, dispatch).peekable();
        if states.peek().is_none() {
            return Err(match input {
                Input::Stdin => anyhow!(
                    "no state arrived on standard input; did the command before this one fail?"
                ),
                Input::Path(_) => explain(StateError::Damaged("it is empty")),
            });
        }
        for state in states {
            let state = state.map_err(explain)?;
            let merged = match &mut merged {
                Some(merged) => merged,
                None => merged.insert(start_merge(&state, size, plan, input)?),
            };
            merged
                .merge(state, &plan.seed, plan.max_groups)
                .map_err(explain)?;
        }
    }
    merged.context("there is no state to merge")
}

/// The states need not be told their flags again, but those that are given must agree.
fn start_merge(
    first: &SampleState,
    size: Option<u64>,
    plan: &Plan,
    input: &Input,
) -> anyhow::Result<SampleState> {
    let saved = explain::flag_list(&first.recipe);
    let asked = explain::flag_list(&plan.recipe.settled_as(first.recipe.format.layout));
    if let Some(flag) = asked.iter().find(|flag| !saved.contains(flag)) {
        let (name, saved) = (quote_path(input.name()), explain::flags(&first.recipe));
        bail!("{name}: this state was saved with {saved}, and merging cannot add {flag}");
    }
    plan.annotations
        .check_recipe(&first.recipe)
        .map_err(explain::sample_error)?;
    Ok(first.start_of_merge(size)?)
}

/// Where `--save` writes. It is checked before the input is read, which may take hours, and again
/// afterwards.
pub struct StateFile {
    output: Output,
    name: PathBuf,
    /// The states that were there at first.
    earlier: Option<Opened>,
    is_merge: bool,
}

impl StateFile {
    pub fn new(path: &Path, plan: &Plan, stop: &Stop) -> anyhow::Result<Self> {
        let is_merge = matches!(plan.mode, SampleMode::Merge { .. });
        // A running total may be saved over the state that it grew from.
        let protected = (plan.inputs.iter()).filter(|_| !is_merge && path != "-");
        let destination = Claims::new(protected)
            .operand(path)
            .map_err(|error| match error {
                OutputError::IsInput => {
                    anyhow!("{}: --save would overwrite an input", quote_path(path))
                }
                error => explain::named(path, &error),
            })?;
        let earlier = destination
            .earlier()
            .map_err(|error| explain::named(path, &error))?;
        earlier
            .iter()
            .try_for_each(|file| require_state(file, path))?;
        let is_stdout = destination.is_stdout();
        let delivery = match is_merge {
            true => Delivery::DurableIfUnchanged,
            false => Delivery::Durable,
        };
        let output = Output::open(destination, delivery, stop)?;
        if is_stdout && output.is_terminal() {
            bail!("a state is binary, and standard output is a terminal; give --save a file");
        }
        Ok(Self {
            output,
            name: path.into(),
            earlier,
            is_merge,
        })
    }

    /// A merge warns if it replaces a state that is no part of it.
    pub fn write(mut self, state: SampleState, dispatch: Dispatch) -> anyhow::Result<()> {
        let name = quote_path(&self.name);
        let earlier = self.earlier.filter(|_| self.is_merge);
        let kinship = earlier.clone().map(|file| state.kinship(file, dispatch));
        let newcomer = self.output.newcomer()?;
        // A file that was changed in place no longer shows whether this merge built on it. This also
        // closes it, as Windows requires before it is replaced.
        let is_rewritten = earlier.is_some_and(|file| file.was_written_to().unwrap_or(true));
        if let Some(newcomer) = newcomer {
            require_state(&newcomer, &self.name)?;
            let may_have_built_on_it =
                is_rewritten || kinship.is_some_and(|it| it <= Kinship::Part);
            ensure!(
                !may_have_built_on_it || state.kinship(newcomer, dispatch) <= Kinship::Part,
                "{name}: not replaced, since another run has added to it meanwhile; merge again"
            );
        }
        self.output.write_all(&state.into_bytes(dispatch))?;
        self.output.finish()?;
        if kinship == Some(Kinship::Apart) {
            report::message(format_args!(
                "{name}: the state that was here has been replaced, not merged; \
                 to add to a state, name it as an input too"
            ));
        }
        Ok(())
    }
}

/// Leaves `file` at its start.
fn require_state(file: &Opened, path: &Path) -> anyhow::Result<()> {
    let named = |error| explain::named(path, &error);
    ensure!(
        file.len() == Some(0) || SampleState::begins(file.clone()).map_err(named)?,
        "{}: --save would overwrite a file that is not a saved sample; \
         give the state a name of its own, or remove the file",
        quote_path(path)
    );
    file.rewind().map_err(named)
}
