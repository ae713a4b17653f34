//! Every kernel in this build, by algorithm, the preferred one first.
//!
//! A row gives the backend, the number of lanes, and the features named in its entry point's `#[target_feature]`.

#[cfg(target_arch = "aarch64")]
use {super::aarch64, std::arch::is_aarch64_feature_detected as detected};
#[cfg(target_arch = "x86_64")]
use {super::x86, std::arch::is_x86_feature_detected as detected};

use super::count::{self, MarkEntry};
use super::{
    Backend, CompressEntry, HighwayEntry, HmacChainEntry, Kernel, LanesEntry, SipTreeEntry,
    portable,
};

macro_rules! kernel {
    ($backend:ident, $lanes:literal, [$($feature:tt),*], $entry:expr) => {
        Kernel {
            backend: Backend::$backend,
            lanes: $lanes,
            supported: || true $(&& detected!($feature))*,
            entry: $entry,
        }
    };
}

#[rustfmt::skip]
pub static MD5: &[Kernel<CompressEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    kernel!(Asm, 1, [], x86::md5::single),
    kernel!(Portable, 1, [], portable::md5::compress),
];

#[rustfmt::skip]
pub static MD5_LANES: &[Kernel<LanesEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx512, 16, ["avx512f", "avx512bw"], x86::avx512::md5_lanes),
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx2, 16, ["avx2"], x86::avx2::md5_lanes),
    #[cfg(target_arch = "aarch64")]
    kernel!(Neon, 8, ["neon"], aarch64::neon::md5_lanes),
];

#[rustfmt::skip]
pub static SHA1: &[Kernel<CompressEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    kernel!(ShaNi, 1, ["sha", "sse4.1"], x86::sha1_ni::single),
    #[cfg(target_arch = "aarch64")]
    kernel!(ArmSha, 1, ["sha2"], aarch64::sha1::single),
    kernel!(Portable, 1, [], portable::sha1::compress),
];

#[rustfmt::skip]
pub static SHA1_LANES: &[Kernel<LanesEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx512, 16, ["avx512f", "avx512bw"], x86::avx512::sha1_lanes),
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx2, 8, ["avx2"], x86::avx2::sha1_lanes),
    #[cfg(target_arch = "aarch64")]
    kernel!(Neon, 8, ["neon"], aarch64::neon::sha1_lanes),
];

#[rustfmt::skip]
pub static SHA256: &[Kernel<CompressEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    kernel!(ShaNi, 1, ["sha", "sse4.1"], x86::sha_ni::sha256),
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx2, 1, ["avx2", "bmi1", "bmi2"], x86::avx2::sha256),
    #[cfg(all(target_arch = "x86_64", unix))]
    kernel!(Asm, 1, [], x86::asm::sha256),
    #[cfg(target_arch = "aarch64")]
    kernel!(ArmSha, 1, ["sha2"], aarch64::sha256::single),
    kernel!(Portable, 1, [], portable::sha2::sha256),
];

#[rustfmt::skip]
pub static SHA256_LANES: &[Kernel<LanesEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx512, 16, ["avx512f", "avx512bw"], x86::avx512::sha256_lanes),
    #[cfg(target_arch = "x86_64")]
    kernel!(ShaNi, 2, ["sha", "sse4.1"], x86::sha_ni::sha256_pair),
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx2, 8, ["avx2"], x86::avx2::sha256_lanes),
    #[cfg(target_arch = "aarch64")]
    kernel!(ArmSha, 2, ["sha2"], aarch64::sha256::pair),
];

#[rustfmt::skip]
pub static SHA512: &[Kernel<CompressEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx512, 1, ["avx512f", "avx512bw", "bmi1", "bmi2"], x86::avx512::sha512),
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx2, 1, ["avx2", "bmi1", "bmi2"], x86::avx2::sha512),
    #[cfg(all(target_arch = "x86_64", unix))]
    kernel!(Asm, 1, [], x86::asm::sha512),
    #[cfg(target_arch = "aarch64")]
    kernel!(ArmSha, 1, ["sha3"], aarch64::sha512::single),
    kernel!(Portable, 1, [], portable::sha2::sha512),
];

#[rustfmt::skip]
pub static SHA512_LANES: &[Kernel<LanesEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx512, 8, ["avx512f", "avx512bw"], x86::avx512::sha512_lanes),
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx2, 4, ["avx2"], x86::avx2::sha512_lanes),
];

/// Without one of these, the DRBG calls a kernel of [`SHA256`] for each block.
#[rustfmt::skip]
pub static HMAC_CHAIN: &[Kernel<HmacChainEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    kernel!(ShaNi, 1, ["sha", "sse4.1"], x86::sha_ni::hmac_chain),
];

#[rustfmt::skip]
pub static HIGHWAY: &[Kernel<HighwayEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx2, 1, ["avx2"], x86::highway::avx2),
    #[cfg(target_arch = "x86_64")]
    kernel!(Sse41, 1, ["sse4.1"], x86::highway::sse41),
    #[cfg(target_arch = "aarch64")]
    kernel!(Neon, 1, ["neon"], aarch64::highway::neon),
    kernel!(Portable, 1, [], portable::highway::mix),
];

#[rustfmt::skip]
pub static SIPTREE: &[Kernel<SipTreeEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx512, 1, ["avx512f", "avx512vl"], x86::siptree::avx512),
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx2, 1, ["avx2"], x86::siptree::avx2),
    kernel!(Portable, 1, [], portable::sip::absorb_tree),
];

#[rustfmt::skip]
pub static MARK: &[Kernel<MarkEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx512, 1, ["avx512bw", "popcnt"], count::arch::mark_avx512),
    #[cfg(target_arch = "x86_64")]
    kernel!(Avx2, 1, ["avx2", "popcnt"], count::arch::mark_avx2),
    kernel!(Portable, 1, [], count::mark_portably),
];
