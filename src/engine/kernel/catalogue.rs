//! All the kernels in one list, for `backends` and `bench`.

use super::tables::{HIGHWAY, HMAC_CHAIN, MARK, SIPTREE};
use super::{Backend, Compression, Kernel};

pub const HIGHWAY_NAME: &str = "highwayhash";
pub const SIPTREE_NAME: &str = "siptreehash";

/// What `hashkit backends` says of one kernel.
#[derive(PartialEq, Eq)]
pub struct KernelSummary {
    pub algorithm: &'static str,
    pub backend: Backend,
    pub lanes: usize,
    pub usable: bool,
}

/// Every row of every table.
pub fn catalogue() -> impl Iterator<Item = KernelSummary> {
    fn list<F>(
        algorithm: &'static str,
        table: &'static [Kernel<F>],
    ) -> impl Iterator<Item = KernelSummary> {
        table.iter().map(move |kernel| KernelSummary {
            algorithm,
            backend: kernel.backend,
            lanes: kernel.lanes,
            usable: kernel.detect().is_some(),
        })
    }
    let of_compression = |compression: Compression| {
        list(compression.name(), compression.kernels())
            .chain(list(compression.name(), compression.lane_kernels()))
    };
    Compression::ALL
        .into_iter()
        .flat_map(of_compression)
        .chain(list("drbg-sha256", HMAC_CHAIN))
        .chain(list(HIGHWAY_NAME, HIGHWAY))
        .chain(list(SIPTREE_NAME, SIPTREE))
        .chain(list("count-lines", MARK))
}
