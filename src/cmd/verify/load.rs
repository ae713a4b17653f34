//! Opens the manifest, and tells the user what is wrong with it.

use std::path::PathBuf;

use anyhow::{anyhow, bail};

use super::report::Report;
use crate::cmd::common::quote::quote;
use crate::cmd::common::report::cause;
use crate::engine::hash::Sha2Variant;
use crate::engine::input::Input;
use crate::engine::manifest::{Checksum, Damage, DamagedLine, Manifest};

/// Where the manifest is.
pub struct Location {
    pub input: Input,
    /// A path that still holds after `-C`. `None` for standard input.
    pub absolute: Option<PathBuf>,
    /// For messages.
    pub name: String,
}

impl Location {
    pub fn new(input: Input) -> Self {
        let (absolute, name) = match &input {
            Input::Stdin => (None, "standard input".into()),
            Input::Path(path) => (
                std::path::absolute(path).ok(),
                quote(input.name_bytes()).into(),
            ),
        };
        Self {
            input,
            absolute,
            name,
        }
    }
}

/// Reads the manifest and reports its damaged lines. One with no entry is an error.
pub fn load(
    location: &Location,
    assumed: Option<Sha2Variant>,
    report: &mut Report,
) -> anyhow::Result<Manifest> {
    let Location { input, name, .. } = location;
    let manifest = input.open().and_then(|file| Manifest::read(file, assumed));
    let manifest = manifest.map_err(|error| match Checksum::parse(input.name_bytes(), None) {
        Ok(_) => anyhow!("{name}: {}; a digest goes after --expect", cause(&error)),
        Err(_) => anyhow!("{name}: {}", cause(&error)),
    })?;

    // Of a file that is no manifest at all, the first complaint says enough.
    let shown = if manifest.is_empty() { 1 } else { usize::MAX };
    for DamagedLine { line, damage } in manifest.damage.iter().take(shown) {
        report.note(format_args!("{name}: line {line}: {damage}"))?;
    }
    if manifest.is_empty() {
        let is_foreign = |found: &DamagedLine| {
            matches!(
                found.damage,
                Damage::Binary | Damage::TooLong | Damage::NoDigest
            )
        };
        let is_download = |found: &DamagedLine| found.damage == Damage::ServerError;
        if !manifest.damage.first().is_some_and(is_download)
            && manifest.damage.iter().any(is_foreign)
        {
            bail!(
                "{name}: no checksum entries found; the manifest comes first, so the arguments may be swapped"
            );
        }
        bail!("{name}: no checksum entries found");
    }
    let unshown = manifest.damaged_lines - manifest.damage.len() as u64;
    if unshown > 0 {
        report.note(format_args!("{name}: damaged lines not shown: {unshown}"))?;
    }
    report.count_damage(manifest.damaged_lines);
    if manifest.is_signed {
        report.note(format_args!(
            "{name}: note: the PGP signature was not checked; use gpg --verify for that"
        ))?;
    }
    Ok(manifest)
}
