//! Checks who signed a document, and finds which of its bytes they signed.
//!
//! [`authenticate`] takes a document that is already in memory, and returns only the text that a
//! good signature by one of the [`TrustedKeys`] covers. Callers parse that text and never read the
//! file again, so the bytes that are parsed are the bytes that were signed.
//!
//! [`ed25519`] checks minisign and signify signatures, and [`openpgp`] runs `gpgv`. [`detached`]
//! finds and checks signatures that are in separate files.

pub mod detached;
mod ed25519;
mod error;
mod keys;
pub mod marks;
mod openpgp;

use std::fmt;
use std::io;

use crate::engine::io::input::{Input, Opened};
use crate::engine::io::text::decode_text;
pub use error::{KeyError, NotAuthentic, Refusal, SignatureError};
pub use keys::TrustedKeys;

/// The size limit for a key file or a signature file: twice the size of the keyring of all Debian's
/// developers.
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
        /// Whether the document also has text outside the signed part, which was dropped.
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

/// A trusted key that made a good signature.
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

/// Always writes one line: control characters in a comment or a user ID are escaped.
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

/// Checks the signature of `document`, and returns the signed text. An embedded signature is used
/// if there is one, then `signature_file`, and then a signature file next to `origin`, which is
/// where the document was read from.
pub fn authenticate(
    document: Vec<u8>,
    origin: &Input,
    signature_file: Option<&Input>,
    keys: &TrustedKeys,
) -> Result<SignedText, NotAuthentic> {
    if let Some(embedded) = ed25519::Embedded::find(&decode_text(&document))? {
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
