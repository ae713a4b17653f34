//! Checks minisign and signify signatures. The two tools share the format of their keys, and of the
//! first two lines of a signature:
//!
//! ```text
//! untrusted comment: any text
//! base64 of: the algorithm (2 bytes), the key's ID (8), the key (32) or the signature (64)
//! ```
//!
//! minisign adds a trusted comment, and a second signature that covers it. `signify -e` adds the
//! signed text itself.

use std::fmt;

use base64ct::{Base64, Encoding};
use bstr::ByteSlice;
use ed25519_dalek::VerifyingKey;

use super::blocks::decode_base64;
use super::hashes::DocumentHashes;
use super::marks::UNTRUSTED;
use super::{Conclusion, Embedded, KeyError, Placement, Refusal, SignatureError, Signer};
use crate::engine::hash::Computable;

const TRUSTED: &str = "trusted comment: ";
/// The algorithm code for Ed25519 over the text itself.
const PURE: [u8; 2] = *b"Ed";
/// The algorithm code for Ed25519 over the text's BLAKE2b digest, which only minisign has.
const PREHASHED: [u8; 2] = *b"ED";
/// The decoded lengths of the secret keys of signify and minisign.
const SECRET_KEY_LENS: [usize; 2] = [104, 158];

/// The ID of the key that a signature claims to be made by. It selects a key, and proves nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyId([u8; 8]);

/// Formats the ID as minisign does.
impl fmt::Display for KeyId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016X}", u64::from_le_bytes(self.0))
    }
}

/// Splits a decoded line into its algorithm, its ID and the `N` bytes that must follow.
fn split_fields<const N: usize>(bytes: &[u8]) -> Option<([u8; 2], KeyId, [u8; N])> {
    let (algorithm, rest) = bytes.split_first_chunk()?;
    let (id, value) = rest.split_first_chunk()?;
    Some((*algorithm, KeyId(*id), value.try_into().ok()?))
}

pub struct PublicKey {
    id: KeyId,
    key: VerifyingKey,
}

impl PublicKey {
    /// Parses one key from each line, skipping blank lines and `untrusted comment:` lines.
    pub fn parse_all(text: &str) -> Result<Vec<Self>, KeyError> {
        let lines = text.lines().map(str::trim);
        let lines =
            lines.filter(|line| !line.is_empty() && !line.as_bytes().starts_with(UNTRUSTED));
        let keys: Vec<Self> = lines.map(Self::parse).collect::<Result<_, _>>()?;
        if keys.is_empty() {
            return Err(KeyError::Unrecognised);
        }
        Ok(keys)
    }

    fn parse(line: &str) -> Result<Self, KeyError> {
        let bytes = Base64::decode_vec(line).map_err(|_| KeyError::Unrecognised)?;
        if bytes.starts_with(&PURE) && SECRET_KEY_LENS.contains(&bytes.len()) {
            return Err(KeyError::Secret);
        }
        let Some((PURE | PREHASHED, id, key)) = split_fields(&bytes) else {
            return Err(KeyError::Unrecognised);
        };
        let key = VerifyingKey::from_bytes(&key).map_err(|_| KeyError::Unrecognised)?;
        Ok(Self { id, key })
    }

    fn verifies(&self, message: &[u8], signature: &[u8; 64]) -> bool {
        self.key.verify_strict(message, &signature.into()).is_ok()
    }
}

pub struct Signature {
    key_id: KeyId,
    is_prehashed: bool,
    value: [u8; 64],
    rest: Rest,
}

/// What follows the first two lines.
enum Rest {
    Minisign {
        trusted_comment: Vec<u8>,
        /// The signature over the first one and the comment.
        global: [u8; 64],
    },
    /// The text of `signify -e`, which is blank if the signature is detached.
    Signify(Vec<u8>),
}

impl Signature {
    /// Parses a file that starts with `untrusted comment:`.
    pub fn parse(file: &[u8]) -> Result<Self, SignatureError> {
        Self::parse_after_comment(file).ok_or(SignatureError::Damaged)
    }

    fn parse_after_comment(file: &[u8]) -> Option<Self> {
        let (_, rest) = file.split_once_str("\n")?;
        let (line, rest) = rest.split_once_str("\n").unwrap_or((rest, b""));
        let (algorithm, key_id, value) = split_fields(&decode_base64(line)?)?;
        let rest = match (algorithm, rest.strip_prefix(TRUSTED.as_bytes())) {
            (PURE | PREHASHED, Some(lines)) => {
                let mut lines = lines.lines();
                Rest::Minisign {
                    trusted_comment: lines.next()?.to_vec(),
                    global: decode_base64(lines.next()?)?.try_into().ok()?,
                }
            }
            (PURE, None) => Rest::Signify(rest.to_vec()),
            _ => return None,
        };
        Some(Self {
            key_id,
            is_prehashed: algorithm == PREHASHED,
            value,
            rest,
        })
    }

    /// Parses a signature followed by the text that it signs, as `signify -e` writes them.
    pub fn with_text(document: &[u8]) -> Result<Embedded<Self>, SignatureError> {
        let mut signature = Self::parse(document)?;
        match &mut signature.rest {
            Rest::Signify(text) if !text.is_empty() => Ok(Embedded {
                text: std::mem::take(text),
                signature,
                placement: Placement::Embedded {
                    lines_before: 2,
                    has_unsigned_text: false,
                },
            }),
            _ => Err(SignatureError::NoText),
        }
    }

    pub fn prepare<'k>(
        self,
        keys: &'k [PublicKey],
        hashes: &mut DocumentHashes,
    ) -> Result<Conclusion<'k>, SignatureError> {
        let claimed: Vec<&PublicKey> = keys.iter().filter(|it| it.id == self.key_id).collect();
        if claimed.is_empty() {
            let (signers, scheme) = (vec![self.key_id.to_string()], self.scheme());
            return Err(Refusal::of_unknown(keys.is_empty(), scheme, signers).into());
        }
        let prehash = self.is_prehashed.then(|| hashes.want(Computable::BLAKE2B));
        let mut want_pure =
            |key| (!self.is_prehashed).then(|| hashes.want_ed25519(key, &self.value));
        let claimed: Vec<_> = claimed
            .into_iter()
            .map(|it| (it, want_pure(&it.key)))
            .collect();
        // OpenBSD's SHA256.sig embeds a copy of the SHA256 file that it signs. Any other embedded
        // text, such as a trusted comment that has lost its label, means that the file was altered.
        let copy = match &self.rest {
            Rest::Signify(text) if !text.trim_ascii().is_empty() => Some((
                hashes.digest_of(Computable::SHA256, text),
                hashes.want(Computable::SHA256),
            )),
            _ => None,
        };
        Ok(Box::new(move |hashes| {
            let prehash = prehash.map(|id| hashes.digest(id, b""));
            let is_copy = copy.is_none_or(|(digest, id)| digest == hashes.digest(id, b""));
            let is_good = claimed.into_iter().any(|(key, pure)| {
                let holds = pure.is_some_and(|id| hashes.ed25519_holds(id))
                    || prehash.is_some_and(|digest| key.verifies(&digest, &self.value));
                holds && is_copy && self.has_good_comment(key)
            });
            let key = self.key_id;
            match self.rest {
                _ if !is_good => Err(Refusal::Bad {
                    key: key.to_string(),
                }
                .into()),
                Rest::Minisign {
                    trusted_comment, ..
                } => Ok(vec![Signer::Minisign {
                    key,
                    trusted_comment,
                }]),
                Rest::Signify(_) => Ok(vec![Signer::Signify { key }]),
            }
        }))
    }

    fn scheme(&self) -> &'static str {
        match self.rest {
            Rest::Minisign { .. } => "minisign",
            Rest::Signify(_) => "signify",
        }
    }

    fn has_good_comment(&self, key: &PublicKey) -> bool {
        match &self.rest {
            Rest::Minisign {
                trusted_comment,
                global,
            } => key.verifies(&[&self.value[..], trusted_comment].concat(), global),
            Rest::Signify(_) => true,
        }
    }
}
