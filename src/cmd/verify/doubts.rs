//! The note for a run in which nothing matched, if an intact file could have failed that way.
//!
//! A digest with no label may be by another algorithm of its length, and a checksum from S3 with no
//! `-COUNT` may be of the parts or of the full object. The note never changes the exit status.

use std::ffi::OsStr;

use super::Args;
use crate::engine::formats::literals;
use crate::engine::formats::manifest::{
    Assumed, Manifest, ManifestFormat, ParseOptions, others_of_same_len,
};
use crate::engine::hash::Algorithm;

/// Returns the note for the value of `--expect`.
pub fn about_value(value: &OsStr, args: &Args) -> Option<String> {
    let read = |assumed| {
        let checksums = literals::digest::parse(value.as_encoded_bytes(), assumed).ok()?;
        checksums.first().copied()
    };
    let checksum = read(args.algorithm.into())?;
    let is_crc32 = matches!(checksum.algorithm, Algorithm::Crc32 | Algorithm::Crc32c);
    if is_crc32 && checksum.part_count.is_none() {
        return Some(
            match args.large_files.part_size {
                Some(_) => "note: if S3 gives the checksum's type as FULL_OBJECT, drop --part-size",
                None => "note: if S3 gives the checksum's type as COMPOSITE, add --part-size",
            }
            .into(),
        );
    }
    let algorithm = Some(checksum.algorithm).filter(|_| args.algorithm.is_none())?;
    about_algorithm(algorithm, &|assumed| Some(read(assumed)?.algorithm))
}

/// Returns the note for a manifest, judging by its first digest.
pub fn about_manifest(manifest: &Manifest) -> Option<String> {
    let is_settled = match manifest.assumed {
        Assumed::Given(_) => true,
        Assumed::Preferred(named) => named.is_meant_by_bare_digest(),
        Assumed::ByLength | Assumed::Family(_) => false,
    };
    let may_lack_labels = matches!(
        manifest.format,
        ManifestFormat::List | ManifestFormat::Cksum | ManifestFormat::Sfv
    );
    if is_settled || !may_lack_labels {
        return None;
    }
    let entry = manifest.entries().find(|it| it.algorithm().is_some())?;
    let line = manifest.lines().find(|line| line.number == entry.line)?;
    about_algorithm(entry.algorithm()?, &|assumed| {
        let options = ParseOptions {
            assumed,
            ..ParseOptions::default()
        };
        let alone = Manifest::parse(line.text.to_vec(), options);
        alone.entries().next()?.algorithm()
    })
}

/// Names the algorithms other than `taken` that `-a` could select for a digest. `read` parses that
/// digest again, and a labelled one gives the same algorithm whatever is assumed.
fn about_algorithm(
    taken: Algorithm,
    read: &dyn Fn(Assumed) -> Option<Algorithm>,
) -> Option<String> {
    let others = others_of_same_len(taken).filter(|it| read(Assumed::Given(**it)) == Some(**it));
    let names: Vec<&str> = others.map(|it| it.name()).collect();
    (!names.is_empty()).then(|| {
        let names = names.join(" or ");
        format!("note: a digest with no label was taken for {taken}; if it is {names}, give -a")
    })
}
