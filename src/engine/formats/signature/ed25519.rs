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

use super::marks::UNTRUSTED;
use super::{KeyError, Placement, Refusal, SignatureError, SignedText, Signer};

const TRUSTED: &str = "trusted comment: ";
/// The algorithm code for Ed25519 over the text itself. minisign's other code, `ED`, signs the
/// text's BLAKE2b digest.
const PURE: [u8; 2] = *b"Ed";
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
    for_minisign: minisign_verify::PublicKey,
    for_signify: ed25519_compact::PublicKey,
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
        let (_, id, key) = split_fields(&bytes).ok_or(KeyError::Unrecognised)?;
        Ok(Self {
            id,
            for_minisign: minisign_verify::PublicKey::from_base64(line)
                .map_err(|_| KeyError::Unrecognised)?,
            for_signify: ed25519_compact::PublicKey::new(key),
        })
    }
}

pub struct Signature {
    key_id: KeyId,
    scheme: ToolSignature,
}

enum ToolSignature {
    Minisign(Box<minisign_verify::Signature>),
    Signify {
        signature: ed25519_compact::Signature,
        /// Empty if the signature is detached.
        text: Vec<u8>,
    },
}

impl Signature {
    /// Parses a signature file. Returns `None` if it does not start with `untrusted comment:`.
    pub fn parse(file: &[u8]) -> Result<Option<Self>, SignatureError> {
        if !file.starts_with(UNTRUSTED) {
            return Ok(None);
        }
        let signature = Self::parse_after_comment(file);
        signature.map(Some).ok_or(SignatureError::Damaged)
    }

    fn parse_after_comment(file: &[u8]) -> Option<Self> {
        let (_, rest) = file.split_once_str("\n")?;
        let (line, rest) = rest.split_once_str("\n").unwrap_or((rest, b""));
        let line = str::from_utf8(line).ok()?.trim();
        let (algorithm, key_id, signature) = split_fields(&Base64::decode_vec(line).ok()?)?;
        let scheme = if rest.starts_with(TRUSTED.as_bytes()) {
            // The untrusted comment is left out, so that it may be in any encoding.
            let lines = format!("\n{line}\n{}", str::from_utf8(rest).ok()?.trim_end());
            ToolSignature::Minisign(Box::new(minisign_verify::Signature::decode(&lines).ok()?))
        } else if algorithm == PURE {
            ToolSignature::Signify {
                signature: ed25519_compact::Signature::new(signature),
                text: rest.to_vec(),
            }
        } else {
            return None;
        };
        Some(Self { key_id, scheme })
    }

    pub fn check(&self, document: &[u8], keys: &[PublicKey]) -> Result<Signer, Refusal> {
        let key = self.key_id;
        if keys.is_empty() {
            let scheme = match self.scheme {
                ToolSignature::Minisign(_) => "minisign",
                ToolSignature::Signify { .. } => "signify",
            };
            return Err(Refusal::OtherScheme { scheme });
        }
        let mut claimed = keys.iter().filter(|given| given.id == key).peekable();
        if claimed.peek().is_none() {
            let signers = vec![key.to_string()];
            return Err(Refusal::OtherKeys { signers });
        }
        if !claimed.any(|given| self.verifies(document, given)) {
            let key = key.to_string();
            return Err(Refusal::Bad { key });
        }
        Ok(match &self.scheme {
            ToolSignature::Minisign(signature) => Signer::Minisign {
                key,
                trusted_comment: signature.trusted_comment().to_owned(),
            },
            ToolSignature::Signify { .. } => Signer::Signify { key },
        })
    }

    fn verifies(&self, document: &[u8], key: &PublicKey) -> bool {
        const ALLOW_PURE: bool = true;
        match &self.scheme {
            ToolSignature::Minisign(signature) => key
                .for_minisign
                .verify(document, signature, ALLOW_PURE)
                .is_ok(),
            // OpenBSD's SHA256.sig embeds a copy of the SHA256 file that it signs. Any other
            // embedded text, such as a trusted comment that has lost its label, means that the file
            // was altered.
            ToolSignature::Signify { signature, text } => {
                (text.trim_ascii().is_empty() || text == document)
                    && key.for_signify.verify(document, signature).is_ok()
            }
        }
    }
}

/// A signature followed by the text that it signs, as `signify -e` writes them.
pub struct Embedded {
    signature: Signature,
    text: Vec<u8>,
}

impl Embedded {
    /// Parses `document`. Returns `None` if it does not start with a minisign or signify signature.
    pub fn find(document: &[u8]) -> Result<Option<Self>, SignatureError> {
        let Some(mut signature) = Signature::parse(document)? else {
            return Ok(None);
        };
        match &mut signature.scheme {
            ToolSignature::Signify { text, .. } if !text.is_empty() => {
                let text = std::mem::take(text);
                Ok(Some(Self { signature, text }))
            }
            _ => Err(SignatureError::NoText),
        }
    }

    pub fn check(self, keys: &[PublicKey]) -> Result<SignedText, Refusal> {
        Ok(SignedText {
            signers: vec![self.signature.check(&self.text, keys)?],
            text: self.text,
            placement: Placement::Embedded {
                lines_before: 2,
                has_unsigned_text: false,
            },
        })
    }
}
