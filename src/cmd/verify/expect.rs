//! `--expect`: reads its value, and checks one input against it.

use std::ffi::OsStr;
use std::fs::File;

use anyhow::{Context as _, bail};

use super::{Args, check_steps, search, wording};
use crate::engine::input::Input;
use crate::engine::manifest::Checksum;
use crate::engine::pasted;
use crate::engine::schedule::FileKind;
use crate::engine::verify::{Alternatives, Expected, Step, Target, Verifier};

/// Gives the copy of the input that `--pass` holds back.
pub fn check(
    value: &OsStr,
    input: Input,
    args: &Args,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<Option<File>> {
    let expected = parse_list(value, args)?;
    if expected.len() > 1 {
        (args.large_files).refuse_checkpoints_beside(true, "a choice of digests")?;
        return search::check_any(Alternatives::Pinned(&expected), vec![input], args, verifier);
    }
    let target = Target {
        input,
        kind: FileKind::Unknown,
        expected: expected.into(),
    };
    check_steps(vec![Step::Check(target)], args, verifier)
}

/// For the modes that can try only one digest.
pub fn parse(value: &OsStr, args: &Args) -> anyhow::Result<Expected> {
    match parse_list(value, args)?[..] {
        [expected] => Ok(expected),
        _ => bail!("--expect: a tree digest or a part digest cannot be a list; give one"),
    }
}

fn parse_list(value: &OsStr, args: &Args) -> anyhow::Result<Vec<Expected>> {
    let accepted = |checksum: Checksum| {
        let expected = Expected::new(checksum, None);
        let expected = expected.filter(|_| args.rules().accept(checksum.algorithm));
        expected.with_context(|| match checksum.algorithm.computable() {
            Some(_) => wording::only_weak(checksum.algorithm),
            None => wording::only_foreign(checksum.algorithm),
        })
    };
    let checksums = pasted::digest::parse(value.as_encoded_bytes(), args.algorithm);
    let checksums = checksums.context("--expect")?.into_iter();
    let expected: anyhow::Result<_> = checksums.map(accepted).collect();
    expected.context("--expect")
}
