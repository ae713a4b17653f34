//! Checks who signed a document, and finds which of its bytes they signed.
//!
//! [`authenticate`] takes a document that is already in memory, and returns only the text that a
//! good signature by one of the [`TrustedKeys`] covers. Callers parse that text and never read the
//! file again, so the bytes that are parsed are the bytes that were signed. A [`PendingCheck`] takes
//! a document of any size in pieces.
//!
//! There is a module for each kind of key: [`minisign`], which is also signify's, `openpgp`, [`ssh`]
//! and [`pem`]. Each checks a signature in two steps:
//!
//! 1. `prepare` finds the key, and tells the [`hashes`] of the document what it needs of them.
//! 2. Once the document has been read, the [`Conclusion`] that it returned gives the verdict.
//!
//! So the document is hashed by hashkit's own kernels, and the crates get only its digest. Plain
//! Ed25519 is the exception, since it hashes the document itself.

pub mod any;
mod blocks;
pub mod detached;
mod error;
mod hashes;
mod keys;
pub mod marks;
mod minisign;
#[cfg_attr(not(feature = "openpgp"), path = "openpgp/absent.rs")]
mod openpgp;
mod pem;
mod rsa_key;
mod ssh;

use std::fmt;
use std::io;

use bstr::ByteSlice;

use self::any::AnySignature;
use self::hashes::DocumentHashes;
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::io::input::{Input, Opened};
use crate::engine::io::text::decode_text;
pub use detached::PendingCheck;
pub use error::{KeyError, NotAuthentic, Refusal, SignatureError, UnusableKey};
pub use keys::TrustedKeys;

/// The size limit for a key file or a signature file: twice the size of the keyring of all Debian's
/// developers.
const MAX_FILE_LEN: usize = 64 << 20;

/// The rest of a check, which needs the hashes of the whole document. It returns at least one signer.
type Conclusion<'k> =
    Box<dyn FnOnce(&mut DocumentHashes) -> Result<Vec<Signer>, SignatureError> + 'k>;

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
        key: minisign::KeyId,
        trusted_comment: Vec<u8>,
    },
    Signify {
        key: minisign::KeyId,
    },
    #[cfg_attr(not(feature = "openpgp"), allow(dead_code))]
    OpenPgp {
        fingerprint: String,
        subkey: Option<String>,
        user_id: Vec<u8>,
        /// Whether the signature is in text mode, in which LF and CRLF are the same.
        is_of_text: bool,
    },
    Ssh {
        fingerprint: String,
        /// The key's principals, or else its comment.
        name: String,
    },
    Pem {
        algorithm: &'static str,
        fingerprint: String,
    },
}

/// Whether one of `signers` has signed the document's bytes, and not only its text.
pub fn covers_line_ends(signers: &[Signer]) -> bool {
    !(signers.iter()).all(|it| {
        matches!(
            it,
            Signer::OpenPgp {
                is_of_text: true,
                ..
            }
        )
    })
}

/// Always writes one line: control characters in a comment or a user ID are escaped.
impl fmt::Display for Signer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Minisign {
                key,
                trusted_comment,
            } => write!(
                f,
                "minisign key {key}, trusted comment {:?}",
                trusted_comment.to_str_lossy()
            ),
            Self::Signify { key } => write!(f, "signify key {key}"),
            Self::OpenPgp {
                fingerprint,
                subkey,
                user_id,
                ..
            } => {
                write!(f, "OpenPGP key {fingerprint} {:?}", user_id.to_str_lossy())?;
                subkey.iter().try_for_each(|id| write!(f, ", subkey {id}"))
            }
            Self::Ssh { fingerprint, name } => write!(f, "SSH key {fingerprint} {name:?}"),
            Self::Pem {
                algorithm,
                fingerprint,
            } => write!(f, "{algorithm} key {fingerprint}"),
        }
    }
}

/// A document that holds its own signature.
pub struct Embedded<S> {
    signature: S,
    text: Vec<u8>,
    placement: Placement,
}

/// Checks the signature of `document`, and returns the signed text. An embedded signature is used
/// if there is one, then `signature_file`, and then a signature file next to `origin`, which is
/// where the document was read from.
pub fn authenticate(
    document: Vec<u8>,
    origin: &Input,
    signature_file: Option<&Input>,
    keys: &TrustedKeys,
    dispatch: Dispatch,
) -> Result<SignedText, NotAuthentic> {
    let (mut text, signers, placement) = match AnySignature::embedded_in(&decode_text(&document))? {
        Some(Embedded {
            signature,
            text,
            placement,
        }) => {
            let signers = signature.check(&text, keys, dispatch)?;
            (text, signers, placement)
        }
        None => {
            let mut check = PendingCheck::begin(origin, signature_file, keys, dispatch)?;
            check.update((&document).into());
            let (signers, file) = check.finish()?;
            (document, signers, Placement::Detached(file))
        }
    };
    if !covers_line_ends(&signers) {
        text = text.replace("\r\n", "\n");
    }
    Ok(SignedText {
        text,
        signers,
        placement,
    })
}

/// Reads a key or a signature.
fn read_file(file: Opened) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let refusal = "larger than the limit of 64 MiB";
    file.read_bounded(&mut bytes, MAX_FILE_LEN, refusal)?;
    Ok(bytes)
}
