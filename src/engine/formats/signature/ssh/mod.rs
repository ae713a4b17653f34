//! Checks the signatures of `ssh-keygen -Y sign`, whose format is in OpenSSH's `PROTOCOL.sshsig`.
//!
//! A signature holds its own public key, which counts only if it is one of the [`allowed`] signers.

mod allowed;

use bstr::ByteSlice;
use p256::ecdsa::signature::Verifier;
use ssh_encoding::{Decode, Encode};
use ssh_key::public::KeyData;
use ssh_key::{Algorithm, HashAlg, SshSig};

pub use self::allowed::AllowedSigner;
use super::hashes::DocumentHashes;
use super::rsa_key::RsaKey;
use super::{Conclusion, Refusal, SignatureError, Signer, blocks};
use crate::engine::hash::Computable;

pub const LABEL: &str = "SSH SIGNATURE";

pub struct Signature(SshSig);

impl Signature {
    pub fn parse(block: &[u8]) -> Result<Self, SignatureError> {
        let bytes = blocks::decode(block).ok_or(SignatureError::Damaged)?;
        if bytes.contains_str("-cert-v01@openssh.com") {
            return Err(SignatureError::Unsupported(
                "a signature by an SSH certificate; ssh-keygen -Y verify can",
            ));
        }
        let mut rest = &bytes[..];
        let signature = SshSig::decode(&mut rest).ok().filter(|_| rest.is_empty());
        signature.map(Self).ok_or(SignatureError::Damaged)
    }

    pub fn prepare<'k>(
        self,
        signers: &[AllowedSigner],
        namespace: &str,
        hashes: &mut DocumentHashes,
    ) -> Result<Conclusion<'k>, SignatureError> {
        let fingerprint = self.0.public_key().fingerprint(HashAlg::Sha256).to_string();
        let lines = signers.iter().filter(|it| it.is_for(self.0.public_key()));
        // A key may be on several lines, and any one that allows this signature will do.
        let judged = lines.map(|line| line.judge(namespace, &fingerprint));
        let Some(name) =
            judged.reduce(|earlier, later| earlier.or_else(|refusal| later.map_err(|_| refusal)))
        else {
            return Err(Refusal::of_unknown(signers.is_empty(), "SSH", vec![fingerprint]).into());
        };
        if self.0.namespace() != namespace {
            let (found, wanted) = (self.0.namespace().into(), namespace.into());
            return Err(Refusal::OtherNamespace { found, wanted }.into());
        }
        let (name, id) = (name?, hashes.want(algorithm_of(self.0.hash_alg())));
        Ok(Box::new(move |hashes| {
            match self.verifies(&self.signed_data(&hashes.digest(id, b"")), hashes)? {
                true => Ok(vec![Signer::Ssh { fingerprint, name }]),
                false => Err(Refusal::Bad { key: fingerprint }.into()),
            }
        }))
    }

    /// Returns the message that the key has signed, given the document's digest.
    fn signed_data(&self, digest: &[u8]) -> Vec<u8> {
        let (namespace, hash) = (self.0.namespace(), self.0.hash_alg().as_str());
        let mut data = b"SSHSIG".to_vec();
        for field in [
            namespace.as_bytes(),
            self.0.reserved(),
            hash.as_bytes(),
            digest,
        ] {
            field
                .encode(&mut data)
                .expect("a field is shorter than its file");
        }
        data
    }

    fn verifies(&self, message: &[u8], hashes: &DocumentHashes) -> Result<bool, SignatureError> {
        const OTHER_KEY: SignatureError = SignatureError::Unsupported(
            "a signature by an SSH key that is not Ed25519, ECDSA, or RSA of 2048 bits or more",
        );
        let (signature, value) = (self.0.signature(), self.0.signature_bytes());
        Ok(match (self.0.public_key(), signature.algorithm()) {
            (KeyData::Ed25519(key), Algorithm::Ed25519) => {
                ed25519_dalek::VerifyingKey::from_bytes(&key.0)
                    .and_then(|key| key.verify_strict(message, &value.try_into()?))
                    .is_ok()
            }
            (KeyData::Ecdsa(key), _) => key.verify(message, signature).is_ok(),
            (KeyData::Rsa(key), Algorithm::Rsa { hash: Some(hash) }) => {
                let key = RsaKey::new(key.n.as_bytes(), key.e.as_bytes()).ok_or(OTHER_KEY)?;
                key.verifies(&hashes.digest_of(algorithm_of(hash), message), value)
            }
            // The signature is of another kind than the key, or is RSA over SHA-1.
            (KeyData::Ed25519(_) | KeyData::Rsa(_), _) => false,
            _ => return Err(OTHER_KEY),
        })
    }
}

fn algorithm_of(hash: HashAlg) -> Computable {
    match hash {
        HashAlg::Sha256 => Computable::SHA256,
        _ => Computable::SHA512,
    }
}
