//! `--pass`: copies the input to stdout, but only if the whole run succeeds.
//!
//! While it is hashed, the input is copied to an unlinked temporary file, the spool. [`release`]
//! writes the spool to stdout at the end.

use std::fs::File;
use std::io::{self, Write};

use anyhow::Context as _;

use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote_path;
use crate::engine::files::verify::{Target, Verifier};
use crate::engine::io::input::{Mapping, Opened, Source};
use crate::engine::io::output;

/// Checks `target`, and returns a spool with its contents. Even a regular file is copied, so that
/// the bytes written to stdout are the bytes that were hashed, even if the file changes.
pub fn hold(target: Target, verifier: &mut Verifier<'_>) -> anyhow::Result<File> {
    let (observed, spool) = spool(|copy| verifier.check_and_copy(target, copy))?;
    observed?;
    Ok(spool)
}

/// Calls `read` with a callback that appends bytes to a new spool. Returns the result of `read`,
/// and the spool.
pub fn spool<T>(
    read: impl FnOnce(&mut dyn FnMut(&[u8]) -> io::Result<()>) -> io::Result<T>,
) -> anyhow::Result<(T, File)> {
    let mut spool = output::spool(&std::env::temp_dir()).with_context(spool_failure)?;
    let outcome = read(&mut |chunk| spool.write_all(chunk)).with_context(spool_failure)?;
    Ok((outcome, spool))
}

/// Copies the spool to `output`.
pub fn release(spool: File, output: &mut Output) -> anyhow::Result<()> {
    let spool = Opened::of_spool(spool).with_context(spool_failure)?;
    Ok(Source::new(spool, Mapping::NEVER).copy_to(output)?)
}

fn spool_failure() -> String {
    let folder = std::env::temp_dir();
    let folder = quote_path(&folder);
    format!("cannot hold the input in a temporary file in {folder} (TMPDIR moves it)")
}
