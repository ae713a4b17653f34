//! Compares the listed files with their records in the ledger, by a `stat` of each. This is how
//! `update` finds the edited files without reading any.

use std::path::PathBuf;

use foldhash::HashSet;

use super::Update;
use crate::engine::files::catalog::Catalog;
use crate::engine::files::ledger::{Ledger, stamp_at};
use crate::engine::files::tree::{Subtrees, path_bytes, split_folder};
use crate::engine::hash::{Computable, Digest};
use crate::engine::io::root::Root;
use crate::engine::schedule::sweep;

/// How the listed files under the operands compare with their records.
pub(super) struct Survey<'a> {
    /// The directories whose files were looked up.
    pub scope: Subtrees<'a>,
    /// Those whose modification time has changed since they last matched.
    pub edited: HashSet<&'a [u8]>,
    /// Those that are edited or gone, and so may have moved.
    pub departed: HashSet<&'a [u8]>,
    /// Those that have no record of matching their listed digest.
    pub unrecorded: HashSet<&'a [u8]>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Unrecorded,
    Unchanged,
    Edited,
    Gone,
}

impl State {
    pub fn of(ledger: &Ledger, root: &Root, name: &[u8], digest: (Computable, Digest)) -> Self {
        let record = ledger.get(name).settled(&[digest]);
        if record.baseline(&[digest]).is_none() {
            return Self::Unrecorded;
        }
        match stamp_at(&root.path(name)) {
            None => Self::Gone,
            Some(stamp) if record.matched_with_time_of(stamp) => Self::Unchanged,
            Some(_) => Self::Edited,
        }
    }

    pub fn is_departed(self) -> bool {
        matches!(self, Self::Edited | Self::Gone)
    }
}

/// Whether the ledger shows this to be the manifest's directory, so that no file has to be read for
/// that: a file that is not empty has its recorded time, or every file is there and recorded.
pub fn ledger_fits(catalog: &Catalog<'_>, ledger: &Ledger) -> bool {
    let mut is_all_there = !ledger.is_from_elsewhere && catalog.digests().next().is_some();
    for (name, digest) in catalog.digests() {
        let has_bytes = || stamp_at(&catalog.root.path(name)).is_some_and(|it| it.size > 0);
        match State::of(ledger, catalog.root, name, digest) {
            State::Unchanged if has_bytes() => return true,
            State::Unchanged | State::Edited => {}
            State::Unrecorded | State::Gone => is_all_there = false,
        }
    }
    is_all_there
}

impl<'a> Update<'a> {
    /// Looks up the listed files under `operands`, while the calling thread runs `meanwhile`. There
    /// is no survey without a ledger, or with `--rehash`, which accepts whatever it finds.
    pub(super) fn survey<M>(
        &self,
        operands: &[PathBuf],
        meanwhile: impl FnOnce() -> M,
    ) -> (Option<Survey<'a>>, M) {
        let Some(ledger) = self.ledger.filter(|_| !self.rules.rehash) else {
            return (None, meanwhile());
        };
        let root = self.catalog.root;
        let folders = operands.iter().map(|it| match self.walker.is_folder(it) {
            true => path_bytes(it),
            false => split_folder(path_bytes(it)).0,
        });
        let mut scope = Subtrees::new(root, folders);
        let listed = self
            .catalog
            .digests()
            .filter(|(name, _)| scope.contains(name));
        let look_up = |(name, digest)| {
            let state = State::of(ledger, root, name, digest);
            if state.is_departed() {
                ledger.settle(name, &[digest]);
            }
            (name, state)
        };
        let (states, other_result) = sweep(listed, look_up, self.options.threads, meanwhile);
        let names = |is_wanted: fn(State) -> bool| -> HashSet<&'a [u8]> {
            let found = states.iter().filter(|&&(_, state)| is_wanted(state));
            found.map(|&(name, _)| name).collect()
        };
        let mut unrecorded = names(|it| it == State::Unrecorded);
        // A record need not have all the digests of a file that has several.
        if !unrecorded.is_empty() {
            unrecorded = &unrecorded - &names(|it| it != State::Unrecorded);
        }
        let survey = Survey {
            scope,
            edited: names(|it| it == State::Edited),
            departed: names(State::is_departed),
            unrecorded,
        };
        (Some(survey), other_result)
    }
}
