//! Decides what happens to each entry that the manifest already has: it is kept, hashed again, or
//! found to be missing.
//!
//! Missing entries are only collected here. [`super::unlisted`] then finds out which of them have
//! moved.

use foldhash::HashSet;
use smallvec::{SmallVec, smallvec};

use super::scan::{LineKinds, Presence, Scan};
use super::survey::Survey;
use super::{Action, Addition, Cause, Changes, Edit, Update, UpdateError};
use crate::engine::files::catalog::content::{
    self, Contents, ListedContent, ReadRequest, link_target,
};
use crate::engine::files::tree::{Omission, base_name};
use crate::engine::formats::manifest::Entry;
use crate::engine::hash::Computable;
use crate::engine::io::input::NamedPath;

/// The entries that need more work, grouped by the kind of work.
#[derive(Default)]
pub(super) struct Triage<'a> {
    pub to_read: Vec<Reread<'a>>,
    pub missing: Vec<MissingEntry<'a>>,
}

/// A listed file to read, with its name and the entries that the results replace, in order. A result
/// for which there is no entry is an extra line.
type Reread<'a> = (ReadRequest, (&'a [u8], SmallVec<[Entry<'a>; 1]>));

/// An entry whose file is missing.
pub(super) struct MissingEntry<'a> {
    pub name: &'a [u8],
    pub entry: Entry<'a>,
    /// Whether the name lies under the operands. If not, the entry is never pruned, and serves only
    /// to recognise a move.
    pub is_in_scope: bool,
}

impl<'a> Update<'a> {
    /// `survey` is given with `--edited`.
    pub(super) fn triage_entries(
        &self,
        scan: &mut Scan<'a>,
        survey: Option<&Survey<'_>>,
        unlisted: &[(NamedPath, LineKinds)],
        changes: &mut Changes<'a>,
    ) -> Triage<'a> {
        let (root, rules) = (&self.walker.root, self.rules);
        let new_base_names: HashSet<&[u8]> = unlisted
            .iter()
            .map(|(file, _)| base_name(file.name_bytes()))
            .collect();
        let (mut triage, mut completed) = (Triage::default(), HashSet::default());
        for (name, entry) in self.catalog.entries() {
            let is_edited =
                survey.is_some_and(|it| it.edited.contains(name)) && entry.link_target().is_none();
            match scan.presence(name) {
                // A file may have moved into the operands from elsewhere.
                None if new_base_names.contains(base_name(name)) && !root.has(name) => {
                    triage.missing.push(MissingEntry {
                        name,
                        entry,
                        is_in_scope: false,
                    })
                }
                Some(Presence::Missing) => triage.missing.push(MissingEntry {
                    name,
                    entry,
                    is_in_scope: true,
                }),
                Some(Presence::Unknown(error)) if rules.prune || rules.rehash || rules.edited => {
                    changes
                        .errors
                        .push((root.locate_bytes(name), UpdateError::Unreadable(error)));
                }
                Some(Presence::Exists(now)) if is_edited && now.digest => {
                    let as_listed = scan.lines(name);
                    self.rehash_entry(name, entry, (as_listed, as_listed), &mut triage, changes);
                }
                Some(Presence::Exists(now)) if rules.rehash || (now.link && now.digest) => {
                    let (file, lines) = (root.locate_bytes(name), scan.lines(name));
                    if self.lacks_a_line(&file, &entry, lines, now) && completed.insert(name) {
                        triage
                            .to_read
                            .push((self.request(file, !lines.link, None), (name, smallvec![])));
                    }
                    if rules.rehash {
                        self.rehash_entry(name, entry, (lines, now), &mut triage, changes);
                    }
                }
                Some(Presence::Exists(_) | Presence::Unknown(_)) | None => {}
            }
        }
        triage
    }

    /// Whether a symlink that should have both a link line and a digest line has only one, and may
    /// be given the other. If its target text has changed, it leads to other bytes than those that
    /// were listed, so only `--rehash` may add their digest.
    fn lacks_a_line(
        &self,
        file: &NamedPath,
        entry: &Entry<'_>,
        lines: LineKinds,
        now: LineKinds,
    ) -> bool {
        let is_intact = |listed: &[u8]| link_target(file).is_ok_and(|target| target == listed);
        now.link
            && now.digest
            && lines != now
            && (self.rules.rehash || entry.link_target().is_some_and(is_intact))
    }

    /// Takes one entry as its file is now. Its name has the kinds of line in `lines`, and a fresh
    /// listing would have those in `now`.
    fn rehash_entry(
        &self,
        name: &'a [u8],
        entry: Entry<'a>,
        (lines, now): (LineKinds, LineKinds),
        triage: &mut Triage<'a>,
        changes: &mut Changes<'a>,
    ) {
        let (file, is_link) = (
            self.walker.root.locate_bytes(name),
            entry.link_target().is_some(),
        );
        let keeps_its_kind = if is_link { now.link } else { now.digest };
        if !keeps_its_kind && lines.link && lines.digest {
            // The name has both lines but needs only one. An obsolete link line always goes. The
            // digest of a symlink whose file is missing goes only with `--prune`, like any missing
            // file's.
            if is_link || self.rules.prune {
                changes.edits.push(Edit {
                    name,
                    entry,
                    action: Action::Prune,
                });
            }
            return;
        }
        let becomes_link = is_link == keeps_its_kind;
        if !becomes_link && self.walker.own_files.writes_target_of(file.path()) {
            return changes.omitted.push((file, Omission::Output));
        }
        let algorithm = entry.algorithm().and_then(|it| it.computable());
        let request = self.request(file, becomes_link, algorithm);
        match triage.to_read.last_mut() {
            // The adjacent digests of one file share a read.
            Some((last, (_, entries)))
                if last.file == request.file
                    && !is_link
                    && entries.last().is_some_and(|it| it.link_target().is_none()) =>
            {
                last.algorithms.extend(request.algorithms);
                entries.push(entry);
            }
            _ => triage.to_read.push((request, (name, smallvec![entry]))),
        }
    }

    /// Returns the request for a symlink's target, or else for the digest by `algorithm`, which
    /// defaults to all those of a new file.
    fn request(
        &self,
        file: NamedPath,
        is_link: bool,
        algorithm: Option<Computable>,
    ) -> ReadRequest {
        let algorithms = match (is_link, algorithm) {
            (true, _) => SmallVec::new(),
            (false, Some(algorithm)) => smallvec![algorithm],
            (false, None) => self.algorithms.into(),
        };
        ReadRequest {
            file,
            is_link,
            algorithms,
        }
    }

    /// Reads the files, and records each added line, each changed line and each error.
    pub(super) fn read_listed(&self, to_read: Vec<Reread<'a>>, changes: &mut Changes<'a>) {
        let (requests, entries): (Vec<_>, Vec<_>) = to_read.into_iter().unzip();
        let results = content::read_all(requests.into_iter(), self.options, self.ledger, None);
        for (current, (name, entries)) in results.into_iter().zip(entries) {
            if let Some(error) = current.error {
                (changes.errors).push((current.file, UpdateError::Unreadable(error)));
                continue;
            }
            let mut contents = current.contents.into_iter();
            for entry in entries {
                let action = match contents.next() {
                    content if content == ListedContent::of(&entry) => continue,
                    Some(content) => Action::Change(content),
                    // The file had several digests, and has become a symlink with one line.
                    None => Action::Prune,
                };
                changes.edits.push(Edit {
                    name,
                    entry,
                    action,
                });
            }
            let contents: Contents = contents.collect();
            if !contents.is_empty() {
                changes.additions.push(Addition {
                    name: name.to_vec(),
                    contents,
                    cause: Cause::New,
                });
            }
        }
    }
}
