//! `--expect` with the digest of an S3 multipart upload, such as the ETag `HEX-12` for 12 parts.
//!
//! The digest depends on the part size. Without `--part-size`, the engine tries the usual sizes.

use std::ffi::OsStr;
use std::fs::File;

use anyhow::{Context as _, ensure};
use bstr::ByteSlice;

use super::{Args, expect, pass};
use crate::engine::files::verify::{PartTarget, Verifier};
use crate::engine::formats::manifest::Checksum;
use crate::engine::formats::part_digest;
use crate::engine::hash::Algorithm;
use crate::engine::io::input::Input;

/// Returns `value` without the quotes that surround an ETag.
pub fn unquote(value: &OsStr) -> &OsStr {
    let inside = part_digest::unquote(value.as_encoded_bytes().trim_ascii());
    inside.to_os_str().unwrap_or(value)
}

/// Parses `value` as a part digest to check `input` against. Returns `None` if it is not meant as
/// one: it has no `-COUNT`, and `--part-size` was not given.
pub fn target(value: &OsStr, input: &Input, args: &Args) -> anyhow::Result<Option<PartTarget>> {
    let is_digest = |(digest, _): &(&[u8], _)| Checksum::parse(digest, args.algorithm).is_ok();
    let (digest, count) = match part_digest::split_count(value.as_encoded_bytes()).filter(is_digest)
    {
        Some((digest, count)) => (digest.to_os_str()?, Some(count)),
        // Some S3 responses have a composite checksum without its count.
        None if args.large_files.part_size.is_some() => (value, None),
        None => return Ok(None),
    };
    let expected = expect::parse(digest, args)?;
    ensure!(
        count.is_some() || *expected.algorithm != Algorithm::Md5,
        "--expect: an ETag with no -COUNT is the digest of the whole file; drop --part-size"
    );
    (args.large_files).refuse_checkpoints_with("a part digest")?;
    Ok(Some(PartTarget {
        input: input.clone(),
        expected,
        count,
    }))
}

/// Checks `target`. With `--pass`, returns a temporary copy of the input.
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
