//! Guards against running `update` in the wrong directory, or on a disk that is not mounted, where
//! `--prune` would drop every entry. One listed file that matches is taken as proof of the right
//! directory.

use crate::engine::files::catalog::Catalog;
use crate::engine::files::catalog::content::{ListedContent, link_target};
use crate::engine::formats::manifest::Entry;
use crate::engine::hash::HashFunction;
use crate::engine::io::input::{Input, NamedPath};
use crate::engine::schedule::{FileKind, Options, Task, hash_one};

/// This many files are looked up at a time and hashed smallest first, so that the check rarely has
/// to read a large file.
const BATCH_LEN: usize = 64;

/// Whether any listed file matches its entry. An empty file does not count, since one such as
/// `.gitkeep` would match in many trees. A symlink counts only if the manifest lists nothing else.
pub fn any_entry_matches(catalog: &Catalog<'_>, options: Options<'_>) -> bool {
    let mut entries = catalog
        .entries()
        .map(|(name, entry)| (catalog.root.locate_bytes(name), entry));
    if catalog
        .entries()
        .all(|(_, entry)| entry.link_target().is_some())
    {
        return entries.any(|(file, entry)| matches(file, &entry, options));
    }
    let files = entries.filter(|(_, entry)| entry.link_target().is_none());
    let mut present = files.filter_map(|(file, entry)| {
        let metadata = file.path().metadata().ok()?;
        (metadata.is_file() && metadata.len() > 0).then_some((metadata.len(), file, entry))
    });
    loop {
        let mut batch: Vec<_> = present.by_ref().take(BATCH_LEN).collect();
        batch.sort_by_key(|&(len, ..)| len);
        let is_last = batch.len() < BATCH_LEN;
        if batch
            .into_iter()
            .any(|(_, file, entry)| matches(file, &entry, options))
        {
            return true;
        }
        if is_last {
            return false;
        }
    }
}

fn matches(file: NamedPath, entry: &Entry<'_>, options: Options<'_>) -> bool {
    ListedContent::of(entry).is_some_and(|content| match content {
        ListedContent::Link(listed) => link_target(&file).is_ok_and(|target| target == listed),
        ListedContent::Digest(algorithm, digest) => {
            let function = HashFunction::plain(algorithm, options.dispatch);
            let task = Task::new(Input::Path(file), FileKind::Regular, &function);
            (hash_one(task, options).reading).is_ok_and(|reading| reading.digest == digest)
        }
    })
}
