//! Flattens the kernel tables, whose types differ, into one list of summaries. The `backends` and
//! `bench` commands use it, as does the check that a `--backend` can run.

use super::tables::{HIGHWAY, HMAC_CHAIN, MARK, SIPTREE};
use super::{Backend, Compression, Kernel};

pub const HIGHWAY_NAME: &str = "highwayhash";
pub const SIPTREE_NAME: &str = "siptreehash";

/// One kernel's row in the output of `hashkit backends`.
#[derive(PartialEq, Eq)]
pub struct KernelSummary {
    pub algorithm: &'static str,
    pub backend: Backend,
    pub lanes: usize,
    pub usable: bool,
}

/// Returns every kernel in this build, whether or not this CPU can run it.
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
