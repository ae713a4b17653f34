//! The initial chaining value (IV) of each algorithm. Section numbers refer to FIPS 180-4.

use crate::engine::hash::kernel::ChainingValue;
use crate::engine::hash::kernel::portable::blake2b;

/// RFC 1321 §3.3.
pub const MD5: ChainingValue =
    ChainingValue::narrow([0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476]);

/// §5.3.1.
pub const SHA1: ChainingValue =
    ChainingValue::narrow([0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0]);

/// §5.3.2.
pub const SHA224: ChainingValue = ChainingValue::narrow([
    0xc1059ed8, 0x367cd507, 0x3070dd17, 0xf70e5939, 0xffc00b31, 0x68581511, 0x64f98fa7, 0xbefa4fa4,
]);

/// §5.3.3.
pub const SHA256: ChainingValue = ChainingValue::narrow([
    0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
]);

/// §5.3.4.
#[rustfmt::skip]
pub const SHA384: ChainingValue = ChainingValue::wide([
    0xcbbb9d5dc1059ed8, 0x629a292a367cd507, 0x9159015a3070dd17, 0x152fecd8f70e5939,
    0x67332667ffc00b31, 0x8eb44a8768581511, 0xdb0c2e0d64f98fa7, 0x47b5481dbefa4fa4,
]);

/// §5.3.5. BLAKE2b took its own from here.
pub const SHA512: ChainingValue = ChainingValue::wide(blake2b::IV);

/// §5.3.6.1.
#[rustfmt::skip]
pub const SHA512_224: ChainingValue = ChainingValue::wide([
    0x8c3d37c819544da2, 0x73e1996689dcd4d6, 0x1dfab7ae32ff9c82, 0x679dd514582f9fcf,
    0x0f6d2b697bd44da8, 0x77e36f7304c48942, 0x3f9d85a86a1d36c8, 0x1112e6ad91d692a1,
]);

/// §5.3.6.2.
#[rustfmt::skip]
pub const SHA512_256: ChainingValue = ChainingValue::wide([
    0x22312194fc2bf72c, 0x9f555fa3c84c64c2, 0x2393b86b6f53b151, 0x963877195940eabd,
    0x96283ee2a88effe3, 0xbe5e1e2553863992, 0x2b0199fc2c85b8aa, 0x0eb72ddc81c52ca2,
]);
