//! RSA keys and their PKCS #1 version 1.5 signatures, which SSH and PEM keys share.

use rsa::sha2::{Sha256, Sha384, Sha512};
use rsa::{BigUint, Pkcs1v15Sign, RsaPublicKey};

/// The sizes of the moduli that are accepted.
pub const BITS: std::ops::RangeInclusive<usize> = 2048..=16384;

pub struct RsaKey(RsaPublicKey);

impl RsaKey {
    /// Takes two big-endian numbers. Returns `None` if they are no key, or not of a size in [`BITS`].
    pub fn new(modulus: &[u8], exponent: &[u8]) -> Option<Self> {
        let [modulus, exponent] = [modulus, exponent].map(BigUint::from_bytes_be);
        let is_strong = modulus.bits() >= *BITS.start();
        let key = RsaPublicKey::new_with_max_size(modulus, exponent, *BITS.end());
        key.ok().filter(|_| is_strong).map(Self)
    }

    /// `digest` is by SHA-256, SHA-384 or SHA-512.
    pub fn verifies(&self, digest: &[u8], signature: &[u8]) -> bool {
        let scheme = match digest.len() {
            32 => Pkcs1v15Sign::new::<Sha256>(),
            48 => Pkcs1v15Sign::new::<Sha384>(),
            _ => Pkcs1v15Sign::new::<Sha512>(),
        };
        self.0.verify(scheme, digest, signature).is_ok()
    }
}
