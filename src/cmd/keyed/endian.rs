//! `--endian`: the byte order of a SipHash or HighwayHash result. Other tools disagree on which
//! order to print, so both are offered.

use crate::engine::hash::HashFunction;
use crate::engine::schedule::DigestSpec;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Endian {
    /// The output bytes, as in the SipHash reference, OpenSSL and MinIO
    Little,
    /// One big integer, as in Google's HighwayHash README
    Big,
}

impl Endian {
    /// Returns a spec that prints the results of `function` in this order. The label gets `-LE` or
    /// `-BE`, unless this is the command's `default` order.
    pub fn spec(self, default: Self, function: HashFunction, label: &str) -> DigestSpec {
        let suffix = match self {
            _ if self == default => "",
            Self::Little => "-LE",
            Self::Big => "-BE",
        };
        DigestSpec::new(function, format!("{label}{suffix}")).reversed(self == Self::Big)
    }
}
