//! Finds one listed file that matches, as evidence that the manifest is about the files at hand.

use super::{ListedContent, path_of};
use crate::engine::hash::HashFunction;
use crate::engine::input::Input;
use crate::engine::manifest::{Entry, Manifest};
use crate::engine::schedule::{FileKind, Options, Task, hash_one};
use crate::engine::tree::path_bytes;

/// So many files are looked up at a time, and tried smallest first.
const BATCH_LEN: usize = 64;

/// A link will do only for a manifest that lists nothing else.
pub fn has_witness(manifest: &Manifest, options: Options<'_>) -> bool {
    if (manifest.entries()).all(|entry| entry.link_target().is_some()) {
        return manifest.entries().any(|entry| matches(&entry, options));
    }
    let files = (manifest.entries()).filter(|entry| entry.link_target().is_none());
    let mut present = files.filter_map(|entry| {
        let metadata = path_of(&entry).metadata().ok()?;
        metadata.is_file().then_some((metadata.len(), entry))
    });
    loop {
        let mut batch: Vec<_> = present.by_ref().take(BATCH_LEN).collect();
        batch.sort_by_key(|&(len, _)| len);
        if batch.iter().any(|(_, entry)| matches(entry, options)) {
            return true;
        }
        if batch.len() < BATCH_LEN {
            return false;
        }
    }
}

fn matches(entry: &Entry<'_>, options: Options<'_>) -> bool {
    let path = path_of(entry);
    ListedContent::of(entry).is_some_and(|content| match content {
        ListedContent::Link(target) => path.read_link().is_ok_and(|to| path_bytes(&to) == target),
        ListedContent::Digest(algorithm, digest) => {
            let function = HashFunction::plain(algorithm, options.dispatch);
            let task = Task::new(Input::Path(path), FileKind::Regular, &function);
            (hash_one(task, options).reading).is_ok_and(|reading| reading.digest == digest)
        }
    })
}
