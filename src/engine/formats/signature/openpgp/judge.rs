//! Decides whether one signature is good, and whether its key may be trusted.
//!
//! A key is judged as it is now, and not as it was when it signed. The time in a signature is only
//! what its maker says, so a stolen key that has expired or been retired could backdate it.

use std::time::SystemTime;

use sequoia_openpgp::Error;
use sequoia_openpgp::cert::prelude::*;
use sequoia_openpgp::packet::Signature;
use sequoia_openpgp::packet::key::PublicParts;
use sequoia_openpgp::packet::signature::subpacket::CLOCK_SKEW_TOLERANCE;
use sequoia_openpgp::policy::{HashAlgoSecurity, Policy, StandardPolicy};
use sequoia_openpgp::types::{HashAlgorithm, SignatureType};

use super::keyring::Keyring;
use crate::engine::formats::signature::{Refusal, SignatureError, Signer};

/// A primary key or a subkey, along with the certificate that it is in.
type KeyInCert<'a> = ErasedKeyAmalgamation<'a, PublicParts>;

static POLICY: StandardPolicy = StandardPolicy::new();

/// Judges `signature`, which names `signer`. `digest` is that of the document and the trailer.
pub fn judge(
    signature: &Signature,
    digest: &[u8],
    signer: &KeyInCert,
    keyring: &Keyring,
) -> Result<Signer, SignatureError> {
    let key = name_of(signer);
    if let Err(error) = signature.verify_digest(signer.key(), digest) {
        return Err(match error.downcast_ref() {
            Some(Error::UnsupportedEllipticCurve(_) | Error::UnsupportedPublicKeyAlgorithm(_)) => {
                SignatureError::Unsupported(
                    "this OpenPGP key's algorithm, such as a Brainpool curve; gpgv may",
                )
            }
            _ => Refusal::Bad { key }.into(),
        });
    }
    if is_revoked(signer, keyring) {
        return Err(Refusal::RevokedKey { key }.into());
    }
    if keyring.is_said_to_be_revoked(signer.cert()) {
        return Err(SignatureError::DamagedRevocation { key });
    }
    let valid = valid_now(signer)?;
    if (signature.signature_expiration_time()).is_some_and(|end| end <= SystemTime::now()) {
        return Err(Refusal::ExpiredSignature { key }.into());
    }
    (POLICY.signature(signature, HashAlgoSecurity::CollisionResistance))
        .map_err(|error| rejected(&key, &error))?;
    let user_id = valid.valid_cert().primary_userid();
    Ok(Signer::OpenPgp {
        fingerprint: signer.cert().fingerprint().to_hex(),
        subkey: (!signer.primary()).then(|| signer.key().fingerprint().to_hex()),
        user_id: user_id.map_or(Vec::new(), |it| it.userid().value().to_vec()),
        is_of_text: signature.typ() == SignatureType::Text,
    })
}

/// Returns the key with its latest self-signature, if that lets it sign today.
fn valid_now<'a>(
    signer: &KeyInCert<'a>,
) -> Result<ValidErasedKeyAmalgamation<'a, PublicParts>, Refusal> {
    let key = name_of(signer);
    // The key may just have been made or renewed on a machine whose clock is ahead.
    let soon = SystemTime::now() + CLOCK_SKEW_TOLERANCE;
    let valid = signer
        .with_policy(&POLICY, None)
        .or_else(|_| signer.with_policy(&POLICY, soon));
    let valid = valid.map_err(|error| {
        let mut with_sha1 = StandardPolicy::new();
        with_sha1.accept_hash(HashAlgorithm::SHA1);
        match signer.with_policy(&with_sha1, None) {
            Ok(_) => Refusal::BoundBySha1 { key: key.clone() },
            Err(_) => rejected(&key, &error),
        }
    })?;
    if valid.alive().and(valid.valid_cert().alive()).is_err() {
        return Err(Refusal::ExpiredKey { key });
    }
    if !valid.for_signing() {
        let reason = "the key is not meant for signing".into();
        return Err(Refusal::Rejected { key, reason });
    }
    Ok(valid)
}

/// Whether the key or its primary key has ever been revoked, for any reason and with any hash. A key
/// that the certificate names as its revoker counts too, if that key is given.
fn is_revoked(signer: &KeyInCert, keyring: &Keyring) -> bool {
    let (cert, primary) = (signer.cert(), signer.cert().primary_key());
    let revokers: Vec<_> = (cert.revocation_keys(&POLICY))
        .map(|it| it.revoker().1.into())
        .collect();
    let is_revoked_by = |revoker: &Cert| {
        let revoker = revoker.primary_key().key();
        (primary.other_revocations()).any(|it| {
            it.verify_primary_key_revocation(revoker, primary.key())
                .is_ok()
        })
    };
    signer
        .self_revocations()
        .chain(primary.self_revocations())
        .next()
        .is_some()
        || keyring.find(&revokers).iter().any(is_revoked_by)
}

fn name_of(signer: &KeyInCert) -> String {
    let [primary, own] =
        [signer.cert().fingerprint(), signer.key().fingerprint()].map(|it| it.to_hex());
    if signer.primary() {
        primary
    } else {
        format!("{primary} (subkey {own})")
    }
}

fn rejected(key: &str, error: &anyhow::Error) -> Refusal {
    let (key, reason) = (key.into(), error.root_cause().to_string());
    Refusal::Rejected { key, reason }
}
