//! The errors from loading a key ([`KeyError`]) and from checking a signature. A [`Refusal`] means
//! that a signature was checked and rejected. Any other [`SignatureError`] means that no check
//! could be made.

use std::io;

use crate::engine::io::input::Input;

#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("not a public key of minisign, signify or OpenPGP")]
    Unrecognised,
    #[error("this is a secret key; give the public one")]
    Secret,
    #[error("this is a GnuPG keybox; write its keys to a file with gpg --export")]
    Keybox,
    #[error("the OpenPGP key is damaged or cut short")]
    Damaged,
}

/// Why a signature that was checked is not accepted.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("BAD signature by key {key}: the text or the signature has been altered")]
    Bad { key: String },
    #[error("signed by no given key, but by {}", .signers.join(", "))]
    OtherKeys { signers: Vec<String> },
    #[error("signed with {scheme}, and no given key is of that kind")]
    OtherScheme { scheme: &'static str },
    #[error("signed by key {key}, which has been revoked")]
    RevokedKey { key: String },
    #[error("signed by key {key}, which has expired")]
    ExpiredKey { key: String },
    #[error("the signature by key {key} has expired")]
    ExpiredSignature { key: String },
    #[error("the signature by key {key} is made over {hash}, which cannot be trusted")]
    WeakHash { key: String, hash: &'static str },
    #[error("the signature by key {key} is not one of a document")]
    NotOfDocument { key: String },
    #[error("gpgv rejects the signature by key {key}: {reason:?}")]
    Rejected { key: String, reason: String },
    #[error("a line is too long for a signature in text mode, which covers only its beginning")]
    UncoveredLine,
}

/// Why a signature check failed. Except for `Refused`, the check could not be made at all.
#[derive(Debug, thiserror::Error)]
pub enum SignatureError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(
        "no signature in it or beside it (.minisig, .sig, .asc, .gpg, .sign); \
         name one with --signature"
    )]
    Absent,
    #[error(transparent)]
    Read(io::Error),
    #[error("not a detached signature of minisign, signify or OpenPGP")]
    Unrecognised,
    #[error("the signature is damaged or cut short")]
    Damaged,
    #[error("this holds its own signed text; give it in place of the unsigned copy")]
    NotDetached,
    #[error("this is a detached signature; give the file that it signs instead")]
    NoText,
    #[error("there are several signed messages in it; check each by itself")]
    SeveralMessages,
    #[error("there are more signatures than the limit of {0}")]
    TooManySignatures(usize),
    #[error("an OpenPGP signature needs gpgv, which is not installed or not on the PATH")]
    NoGpgv,
    #[error("cannot run gpgv")]
    CannotRunGpgv(#[source] io::Error),
    #[error("cannot write gpgv's files in the temporary folder (TMPDIR moves it)")]
    NoWorkspace(#[source] io::Error),
    #[error("gpgv could not check the signature: {0:?}")]
    NoVerdict(String),
}

/// Why a document is not accepted as signed, and which signature file the error concerns.
#[derive(Debug)]
pub struct NotAuthentic {
    pub cause: SignatureError,
    /// The detached signature that this is about, if any.
    pub signature_file: Option<Input>,
}

impl From<SignatureError> for NotAuthentic {
    fn from(cause: SignatureError) -> Self {
        Self {
            cause,
            signature_file: None,
        }
    }
}
