//! Reads the manifests, and tells the user what is wrong with them.

use anyhow::{anyhow, bail};

use super::Args;
use super::printer::Printer;
use super::signature::SignatureGate;
use super::wording::manifest_name;
use crate::cmd::common::Status;
use crate::cmd::common::report::cause;
use crate::engine::input::{Input, Opened};
use crate::engine::manifest::source::{self, SourceError};
use crate::engine::manifest::{
    Checksum, Damage, DamagedLine, InlineSignature, Manifest, ParseOptions,
};
use crate::engine::signature::Placement;
use crate::engine::verify::{LocatedManifest, Location};

#[derive(Default)]
pub struct Loaded {
    pub manifests: Vec<LocatedManifest>,
    /// Damaged lines, and manifests that were of no use.
    pub errors: u64,
    /// The detached signatures that have held.
    pub signature_files: Vec<Input>,
    /// Some manifest lacks the signature that is required, so no file may be read.
    pub is_unauthentic: bool,
}

/// One manifest that is of no use ends the run. One of several only fails it.
pub fn all(inputs: &[Input], args: &Args, printer: &mut Printer) -> anyhow::Result<Loaded> {
    let mut loaded = Loaded::default();
    let gate = args.signature.gate()?;
    for input in inputs {
        let manifest = match &gate {
            Some(gate) => signed(input, gate, args, printer, &mut loaded.signature_files),
            None => unsigned(input, args, printer).map(Some),
        };
        match manifest {
            Ok(None) => loaded.is_unauthentic = true,
            Ok(Some(manifest)) => {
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
    if loaded.errors > 0 {
        printer.raise(Status::Trouble);
    }
    Ok(loaded)
}

/// A document as it is, with none of it parsed.
pub fn whole_text(input: &Input, args: &Args) -> anyhow::Result<Vec<u8>> {
    source::read_text(open(input)?, args.max_manifest).map_err(|error| unreadable(input, &error))
}

fn open(input: &Input) -> anyhow::Result<Opened> {
    input
        .open()
        .map_err(|error| unreadable(input, &error.into()))
}

fn parse_options<'a>(input: &'a Input, args: &Args) -> ParseOptions<'a> {
    ParseOptions {
        assumed: args.algorithm,
        path: Some(input.name()),
    }
}

/// `None` if `gate` has turned the manifest down.
fn signed(
    input: &Input,
    gate: &SignatureGate,
    args: &Args,
    printer: &mut Printer,
    signature_files: &mut Vec<Input>,
) -> anyhow::Result<Option<Manifest>> {
    let Some(signed) = gate.admit(whole_text(input, args)?, input, printer)? else {
        return Ok(None);
    };
    let manifest = Manifest::parse(signed.text, parse_options(input, args));
    let manifest = manifest.after_lines(signed.placement.lines_before());
    report_damage(&manifest_name(input), &manifest, printer)?;
    if let Placement::Detached(file) = signed.placement {
        signature_files.push(file);
    }
    Ok(Some(manifest))
}

fn unsigned(input: &Input, args: &Args, printer: &mut Printer) -> anyhow::Result<Manifest> {
    let (name, options) = (manifest_name(input), parse_options(input, args));
    let bytes = source::read_manifest(open(input)?, args.max_manifest, options)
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
        SourceError::NotText => "; the checksums come first, so the arguments may be swapped",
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
