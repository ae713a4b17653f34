//! Who signed a document, and which of its bytes they signed.
//!
//! [`authenticate`] takes a document that has been read once, and gives back only what a good
//! signature by one of the [`TrustedKeys`] covers. minisign and signify are checked here
//! ([`ed25519`]), and OpenPGP by `gpgv` ([`openpgp`]).

pub mod detached;
mod ed25519;
mod error;
mod keys;
pub mod marks;
mod openpgp;

use std::fmt;
use std::io;

use crate::engine::input::{Input, Opened};
use crate::engine::text::decode_marked;
pub use error::{KeyError, NotAuthentic, Refusal, SignatureError};
pub use keys::TrustedKeys;

/// Twice the size of the keyring of all Debian's developers.
const MAX_FILE_LEN: usize = 64 << 20;

/// The part of a document that a good signature covers.
#[derive(Debug)]
pub struct SignedText {
    pub text: Vec<u8>,
    /// Never empty.
    pub signers: Vec<Signer>,
    pub placement: Placement,
}

/// Where the signature was.
#[derive(Debug, PartialEq)]
pub enum Placement {
    Embedded {
        lines_before: u64,
        /// The document has other text too, which was dropped.
        has_unsigned_text: bool,
    },
    Detached(Input),
}

impl Placement {
    /// How many lines of the document come before the signed text.
    pub fn lines_before(&self) -> u64 {
        match self {
            Self::Embedded { lines_before, .. } => *lines_before,
            Self::Detached(_) => 0,
        }
    }
}

/// A given key that made a good signature.
#[derive(Debug, PartialEq)]
pub enum Signer {
    Minisign {
        key: ed25519::KeyId,
        trusted_comment: String,
    },
    Signify {
        key: ed25519::KeyId,
    },
    OpenPgp {
        fingerprint: String,
        subkey: Option<String>,
        user_id: String,
    },
}

/// One line, whatever a comment or a user ID holds.
impl fmt::Display for Signer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Minisign {
                key,
                trusted_comment,
            } => write!(f, "minisign key {key}, trusted comment {trusted_comment:?}"),
            Self::Signify { key } => write!(f, "signify key {key}"),
            Self::OpenPgp {
                fingerprint,
                subkey,
                user_id,
            } => {
                write!(f, "OpenPGP key {fingerprint} {user_id:?}")?;
                subkey.iter().try_for_each(|id| write!(f, ", subkey {id}"))
            }
        }
    }
}

/// Checks the signature that `document` holds, else the one in `signature_file`, else one that
/// lies beside `origin`, from where the document was read.
pub fn authenticate(
    document: Vec<u8>,
    origin: &Input,
    signature_file: Option<&Input>,
    keys: &TrustedKeys,
) -> Result<SignedText, NotAuthentic> {
    if let Some(embedded) = ed25519::Embedded::find(&decode_marked(&document))? {
        return Ok(embedded
            .check(&keys.ed25519)
            .map_err(SignatureError::from)?);
    }
    if let Some(message) = openpgp::Clearsigned::find(&document)? {
        return Ok(message.check(&keys.openpgp)?);
    }
    detached::check(document, origin, signature_file, keys)
}

/// Reads a key or a signature.
fn read_file(file: Opened) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let refusal = "larger than the limit of 64 MiB";
    file.read_bounded(&mut bytes, MAX_FILE_LEN, refusal)?;
    Ok(bytes)
}
