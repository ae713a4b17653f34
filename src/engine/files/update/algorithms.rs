//! Chooses the algorithms for a manifest's new entries.
//!
//! Most manifests have one. If every file has a line for each of several, as after
//! `cksum -a md5,sha256 -r`, then so does each new file. In any other mix, `-a` must choose.

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use super::refusal::NotUpdatable;
use crate::engine::formats::manifest::{Assumed, Manifest};
use crate::engine::hash::{Algorithm, Computable};

/// The algorithms of one file's lines, in the order of those lines. Never empty.
pub type Algorithms = SmallVec<[Computable; 8]>;

/// `wanted` is the value of `-a`.
pub fn choose(manifest: &Manifest, wanted: Option<Computable>) -> Result<Algorithms, NotUpdatable> {
    let computable = |it: Algorithm| it.computable().ok_or(NotUpdatable::Uncomputable(it));
    let mut used = Algorithms::new();
    for algorithm in manifest.entries().filter_map(|entry| entry.algorithm()) {
        let algorithm = computable(algorithm)?;
        if !used.contains(&algorithm) {
            used.push(algorithm);
        }
    }
    let chosen = match (&used[..], wanted) {
        ([], Some(wanted)) => wanted,
        ([], None) => computable(manifest.assumed.single().ok_or(NotUpdatable::NoAlgorithm)?)?,
        (_, Some(wanted)) if used.contains(&wanted) => wanted,
        // `-a blake2b` stands for any length.
        (&[only], Some(wanted))
            if *wanted == Algorithm::Blake2b && Assumed::Given(*wanted).covers(*only) =>
        {
            only
        }
        (&[first, ..], Some(_)) => return Err(NotUpdatable::OtherAlgorithm(first)),
        (&[first, second, ..], None) if !has_each_for_every_file(manifest, used.len()) => {
            return Err(NotUpdatable::MixedAlgorithms(first, second));
        }
        (_, None) => return Ok(used),
    };
    Ok(smallvec![chosen])
}

/// Whether every name that has a digest has one by each of the manifest's `count` algorithms.
fn has_each_for_every_file(manifest: &Manifest, count: usize) -> bool {
    let mut by_name: HashMap<&[u8], SmallVec<[Algorithm; 8]>> = HashMap::default();
    for entry in manifest.entries() {
        if let Some(algorithm) = entry.algorithm() {
            let listed = by_name.entry(entry.name).or_default();
            if !listed.contains(&algorithm) {
                listed.push(algorithm);
            }
        }
    }
    by_name.values().all(|listed| listed.len() == count)
}
