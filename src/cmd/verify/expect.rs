//! `--expect DIGEST`: parses the value, and checks one input against it.
//!
//! The value may be a Subresource Integrity list of several digests, and then any one may match.
//! [`super::multipart`] decides whether it is a part digest.

use std::ffi::OsStr;
use std::fs::File;

use anyhow::{Context as _, bail, ensure};

use super::{Args, check_steps, messages, multipart, search};
use crate::engine::files::verify::{Alternatives, Expected, PartTarget, Step, Target, Verifier};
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
    let list = parse_list(value, args)?;
    let [expected] = list[..] else {
        ensure!(
            args.large_files.part_size.is_none() && list.iter().all(|it| it.part_count.is_none()),
            "--expect: a part digest cannot be a list; give one"
        );
        (args.large_files).refuse_checkpoints_with("a choice of digests")?;
        return search::check_any(Alternatives::Pinned(&list), vec![input], args, verifier);
    };
    let kind = FileKind::Unknown;
    let step = match multipart::is_meant(&expected, args)? {
        true => Step::CheckParts(Box::new(PartTarget {
            input,
            kind,
            expected,
        })),
        false => Step::Check(Target {
            input,
            kind,
            expected: [expected].into(),
        }),
    };
    check_steps(vec![step], args, verifier)
}

/// Parses `value` as the one digest of `--tree-digest`.
pub fn parse_tree_digest(value: &OsStr, args: &Args) -> anyhow::Result<Expected> {
    match parse_list(value, args)?[..] {
        [expected] if expected.part_count.is_none() => Ok(expected),
        _ => bail!("--expect: a tree digest cannot be a list or a part digest"),
    }
}

/// Parses the digests in `value`. Fails if hashkit cannot compute their algorithm, or if it is weak
/// and `--allow-weak` was not given.
fn parse_list(value: &OsStr, args: &Args) -> anyhow::Result<Vec<Expected>> {
    let accepted = |checksum: Checksum| {
        let expected = Expected::new(checksum, None);
        let expected = expected.filter(|_| args.rules(false).accept(checksum.algorithm));
        expected.with_context(|| match checksum.algorithm.computable() {
            Some(_) => messages::only_weak(checksum.algorithm),
            None => messages::only_foreign(checksum.algorithm),
        })
    };
    let checksums = literals::digest::parse(value.as_encoded_bytes(), args.algorithm.into());
    let checksums = checksums.context("--expect")?.into_iter();
    let expected: anyhow::Result<_> = checksums.map(accepted).collect();
    expected.context("--expect")
}
