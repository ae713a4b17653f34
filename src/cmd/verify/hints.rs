//! Guesses why a file is missing, added or different, for a hint after its result.
//!
//! For example, a missing file may exist next to the manifest, and a mismatched one may be a Git
//! LFS pointer. Hints never change a result or the exit status.

use std::collections::HashSet;
use std::io::Read;

use bstr::ByteSlice;

use crate::cmd::common::quote::quote;
use crate::engine::files::catalog::{LocatedManifest, Start};
use crate::engine::files::tree::{GITIGNORE, NameChange, base_name};
use crate::engine::formats::manifest::is_lfs_pointer;
use crate::engine::io::input::Opened;
use crate::engine::io::root::Root;
use crate::engine::sys::identity::FileId;

/// The most directories in which a missing file is looked for.
const MAX_FOLDERS: usize = 8;
/// Git LFS never treats a longer file as a pointer.
const MAX_POINTER_LEN: u64 = 1024;

pub struct Hints {
    root: Root,
    is_beside: bool,
    manifests: HashSet<FileId>,
    /// The manifests' own directories, which their names may be relative to. This is cleared after
    /// the first hint about a missing file, since one is enough.
    folders: Vec<Vec<u8>>,
}

impl Hints {
    pub fn new(start: Start<'_>) -> Self {
        Self {
            root: start.root.clone(),
            is_beside: start.is_beside,
            manifests: HashSet::new(),
            folders: Vec::new(),
        }
    }

    pub fn add_manifest(&mut self, manifest: &LocatedManifest) {
        self.manifests
            .extend(manifest.location.file().and_then(FileId::of_path));
        let folder = manifest
            .own_folder()
            .filter(|_| !self.is_beside && self.folders.len() < MAX_FOLDERS);
        self.folders
            .extend(folder.filter(|folder| !self.folders.contains(folder)));
    }

    /// Returns a hint if the mismatched file is a manifest itself, or a Git LFS pointer.
    pub fn for_mismatch(&self, name: &[u8]) -> Option<String> {
        let file = Opened::regular(&self.root.path(Some(name).filter(|&it| it != b"-")?)).ok()?;
        if FileId::of_file(file.file()).is_some_and(|id| self.manifests.contains(&id)) {
            return Some("this is the manifest itself, which cannot hold its own digest".into());
        }
        let mut head = Vec::new();
        file.take(MAX_POINTER_LEN).read_to_end(&mut head).ok()?;
        is_lfs_pointer(&head).then(|| {
            "this is a Git LFS pointer, and not the file that it stands for; `git lfs pull` fetches that".into()
        })
    }

    /// Returns a hint if the missing file exists next to a manifest, or if a file with its base
    /// name exists in the directory that names are relative to.
    pub fn for_missing(&mut self, name: &[u8]) -> Option<String> {
        self.folders.first()?;
        let base_name = name.rsplit(|byte| b"/\\".contains(byte)).next()?;
        let holds_it =
            |folder: &&Vec<u8>| folder.to_path_lossy().join(name.to_path_lossy()).is_file();
        let hint = if let Some(folder) = self.folders.iter().find(holds_it) {
            let folder = quote(
                folder
                    .strip_suffix(b"/")
                    .filter(|it| !it.is_empty())
                    .unwrap_or(if folder.is_empty() { b"." } else { folder }),
            );
            format!(
                "not found here, but it exists beside the manifest; try -C {folder}, or --beside"
            )
        } else if base_name.len() < name.len() && self.root.path(base_name).is_file() {
            let file = quote(base_name);
            format!("not found; to check {file} against this entry, name it after the manifest")
        } else {
            return None;
        };
        self.folders.clear();
        Some(hint)
    }

    /// Returns a hint if the added file is an unlisted `.gitignore`, the manifest under another
    /// name, or a symlink to a directory. Plain `-r` never lists such a symlink, so it shows as
    /// ADDED even when nothing has changed.
    pub fn for_added(&self, name: &[u8], obeys_gitignore: bool) -> Option<String> {
        if obeys_gitignore && base_name(name) == GITIGNORE {
            return Some("not obeyed, since it is not listed".into());
        }
        let path = self.root.path(name);
        if !path.is_symlink()
            && FileId::of_path(&path).is_some_and(|id| self.manifests.contains(&id))
        {
            return Some(
                "this is the manifest, but not under the name that it was given by".into(),
            );
        }
        (path.is_symlink() && path.is_dir())
            .then(|| "this is a link to a folder, which -r lists only with --links, and enters only with -L".into())
    }
}

/// Returns the hint for an added name that differs from the listed name `other` only in case or
/// Unicode normalisation.
pub fn for_lookalike(other: &[u8], change: NameChange) -> String {
    let respect = match change {
        NameChange::Case => "letter case",
        NameChange::Normalisation => "Unicode normalisation",
        NameChange::Both => "letter case and Unicode normalisation",
    };
    let other = quote(other);
    format!("differs from the listed {other} only in {respect}, which some file systems change")
}
