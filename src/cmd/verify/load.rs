//! Reads and parses the manifests, and reports what is wrong with them.
//!
//! With `--pubkey`, only the signed text of a manifest is parsed. When an input does not look like
//! a manifest, the error suggests what the user may have meant: swapped operands, `--signed`,
//! `--search` or `--expect`.

use anyhow::{Context as _, anyhow, bail};

use super::Args;
use super::printer::Printer;
use super::signature::SignatureGate;
use crate::cmd::common::Status;
use crate::cmd::common::quote::{quote, quote_path};
use crate::cmd::common::report::cause;
use crate::cmd::name_messages::manifest_name;
use crate::engine::files::catalog::{LocatedManifest, Location};
use crate::engine::files::tree::path_bytes;
use crate::engine::files::verify::DocumentDigests;
use crate::engine::formats::manifest::source::{self, SourceError};
use crate::engine::formats::manifest::{
    Assumed, BagDeclaration, Checksum, DamagedLine, InlineSignature, Manifest, ManifestFormat,
    ParseOptions,
};
use crate::engine::formats::signature::{Placement, detached};
use crate::engine::io::input::{Input, Opened};

#[derive(Default)]
pub struct Loaded {
    pub manifests: Vec<LocatedManifest>,
    /// The number of damaged lines, plus the number of manifests that could not be used.
    pub errors: u64,
    /// The detached signature files that were verified.
    pub signature_files: Vec<Input>,
    /// Whether some manifest lacks a required valid signature, in which case no file may be read.
    pub is_unauthentic: bool,
    /// A suggestion to use `--search`, printed if the run has errors. It is set when a manifest is
    /// mostly other text with digests in it, as a lock file is.
    pub search_hint: Option<String>,
}

/// What the manifests are read for, which decides what is wrong with one.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// All entries count, or all under some folders.
    EveryEntry,
    /// Only the entries of some files count, so a heading is no damage.
    NamedFiles,
    /// Like `EveryEntry`, but a manifest may be empty.
    Bag,
}

impl Purpose {
    pub fn of(files: &[Input], is_bag: bool) -> Self {
        let is_folder = |file: &Input| matches!(file, Input::Path(file) if file.path().is_dir());
        match files {
            _ if is_bag => Self::Bag,
            _ if files.is_empty() || files.iter().any(is_folder) => Self::EveryEntry,
            _ => Self::NamedFiles,
        }
    }
}

/// Loads every manifest. If the only manifest is unusable, its error is returned. If one of several
/// is, the error is reported and fails the run, but the others are still checked.
pub fn all(
    inputs: &[Input],
    purpose: Purpose,
    gate: Option<&SignatureGate>,
    args: &Args,
    printer: &mut Printer,
) -> anyhow::Result<Loaded> {
    let mut loaded = Loaded::default();
    for input in inputs {
        match loaded.load(input, purpose, gate, args, printer) {
            Ok(()) => {}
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

const SEARCH: &str = "for a lock file or any other document, --search finds a FILE's digest in it";
const SIGNED: &str = "for a download that has a signature of its own, give --signed";
const SWAPPED: &str = "the checksums come first, so the arguments may be swapped";

impl Loaded {
    fn load(
        &mut self,
        input: &Input,
        purpose: Purpose,
        gate: Option<&SignatureGate>,
        args: &Args,
        printer: &mut Printer,
    ) -> anyhow::Result<()> {
        let name = manifest_name(input);
        let bag = BagDeclaration::beside(input.name()).with_context(|| name.to_string())?;
        let options = ParseOptions {
            assumed: args.algorithm.into(),
            path: Some(input.name()),
            is_in_bag: bag.is_some(),
        };
        let (bytes, lines_before) = match gate {
            None => {
                let bytes = source::read_manifest(open(input, args)?, args.max_manifest, options);
                (bytes.map_err(|error| unreadable(input, &error, args))?, 0)
            }
            Some(gate) => {
                let Some(signed) = gate.admit(whole_text(input, args)?, input, printer)? else {
                    self.is_unauthentic = true;
                    return Ok(());
                };
                let lines_before = signed.placement.lines_before();
                if let Placement::Detached(file) = signed.placement {
                    self.signature_files.push(file);
                }
                (signed.text, lines_before)
            }
        };
        let bytes = match bag {
            Some(bag) => bag.decode(bytes).with_context(|| name.to_string())?,
            None => bytes,
        };
        let mut manifest = Manifest::parse(bytes, options).after_lines(lines_before);
        let is_document = manifest.damaged_lines > manifest.entries().len() as u64
            && (manifest.is_empty() || manifest.format == ManifestFormat::List)
            && DocumentDigests::find(manifest.content(), 1, Assumed::ByLength).is_some();
        if purpose == Purpose::NamedFiles {
            manifest.forgive_headings();
        }
        report_damage(&name, &manifest, printer)?;
        match manifest.is_empty() {
            true if purpose == Purpose::Bag => {}
            true if seems_swapped(args) => bail!("{name}: no checksum entries found; {SWAPPED}"),
            true if may_be_signed(input, args) => bail!(
                "{name}: no checksum entries found; {SIGNED}{}",
                if is_document {
                    format!("; {SEARCH}")
                } else {
                    String::new()
                }
            ),
            true if is_document => bail!("{name}: no checksum entries found; {SEARCH}"),
            true => bail!("{name}: no checksum entries found"),
            false if is_document => self.search_hint = Some(format!("{name}: {SEARCH}")),
            false => {}
        }
        if let Some(signature) = manifest.signature.filter(|_| gate.is_none()) {
            let kind = match signature {
                InlineSignature::Pgp => "PGP",
                InlineSignature::Signify => "signify",
            };
            printer.say(format_args!(
                "{name}: note: the {kind} signature was not checked; give --pubkey for that"
            ))?;
        }
        if let Some(prefix) = &args.strip_prefix
            && let Err((line, other)) = manifest.strip_prefix(path_bytes(prefix))
        {
            let (other, prefix) = (quote(&other), quote_path(prefix));
            bail!(
                "{name}: line {line}: {other} does not lie under {prefix}, the folder of --strip-prefix"
            );
        }
        self.errors += manifest.damaged_lines;
        let located = LocatedManifest {
            location: Location::new(input.clone()),
            manifest,
        };
        printer.hints.add_manifest(&located);
        self.manifests.push(located);
        Ok(())
    }
}

/// Reads the whole text of `input`, without parsing it as a manifest.
pub fn whole_text(input: &Input, args: &Args) -> anyhow::Result<Vec<u8>> {
    source::read_text(open(input, args)?, args.max_manifest)
        .map_err(|error| unreadable(input, &error, args))
}

fn open(input: &Input, args: &Args) -> anyhow::Result<Opened> {
    input
        .open()
        .map_err(|error| unreadable(input, &error.into(), args))
}

fn unreadable(input: &Input, error: &SourceError, args: &Args) -> anyhow::Error {
    let remedy = match error {
        SourceError::TooLarge { .. } => Some("--max-manifest sets it"),
        SourceError::NotText if seems_swapped(args) => Some(SWAPPED),
        SourceError::NotText => may_be_signed(input, args).then_some(SIGNED),
        _ => (Checksum::parse(input.name_bytes(), Assumed::ByLength).is_ok())
            .then_some("a digest goes after --expect"),
    };
    let remedy = remedy
        .map(|remedy| format!("; {remedy}"))
        .unwrap_or_default();
    anyhow!("{}: {}{remedy}", manifest_name(input), cause(error))
}

/// Whether an input that is no manifest may be a download with a signature of its own.
fn may_be_signed(input: &Input, args: &Args) -> bool {
    !args.signature.pubkey.is_empty() || !detached::beside(input.name()).is_empty()
}

/// Whether the second operand parses as an undamaged manifest, which suggests that the user swapped
/// the two. An LFS pointer, or a file that happens to be as long as a raw digest, does not count:
/// it is more likely the file to check.
fn seems_swapped(args: &Args) -> bool {
    let read = |input: Input| {
        let options = ParseOptions {
            path: Some(input.name()),
            ..ParseOptions::default()
        };
        let file = Opened::regular(input.name()).ok()?;
        let bytes = source::read_manifest(file, args.max_manifest, options).ok()?;
        Some(Manifest::parse(bytes, options))
    };
    args.second_operand()
        .and_then(read)
        .is_some_and(|mut manifest| {
            manifest.forgive_headings();
            !manifest.is_empty()
                && manifest.damaged_lines == 0
                && !matches!(
                    manifest.format,
                    ManifestFormat::LfsPointer | ManifestFormat::Raw
                )
        })
}

fn report_damage(name: &str, manifest: &Manifest, printer: &mut Printer) -> anyhow::Result<()> {
    // If there are no entries, the file is probably not a manifest, and one message is enough.
    let shown = if manifest.is_empty() { 1 } else { usize::MAX };
    for DamagedLine { line, damage } in manifest.damage.iter().take(shown) {
        printer.say(format_args!("{name}: line {line}: {damage}"))?;
    }
    let unshown = manifest.damaged_lines - manifest.damage.len() as u64;
    if unshown > 0 && !manifest.is_empty() {
        printer.say(format_args!("{name}: damaged lines not shown: {unshown}"))?;
    }
    Ok(())
}
