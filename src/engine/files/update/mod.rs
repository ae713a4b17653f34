//! `hashkit update`: brings a manifest up to date with its tree, and hashes as few files as
//! possible.
//!
//! - [`style`] learns how the manifest is written, and [`algorithms`] with which digests, so that
//!   new lines match. [`refusal`] has the reasons why they may fail to.
//! - [`wrong_directory`] checks that the manifest is about this tree at all.
//! - [`scan`] walks the operands, and compares the names found with the names listed.
//! - [`listed`] decides what happens to each existing entry.
//! - [`unlisted`] adds the new files, and recognises moved ones with the help of
//!   [`directory_moves`].
//! - With a ledger, [`survey`] finds the edited files, and [`damage`] refuses the damaged ones.
//! - [`order`] decides where the new lines go.
//!
//! Nothing here writes the manifest. [`Update::changes`] returns the changes, and [`Changes::apply`]
//! returns the new text of the manifest.

mod algorithms;
mod damage;
mod directory_moves;
mod listed;
mod order;
mod refusal;
mod scan;
mod style;
mod survey;
mod unlisted;
mod wrong_directory;

use std::cell::LazyCell;
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

pub use refusal::Unwritable;
pub use style::ManifestStyle;
pub use survey::ledger_fits;
pub use wrong_directory::any_entry_matches;

use crate::engine::files::catalog::content::{Contents, ListedContent};
use crate::engine::files::catalog::{Catalog, NameRefusal, Resolver};
use crate::engine::files::ledger::Ledger;
use crate::engine::files::tree::{Omission, Walker};
use crate::engine::formats::ledger;
use crate::engine::formats::manifest::{Entry, Manifest};
use crate::engine::hash::{Computable, Digest};
use crate::engine::io::input::NamedPath;
use crate::engine::schedule::Options;
use listed::{MissingEntry, Triage};
use order::Order;
use scan::Scan;

/// The inputs of one update.
pub struct Update<'a> {
    pub catalog: &'a Catalog<'a>,
    pub walker: &'a Walker,
    pub rules: UpdateRules,
    /// Each new file gets a line for each of these. Never empty.
    pub algorithms: &'a [Computable],
    /// The manifest's modification time, if the OS reports it.
    pub written: Option<SystemTime>,
    pub options: Options<'a>,
    pub ledger: Option<&'a Ledger>,
}

impl<'a> Update<'a> {
    /// Works out the changes. Each operand is a directory to walk, or a single file. An empty
    /// operand means the root.
    pub fn changes(&self, operands: &[PathBuf]) -> Changes<'a> {
        let mut changes = Changes::default();
        let (survey, mut scan) = self.survey(operands, || {
            Scan::run(
                self.catalog,
                operands,
                self.walker,
                self.rules,
                &mut changes,
            )
        });
        let unlisted = std::mem::take(&mut scan.unlisted);
        let edited = survey.as_ref().filter(|_| self.rules.edited);
        changes.unrecorded = edited.map_or(0, |it| it.unrecorded.len());
        let Triage { to_read, missing } =
            self.triage_entries(&mut scan, edited, &unlisted, &mut changes);
        self.read_listed(to_read, &mut changes);
        let mut moved = self.add_unlisted(unlisted, &missing, &mut changes);
        if let Some((ledger, survey)) = self.ledger.zip(survey) {
            self.refuse_damage(ledger, survey, &mut changes, &mut moved);
        }
        for MissingEntry { name, entry, .. } in missing.into_iter().filter(|it| it.is_in_scope) {
            let action = if moved.contains(name) {
                Action::Move
            } else {
                Action::Prune
            };
            match self.rules.prune {
                true => changes.edits.push(Edit {
                    name,
                    entry,
                    action,
                }),
                false => changes.missing += 1,
            }
        }
        changes.edits.sort_by_key(|edit| edit.entry.line);
        changes
            .additions
            .sort_by(|left, right| left.name.cmp(&right.name));
        changes
    }
}

/// The flags `--prune`, `--rehash` and `--edited`.
#[derive(Clone, Copy)]
pub struct UpdateRules {
    pub prune: bool,
    pub rehash: bool,
    pub edited: bool,
}

/// A listed entry that is to be removed or changed.
pub struct Edit<'a> {
    /// The name of the entry's file, which may be a loose reading of the one that it has.
    pub name: &'a [u8],
    pub entry: Entry<'a>,
    pub action: Action,
}

pub enum Action {
    Prune,
    /// The line is removed, and an [`Addition`] lists its content under another name.
    Move,
    Change(ListedContent),
}

/// The new lines for one name.
pub struct Addition {
    pub name: Vec<u8>,
    pub contents: Contents,
    pub cause: Cause,
}

pub enum Cause {
    New,
    /// The file was moved from this name, whose entry is dropped.
    Moved(Vec<u8>),
    /// The file was moved from this name, and its content differs. The new lines keep the old
    /// digest, so that `verify` still reports the change.
    MovedAndChanged(Vec<u8>),
}

/// An error that leaves the changes incomplete, so that they must not be written.
pub enum UpdateError {
    Unreadable(io::Error),
    /// A symlink to a directory outside the tree, with neither `-L` nor `--links` to say how to
    /// treat it.
    Escaping,
}

#[derive(Default)]
pub struct Changes<'a> {
    /// In the order of their lines.
    pub edits: Vec<Edit<'a>>,
    /// Sorted by name.
    pub additions: Vec<Addition>,
    /// The number of entries whose files are missing, and which stay because `--prune` was not
    /// given.
    pub missing: u64,
    /// The files that were read and not accepted because of their records, and why.
    pub refused: Vec<(Vec<u8>, ledger::Cause)>,
    /// The number of files that `--edited` could not judge, since they have no record.
    pub unrecorded: usize,
    pub omitted: Vec<(NamedPath, Omission)>,
    pub errors: Vec<(NamedPath, UpdateError)>,
}

impl Changes<'_> {
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty() && self.additions.is_empty()
    }

    /// Returns the first new name that `verify` would refuse to read, and why.
    pub fn first_refused(&self, mut resolver: Resolver<'_>) -> Option<(&[u8], NameRefusal)> {
        let mut names = self.additions.iter().map(|addition| &addition.name[..]);
        names.find_map(|name| Some((name, resolver.resolve(name, None, |_| false).1?)))
    }

    /// Yields each name and digest that the manifest of `catalog` has once the changes are made.
    pub fn digests<'s>(
        &'s self,
        catalog: &'s Catalog<'_>,
    ) -> impl Iterator<Item = (&'s [u8], (Computable, Digest))> {
        let mut edits = self.edits.iter().peekable();
        let listed = catalog.entries().filter_map(move |(name, entry)| {
            let digest = match edits
                .next_if(|edit| edit.entry.line == entry.line)
                .map(|it| &it.action)
            {
                None => ListedContent::of(&entry)?.digest(),
                Some(Action::Change(content)) => content.digest(),
                Some(Action::Prune | Action::Move) => None,
            };
            Some((name, digest?))
        });
        listed.chain(self.additions.iter().flat_map(|addition| {
            let digests = addition.contents.iter().filter_map(ListedContent::digest);
            digests.map(|digest| (&addition.name[..], digest))
        }))
    }

    /// Counts the FAILED files: their content has changed, but they keep their old digests.
    pub fn failed(&self) -> usize {
        let causes = self.additions.iter().map(|addition| &addition.cause);
        causes
            .filter(|cause| matches!(cause, Cause::MovedAndChanged(_)))
            .count()
            + self.refused.len()
    }

    /// Returns the text of the manifest with the changes made, and every other byte as it was.
    pub fn apply(
        &self,
        manifest: &Manifest,
        style: &ManifestStyle<'_>,
    ) -> Result<Vec<u8>, Unwritable> {
        let order = LazyCell::new(|| Order::new(manifest));
        let lines = self
            .additions
            .iter()
            .flat_map(|it| it.contents.iter().map(|content| (&it.name[..], content)));
        let mut lines: Vec<_> = lines
            .map(|(name, content)| (order.insertion_point(name, content), name, content))
            .collect();
        lines.sort_by_key(|&(position, name, content)| {
            (position, order.sort_key(name), style.place_of(content))
        });
        let dropped = self
            .edits
            .iter()
            .filter(|it| !matches!(it.action, Action::Change(_)));
        let entry_count = manifest.entries().len() - dropped.count() + lines.len();

        let mut lines = lines.into_iter().peekable();
        let mut add_up_to = |limit, text: &mut Vec<u8>| {
            std::iter::from_fn(|| lines.next_if(|&(position, ..)| position <= limit))
                .try_for_each(|(_, name, content)| style.push_new(text, name, content))
        };
        let (mut edits, mut outcome) = (self.edits.iter().peekable(), Ok(()));
        let rewritten = manifest.rewrite(|line, text| {
            let added = add_up_to(line.number, text);
            let edited = match edits.next_if(|edit| edit.entry.line == line.number) {
                None => {
                    style.push_kept(text, line);
                    Ok(())
                }
                Some(Edit {
                    entry,
                    action: Action::Change(content),
                    ..
                }) => style.push_changed(text, line, entry, content),
                Some(_) => Ok(()),
            };
            if outcome.is_ok() {
                outcome = added.and(edited);
            }
        });
        let mut text = rewritten.expect("a manifest in UTF-16 is refused");
        outcome.and_then(|()| add_up_to(order::END, &mut text))?;
        style.check_whole(&text, entry_count).map(|()| text)
    }
}
