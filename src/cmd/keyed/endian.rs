//! The two orders in which other tools print SipHash and HighwayHash results.

use crate::cmd::digests::Scheme;
use crate::engine::hash::HashFunction;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Endian {
    /// The output bytes, as in the SipHash reference, OpenSSL and MinIO
    Little,
    /// One big integer, as in Google's HighwayHash README
    Big,
}

impl Endian {
    /// Presents `function` in this order. The label says so, unless it is the `usual` one.
    pub fn scheme(self, usual: Self, function: HashFunction, label: &str) -> Scheme {
        let suffix = match self {
            _ if self == usual => "",
            Self::Little => "-LE",
            Self::Big => "-BE",
        };
        Scheme::new(function, format!("{label}{suffix}")).reversed(self == Self::Big)
    }
}
