//! `--pass`: holds the input back until the whole run has found nothing wrong.

use std::fs::File;
use std::io::{self, Write};

use anyhow::Context as _;

use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote_path;
use crate::engine::input::{Mapping, Opened, Source};
use crate::engine::output;
use crate::engine::verify::{Target, Verifier};

/// Checks `target`, and gives a copy of it. Even a regular file is copied, so that the bytes passed
/// on are the bytes that were hashed.
pub fn hold(target: Target, verifier: &mut Verifier<'_>) -> anyhow::Result<File> {
    let (observed, spool) = spool(|copy| verifier.check_and_copy(target, copy))?;
    observed?;
    Ok(spool)
}

/// Gives what `read` returns, and a file of the bytes that it copied.
pub fn spool<T>(
    read: impl FnOnce(&mut dyn FnMut(&[u8]) -> io::Result<()>) -> io::Result<T>,
) -> anyhow::Result<(T, File)> {
    let mut spool = output::spool(&std::env::temp_dir()).with_context(spool_failure)?;
    let outcome = read(&mut |chunk| spool.write_all(chunk)).with_context(spool_failure)?;
    Ok((outcome, spool))
}

pub fn release(spool: File, output: &mut Output) -> anyhow::Result<()> {
    let spool = Opened::of_spool(spool).with_context(spool_failure)?;
    Ok(Source::new(spool, Mapping::NEVER).copy_to(output)?)
}

fn spool_failure() -> String {
    let folder = std::env::temp_dir();
    let folder = quote_path(&folder);
    format!("cannot hold the input in a temporary file in {folder} (TMPDIR moves it)")
}
