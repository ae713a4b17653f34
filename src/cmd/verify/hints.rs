//! Guesses at why a file is missing, added or different. Hints never change a result.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;

use crate::cmd::common::quote::{quote, quote_path};
use crate::engine::identity::FileId;
use crate::engine::manifest::ManifestFormat;
use crate::engine::tree::{GITIGNORE, NameChange, base_name};
use crate::engine::verify::Location;

/// Each missing file is looked for in this many folders at most.
const MAX_FOLDERS: usize = 8;

#[derive(Default)]
pub struct Hints {
    manifests: HashSet<FileId>,
    /// Where the manifests' names may start from, as typed and as absolute paths. Emptied when a
    /// hint about a missing file is given, since one is enough.
    folders: Vec<(PathBuf, PathBuf)>,
}

impl Hints {
    pub fn locate_manifest(&mut self, location: &Location, format: ManifestFormat) {
        let Some(absolute) = &location.absolute else {
            return;
        };
        self.manifests.extend(FileId::of_path(absolute));
        let folder = |path: &Path| {
            let folder = path.parent().unwrap_or(path);
            // A wheel's names start from the folder that holds its `.dist-info`.
            let is_inside = format == ManifestFormat::WheelRecord
                && folder.extension().is_some_and(|it| it == "dist-info");
            folder
                .parent()
                .filter(|_| is_inside)
                .unwrap_or(folder)
                .to_owned()
        };
        let folder = (folder(location.input.name()), folder(absolute));
        if self.folders.len() < MAX_FOLDERS && !self.folders.contains(&folder) {
            self.folders.push(folder);
        }
    }

    pub fn for_mismatch(&self, name: &[u8]) -> Option<String> {
        let is_manifest = (self.manifests).contains(&FileId::of_path(&name.to_path_lossy())?);
        is_manifest.then(|| "this is the manifest itself, which cannot hold its own digest".into())
    }

    pub fn for_missing(&mut self, name: &[u8]) -> Option<String> {
        self.folders.first()?;
        let base_name = name.rsplit(|byte| b"/\\".contains(byte)).next()?;
        let holds_it = |(_, folder): &&(_, PathBuf)| folder.join(name.to_path_lossy()).is_file();
        let hint = if let Some((typed, _)) = self.folders.iter().find(holds_it) {
            let is_here = typed.as_os_str().is_empty();
            let folder = quote_path(if is_here { Path::new(".") } else { typed });
            format!("not found here, but it exists beside the manifest; try -C {folder}")
        } else if base_name.len() < name.len() && base_name.to_path_lossy().is_file() {
            let file = quote(base_name);
            format!("not found; to check {file} against this entry, name it after the manifest")
        } else {
            return None;
        };
        self.folders.clear();
        Some(hint)
    }
}

pub fn for_lookalike(other: &[u8], change: NameChange) -> String {
    let respect = match change {
        NameChange::Case => "letter case",
        NameChange::Normalisation => "Unicode normalisation",
        NameChange::Both => "letter case and Unicode normalisation",
    };
    let other = quote(other);
    format!("differs from the listed {other} only in {respect}, which some file systems change")
}

/// A manifest made with `-r` lacks a link to a folder from the start, which looks like a fault.
pub fn for_added(name: &[u8], obeys_gitignore: bool) -> Option<String> {
    if obeys_gitignore && base_name(name) == GITIGNORE {
        return Some("not obeyed, since it is not listed".into());
    }
    let path = name.to_path_lossy();
    (path.is_symlink() && path.is_dir())
        .then(|| "this is a link to a folder, which -r lists only with --links".into())
}
