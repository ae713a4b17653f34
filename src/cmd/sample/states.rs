//! `--save` and `--merge`: states on their way to and from files.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, anyhow, bail};

use super::explain;
use super::plan::Plan;
use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::report;
use crate::engine::dispatch::Dispatch;
use crate::engine::input::Input;
use crate::engine::output::{Claims, Delivery, OutputError};
use crate::engine::sample::{SampleState, StateError};
use crate::engine::stop::Stop;

/// Merges every state in every input, one at a time, so that memory follows the sample.
pub fn merge(size: Option<u64>, plan: &Plan, dispatch: Dispatch) -> anyhow::Result<SampleState> {
    let mut merged = None;
    for input in &plan.inputs {
        let explain = |error| explain::state_error(input, &plan.read, error);
        let mut file = input.open().map_err(|error| explain(error.into()))?;
        let mut next = SampleState::read(&mut file, dispatch).map_err(explain)?;
        if next.is_none() {
            return Err(match input {
                Input::Stdin => anyhow!(
                    "no state arrived on standard input; did the command before this one fail?"
                ),
                Input::Path(_) => explain(StateError::Damaged("it is empty")),
            });
        }
        while let Some(state) = next {
            let merged = match &mut merged {
                Some(merged) => merged,
                None => merged.insert(start_merge(&state, size, plan, input)?),
            };
            merged
                .merge(state, &plan.seed, plan.max_groups)
                .map_err(explain)?;
            next = SampleState::read(&mut file, dispatch).map_err(explain)?;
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

/// Where `--save` writes. It is checked before the input is read, which may take hours.
pub struct StateFile {
    output: Output,
    name: PathBuf,
    /// The states that will be replaced.
    earlier: Option<File>,
    minds_losses: bool,
}

impl StateFile {
    /// `protected` are the inputs that the state must not replace.
    pub fn new(path: &Path, protected: &[Input], stop: &Stop) -> anyhow::Result<Self> {
        let (name, named) = (quote_path(path), |error| explain::named(path, &error));
        let protected = if path == "-" { &[] } else { protected };
        let destination = Claims::new(protected)
            .operand(path)
            .map_err(|error| match error {
                OutputError::IsInput => anyhow!("{name}: --save would overwrite an input"),
                error => explain::named(path, &error),
            })?;
        let mut earlier = destination.earlier().map_err(named)?;
        if let Some(file) = &mut earlier {
            let is_empty = file.metadata().map_err(named)?.len() == 0;
            if !is_empty && !SampleState::begins(&*file).map_err(named)? {
                bail!(
                    "{name}: --save would overwrite a file that is not a saved sample; \
                     give the state a name of its own, or remove the file"
                );
            }
            file.rewind().map_err(named)?;
        }
        let is_stdout = destination.is_stdout();
        let output = Output::open(destination, Delivery::Durable, stop)?;
        if is_stdout && output.is_terminal() {
            bail!("a state is binary, and standard output is a terminal; give --save a file");
        }
        Ok(Self {
            output,
            name: path.into(),
            earlier,
            minds_losses: false,
        })
    }

    /// Warns if what is written replaces a state that is no part of it.
    pub fn minding_losses(self) -> Self {
        Self {
            minds_losses: true,
            ..self
        }
    }

    pub fn write(mut self, state: SampleState, dispatch: Dispatch) -> anyhow::Result<()> {
        let earlier = self.earlier.filter(|_| self.minds_losses);
        let loses_a_state = earlier.is_some_and(|file| state.leaves_out_some_of(file, dispatch));
        self.output.write_all(&state.into_bytes(dispatch))?;
        self.output.finish()?;
        if loses_a_state {
            report::message(format_args!(
                "{}: the state that was here has been replaced, not merged; \
                 to add to a state, name it as an input too",
                quote_path(&self.name)
            ));
        }
        Ok(())
    }
}
