//! `--expect DIGEST`: parses the value, and checks one input against it.
//!
//! The value may be a Subresource Integrity list of several digests, and then any one may match.
//! Multipart digests are handled in [`super::multipart`].

use std::ffi::OsStr;
use std::fs::File;

use anyhow::{Context as _, bail};

use super::{Args, check_steps, messages, search};
use crate::engine::files::verify::{Alternatives, Expected, Step, Target, Verifier};
use crate::engine::formats::literals;
use crate::engine::formats::manifest::Checksum;
use crate::engine::io::input::Input;
use crate::engine::schedule::FileKind;

/// Checks `input` against `value`. With `--pass`, returns a temporary copy of the input.
pub fn check(
    value: &OsStr,
    input: Input,
    args: &Args,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<Option<File>> {
    let expected = parse_list(value, args)?;
    if expected.len() > 1 {
        (args.large_files).refuse_checkpoints_with("a choice of digests")?;
        return search::check_any(Alternatives::Pinned(&expected), vec![input], args, verifier);
    }
    let target = Target {
        input,
        kind: FileKind::Unknown,
        expected: expected.into(),
    };
    check_steps(vec![Step::Check(target)], args, verifier)
}

/// Parses `value` as exactly one digest, for the modes that cannot try several.
pub fn parse(value: &OsStr, args: &Args) -> anyhow::Result<Expected> {
    match parse_list(value, args)?[..] {
        [expected] => Ok(expected),
        _ => bail!("--expect: a tree digest or a part digest cannot be a list; give one"),
    }
}

/// Parses the digests in `value`. Fails if hashkit cannot compute their algorithm, or if it is weak
/// and `--allow-weak` was not given.
fn parse_list(value: &OsStr, args: &Args) -> anyhow::Result<Vec<Expected>> {
    let accepted = |checksum: Checksum| {
        let expected = Expected::new(checksum, None);
        let expected = expected.filter(|_| args.rules().accept(checksum.algorithm));
        expected.with_context(|| match checksum.algorithm.computable() {
            Some(_) => messages::only_weak(checksum.algorithm),
            None => messages::only_foreign(checksum.algorithm),
        })
    };
    let checksums = literals::digest::parse(value.as_encoded_bytes(), args.algorithm);
    let checksums = checksums.context("--expect")?.into_iter();
    let expected: anyhow::Result<_> = checksums.map(accepted).collect();
    expected.context("--expect")
}
