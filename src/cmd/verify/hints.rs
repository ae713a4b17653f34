//! Guesses at why a file is missing or differs. Hints never change a result.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use super::load::Location;
use crate::cmd::common::identity::FileId;
use crate::cmd::common::quote::quote;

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
            let typed =
                Some(typed.as_os_str().as_encoded_bytes()).filter(|typed| !typed.is_empty());
            let folder = quote(typed.unwrap_or(b"."));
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
