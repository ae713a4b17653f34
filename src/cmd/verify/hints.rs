//! Guesses at why a file is missing, unlisted or different. Hints never change a result.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::load::Location;
use super::places::base_name;
use crate::cmd::common::quote::{quote, quote_path};
use crate::engine::hash::Sha2Variant;
use crate::engine::identity::FileId;
use crate::engine::manifest::{Entry, Manifest};

#[derive(Default)]
pub struct Hints {
    manifest: Option<FileId>,
    /// The manifest's folder, as typed and as an absolute path. Taken when a hint about a missing
    /// file is given, since one is enough.
    folder: Option<(PathBuf, PathBuf)>,
}

impl Hints {
    pub fn locate_manifest(&mut self, location: &Location) {
        let Some(absolute) = &location.absolute else {
            return;
        };
        let folder = |path: &Path| path.parent().unwrap_or(path).to_owned();
        self.manifest = FileId::of_path(absolute);
        self.folder = Some((folder(location.input.name()), folder(absolute)));
    }

    pub fn for_mismatch(&self, name: &[u8]) -> Option<String> {
        let is_manifest = self.manifest.as_ref()?.is_at(&name.to_path_lossy());
        is_manifest.then(|| "this is the manifest itself, which cannot hold its own digest".into())
    }

    pub fn for_missing(&mut self, name: &[u8]) -> Option<String> {
        let (typed, absolute) = self.folder.as_ref()?;
        let base_name = name.rsplit(|byte| b"/\\".contains(byte)).next()?;
        let hint = if absolute.join(name.to_path_lossy()).is_file() {
            let is_here = typed.as_os_str().is_empty();
            let folder = quote_path(if is_here { Path::new(".") } else { typed });
            format!("not found here, but it exists beside the manifest; try -C {folder}")
        } else if base_name.len() < name.len() && base_name.to_path_lossy().is_file() {
            let file = quote(base_name);
            format!("not found; to check {file} against this entry, name it after the manifest")
        } else {
            return None;
        };
        self.folder = None;
        Some(hint)
    }
}

/// A manifest made with `-r` lacks a link to a folder from the start, which looks like a fault.
pub fn for_added(name: &[u8]) -> Option<String> {
    let path = name.to_path_lossy();
    (path.is_symlink() && path.is_dir()).then(|| {
        "this is a link to a folder, which -r does not list and --tree always reports".into()
    })
}

/// The entry most like a FILE that is not listed: one whose name holds the FILE's base name, and
/// for choice ends in it after a blank, as where a size stands between digest and name.
pub fn for_unlisted<'a>(name: &[u8], entries: impl Iterator<Item = Entry<'a>>) -> Option<String> {
    let wanted = Some(base_name(name)).filter(|wanted| !wanted.is_empty())?;
    let finder = memchr::memmem::Finder::new(wanted);
    let is_last_word = |entry: &Entry<'_>| {
        let before = entry.name.strip_suffix(wanted);
        matches!(before, Some([.., b' ' | b'\t']))
    };
    let entry = entries
        .filter(|entry| finder.find(entry.name).is_some())
        .min_by_key(|entry| !is_last_word(entry))?;
    Some(format!("line {} names {}", entry.line, quote(entry.name)))
}

/// Whether `text` holds an entry with a name, as `--expect "$(cat app.zip.sha256)"` gives.
pub fn is_manifest_text(text: &[u8], assumed: Option<Sha2Variant>) -> bool {
    // `sha256sum` on a pipe writes the name `-`, which an entry does not keep.
    let is_piped = text.ends_with(b" -") || text.ends_with(b"*-");
    Manifest::read(text, assumed).is_ok_and(|manifest| {
        let mut entries = manifest.entries();
        entries.any(|entry| is_piped || !entry.name.is_empty())
    })
}
