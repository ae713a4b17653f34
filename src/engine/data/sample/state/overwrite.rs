//! Keeps saving a state from destroying data by accident. The rules are:
//!
//! - A state may replace only another state or an empty file.
//! - It may not replace an input, except in a merge, where `--save total total today` is how a
//!   running total grows.
//! - If two such merges run at once, the one that finishes second fails, since it would drop the
//!   records that the first one added.
//! - A merge that replaces a state unrelated to its inputs succeeds, but the caller is told.
//!
//! The destination is checked before the inputs are read, which may take hours, and again just
//! before it is replaced.

use std::io;
use std::path::Path;

use super::SampleState;
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::io::input::{Input, Opened};
use crate::engine::io::output::{Claims, Delivery, Destination, OutputError};

/// Remembers what was at the destination between the two checks.
pub struct OverwriteGuard {
    /// The file that was there at the first check, if any.
    earlier: Option<Opened>,
    is_merge: bool,
}

pub enum OverwriteError {
    IsInput,
    /// The path cannot be used as an output for another reason.
    Destination(OutputError),
    /// The file at the destination could not be read.
    Read(io::Error),
    /// The second look at the destination failed. This is the error that the caller's closure
    /// returned.
    Output(io::Error),
    NotAState,
    /// Another process has saved records there that this merge does not include.
    ConcurrentUpdate,
}

/// What saving will overwrite, when it is allowed.
#[derive(Clone, Copy, PartialEq)]
pub enum Overwritten {
    NothingUnexpected,
    /// A state that shares no ancestor with the merge. The user may have meant to add to it.
    UnrelatedState,
}

/// How a saved state relates to the result of a merge, from closest to furthest. It is judged by
/// the ids of the random streams that each state descends from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Relation {
    /// The saved state has seen no record.
    Blank,
    /// The merge includes the saved state.
    Included,
    /// The two share an ancestor, as the result of an earlier run of the same merge does.
    Related,
    Unrelated,
}

impl OverwriteGuard {
    /// Makes the first check of `path`, and returns the destination to open.
    pub fn claim(
        path: &Path,
        inputs: &[Input],
        is_merge: bool,
    ) -> Result<(Self, Destination), OverwriteError> {
        let protected = inputs.iter().filter(|_| !is_merge && path != "-");
        let destination = (Claims::new(protected).operand(path)).map_err(|error| match error {
            OutputError::IsInput => OverwriteError::IsInput,
            error => OverwriteError::Destination(error),
        })?;
        let earlier = destination.earlier().map_err(OverwriteError::Read)?;
        earlier.iter().try_for_each(require_state)?;
        Ok((Self { earlier, is_merge }, destination))
    }

    /// Returns the mode in which the destination must be opened.
    pub fn delivery(&self) -> Delivery {
        match self.is_merge {
            true => Delivery::DurableIfUnchanged,
            false => Delivery::Durable,
        }
    }

    /// Makes the second check, just before `state` is written. `find_newcomer` must return the file
    /// now at the destination if it is new or has changed, as
    /// [`OutputFile::newcomer`](crate::engine::io::output::OutputFile::newcomer) does.
    pub fn check(
        self,
        state: &SampleState,
        dispatch: Dispatch,
        find_newcomer: impl FnOnce() -> io::Result<Option<Opened>>,
    ) -> Result<Overwritten, OverwriteError> {
        let earlier = self.earlier.filter(|_| self.is_merge);
        let relation = (earlier.clone()).map(|file| furthest_relation(file, state, dispatch));
        let newcomer = find_newcomer().map_err(OverwriteError::Output)?;
        // If the earlier file was modified in place, `relation` may describe its new contents and
        // not those that the merge read. This line also closes the file, which Windows requires
        // before it can be replaced.
        let is_rewritten = earlier.is_some_and(|file| file.was_written_to().unwrap_or(true));
        if let Some(newcomer) = newcomer {
            require_state(&newcomer)?;
            let may_be_running_total =
                is_rewritten || relation.is_some_and(|it| it <= Relation::Included);
            if may_be_running_total
                && furthest_relation(newcomer, state, dispatch) > Relation::Included
            {
                return Err(OverwriteError::ConcurrentUpdate);
            }
        }
        Ok(match relation {
            Some(Relation::Unrelated) => Overwritten::UnrelatedState,
            _ => Overwritten::NothingUnexpected,
        })
    }
}

/// Returns the furthest relation that any state in `file` has to `merged`. A state that cannot be
/// read counts as unrelated.
fn furthest_relation(file: Opened, merged: &SampleState, dispatch: Dispatch) -> Relation {
    let relation = |saved: Result<SampleState, _>| match saved {
        Ok(saved) if saved.streams.is_empty() => Relation::Blank,
        Ok(saved) if saved.streams.is_subset(&merged.streams) => Relation::Included,
        Ok(saved) if !saved.streams.is_disjoint(&merged.streams) => Relation::Related,
        _ => Relation::Unrelated,
    };
    (SampleState::read_all(file, dispatch).map(relation).max()).unwrap_or(Relation::Blank)
}

/// Checks that `file` is empty or starts like a state, and rewinds it.
fn require_state(file: &Opened) -> Result<(), OverwriteError> {
    if file.len() != Some(0)
        && !SampleState::has_magic(file.clone()).map_err(OverwriteError::Read)?
    {
        return Err(OverwriteError::NotAState);
    }
    file.rewind().map_err(OverwriteError::Read)
}
