//! `--save` and `--merge`: states on their way to and from files.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, anyhow, bail};
use tempfile::NamedTempFile;

use super::plan::{Plan, check_size};
use super::{explain, files};
use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote_path;
use crate::engine::dispatch::Dispatch;
use crate::engine::identity::FileId;
use crate::engine::input::Input;
use crate::engine::os::descriptors;
use crate::engine::sample::{Fault, Recipe, SampleState, StateError};

/// Merges every state in every input, one at a time, so that memory follows the sample.
pub fn merge(size: Option<u64>, plan: &Plan, dispatch: Dispatch) -> anyhow::Result<SampleState> {
    let mut merged = None;
    for input in &plan.inputs {
        let explain = |error| explain::state_error(input, &plan.reading, error);
        let mut file = input
            .open()
            .map_err(|error| explain(Fault::Read(error).into()))?;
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
                None => merged.insert(start_merge(&state, size, &plan.recipe, input)?),
            };
            merged
                .merge(state, &plan.seed, plan.max_groups)
                .map_err(explain)?;
            next = SampleState::read(&mut file, dispatch).map_err(explain)?;
        }
    }
    merged.context("there is no state to merge")
}

/// `asked` holds the flags given with `--merge`, which the states need not be told again.
fn start_merge(
    first: &SampleState,
    size: Option<u64>,
    asked: &Recipe,
    input: &Input,
) -> anyhow::Result<SampleState> {
    let saved = explain::flag_list(&first.recipe);
    if let Some(flag) = explain::flag_list(asked)
        .iter()
        .find(|flag| !saved.contains(flag))
    {
        let (name, saved) = (quote_path(input.name()), explain::flags(&first.recipe));
        bail!("{name}: this state was saved with {saved}, and merging cannot add {flag}");
    }
    let size = size.unwrap_or(first.size());
    check_size(size, first.recipe.replace)?;
    Ok(SampleState::empty(first.recipe.clone(), size))
}

/// Where `--save` writes. It is checked before the input is read, which may take hours.
pub enum Destination {
    Stdout(Output),
    /// A FIFO or a device, which cannot be replaced.
    Special(File, PathBuf),
    Regular(PathBuf),
}

impl Destination {
    /// `protected` are the inputs that the state must not replace.
    pub fn new(path: &Path, protected: &[Input]) -> anyhow::Result<Self> {
        if path == "-" {
            return Self::stdout(Output::stdout()?);
        }
        let (name, named) = (quote_path(path), |error| files::named(path, &error));
        let existing = Input::Path(path.into()).open_if_regular();
        if matches!(&existing, Ok(Some(file)) if files::is_among(file.file(), protected)) {
            bail!("{name}: --save would overwrite an input");
        }
        // Renaming over the file behind /dev/stdout would lose what others have written to it.
        if let Ok(output) = Output::stdout()
            && FileId::of_file(output.file()).is_some_and(|id| id.is_at(path))
        {
            return Self::stdout(output);
        }
        let path = match existing {
            Ok(Some(file)) => {
                let is_empty = file.len() == Some(0);
                if !is_empty && !SampleState::begins(file.file()).map_err(named)? {
                    bail!(
                        "{name}: --save would overwrite a file that is not a saved sample; \
                         give the state a name of its own, or remove the file"
                    );
                }
                // Through any link, so that the link stays one.
                path.canonicalize().map_err(named)?
            }
            Ok(None) => {
                let file = File::options().write(true).open(path).map_err(named)?;
                return Ok(Self::Special(file, path.into()));
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => path.into(),
            Err(error) => return Err(named(error).into()),
        };
        temporary_beside(&path).map_err(named)?;
        Ok(Self::Regular(path))
    }

    fn stdout(output: Output) -> anyhow::Result<Self> {
        if output.is_terminal() {
            bail!("a state is binary, and standard output is a terminal; give --save a file");
        }
        Ok(Self::Stdout(output))
    }

    /// Whether writing would replace a state that is no part of `merged`. The result of an
    /// earlier run of the same merge has the same ancestors, and so does not count.
    pub fn holds_other_than(&self, merged: &SampleState, dispatch: Dispatch) -> bool {
        let Self::Regular(path) = self else {
            return false;
        };
        let Ok(mut file) = File::open(path) else {
            return false;
        };
        std::iter::from_fn(|| SampleState::read(&mut file, dispatch).transpose())
            .any(|earlier| earlier.map_or(true, |earlier| merged.leaves_out(&earlier)))
    }

    pub fn write(self, state: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout(mut output) => output.write_all(state).and_then(|()| output.finish()),
            Self::Special(mut file, path) => (file.write_all(state))
                .and_then(|()| descriptors::close(file))
                .map_err(|error| files::named(&path, &error)),
            Self::Regular(path) => {
                replace(&path, state).map_err(|error| files::named(&path, &error))
            }
        }
    }
}

/// Whatever happens, `path` holds either what it did before or all of `state`.
fn replace(path: &Path, state: &[u8]) -> io::Result<()> {
    let mut temporary = temporary_beside(path)?;
    if let Ok(earlier) = path.metadata() {
        temporary.as_file().set_permissions(earlier.permissions())?;
    }
    temporary.as_file_mut().write_all(state)?;
    temporary.as_file().sync_all()?;
    temporary
        .persist(path)
        .map(drop)
        .map_err(|error| error.error)
}

/// It is opened here, not by tempfile, to get the usual permissions and errors without its name.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    tempfile::Builder::new()
        .prefix(".hashkit-")
        .make_in(folder, |path| File::create_new(path))
}
