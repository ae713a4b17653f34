//! Checks an input that can be read only once, and holds it back for `--pass`.

use std::fs::File;
use std::io::{self, BufReader, Seek, Write};

use anyhow::Context as _;

use super::finding::{Outcome, Target};
use super::report::Report;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Context, Status};
use crate::cmd::digests::stream::for_each_chunk;
use crate::engine::hash::{HashFunction, Hasher};
use crate::engine::schedule::FileKind;

const COPY_LEN: usize = 128 << 10;

/// Copies `target` to standard output if the whole run has found nothing wrong. Even a regular
/// file is spooled, so that the bytes passed on are the bytes that were hashed.
pub fn pass(target: &Target<'_>, mut report: Report, context: &Context) -> anyhow::Result<Status> {
    let mut spool = private_file().with_context(spool_failure)?;
    check(target, Some(&spool), &mut report, context)?;
    let mut results = report.close()?;
    if results.status() == Status::Success {
        spool.rewind().with_context(spool_failure)?;
        io::copy(
            &mut BufReader::with_capacity(COPY_LEN, spool),
            &mut results.output,
        )?;
    }
    Ok(results.finish()?)
}

/// Reads `target` once for all its digests, keeping a copy in `spool` if there is one.
pub fn check(
    target: &Target<'_>,
    spool: Option<&File>,
    report: &mut Report,
    context: &Context,
) -> anyhow::Result<()> {
    let variants = target.expected.iter().map(|expected| expected.variant());
    let mut hashers: Vec<Hasher> = variants
        .map(|variant| HashFunction::sha2(variant, context.dispatch).hasher())
        .collect();
    // A folder is left to fail on reading, with the system's own words.
    let is_special = || {
        let metadata = target.input.name().metadata();
        metadata.is_ok_and(|found| !found.is_file() && !found.is_dir())
    };
    let read = if target.kind == FileKind::MustBeRegular && is_special() {
        Err(io::Error::other("not a regular file"))
    } else {
        for_each_chunk(&target.input, context.progress().meter(), |chunk| {
            hashers.iter_mut().for_each(|hasher| hasher.update(chunk));
            spool.map_or(Ok(()), |mut spool| spool.write_all(chunk))
        })
        .with_context(spool_failure)?
    };
    for (&expected, hasher) in target.expected.iter().zip(hashers) {
        let outcome = Outcome::of(expected, read.as_ref().map(|()| hasher.finish()));
        report.finding(target.input.name_bytes(), Some(expected), &outcome)?;
    }
    Ok(())
}

fn private_file() -> io::Result<File> {
    let file = tempfile::tempfile()?;
    // On Linux the file never has a name, but its mode is left to the umask.
    #[cfg(unix)]
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    Ok(file)
}

fn spool_failure() -> String {
    let folder = std::env::temp_dir();
    let folder = quote_path(&folder);
    format!("cannot hold the input in a temporary file in {folder} (TMPDIR moves it)")
}
