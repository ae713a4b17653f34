//! The errors from loading a key ([`KeyError`]) and from checking a signature. A [`Refusal`] means
//! that a signature was checked and rejected. Any other [`SignatureError`] means that no check
//! could be made.

use std::io;

use super::marks::EXTENSIONS;
use crate::engine::io::input::Input;

#[derive(Debug, thiserror::Error)]
pub enum KeyError {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("not a public key of minisign, signify, OpenPGP or SSH, nor one in PEM")]
    Unrecognised,
    #[error("this is a secret key; give the public one")]
    Secret,
    #[error("this is a GnuPG keybox; write its keys to a file with gpg --export")]
    Keybox,
    #[error(
        "this is a certificate, whose issuer is not checked; to trust its key as it is, write that to a file with openssl x509 -pubkey -noout"
    )]
    Certificate,
    #[error("this file mixes armoured and binary OpenPGP data; give each with its own --pubkey")]
    MixedForms,
    #[error(transparent)]
    Unusable(#[from] UnusableKey),
}

/// Why one key among the given ones is passed over.
#[derive(Clone, Debug, thiserror::Error)]
pub enum UnusableKey {
    #[cfg_attr(not(feature = "openpgp"), allow(dead_code))]
    #[error("the OpenPGP key is damaged or cut short, or of an unknown version")]
    OpenPgp,
    #[error("line {line} of the SSH keys has {why}")]
    SshLine { line: usize, why: &'static str },
    #[error("an SSH key is in one file with keys of another kind, and needs a --pubkey of its own")]
    AmongOthers,
    #[error("the PEM key is damaged or cut short")]
    Pem,
    #[error("the PEM key is not ECDSA P-256 or P-384, Ed25519, or RSA of 2048 to 16384 bits")]
    PemAlgorithm,
}

/// Why a signature that was checked is not accepted.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(not(feature = "openpgp"), allow(dead_code))]
pub enum Refusal {
    #[error("BAD signature by key {key}: the file or the signature has been altered")]
    Bad { key: String },
    #[error("signed by no given key, but by {}", .signers.join(", "))]
    OtherKeys { signers: Vec<String> },
    #[error("BAD signature, or one by no given key: none of the PEM keys fits it")]
    NoKeyFits,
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
    #[error(
        "signed by key {key}, which binds itself only with SHA-1; its owner must renew it with a stronger hash"
    )]
    BoundBySha1 { key: String },
    #[error("the signature by key {key} is not accepted: {}", .reason.escape_debug())]
    Rejected { key: String, reason: String },
    #[error("signed by key {key}, which is not valid yet")]
    EarlyKey { key: String },
    #[error(
        "signed for the namespace {found:?}, and not for {wanted:?}; --namespace names another"
    )]
    OtherNamespace { found: String, wanted: String },
    #[error("signed by key {key}, which is not allowed to sign for the namespace {namespace:?}")]
    ForbiddenNamespace { key: String, namespace: String },
}

impl Refusal {
    /// Returns the refusal of a signature by `signers`, none of whom is given. `has_no_keys` says
    /// that no key of its `scheme` is.
    pub(super) fn of_unknown(
        has_no_keys: bool,
        scheme: &'static str,
        signers: Vec<String>,
    ) -> Self {
        match has_no_keys {
            true => Self::OtherScheme { scheme },
            false => Self::OtherKeys { signers },
        }
    }
}

/// Why a signature check failed. Except for `Refused`, the check could not be made at all.
#[derive(Debug, thiserror::Error)]
#[cfg_attr(not(feature = "openpgp"), allow(dead_code))]
pub enum SignatureError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(
        "no signature found, in a file of its name with a suffix (.{}); name one with --signature",
        EXTENSIONS.join(", .")
    )]
    Absent,
    #[error(transparent)]
    Read(io::Error),
    #[error("not a detached signature of minisign, signify, OpenPGP, SSH, OpenSSL or cosign")]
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
    #[error(
        "this Sigstore bundle is keyless, so its certificate and log entry need cosign verify-blob"
    )]
    Keyless,
    #[error("a given revocation certificate of key {key} is damaged")]
    DamagedRevocation { key: String },
    #[error("this Sigstore bundle is an attestation, which needs cosign verify-blob-attestation")]
    Attestation,
    #[error("hashkit cannot check {0}")]
    Unsupported(&'static str),
    /// No key that could be read made the signature, but another may have.
    #[error("{refusal}; a given key was passed over, since {key}")]
    KeyPassedOver { refusal: Refusal, key: UnusableKey },
}

/// Why a document is not accepted as signed, and which signature file the error concerns.
#[derive(Debug)]
pub struct NotAuthentic {
    pub cause: SignatureError,
    /// The detached signature that this is about, if any.
    pub signature_file: Option<Box<Input>>,
}

impl From<SignatureError> for NotAuthentic {
    fn from(cause: SignatureError) -> Self {
        Self {
            cause,
            signature_file: None,
        }
    }
}
