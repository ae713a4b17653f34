//! Adds the files that the manifest does not list.
//!
//! An unlisted file may be a listed one that has moved. It then takes over the digests of the old
//! entry, so that moving a file never causes a change to its content to be accepted.

use foldhash::HashSet;
use smallvec::SmallVec;

use super::directory_moves::{self, Destinations};
use super::listed::MissingEntry;
use super::scan::LineKinds;
use super::{Addition, Cause, Changes, Update, UpdateError};
use crate::engine::files::catalog::content::{
    self, Contents, CurrentFile, ListedContent, ReadRequest,
};
use crate::engine::files::catalog::moves::{self, MissingFile, Moves, Origin};
use crate::engine::files::tree::{base_name, split_folder};
use crate::engine::io::input::NamedPath;

impl<'a> Update<'a> {
    /// Pushes an [`Addition`] for each unlisted file. Returns the missing names that were found to
    /// have moved.
    pub(super) fn add_unlisted(
        &self,
        unlisted: Vec<(NamedPath, LineKinds)>,
        missing_entries: &[MissingEntry<'a>],
        changes: &mut Changes<'a>,
    ) -> HashSet<&'a [u8]> {
        let contents = missing_entries
            .iter()
            .filter_map(|it| Some((it.name, ListedContent::of(&it.entry)?)));
        let missing = MissingFile::by_name(contents);
        let pruned = missing_entries
            .iter()
            .filter(|it| it.is_in_scope && self.rules.prune);
        let pruned: HashSet<&[u8]> = pruned.map(|it| it.name).collect();
        let mut new = self.read_new(unlisted, &missing);
        let found_count = new.len();
        let origins = self.find_origins(&missing, &pruned, &mut new);

        let mut moved = HashSet::default();
        for (position, (mut current, origin)) in new.into_iter().zip(origins).enumerate() {
            if let Some(error) = current.error {
                changes
                    .errors
                    .push((current.file, UpdateError::Unreadable(error)));
                continue;
            }
            current.contents.retain(|it| {
                it.algorithm()
                    .is_none_or(|it| self.algorithms.contains(&it))
            });
            let (contents, cause) =
                match origin.map(|origin| (&missing[origin.index], origin.is_changed)) {
                    Some((old, true)) => (
                        old.contents.clone(),
                        Cause::MovedAndChanged(old.name.to_vec()),
                    ),
                    Some((old, false)) if pruned.contains(old.name) => (
                        completed(&old.contents, current.contents),
                        Cause::Moved(old.name.to_vec()),
                    ),
                    // Files past `found_count` were hidden from the walk, and are added only as
                    // moves.
                    _ if position < found_count => (current.contents, Cause::New),
                    _ => continue,
                };
            moved.extend(origin.map(|origin| missing[origin.index].name));
            let name = current.file.name_bytes().to_vec();
            changes.additions.push(Addition {
                name,
                contents,
                cause,
            });
        }
        moved
    }

    /// Hashes each file with the algorithms for new entries, and with those of the `missing` files,
    /// so that it can be compared with them.
    fn read_new(
        &self,
        files: Vec<(NamedPath, LineKinds)>,
        missing: &[MissingFile<'_>],
    ) -> Vec<CurrentFile> {
        let mut algorithms = moves::algorithms_of(missing);
        algorithms.retain(|it| !self.algorithms.contains(it));
        algorithms.extend_from_slice(self.algorithms);
        let request = |(file, kinds): (NamedPath, LineKinds)| ReadRequest {
            file,
            is_link: kinds.link,
            algorithms: if kinds.digest {
                algorithms.clone()
            } else {
                SmallVec::new()
            },
        };
        content::read_all(
            files.into_iter().map(request),
            self.options,
            self.ledger,
            None,
        )
    }

    /// Returns, for each `new` file, the missing file that it was moved from, if any.
    ///
    /// A filter or the choice of operands may hide a moved file from the walk. So the likely new
    /// names of the entries to be `pruned` are looked up too, and any such file is appended to
    /// `new`.
    fn find_origins(
        &self,
        missing: &[MissingFile<'_>],
        pruned: &HashSet<&[u8]>,
        new: &mut Vec<CurrentFile>,
    ) -> Vec<Option<Origin>> {
        // `--rehash` accepts every change, so there is no need to find files that moved and
        // changed.
        if self.rules.rehash || missing.is_empty() {
            let mut moves = Moves::new(missing, new);
            moves.pair_intact();
            return moves.finish();
        }
        let missing_names: HashSet<&[u8]> = missing.iter().map(|it| it.name).collect();
        let staying: HashSet<&[u8]> = self
            .catalog
            .names()
            .filter(|name| !missing_names.contains(name))
            .collect();
        let same_named = self.listed_with_same_base_name(missing, &staying);
        let destinations = Destinations::by_vote(missing, new.iter().chain(&same_named));

        let mut known: HashSet<Vec<u8>> =
            new.iter().map(|it| it.file.name_bytes().to_vec()).collect();
        let names = missing
            .iter()
            .filter(|it| pruned.contains(it.name))
            .flat_map(|it| destinations.of(it));
        let hidden =
            names.filter(|(name, _)| !staying.contains(&name[..]) && known.insert(name.clone()));
        let hidden = hidden.filter_map(|(name, _)| self.look_up(&name)).collect();
        new.extend(self.read_new(hidden, missing));

        let occupied: HashSet<&[u8]> = staying.iter().map(|name| split_folder(name).0).collect();
        let mut moves = Moves::new(missing, new);
        destinations.follow(&mut moves);
        moves.pair_intact();
        directory_moves::follow_link_text(&mut moves);
        directory_moves::follow_vacated(
            &mut moves,
            |it| !occupied.contains(it),
            |it| self.may_have_been_listed(it),
        );
        moves.finish()
    }

    /// Returns the files that stay listed and share a base name with a missing one, with their
    /// contents taken from the manifest. They are evidence of where a directory went, if an earlier
    /// run has already added some of its files.
    fn listed_with_same_base_name(
        &self,
        missing: &[MissingFile<'_>],
        staying: &HashSet<&[u8]>,
    ) -> Vec<CurrentFile> {
        let base_names: HashSet<&[u8]> = missing.iter().map(|it| base_name(&it.path)).collect();
        let entries = self.catalog.entries();
        let entries = entries
            .filter(|(name, _)| base_names.contains(base_name(name)) && staying.contains(name));
        let describe = |(name, entry)| {
            let file = self.walker.root.locate_bytes(name);
            Some(CurrentFile {
                is_empty_file: file.path().metadata().ok()?.len() == 0,
                contents: [ListedContent::of(&entry)?].into(),
                error: None,
                file,
            })
        };
        entries.filter_map(describe).collect()
    }

    /// Returns the file at `name` with the lines that a listing would have for it, ignoring the
    /// filters. Returns `None` if there would be no line.
    fn look_up(&self, name: &[u8]) -> Option<(NamedPath, LineKinds)> {
        let file = self.walker.root.locate_bytes(name);
        let found = self
            .walker
            .classify_operand(&file, &file.path().symlink_metadata().ok()?);
        let kinds = found
            .iter()
            .flatten()
            .fold(LineKinds::default(), LineKinds::with);
        (kinds != LineKinds::default()).then_some((file, kinds))
    }

    /// Whether the file may be at least as old as the manifest. A rename keeps a file's creation
    /// time, and a move between disks keeps its modification time, so the earlier of the two
    /// counts. Returns true if a time is unavailable.
    fn may_have_been_listed(&self, current: &CurrentFile) -> bool {
        let times = || {
            let metadata = current.file.path().symlink_metadata().ok()?;
            Some((
                metadata.created().ok()?.min(metadata.modified().ok()?),
                self.written?,
            ))
        };
        times().is_none_or(|(oldest, written)| oldest <= written)
    }
}

/// Returns the `listed` contents of a moved file. If those lack a link line or lack a digest, that
/// kind is taken from `now`.
fn completed(listed: &Contents, now: Contents) -> Contents {
    let is_lacking = |it: &ListedContent| {
        listed
            .iter()
            .all(|old| old.algorithm().is_some() != it.algorithm().is_some())
    };
    let mut contents: Contents = now
        .into_iter()
        .filter(is_lacking)
        .chain(listed.iter().cloned())
        .collect();
    contents.sort_by_key(ListedContent::algorithm);
    contents
}
