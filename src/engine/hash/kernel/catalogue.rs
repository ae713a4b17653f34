//! Flattens the kernel tables, whose types differ, into one list of summaries. The `backends` and
//! `bench` commands use it, as does the check that a `--backend` can run.

use super::tables::{BLAKE2B_LANES, CRC, HIGHWAY, HMAC_CHAIN, KECCAK, KECCAK_LANES, MARK, SIPTREE};
use super::{Backend, Compression, Kernel};

/// The kernels that do one job. Several algorithms may share a set, as all the CRCs do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KernelSet {
    Compression(Compression),
    Sha3,
    Blake2b,
    Sm3,
    Crc,
    XxHash,
    UnixSum,
    HmacChain,
    Sip,
    SipTree,
    Highway,
    CountLines,
}

/// One kernel's row in the output of `hashkit backends`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct KernelSummary {
    pub set: KernelSet,
    pub backend: Backend,
    pub lanes: usize,
    pub usable: bool,
}

impl KernelSet {
    pub fn name(self) -> &'static str {
        match self {
            Self::Compression(compression) => compression.name(),
            Self::Sha3 => "sha3",
            Self::Blake2b => "blake2b",
            Self::Sm3 => "sm3",
            Self::Crc => "crc",
            Self::XxHash => "xxhash",
            Self::UnixSum => "bsd,sysv",
            Self::HmacChain => "drbg-sha256",
            Self::Sip => "siphash",
            Self::SipTree => "siptreehash",
            Self::Highway => "highwayhash",
            Self::CountLines => "count-lines",
        }
    }

    /// Returns the set's kernels in this build, whether or not this CPU can run them: first those
    /// for a single stream and then those for lanes, each in order of preference.
    pub fn kernels(self) -> Vec<KernelSummary> {
        let always_usable = |backend| KernelSummary {
            set: self,
            backend,
            lanes: 1,
            usable: true,
        };
        match self {
            Self::Compression(it) => {
                [self.list(it.kernels()), self.list(it.lane_kernels())].concat()
            }
            Self::Sha3 => [self.list(KECCAK), self.list(KECCAK_LANES)].concat(),
            Self::Blake2b => [
                vec![always_usable(Backend::Portable)],
                self.list(BLAKE2B_LANES),
            ]
            .concat(),
            Self::XxHash => vec![always_usable(Backend::Library)],
            Self::Sm3 | Self::UnixSum | Self::Sip => vec![always_usable(Backend::Portable)],
            Self::Crc => self.list(CRC),
            Self::HmacChain => self.list(HMAC_CHAIN),
            Self::SipTree => self.list(SIPTREE),
            Self::Highway => self.list(HIGHWAY),
            Self::CountLines => self.list(MARK),
        }
    }

    fn list<F>(self, table: &'static [Kernel<F>]) -> Vec<KernelSummary> {
        let summary = |kernel: &'static Kernel<F>| KernelSummary {
            set: self,
            backend: kernel.backend,
            lanes: kernel.lanes,
            usable: kernel.detect().is_some(),
        };
        table.iter().map(summary).collect()
    }
}

/// Returns every kernel in this build.
pub fn catalogue() -> impl Iterator<Item = KernelSummary> {
    use KernelSet::*;
    let others = [
        Sha3, Blake2b, Sm3, Crc, XxHash, UnixSum, HmacChain, Highway, Sip, SipTree, CountLines,
    ];
    let sets = super::Compression::ALL.map(Compression).into_iter();
    sets.chain(others).flat_map(KernelSet::kernels)
}
