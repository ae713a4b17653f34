//! A public key in PEM (RFC 7468): ECDSA P-256 or P-384, RSA or Ed25519.

use base64ct::{Base64, Encoding};
use p256::ecdsa::signature::hazmat::PrehashVerifier;
use rsa::pkcs8::{ObjectIdentifier, SubjectPublicKeyInfoRef};

use crate::engine::formats::signature::hashes::{DocumentHashes, Ed25519Id, HashId};
use crate::engine::formats::signature::rsa_key::RsaKey;
use crate::engine::formats::signature::{Signer, UnusableKey, blocks};
use crate::engine::hash::Computable;

/// From RFC 8410, section 3.
const ED25519: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.101.112");

pub struct PublicKey {
    key: Key,
    /// The bytes in the PEM block, whose digest names the key.
    der: Vec<u8>,
}

enum Key {
    P256(p256::ecdsa::VerifyingKey),
    P384(p384::ecdsa::VerifyingKey),
    Rsa(RsaKey),
    Ed25519(ed25519_dalek::VerifyingKey),
}

/// What a key has asked to know of the document.
pub enum Attempt {
    /// The signature may be over any of these digests.
    Digests(Vec<HashId>),
    Ed25519(Ed25519Id),
}

impl PublicKey {
    /// Reads each `PUBLIC KEY` block of `text`, and each `RSA PUBLIC KEY` block.
    pub fn all_in(text: &[u8]) -> impl Iterator<Item = Result<Self, UnusableKey>> {
        let read = |label, parse: fn(&[u8]) -> Result<Key, UnusableKey>| {
            blocks::find(text, label).into_iter().map(move |block| {
                let der = blocks::decode(&block).ok_or(UnusableKey::Pem)?;
                parse(&der).map(|key| Self { key, der })
            })
        };
        read("PUBLIC KEY", Key::parse).chain(read("RSA PUBLIC KEY", Key::parse_rsa))
    }

    /// Asks for what it takes to check `signature`. If no `hash` is stated, it is SHA-256, or for a
    /// P-384 key also SHA-384, which is what cosign uses with one.
    pub fn prepare(
        &self,
        signature: &[u8],
        hash: Option<Computable>,
        hashes: &mut DocumentHashes,
    ) -> Attempt {
        let algorithms = match (&self.key, hash) {
            (Key::Ed25519(key), _) => return Attempt::Ed25519(hashes.want_ed25519(key, signature)),
            (_, Some(stated)) => vec![stated],
            (Key::P384(_), None) => vec![Computable::SHA256, Computable::SHA384],
            (_, None) => vec![Computable::SHA256],
        };
        Attempt::Digests(algorithms.into_iter().map(|it| hashes.want(it)).collect())
    }

    pub fn verifies(
        &self,
        attempt: Attempt,
        signature: &[u8],
        hashes: &mut DocumentHashes,
    ) -> bool {
        match attempt {
            Attempt::Ed25519(id) => hashes.ed25519_holds(id),
            Attempt::Digests(ids) => {
                (ids.into_iter()).any(|id| self.key.verifies(&hashes.digest(id, b""), signature))
            }
        }
    }

    /// Names the key by its SHA-256 in base64, as a Sigstore bundle does.
    pub fn signer(&self, hashes: &DocumentHashes) -> Signer {
        let digest = hashes.digest_of(Computable::SHA256, &self.der);
        Signer::Pem {
            algorithm: match self.key {
                Key::P256(_) => "ECDSA P-256",
                Key::P384(_) => "ECDSA P-384",
                Key::Rsa(_) => "RSA",
                Key::Ed25519(_) => "Ed25519",
            },
            fingerprint: format!("SHA256:{}", Base64::encode_string(&digest)),
        }
    }
}

impl Key {
    fn parse(der: &[u8]) -> Result<Self, UnusableKey> {
        let info = SubjectPublicKeyInfoRef::try_from(der).map_err(|_| UnusableKey::Pem)?;
        let value = info.subject_public_key.raw_bytes();
        let key = match info.algorithm.oid {
            rsa::pkcs1::ALGORITHM_OID => return Self::parse_rsa(value),
            ED25519 => value.try_into().map(Self::Ed25519).ok(),
            _ => (info.clone().try_into().map(Self::P256))
                .or_else(|_| info.try_into().map(Self::P384))
                .ok(),
        };
        key.ok_or(UnusableKey::PemAlgorithm)
    }

    fn parse_rsa(der: &[u8]) -> Result<Self, UnusableKey> {
        let numbers = rsa::pkcs1::RsaPublicKey::try_from(der).map_err(|_| UnusableKey::Pem)?;
        let key = RsaKey::new(
            numbers.modulus.as_bytes(),
            numbers.public_exponent.as_bytes(),
        );
        key.map(Self::Rsa).ok_or(UnusableKey::PemAlgorithm)
    }

    fn verifies(&self, digest: &[u8], signature: &[u8]) -> bool {
        match self {
            Self::P256(key) => p256::ecdsa::Signature::from_der(signature)
                .is_ok_and(|it| key.verify_prehash(digest, &it).is_ok()),
            Self::P384(key) => p384::ecdsa::Signature::from_der(signature)
                .is_ok_and(|it| key.verify_prehash(digest, &it).is_ok()),
            Self::Rsa(key) => key.verifies(digest, signature),
            Self::Ed25519(_) => false,
        }
    }
}
