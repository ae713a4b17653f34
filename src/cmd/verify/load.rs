//! Reads the manifests, and tells the user what is wrong with them.

use anyhow::{anyhow, bail};

use super::Args;
use super::printer::Printer;
use super::wording::manifest_name;
use crate::cmd::common::report::cause;
use crate::engine::input::Input;
use crate::engine::manifest::source::{self, SourceError};
use crate::engine::manifest::{
    Checksum, Damage, DamagedLine, InlineSignature, Manifest, ParseOptions,
};
use crate::engine::verify::{LocatedManifest, Location};

#[derive(Default)]
pub struct Loaded {
    pub manifests: Vec<LocatedManifest>,
    /// Damaged lines, and manifests that were of no use.
    pub errors: u64,
}

/// One manifest that is of no use ends the run. One of several only fails it.
pub fn all(inputs: &[Input], args: &Args, printer: &mut Printer) -> anyhow::Result<Loaded> {
    let mut loaded = Loaded::default();
    for input in inputs {
        match one(input, args, printer) {
            Ok(manifest) => {
                let location = Location::new(input.clone());
                printer.hints.locate_manifest(&location, manifest.format);
                loaded.errors += manifest.damaged_lines;
                loaded
                    .manifests
                    .push(LocatedManifest { location, manifest });
            }
            Err(error) if inputs.len() == 1 => return Err(error),
            Err(error) => {
                printer.say(error)?;
                loaded.errors += 1;
            }
        }
    }
    Ok(loaded)
}

fn one(input: &Input, args: &Args, printer: &mut Printer) -> anyhow::Result<Manifest> {
    let name = manifest_name(input);
    let options = ParseOptions {
        assumed: args.algorithm,
        path: Some(input.name()),
    };
    let bytes = source::read_manifest(input, args.max_manifest, options)
        .map_err(|error| unreadable(input, &error))?;
    let manifest = Manifest::parse(bytes, options);
    report_damage(&name, &manifest, printer)?;
    if let Some(signature) = manifest.signature {
        let kind = match signature {
            InlineSignature::Pgp => "PGP",
            InlineSignature::Signify => "signify",
        };
        printer.say(format_args!(
            "{name}: note: the {kind} signature was not checked; give --pubkey for that"
        ))?;
    }
    Ok(manifest)
}

fn unreadable(input: &Input, error: &SourceError) -> anyhow::Error {
    let remedy = match error {
        SourceError::TooLarge { .. } => "; --max-manifest sets it",
        _ if Checksum::parse(input.name_bytes(), None).is_ok() => "; a digest goes after --expect",
        _ => "",
    };
    anyhow!("{}: {}{remedy}", manifest_name(input), cause(error))
}

/// A manifest with no entry is an error.
fn report_damage(name: &str, manifest: &Manifest, printer: &mut Printer) -> anyhow::Result<()> {
    // Of a file that is no manifest at all, the first complaint says enough.
    let shown = if manifest.is_empty() { 1 } else { usize::MAX };
    for DamagedLine { line, damage } in manifest.damage.iter().take(shown) {
        printer.say(format_args!("{name}: line {line}: {damage}"))?;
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
        printer.say(format_args!("{name}: damaged lines not shown: {unshown}"))?;
    }
    Ok(())
}
