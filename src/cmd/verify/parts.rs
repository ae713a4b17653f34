//! `--expect` with a part digest: reading the value, and checking it.

use std::ffi::OsStr;
use std::fs::File;

use anyhow::{Context as _, ensure};
use bstr::ByteSlice;

use super::{Args, expect, pass};
use crate::engine::hash::Algorithm;
use crate::engine::input::Input;
use crate::engine::manifest::Checksum;
use crate::engine::parts;
use crate::engine::verify::{PartTarget, Verifier};

/// The value without the quotes that an ETag comes in.
pub fn unquote(value: &OsStr) -> &OsStr {
    let inside = parts::unquote(value.as_encoded_bytes().trim_ascii());
    inside.to_os_str().unwrap_or(value)
}

/// `None` if `value` is not meant as a part digest.
pub fn target(value: &OsStr, input: &Input, args: &Args) -> anyhow::Result<Option<PartTarget>> {
    let is_digest = |(digest, _): &(&[u8], _)| Checksum::parse(digest, args.algorithm).is_ok();
    let (digest, count) = match parts::split_count(value.as_encoded_bytes()).filter(is_digest) {
        Some((digest, count)) => (digest.to_os_str()?, Some(count)),
        // Some of S3's answers give a composite checksum without its count.
        None if args.large_files.part_size.is_some() => (value, None),
        None => return Ok(None),
    };
    let expected = expect::parse(digest, args)?;
    ensure!(
        count.is_some() || *expected.algorithm != Algorithm::Md5,
        "--expect: an ETag with no -COUNT is the digest of the whole file; drop --part-size"
    );
    (args.large_files).refuse_checkpoints_beside(true, "a part digest")?;
    Ok(Some(PartTarget {
        input: input.clone(),
        expected,
        count,
    }))
}

/// Gives the copy of the input that `--pass` holds back.
pub fn check(
    target: &PartTarget,
    args: &Args,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<Option<File>> {
    let (part_len, options) = (args.large_files.part_size, verifier.schedule);
    let (finding, spool) = if args.pass {
        let part_len = part_len.context("--pass reads its input once, so it needs --part-size")?;
        let (finding, spool) = pass::spool(|copy| target.check_and_copy(part_len, options, copy))?;
        (finding, Some(spool))
    } else {
        (target.check(part_len, options), None)
    };
    verifier.report(&finding)?;
    Ok(spool)
}
