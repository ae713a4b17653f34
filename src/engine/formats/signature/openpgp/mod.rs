//! Checks OpenPGP signatures (RFC 9580) with sequoia-openpgp.
//!
//! The library reads the [`packets`], merges the copies in the [`keyring`], and does the cryptography
//! and the policy for [`judge`]. This file has the document hashed, and combines the verdicts of
//! several signatures.

mod judge;
mod keyring;
mod packets;

use bstr::ByteSlice;
use sequoia_openpgp::packet::{Signature, Tag};
use sequoia_openpgp::serialize::MarshalInto;
use sequoia_openpgp::types::{HashAlgorithm, SignatureType, Timestamp};
use sequoia_openpgp::{KeyHandle, Packet};

pub use self::keyring::Keyring;
use self::packets::Packets;
use super::hashes::{DocumentHashes, Recipe};
use super::{Conclusion, Embedded, Placement, Refusal, SignatureError, Signer, blocks, marks};
use crate::engine::hash::Algorithm;

/// The most signatures in one file, since each may need a hash of its own. A release with many
/// builders has a few dozen.
const MAX_SIGNATURES: usize = 256;

/// At least one signature.
pub struct Signatures(Vec<Signature>);

impl Signatures {
    pub fn from_packets(bytes: &[u8]) -> Result<Self, SignatureError> {
        Self::of([Packets::of_binary(bytes)])
    }

    /// Reads every armoured block, since the files of several signers are often concatenated.
    pub fn from_armor(text: &[u8]) -> Result<Self, SignatureError> {
        Self::of(
            blocks::find(text, marks::SIGNATURE_LABEL)
                .iter()
                .map(|it| Packets::of_armored(it)),
        )
    }

    /// Any other packet is an error, but a signature of an unknown version is passed over.
    fn of(blocks: impl IntoIterator<Item = Packets>) -> Result<Self, SignatureError> {
        let mut signatures = Vec::new();
        for Packets {
            all, is_damaged, ..
        } in blocks
        {
            if is_damaged || all.iter().any(|it| it.tag() != Tag::Signature) {
                return Err(SignatureError::Damaged);
            }
            signatures.extend(all.into_iter().filter_map(|packet| match packet {
                Packet::Signature(signature) => Some(signature),
                _ => None,
            }));
        }
        match signatures.len() {
            0 => Err(SignatureError::Damaged),
            1..=MAX_SIGNATURES => Ok(Self(signatures)),
            _ => Err(SignatureError::TooManySignatures(MAX_SIGNATURES)),
        }
    }

    pub fn prepare<'k>(
        self,
        keyring: &'k Keyring,
        hashes: &mut DocumentHashes,
    ) -> Result<Conclusion<'k>, SignatureError> {
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for signature in self.0 {
            let issuers = signature.get_issuers();
            let certs = keyring.find(&issuers);
            match certs
                .first()
                .map(|cert| recipe(&signature, cert.fingerprint().to_hex()))
            {
                Some(recipe) => known.push((recipe.map(|it| hashes.want(it)), signature, certs)),
                None => unknown.push(
                    issuers
                        .first()
                        .map_or("an unnamed key".into(), KeyHandle::to_hex),
                ),
            }
        }
        if known.is_empty() {
            return Err(Refusal::of_unknown(keyring.is_empty(), "OpenPGP", unknown).into());
        }
        Ok(Box::new(move |hashes| {
            let mut verdicts = Vec::new();
            for (id, signature, certs) in known {
                let digest = id.map(|id| hashes.digest(id, &trailer(&signature)));
                let issuers = signature.get_issuers();
                let keys = certs
                    .iter()
                    .flat_map(|cert| cert.keys().key_handles(&issuers));
                verdicts.extend(
                    keys.map(|key| judge::judge(&signature, &digest.clone()?, &key, keyring)),
                );
            }
            decide(verdicts)
        }))
    }
}

/// Returns how `signature`, which is by `key`, has its document hashed.
fn recipe(signature: &Signature, key: String) -> Result<Recipe, Refusal> {
    let weak = |hash| {
        Err(Refusal::WeakHash {
            key: key.clone(),
            hash,
        })
    };
    let algorithm = match signature.hash_algo() {
        HashAlgorithm::SHA224 => Algorithm::Sha224,
        HashAlgorithm::SHA256 => Algorithm::Sha256,
        HashAlgorithm::SHA384 => Algorithm::Sha384,
        HashAlgorithm::SHA512 => Algorithm::Sha512,
        HashAlgorithm::SHA3_256 => Algorithm::Sha3_256,
        HashAlgorithm::SHA3_512 => Algorithm::Sha3_512,
        HashAlgorithm::MD5 => return weak("MD5"),
        HashAlgorithm::SHA1 => return weak("SHA-1"),
        HashAlgorithm::RipeMD => return weak("RIPEMD-160"),
        _ => return weak("an unknown hash"),
    };
    Ok(Recipe {
        algorithm: algorithm.computable().expect("hashkit has SHA-2 and SHA-3"),
        salt: signature.salt().unwrap_or_default().to_vec(),
        is_text: match signature.typ() {
            SignatureType::Binary => false,
            SignatureType::Text => true,
            _ => return Err(Refusal::NotOfDocument { key }),
        },
    })
}

/// Returns the signature's own fields, as they are hashed after the document (RFC 9580, section
/// 5.2.4). The library can add them only to a hash of its own.
fn trailer(signature: &Signature) -> Vec<u8> {
    let (version, kind) = (signature.version(), signature.typ().into());
    if version == 3 {
        let time =
            (signature.signature_creation_time()).and_then(|it| Timestamp::try_from(it).ok());
        return [&[kind][..], &time.map_or(0, u32::from).to_be_bytes()].concat();
    }
    let subpackets = signature.hashed_area().to_vec().unwrap_or_default();
    let mut fields = vec![
        version,
        kind,
        signature.pk_algo().into(),
        signature.hash_algo().into(),
    ];
    let len = (subpackets.len() as u32).to_be_bytes();
    fields.extend(&len[if version == 4 { 2 } else { 0 }..]);
    fields.extend(subpackets);
    [
        &fields[..],
        &[version, 0xff],
        &(fields.len() as u32).to_be_bytes(),
    ]
    .concat()
}

/// Returns the signers of the good signatures. One good signature is enough, unless another is bad.
fn decide(verdicts: Vec<Result<Signer, SignatureError>>) -> Result<Vec<Signer>, SignatureError> {
    let (mut good, mut first_error) = (Vec::new(), None);
    for verdict in verdicts {
        match verdict {
            Err(bad @ SignatureError::Refused(Refusal::Bad { .. })) => return Err(bad),
            Err(error) => _ = first_error.get_or_insert(error),
            Ok(signer) => good.push(signer),
        }
    }
    match good.is_empty() {
        true => Err(first_error.unwrap_or(SignatureError::Damaged)),
        false => Ok(good),
    }
}

/// Reads the clearsigned message that is somewhere in `document`. The text is the library's reading
/// of it, and that same text is what gets hashed. The lines around it are only counted here.
pub fn clearsigned(document: &[u8]) -> Result<Embedded<Signatures>, SignatureError> {
    let find = |text, marker| blocks::find_line(text, marker).ok_or(SignatureError::Damaged);
    let opening = find(document, marks::BEGIN_MESSAGE)?;
    if find(&document[opening.end..], marks::BEGIN_MESSAGE).is_ok() {
        return Err(SignatureError::SeveralMessages);
    }
    let (before, rest) = document.split_at(opening.start);
    let (message, after) = rest.split_at(find(rest, marks::END_SIGNATURE)?.end);

    let mut packets = Packets::of_clearsigned(message);
    packets.all.retain(|it| it.tag() != Tag::OnePassSig);
    let Some(Packet::Literal(literal)) = packets.all.drain(..packets.all.len().min(1)).next()
    else {
        return Err(SignatureError::Damaged);
    };
    let headers = message.lines().take_while(|line| !line.trim().is_empty());
    Ok(Embedded {
        signature: Signatures::of([packets])?,
        text: literal.body().to_vec(),
        placement: Placement::Embedded {
            lines_before: (before.lines().count() + headers.count() + 1) as u64,
            has_unsigned_text: !before.trim().is_empty() || !after.trim().is_empty(),
        },
    })
}
