//! Where a manifest came from, and which file that suggests for an entry with no name.

use std::path::{Path, PathBuf};

use crate::engine::hash::Algorithm;
use crate::engine::input::Input;
use crate::engine::manifest::Manifest;

pub struct LocatedManifest {
    pub location: Location,
    pub manifest: Manifest,
}

pub struct Location {
    pub input: Input,
    /// A path that still holds in another working folder. `None` for standard input.
    pub absolute: Option<PathBuf>,
}

impl Location {
    pub fn new(input: Input) -> Self {
        let absolute = match &input {
            Input::Stdin => None,
            Input::Path(path) => std::path::absolute(path).ok(),
        };
        Self { input, absolute }
    }

    /// `app.zip` for `app.zip.sha256`, and for `app.zip.sha256.txt` unless `app.zip.sha256` exists.
    /// The path is as typed, unless the working folder has changed since.
    pub(super) fn namesake(&self) -> Option<Vec<u8>> {
        let (typed, absolute) = (self.input.name(), self.absolute.as_deref()?);
        absolute.extension()?;
        let is_unmoved = std::path::absolute(typed).is_ok_and(|now| now == absolute);
        let mut path = if is_unmoved { typed } else { absolute }.with_extension("");
        if has_checksum_extension(&path) && path.symlink_metadata().is_err() {
            path.set_extension("");
        }
        Some(path.into_os_string().into_encoded_bytes())
    }
}

/// `.sha256`, `.sha256sum`, `.checksum` and their kin.
fn has_checksum_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().as_encoded_bytes();
    let extension = extension.to_ascii_lowercase();
    let singular = extension.strip_suffix(b"s").unwrap_or(&extension);
    let stem = singular.strip_suffix(b"sum").unwrap_or(singular);
    Algorithm::from_label(stem).is_some() || matches!(stem, b"sha" | b"check" | b"digest" | b"hash")
}
