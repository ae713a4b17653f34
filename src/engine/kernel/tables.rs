//! Every kernel in this build, by algorithm, the preferred one first.
//!
//! A row lists the features named in its entry point's `#[target_feature]`.

use super::{Backend, HighwayEntry, Kernel, Sha2Entry, Sha2LanesEntry, SipTreeEntry, portable};

macro_rules! kernel {
    ($backend:ident, $name:literal, $lanes:literal, [$($feature:tt),*], $entry:expr) => {
        Kernel {
            backend: Backend::$backend,
            name: $name,
            lanes: $lanes,
            supported: || true $(&& detected!($feature))*,
            entry: $entry,
        }
    };
}

pub static SHA256: &[Kernel<Sha2Entry<u32>>] = &[kernel!(
    Portable,
    "portable",
    1,
    [],
    portable::sha2::compress
)];
pub static SHA512: &[Kernel<Sha2Entry<u64>>] = &[kernel!(
    Portable,
    "portable",
    1,
    [],
    portable::sha2::compress
)];
pub static SHA256_LANES: &[Kernel<Sha2LanesEntry<u32>>] = &[];
pub static SHA512_LANES: &[Kernel<Sha2LanesEntry<u64>>] = &[];
pub static HIGHWAY: &[Kernel<HighwayEntry>] =
    &[kernel!(Portable, "portable", 1, [], portable::highway::mix)];
pub static SIPTREE: &[Kernel<SipTreeEntry>] = &[kernel!(
    Portable,
    "portable",
    1,
    [],
    portable::sip::absorb_tree
)];

/// What `hashkit backends` says of one kernel.
pub struct Listing {
    pub algorithm: &'static str,
    pub name: &'static str,
    pub backend: Backend,
    pub lanes: usize,
    pub usable: bool,
}

/// Every row of every table.
pub fn catalogue() -> impl Iterator<Item = Listing> {
    fn list<F>(
        algorithm: &'static str,
        table: &'static [Kernel<F>],
    ) -> impl Iterator<Item = Listing> {
        table.iter().map(move |kernel| Listing {
            algorithm,
            name: kernel.name,
            backend: kernel.backend,
            lanes: kernel.lanes,
            usable: kernel.detect().is_some(),
        })
    }
    list("sha256", SHA256)
        .chain(list("sha256", SHA256_LANES))
        .chain(list("sha512", SHA512))
        .chain(list("sha512", SHA512_LANES))
        .chain(list("highwayhash", HIGHWAY))
        .chain(list("siptreehash", SIPTREE))
}
