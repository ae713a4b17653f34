//! Every kernel in this build, in one table for each algorithm, with the preferred kernel first.
//!
//! A kernel that needs CPU features is defined beside its code, by the `kernel!` macro. Each table
//! of single-stream kernels ends with portable code, so every CPU can run at least one of them.

#[cfg(target_arch = "aarch64")]
use super::aarch64;
use super::count::{self, MarkEntry};
#[cfg(target_arch = "x86_64")]
use super::x86;
use super::{
    Backend, Blake2bState, CompressEntry, CrcEntry, HighwayEntry, HmacChainEntry, Kernel,
    LanesEntry, SipTreeEntry, Sponge, portable,
};

pub static MD5: &[Kernel<CompressEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    Kernel::baseline(Backend::Asm, x86::md5::single),
    Kernel::baseline(Backend::Portable, portable::md5::compress),
];

pub static MD5_LANES: &[Kernel<LanesEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::avx512::MD5_LANES,
    #[cfg(target_arch = "x86_64")]
    x86::avx2::MD5_LANES,
    #[cfg(target_arch = "aarch64")]
    aarch64::neon::MD5_LANES,
];

pub static SHA1: &[Kernel<CompressEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::sha1_ni::SINGLE,
    #[cfg(target_arch = "aarch64")]
    aarch64::sha1::SINGLE,
    Kernel::baseline(Backend::Portable, portable::sha1::compress),
];

pub static SHA1_LANES: &[Kernel<LanesEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::avx512::SHA1_LANES,
    #[cfg(target_arch = "x86_64")]
    x86::avx2::SHA1_LANES,
    #[cfg(target_arch = "aarch64")]
    aarch64::neon::SHA1_LANES,
];

pub static SHA256: &[Kernel<CompressEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::sha_ni::SHA256,
    #[cfg(target_arch = "x86_64")]
    x86::avx2::SHA256,
    #[cfg(all(target_arch = "x86_64", unix))]
    Kernel::baseline(Backend::Asm, x86::asm::sha256),
    #[cfg(target_arch = "aarch64")]
    aarch64::sha256::SINGLE,
    Kernel::baseline(Backend::Portable, portable::sha2::sha256),
];

pub static SHA256_LANES: &[Kernel<LanesEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::avx512::SHA256_LANES,
    #[cfg(target_arch = "x86_64")]
    x86::sha_ni::SHA256_PAIR,
    #[cfg(target_arch = "x86_64")]
    x86::avx2::SHA256_LANES,
    #[cfg(target_arch = "aarch64")]
    aarch64::sha256::PAIR,
];

pub static SHA512: &[Kernel<CompressEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::avx512::SHA512,
    #[cfg(target_arch = "x86_64")]
    x86::avx2::SHA512,
    #[cfg(all(target_arch = "x86_64", unix))]
    Kernel::baseline(Backend::Asm, x86::asm::sha512),
    #[cfg(target_arch = "aarch64")]
    aarch64::sha512::SINGLE,
    Kernel::baseline(Backend::Portable, portable::sha2::sha512),
];

pub static SHA512_LANES: &[Kernel<LanesEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::avx512::SHA512_LANES,
    #[cfg(target_arch = "x86_64")]
    x86::avx2::SHA512_LANES,
];

pub static KECCAK: &[Kernel<CompressEntry<Sponge>>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::avx2::KECCAK,
    Kernel::baseline(Backend::Portable, portable::keccak::absorb),
];

pub static KECCAK_LANES: &[Kernel<LanesEntry<Sponge>>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::avx512::KECCAK_LANES,
    #[cfg(target_arch = "x86_64")]
    x86::avx2::KECCAK_LANES,
    #[cfg(target_arch = "aarch64")]
    aarch64::neon::KECCAK_LANES_SHA3,
    #[cfg(target_arch = "aarch64")]
    aarch64::neon::KECCAK_LANES,
];

/// One stream of BLAKE2b always takes the portable code. Its rounds are a chain of dependent steps,
/// and some CPUs take twice as long for each in a vector.
pub static BLAKE2B_LANES: &[Kernel<LanesEntry<Blake2bState>>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::avx512::BLAKE2B_LANES,
    #[cfg(target_arch = "x86_64")]
    x86::avx2::BLAKE2B_LANES,
    #[cfg(target_arch = "aarch64")]
    aarch64::neon::BLAKE2B_LANES,
];

pub static CRC: &[Kernel<CrcEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::crc::AVX512,
    #[cfg(target_arch = "x86_64")]
    x86::crc::AVX2,
    #[cfg(target_arch = "x86_64")]
    x86::crc::SSE41,
    #[cfg(target_arch = "aarch64")]
    aarch64::crc::NEON,
    Kernel::baseline(Backend::Portable, portable::crc::update),
];

/// Kernels for the DRBG's inner loop. If none is usable, the DRBG calls a kernel of [`SHA256`] for
/// each block.
pub static HMAC_CHAIN: &[Kernel<HmacChainEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::sha_ni::HMAC_CHAIN,
];

pub static HIGHWAY: &[Kernel<HighwayEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::highway::AVX2,
    #[cfg(target_arch = "x86_64")]
    x86::highway::SSE41,
    #[cfg(target_arch = "aarch64")]
    aarch64::highway::NEON,
    Kernel::baseline(Backend::Portable, portable::highway::mix),
];

pub static SIPTREE: &[Kernel<SipTreeEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    x86::siptree::AVX512,
    #[cfg(target_arch = "x86_64")]
    x86::siptree::AVX2,
    Kernel::baseline(Backend::Portable, portable::sip::absorb_tree),
];

/// Kernels that find every occurrence of a byte, for counting lines.
pub static MARK: &[Kernel<MarkEntry>] = &[
    #[cfg(target_arch = "x86_64")]
    count::arch::MARK_AVX512,
    #[cfg(target_arch = "x86_64")]
    count::arch::MARK_AVX2,
    Kernel::baseline(Backend::Portable, count::mark_portably),
];
