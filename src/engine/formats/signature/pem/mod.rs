//! Checks signatures by PEM keys, as `openssl dgst -sign` and `cosign sign-blob --key` make them.
//!
//! Such a signature is only its numbers, in binary or base64, or in a Sigstore [`bundle`]. It does
//! not name its key, so every given [`key`] is tried.

mod bundle;
mod key;

use rsa::pkcs8::der::Decode;
use rsa::pkcs8::der::asn1::UintRef;

pub use self::key::PublicKey;
use super::hashes::DocumentHashes;
use super::{Conclusion, Refusal, SignatureError, blocks, rsa_key};
use crate::engine::hash::Computable;
use crate::engine::io::text::decode_text;

pub struct Signature {
    value: Vec<u8>,
    /// The hash of the document, if a bundle states it.
    hash: Option<Computable>,
}

impl Signature {
    /// Reads a file that holds nothing but the signature, or returns `None` if it cannot be one.
    pub fn bare(file: &[u8]) -> Option<Self> {
        let value = blocks::decode_base64(&decode_text(file));
        let value = value.or_else(|| (!file.is_ascii()).then(|| file.to_vec()))?;
        let is_rsa = value.len().is_multiple_of(64) && rsa_key::BITS.contains(&(8 * value.len()));
        let is_ecdsa = <[UintRef; 2]>::from_der(&value).is_ok();
        let is_ed25519 = value.len() == ed25519_dalek::SIGNATURE_LENGTH;
        (is_rsa || is_ecdsa || is_ed25519).then_some(Self { value, hash: None })
    }

    pub fn prepare<'k>(
        self,
        keys: &'k [PublicKey],
        hashes: &mut DocumentHashes,
    ) -> Result<Conclusion<'k>, SignatureError> {
        if keys.is_empty() {
            return Err(Refusal::OtherScheme {
                scheme: "a PEM key",
            }
            .into());
        }
        let attempt = |key: &'k PublicKey| (key, key.prepare(&self.value, self.hash, hashes));
        let attempts: Vec<_> = keys.iter().map(attempt).collect();
        Ok(Box::new(move |hashes| {
            for (key, attempt) in attempts {
                if key.verifies(attempt, &self.value, hashes) {
                    return Ok(vec![key.signer(hashes)]);
                }
            }
            Err(Refusal::NoKeyFits.into())
        }))
    }
}
