//! Keeps `update` from accepting a file that the ledger shows to be damaged, under any name.
//!
//! A rename keeps a file's modification time. So a file that turns up with the time and size of a
//! listed one that has departed, and with other content, is that file, damaged.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;

use super::survey::{State, Survey};
use super::{Action, Addition, Cause, Changes, Update};
use crate::engine::files::catalog::content::ListedContent;
use crate::engine::files::catalog::moves::MissingFile;
use crate::engine::files::ledger::Ledger;
use crate::engine::formats::ledger::{Cause as Why, Record, Sighting, Stamp};
use crate::engine::hash::{Computable, Digest};
use crate::engine::schedule::sweep;

impl<'a> Update<'a> {
    /// Takes back each change that would accept a damaged file. A listed one keeps its lines, and a
    /// new one gets those of the file that it was. `moved` gains the names of such files.
    pub(super) fn refuse_damage(
        &self,
        ledger: &Ledger,
        survey: Survey<'a>,
        changes: &mut Changes<'a>,
        moved: &mut HashSet<&'a [u8]>,
    ) {
        let mut suspects = Suspects::new(
            self.departed(ledger, survey, changes),
            ledger,
            changes,
            moved,
        );
        let mut is_accepted: HashMap<&[u8], bool> = HashMap::default();
        changes.edits.retain(|edit| {
            *is_accepted.entry(edit.name).or_insert_with(|| {
                let record = ledger.get(edit.name);
                let why = match suspects.take(&record) {
                    Some(_) => Some(Why::Damaged),
                    None => record.cause.filter(|&it| it != Why::Edited),
                };
                why.inspect(|&why| ledger.note_refusal(edit.name, edit.name, why));
                changes
                    .refused
                    .extend(why.map(|why| (edit.name.to_vec(), why)));
                why.is_none()
            })
        });
        changes.additions.retain_mut(|addition| {
            let record = ledger.get(&addition.name);
            if let Cause::New = addition.cause {
                if let Some(old) = suspects.take(&record) {
                    moved.insert(old.name);
                    addition.contents = old.contents;
                    addition.cause = Cause::MovedAndChanged(old.name.into());
                } else if take_last_match(addition, &record) {
                    ledger.note_refusal(&addition.name, &addition.name, Why::Damaged);
                    changes.refused.push((addition.name.clone(), Why::Damaged));
                }
            }
            if let (Cause::MovedAndChanged(old), Some(seen)) = (&addition.cause, &record.latest) {
                ledger.note_refusal(
                    &addition.name,
                    old,
                    ledger.get(old).cause_after_move(seen.stamp),
                );
            }
            !addition.contents.is_empty()
        });
    }

    /// Returns the listed files that have left their places. One outside the operands is looked up
    /// only if a file that this run has read shares a [`Clue`] with it.
    fn departed(
        &self,
        ledger: &Ledger,
        survey: Survey<'a>,
        changes: &Changes<'a>,
    ) -> Vec<MissingFile<'a>> {
        let Survey {
            mut scope,
            mut departed,
            ..
        } = survey;
        let mut outside = self
            .catalog
            .digests()
            .filter(|(name, _)| !scope.contains(name))
            .peekable();
        if !changes.is_empty() && outside.peek().is_some() {
            let edited = changes.edits.iter().map(|it| it.name);
            let read = edited.chain(changes.additions.iter().map(|it| &it.name[..]));
            let seen = read.filter_map(|name| ledger.get(name).latest);
            let clues: HashSet<Clue> = seen.flat_map(|it| Clue::all_of(&it)).collect();
            let root = self.catalog.root;
            let look_up = |(name, digest)| {
                let is_suspect = Clue::left_by(&ledger.get(name))
                    .iter()
                    .any(|it| clues.contains(it));
                (is_suspect && State::of(ledger, root, name, digest).is_departed()).then_some(name)
            };
            departed.extend(
                sweep(outside, look_up, self.options.threads, || ())
                    .0
                    .into_iter()
                    .flatten(),
            );
        }
        let entries = self
            .catalog
            .entries()
            .filter(|(name, _)| departed.contains(name));
        MissingFile::by_name(entries.filter_map(|(name, it)| Some((name, ListedContent::of(&it)?))))
    }
}

/// If a new file is damaged by its own record, as after the manifest was lost, this gives it the
/// digests that it last matched, and returns true. With another algorithm, that leaves it none.
fn take_last_match(addition: &mut Addition, record: &Record) -> bool {
    let (Some(Why::Damaged), Some(matched), Some(seen)) =
        (record.cause, &record.matched, &record.latest)
    else {
        return false;
    };
    if matched.agrees_with(&seen.digests) {
        return false;
    }
    addition.contents.retain_mut(|content| match content {
        ListedContent::Link(_) => true,
        ListedContent::Digest(algorithm, digest) => {
            let old = matched.digests.iter().find(|it| it.0 == *algorithm);
            old.map(|old| *digest = old.1).is_some()
        }
    });
    true
}

/// What can identify a file that has moved and is damaged, the strongest first.
#[derive(PartialEq, Eq, Hash)]
enum Clue {
    /// The content that it had when it was found to be damaged.
    Digest((Computable, Digest)),
    Stamp(Stamp),
    /// The time alone, for a file that was cut short. Whole seconds are too common for this.
    Time(Timestamp),
}

impl Clue {
    fn all_of(sighting: &Sighting) -> Vec<Self> {
        let Sighting { digests, stamp, .. } = sighting;
        let mut clues = Vec::new();
        // All empty files are alike.
        if stamp.size > 0 {
            clues.extend(digests.iter().copied().map(Self::Digest));
            clues.push(Self::Stamp(*stamp));
        }
        clues.extend(
            (stamp.modified.subsec_nanosecond() != 0).then_some(Self::Time(stamp.modified)),
        );
        clues
    }

    /// Returns the clues by which a damaged form of the file of `record` would be known.
    fn left_by(record: &Record) -> Vec<Self> {
        let rotten = record
            .latest
            .iter()
            .filter(|_| record.cause == Some(Why::Damaged));
        rotten
            .chain(&record.matched)
            .flat_map(Self::all_of)
            .collect()
    }
}

/// The departed files whose content has not turned up intact.
#[derive(Default)]
struct Suspects<'a> {
    /// Each with the size that it had. `None` once it has been found.
    files: Vec<Option<(MissingFile<'a>, u64)>>,
    by_clue: HashMap<Clue, VecDeque<usize>>,
    /// The digests that were listed for any departed file. A file that has one of them is intact.
    sound: HashSet<(Computable, Digest)>,
}

impl<'a> Suspects<'a> {
    fn new(
        departed: Vec<MissingFile<'a>>,
        ledger: &Ledger,
        changes: &Changes<'a>,
        moved: &HashSet<&'a [u8]>,
    ) -> Self {
        let changed = changes.edits.iter().filter_map(|edit| match &edit.action {
            Action::Change(content) => Some(content),
            _ => None,
        });
        let added = changes.additions.iter().flat_map(|it| &it.contents);
        let found: HashSet<&ListedContent> = changed.chain(added).collect();
        let mut suspects = Self::default();
        for file in departed {
            let listed = Vec::from_iter(file.contents.iter().filter_map(ListedContent::digest));
            suspects.sound.extend(&listed);
            let record = ledger.get(file.name);
            let is_only_touched =
                (record.latest.as_ref()).is_some_and(|it| it.agrees_with(&listed));
            let has_turned_up =
                moved.contains(file.name) || file.contents.iter().any(|it| found.contains(it));
            if let Some(matched) = record
                .matched
                .as_ref()
                .filter(|_| !is_only_touched && !has_turned_up)
            {
                for clue in Clue::left_by(&record) {
                    suspects
                        .by_clue
                        .entry(clue)
                        .or_default()
                        .push_back(suspects.files.len());
                }
                suspects.files.push(Some((file, matched.stamp.size)));
            }
        }
        suspects
    }

    /// If the latest read in `record` is a damaged copy of a departed file, returns that file. Each
    /// is returned once.
    fn take(&mut self, record: &Record) -> Option<MissingFile<'a>> {
        let seen = record.latest.as_ref()?;
        if seen.digests.iter().any(|it| self.sound.contains(it)) {
            return None;
        }
        Clue::all_of(seen).into_iter().find_map(|clue| {
            let indices = self.by_clue.get_mut(&clue)?;
            while self.files[*indices.front()?].is_none() {
                indices.pop_front();
            }
            let fits = |(_, size): &mut (_, u64)| {
                !matches!(clue, Clue::Time(_)) || seen.stamp.size < *size
            };
            Some(self.files[indices[0]].take_if(fits)?.0)
        })
    }
}
