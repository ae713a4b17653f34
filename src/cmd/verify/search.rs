//! `--search`: looks for each file's digest anywhere in a document, such as release notes.
//!
//! [`load()`] collects everything in the document that looks like a strong digest, and [`check_any`]
//! passes a file if its digest is one of them.

use std::fs::File;

use anyhow::{Context as _, ensure};

use super::printer::Printer;
use super::signature::SignatureGate;
use super::{Args, load, pass};
use crate::cmd::name_messages::manifest_name;
use crate::engine::files::verify::{Alternatives, DocumentDigests, Verifier};
use crate::engine::formats::manifest::Assumed;
use crate::engine::io::input::Input;

/// Reads the document and returns the digests in it. Returns `None` if a required signature is
/// missing or bad, which has then been reported.
pub fn load(
    input: &Input,
    gate: Option<&SignatureGate>,
    args: &Args,
    printer: &mut Printer,
) -> anyhow::Result<Option<DocumentDigests>> {
    ensure!(
        args.algorithm.is_none_or(|it| it.is_trusted()),
        "--search looks only for strong digests: SHA-2, SHA-3, BLAKE2b or SM3"
    );
    let (text, lines_before) = match (load::whole_text(input, args)?, gate) {
        (text, None) => (text, 0),
        (text, Some(gate)) => match gate.admit(text, input, printer)? {
            Some(signed) => (signed.text, signed.placement.lines_before()),
            None => return Ok(None),
        },
    };
    let assumed = match args.algorithm {
        Some(only) => Assumed::Given(*only),
        None => Assumed::of_name(input.name()),
    };
    let digests = DocumentDigests::find(&text, lines_before + 1, assumed);
    digests.map(Some).with_context(|| {
        let wanted = args.algorithm.map_or("SHA-2".into(), |it| it.to_string());
        format!("{}: no {wanted} digest found in it", manifest_name(input))
    })
}

/// Checks that each of `inputs` matches one of `alternatives`. With `--pass` there is a single
/// input, and a temporary copy of it is returned.
pub fn check_any(
    alternatives: Alternatives<'_>,
    mut inputs: Vec<Input>,
    args: &Args,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<Option<File>> {
    let Some(input) = inputs.pop_if(|_| args.pass) else {
        alternatives.check(inputs, verifier)?;
        return Ok(None);
    };
    let (finding, spool) = pass::spool(|copy| alternatives.check_and_copy(input, verifier, copy))?;
    verifier.report(&finding)?;
    Ok(Some(spool))
}
