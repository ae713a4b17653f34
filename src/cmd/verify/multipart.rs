//! Part digests, as S3 reports them for a multipart upload: the ETag `HEX-12` is of 12 parts.
//!
//! The digest depends on the part size. Without `--part-size`, the engine tries the usual sizes.

use std::ffi::OsStr;
use std::fs::File;

use anyhow::{Context as _, bail};
use bstr::ByteSlice;

use super::{Args, pass};
use crate::engine::files::verify::{Expected, PartTarget, Verifier};
use crate::engine::formats::part_digest;
use crate::engine::hash::Algorithm;

/// Returns `value` without the quotes that surround an ETag.
pub fn unquote(value: &OsStr) -> &OsStr {
    let inside = part_digest::unquote(value.as_encoded_bytes().trim_ascii());
    inside.to_os_str().unwrap_or(value)
}

/// Whether the value of `--expect` is a part digest. Some S3 responses have a composite checksum
/// without its count, and then `--part-size` marks it as one.
pub fn is_meant(expected: &Expected, args: &Args) -> anyhow::Result<bool> {
    if expected.part_count.is_some() || args.large_files.part_size.is_none() {
        return Ok(expected.part_count.is_some());
    }
    match *expected.algorithm {
        Algorithm::Md5 => bail!(
            "--expect: an ETag with no -COUNT is the digest of the whole file; drop --part-size"
        ),
        // S3 computes this one over the full object, however that was uploaded.
        Algorithm::Crc64Nvme => Ok(false),
        _ => Ok(true),
    }
}

/// Checks `target` for `--pass`, and returns a temporary copy of the input.
pub fn hold(target: &PartTarget, verifier: &mut Verifier<'_>) -> anyhow::Result<File> {
    let (part_len, options) = (verifier.rules.part_len, verifier.schedule);
    let part_len = part_len.context("--pass reads its input once, so it needs --part-size")?;
    let (finding, spool) = pass::spool(|copy| target.check_and_copy(part_len, options, copy))?;
    verifier.report(&finding)?;
    Ok(spool)
}
