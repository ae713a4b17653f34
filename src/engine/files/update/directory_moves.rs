//! Recognises files that have both moved and changed, which cannot be paired by their digests.
//!
//! The main evidence is the other files of the same directory. If `inbox/1.jpg` turns up intact as
//! `2025/1.jpg`, then `2025/2.jpg` is taken to be `inbox/2.jpg`, whatever its content. Without
//! this, `--prune` would drop the old digest of a corrupted file and add the new one.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::engine::files::catalog::content::{CurrentFile, ListedContent};
use crate::engine::files::catalog::moved_folders::folder_moves;
use crate::engine::files::catalog::moves::{MissingFile, Moves};
use crate::engine::files::tree::{ancestors, base_name, split_folder, split_parent};

/// The most destinations that are kept for one directory. If its files went to more, they were
/// distributed rather than moved together.
const MAX_DESTINATIONS: usize = 16;
/// If more missing files than this share a base name and content, as copies of a licence do, they
/// are no evidence of where their directories went.
const MAX_COPIES: usize = 4;

/// For each old directory, the directories in which its files turned up intact, with the number of
/// votes for each.
pub struct Destinations(HashMap<Vec<u8>, Vec<(Vec<u8>, usize)>>);

impl Destinations {
    /// Counts the votes. Each `current` file with the base name and content of a missing one is a
    /// vote that the old directory moved to the new one. An empty file has no vote.
    pub fn by_vote<'a>(
        missing: &'a [MissingFile<'_>],
        current: impl Iterator<Item = &'a CurrentFile>,
    ) -> Self {
        let mut by_content: HashMap<(&[u8], &ListedContent), Vec<&MissingFile<'_>>> =
            HashMap::default();
        for missing in missing {
            let key = missing
                .contents
                .last()
                .map(|content| (base_name(&missing.path), content));
            key.into_iter()
                .for_each(|key| by_content.entry(key).or_default().push(missing));
        }
        let mut votes: HashMap<(&[u8], &[u8]), usize> = HashMap::default();
        for new in current.filter(|new| !new.is_empty_file) {
            let name = new.file.name_bytes();
            let copies = new
                .contents
                .iter()
                .filter_map(|it| by_content.get(&(base_name(name), it)));
            for missing in copies.filter(|copies| copies.len() <= MAX_COPIES).flatten() {
                for folders in folder_moves(&missing.path, name) {
                    *votes.entry(folders).or_default() += 1;
                }
            }
        }
        let mut votes: Vec<_> = votes.into_iter().collect();
        votes.sort_unstable_by_key(|&(folders, count)| (Reverse(count), folders));
        let mut destinations: HashMap<Vec<u8>, Vec<_>> = HashMap::default();
        for ((from, to), count) in votes {
            let known = destinations.entry(from.to_vec()).or_default();
            known.extend((known.len() < MAX_DESTINATIONS).then(|| (to.to_vec(), count)));
        }
        Self(destinations)
    }

    /// Yields each name that `missing` would have if it moved with one of its ancestor directories,
    /// with the votes for that move.
    pub fn of<'s>(
        &'s self,
        missing: &'s MissingFile<'_>,
    ) -> impl Iterator<Item = (Vec<u8>, usize)> {
        ancestors(split_folder(&missing.path).0).flat_map(move |from| {
            let folders = self.0.get(from).into_iter().flatten();
            folders.map(move |(to, votes)| ([to, &missing.path[from.len()..]].concat(), *votes))
        })
    }

    /// Pairs each missing file with a new file at one of its predicted names. The most votes win,
    /// and among equal votes an intact file wins over a changed one.
    pub fn follow(&self, moves: &mut Moves<'_>) {
        let by_name: HashMap<&[u8], _> = moves
            .unpaired_new()
            .map(|new| (new.1.file.name_bytes(), new))
            .collect();
        let mut candidates = Vec::new();
        for (index, missing) in moves.unpaired_missing() {
            candidates.extend(self.of(missing).filter_map(|(name, votes)| {
                let &(position, new) = by_name.get(&name[..])?;
                Some((Reverse(votes), !missing.matches(new), index, position))
            }));
        }
        candidates.sort_unstable();
        for (_, is_changed, index, position) in candidates {
            moves.join(position, index, is_changed);
        }
    }
}

/// Finds moves for which no intact file is evidence, as when a directory held a single file.
///
/// A directory `is_vacant` if no file that stays listed is in it. A missing file and a new one are
/// paired if both their directories are vacant and their base names are equal. Pairs whose parent
/// directories also share a base name come first. The new file must pass `may_have_been_listed`, so
/// that last night's `backup.tar` in a new directory is not mistaken for an older one that was
/// deleted.
pub fn follow_vacated(
    moves: &mut Moves<'_>,
    is_vacant: impl Fn(&[u8]) -> bool,
    may_have_been_listed: impl Fn(&CurrentFile) -> bool,
) {
    let with_folder_name = |name| (split_parent(split_folder(name).0).1, base_name(name));
    let alone = |name| (&b""[..], base_name(name));
    for key in [&with_folder_name as &dyn Fn(_) -> _, &alone] {
        let key_if_vacant = |name| is_vacant(split_folder(name).0).then(|| key(name));
        moves.pair_changed(
            |missing| key_if_vacant(&missing.path),
            |new| key_if_vacant(new.file.name_bytes()),
            &may_have_been_listed,
        );
    }
}

/// Pairs symlinks that have the same target text under a new name, even if the file behind them has
/// changed.
pub fn follow_link_text(moves: &mut Moves<'_>) {
    let is_link = |content: &&ListedContent| content.algorithm().is_none();
    moves.pair_changed(
        |missing| missing.contents.first().filter(is_link),
        |new| new.contents.first().filter(is_link),
        |_| true,
    );
}
