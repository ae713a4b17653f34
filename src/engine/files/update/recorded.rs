//! What the ledger tells `update`: which listed files have been edited, and which of the files
//! that it has read are damaged and must not be accepted.
//!
//! A rename keeps a file's size and modification time. So a file that turns up with the stamp of a
//! listed one that has gone, and with other content, is that file, damaged.

use std::collections::VecDeque;
use std::path::PathBuf;

use foldhash::{HashMap, HashSet};

use super::{Action, Cause, Changes, Update};
use crate::engine::files::catalog::Catalog;
use crate::engine::files::catalog::content::ListedContent;
use crate::engine::files::catalog::moves::MissingFile;
use crate::engine::files::ledger::{Ledger, stamp_at};
use crate::engine::files::tree::{Subtrees, path_bytes, split_folder};
use crate::engine::formats::ledger::{self, Sighting, Stamp};
use crate::engine::hash::{Computable, Digest};
use crate::engine::io::root::Root;
use crate::engine::schedule::sweep;

/// How the listed files under the operands compare with their records.
#[derive(Default)]
pub(super) struct Survey<'a> {
    /// Those whose modification time has changed since they last matched.
    pub edited: HashSet<&'a [u8]>,
    /// Those that are edited or gone, and so may have moved.
    departed: HashSet<&'a [u8]>,
    /// Those of which the ledger cannot tell.
    pub unrecorded: HashSet<&'a [u8]>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unrecorded,
    Unchanged,
    Edited,
    Gone,
}

fn state_of(ledger: &Ledger, root: &Root, name: &[u8], digest: (Computable, Digest)) -> State {
    let record = ledger.get(name).settled(&[digest]);
    let Some(baseline) = record.baseline(&[digest]) else {
        return State::Unrecorded;
    };
    match stamp_at(&root.path(name)) {
        None => State::Gone,
        Some(stamp) if stamp.is_edited_since(baseline.stamp) => State::Edited,
        Some(_) => State::Unchanged,
    }
}

/// Whether the ledger shows this to be the manifest's directory, so that no file has to be read for
/// that: a file that is not empty has its recorded time, or every file is there and recorded.
pub fn ledger_fits(catalog: &Catalog<'_>, ledger: &Ledger) -> bool {
    let mut is_all_there = !ledger.is_from_elsewhere && catalog.len() > 0;
    for (name, digest) in catalog.digests() {
        let has_bytes = || stamp_at(&catalog.root.path(name)).is_some_and(|it| it.size > 0);
        match state_of(ledger, catalog.root, name, digest) {
            State::Unchanged if has_bytes() => return true,
            State::Unchanged | State::Edited => {}
            State::Unrecorded | State::Gone => is_all_there = false,
        }
    }
    is_all_there
}

/// What can identify a file that has moved and is damaged.
#[derive(PartialEq, Eq, Hash)]
enum Clue {
    Stamp(Stamp),
    /// The content that it had when it was found to be damaged.
    Digest((Computable, Digest)),
}

impl<'a> Update<'a> {
    /// Looks up the listed files under `operands`, while the calling thread runs `meanwhile`.
    pub(super) fn survey<M>(
        &self,
        operands: &[PathBuf],
        meanwhile: impl FnOnce() -> M,
    ) -> (Survey<'a>, M) {
        let Some(ledger) = self.ledger.filter(|_| !self.rules.rehash) else {
            return (Survey::default(), meanwhile());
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
            .filter(move |(name, _)| scope.contains(name));
        let look_up = |(name, digest)| {
            let state = state_of(ledger, root, name, digest);
            if matches!(state, State::Edited | State::Gone) {
                ledger.settle(name, &[digest]);
            }
            (name, state)
        };
        let (states, other_result) = sweep(listed, look_up, self.options.threads, meanwhile);
        let names = |wanted: &[State]| -> HashSet<&'a [u8]> {
            let found = states.iter().filter(|(_, state)| wanted.contains(state));
            found.map(|&(name, _)| name).collect()
        };
        let mut unrecorded = names(&[State::Unrecorded]);
        // A record need not have all the digests of a file that has several.
        if !unrecorded.is_empty() {
            unrecorded = &unrecorded - &names(&[State::Unchanged, State::Edited, State::Gone]);
        }
        let survey = Survey {
            edited: names(&[State::Edited]),
            departed: names(&[State::Edited, State::Gone]),
            unrecorded,
        };
        (survey, other_result)
    }

    /// Takes back each change that would accept a damaged file. A listed one keeps its lines, and a
    /// new one gets those of the file that it was. `moved` gains the names of such files.
    pub(super) fn refuse_damage(
        &self,
        survey: &Survey<'a>,
        changes: &mut Changes<'a>,
        moved: &mut HashSet<&'a [u8]>,
    ) {
        let Some(ledger) = self.ledger.filter(|_| !self.rules.rehash) else {
            return;
        };
        let mut suspects = Suspects::new(self.catalog, ledger, survey, changes, moved);
        let mut verdicts: HashMap<&[u8], Option<ledger::Cause>> = HashMap::default();
        changes.edits.retain(|edit| {
            let verdict = verdicts.entry(edit.name).or_insert_with(|| {
                let record = ledger.get(edit.name);
                let was_other_file = record
                    .latest
                    .is_some_and(|seen| suspects.take(&seen).is_some());
                let cause = was_other_file
                    .then_some(ledger::Cause::Damaged)
                    .or(record.cause);
                let cause = cause.filter(|&it| it != ledger::Cause::Edited)?;
                ledger.note_refusal(edit.name, edit.name, cause);
                changes.refused.push((edit.name, cause));
                Some(cause)
            });
            verdict.is_none()
        });
        for addition in &mut changes.additions {
            let seen = || ledger.get(&addition.name).latest;
            if let Cause::New = addition.cause
                && let Some(old) = seen().and_then(|seen| suspects.take(&seen))
            {
                moved.insert(old.name);
                (addition.contents, addition.cause) =
                    (old.contents, Cause::MovedAndChanged(old.name.into()));
            }
            if let Cause::MovedAndChanged(old) = &addition.cause {
                // A new time shows no edit here, since moving by a copy also gives one.
                let record = ledger.get(old);
                let stamps = seen()
                    .zip(record.matched)
                    .map(|(now, then)| (now.stamp, then.stamp));
                let kept_time = stamps.is_some_and(|(now, then)| !now.is_edited_since(then));
                let damaged = Some(ledger::Cause::Damaged)
                    .filter(|&it| kept_time || record.cause == Some(it));
                ledger.note_refusal(
                    &addition.name,
                    old,
                    damaged.unwrap_or(ledger::Cause::Unknown),
                );
            }
        }
    }
}

/// The departed files whose content has not turned up intact.
struct Suspects<'a> {
    files: Vec<Option<MissingFile<'a>>>,
    by_clue: HashMap<Clue, VecDeque<usize>>,
    /// The digests that were listed for any departed file. A file that has one of them is intact.
    sound: HashSet<(Computable, Digest)>,
}

impl<'a> Suspects<'a> {
    fn new(
        catalog: &'a Catalog<'a>,
        ledger: &Ledger,
        survey: &Survey<'a>,
        changes: &Changes<'a>,
        moved: &HashSet<&'a [u8]>,
    ) -> Self {
        let entries = catalog
            .entries()
            .filter(|(name, _)| survey.departed.contains(name));
        let departed = MissingFile::by_name(
            entries.filter_map(|(name, it)| Some((name, ListedContent::of(&it)?))),
        );
        let changed = changes.edits.iter().filter_map(|edit| match &edit.action {
            Action::Change(content) => Some(content),
            _ => None,
        });
        let added = changes.additions.iter().flat_map(|it| &it.contents);
        let found: HashSet<&ListedContent> = changed.chain(added).collect();
        let mut suspects = Self {
            files: Vec::new(),
            by_clue: HashMap::default(),
            sound: HashSet::default(),
        };
        for file in departed {
            let listed: Vec<_> = file
                .contents
                .iter()
                .filter_map(ListedContent::digest)
                .collect();
            suspects.sound.extend(&listed);
            let record = ledger.get(file.name);
            let is_only_touched = record
                .latest
                .as_ref()
                .is_some_and(|it| it.agrees_with(&listed));
            if is_only_touched
                || moved.contains(file.name)
                || file.contents.iter().any(|it| found.contains(it))
            {
                continue;
            }
            let is_damaged = record.cause == Some(ledger::Cause::Damaged);
            let rotten = record
                .latest
                .filter(|_| is_damaged)
                .into_iter()
                .flat_map(|it| it.digests);
            for clue in rotten
                .map(Clue::Digest)
                .chain(record.matched.map(|it| Clue::Stamp(it.stamp)))
            {
                suspects
                    .by_clue
                    .entry(clue)
                    .or_default()
                    .push_back(suspects.files.len());
            }
            suspects.files.push(Some(file));
        }
        suspects
    }

    /// Returns the departed file of which `seen` is a damaged form, if any. Each is returned once.
    fn take(&mut self, seen: &Sighting) -> Option<MissingFile<'a>> {
        if seen.stamp.size == 0 || seen.digests.iter().any(|it| self.sound.contains(it)) {
            return None;
        }
        let mut clues =
            (seen.digests.iter().copied().map(Clue::Digest)).chain([Clue::Stamp(seen.stamp)]);
        clues.find_map(|clue| {
            let indices = self.by_clue.get_mut(&clue)?;
            std::iter::from_fn(|| indices.pop_front()).find_map(|index| self.files[index].take())
        })
    }
}
