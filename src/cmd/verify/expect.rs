//! Reads the value of `--expect`.

use std::ffi::OsStr;

use anyhow::{Context as _, anyhow, ensure};

use super::{Args, wording};
use crate::engine::manifest::{Checksum, Manifest, ParseOptions};
use crate::engine::verify::Expected;

pub fn parse(digest: &OsStr, args: &Args) -> anyhow::Result<Expected> {
    let text = digest.as_encoded_bytes().trim_ascii();
    ensure!(
        !text.is_empty(),
        "--expect: the digest is empty; was a variable unset?"
    );
    let checksum = Checksum::parse(text, args.algorithm).map_err(|damage| {
        if is_manifest_text(text, args) {
            return anyhow!(
                "--expect: this is a line of a manifest, not a digest alone; \
                 drop the name, or pass the file of checksums as MANIFEST"
            );
        }
        anyhow!("--expect: {damage}")
    })?;
    let expected =
        Expected::new(checksum, None).filter(|_| args.rules().accept(checksum.algorithm));
    expected.with_context(|| format!("--expect: {}", wording::only_weak(checksum.algorithm)))
}

/// Whether `text` holds an entry with a name, as `--expect "$(cat app.zip.sha256)"` gives.
fn is_manifest_text(text: &[u8], args: &Args) -> bool {
    // `sha256sum` on a pipe writes the name `-`, which an entry does not keep.
    let is_piped = text.ends_with(b" -") || text.ends_with(b"*-");
    let options = ParseOptions {
        assumed: args.algorithm,
        path: None,
    };
    let manifest = Manifest::parse(text.to_vec(), options);
    (manifest.entries()).any(|entry| is_piped || !entry.name.is_empty())
}
