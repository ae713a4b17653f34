//! Where a manifest was read from, and what its own path implies about its entries: the directory
//! that their names may be relative to, and the file that an entry with no name refers to.

use std::path::Path;

use bstr::ByteSlice;

use crate::engine::files::tree::{
    MAX_PATH_LEN, Subtrees, ancestors, path_bytes, split_folder, split_parent,
};
use crate::engine::formats::manifest::{Assumed, Manifest, ManifestFormat};
use crate::engine::io::input::Input;
use crate::engine::io::root::{Root, without_dots};

pub struct LocatedManifest {
    pub location: Location,
    pub manifest: Manifest,
}

impl LocatedManifest {
    /// Returns the directory that names are relative to if they are beside the manifest. It is
    /// spelled as the user typed it, with a trailing separator. Returns `None` if the manifest is
    /// not a regular file.
    pub fn own_folder(&self) -> Option<Vec<u8>> {
        let folder = split_folder(path_bytes(self.location.file()?)).0;
        // The names in a wheel's `RECORD` are relative to the parent of its `.dist-info` directory.
        let (parent, name) = split_parent(folder);
        let is_wheel = self.manifest.format == ManifestFormat::WheelRecord;
        Some(
            if is_wheel && name.ends_with(b".dist-info") {
                parent
            } else {
                folder
            }
            .to_vec(),
        )
    }

    /// Detects a manifest that lies inside the directory that it lists, and returns the directory
    /// that it was listed from. After `sha256 -r site > site/SUMS`, the names start with `site/`,
    /// so the result is `site/../`. `own_folder` is the result of [`Self::own_folder`].
    pub(super) fn listed_from(&self, own_folder: &[u8]) -> Option<Vec<u8>> {
        let real = Root::default()
            .folder_path(own_folder)
            .canonicalize()
            .ok()?;
        let first =
            Some(self.manifest.entries().next()?.name).filter(|it| it.len() <= MAX_PATH_LEN)?;
        let mut listed =
            ancestors(split_folder(first).0).map(|it| without_dots(&it.to_path_lossy()));
        let depth = listed
            .find(|it| it.is_relative() && real.ends_with(it))?
            .iter()
            .count();
        (depth > 0).then(|| [own_folder, &b"../".repeat(depth)].concat())
    }
}

/// The input that a manifest was read from.
pub struct Location {
    pub input: Input,
    is_regular_file: bool,
}

impl Location {
    pub fn new(input: Input) -> Self {
        let is_regular_file = input != Input::Stdin && input.name().is_file();
        Self {
            input,
            is_regular_file,
        }
    }

    /// Returns the manifest's path, relative to the working directory, if it is a regular file.
    pub fn file(&self) -> Option<&Path> {
        self.is_regular_file.then(|| self.input.name())
    }

    /// Returns the file that an entry with no name refers to, judging by the manifest's own name.
    ///
    /// That is `app.zip` for `app.zip.sha256`. It is also `app.zip` for `app.zip.sha256.txt`,
    /// unless `app.zip.sha256` exists. The file is beside the manifest, unless the manifest is
    /// outside the directory of `-C`: then the file is looked for in that directory.
    pub(super) fn implied_name(&self, root: &Root) -> Option<Vec<u8>> {
        let typed = Some(self.input.name())
            .filter(|it| self.input != Input::Stdin && it.extension().is_some())?;
        let mut name = typed.with_extension("");
        if let Some(folder) = root.folder() {
            let is_inside =
                Subtrees::new(&Root::default(), [path_bytes(folder)]).contains(path_bytes(typed));
            name = match is_inside {
                true => std::path::absolute(name).ok()?,
                false => name.file_name()?.into(),
            };
        }
        // In `firmware.b2.sha256`, the `.b2` belongs to the file.
        let extension = typed.extension()?.as_encoded_bytes().to_ascii_lowercase();
        let names_algorithm = Assumed::of_word(&extension).is_some();
        if has_checksum_extension(&name) && !names_algorithm && !root.has(path_bytes(&name)) {
            name.set_extension("");
        }
        Some(name.into_os_string().into_encoded_bytes())
    }
}

/// Whether the extension is one such as `.sha256`, `.b2sum` or `.checksum`.
fn has_checksum_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().as_encoded_bytes();
    let extension = extension.to_ascii_lowercase();
    let singular = extension.strip_suffix(b"s").unwrap_or(&extension);
    let stem = singular.strip_suffix(b"sum").unwrap_or(singular);
    Assumed::of_word(stem).is_some() || matches!(stem, b"sha" | b"check" | b"digest" | b"hash")
}
