//! Finds and checks detached signatures, which are in a file of their own, such as
//! `SHA256SUMS.asc`. The kind of signature is detected from the file's content, not from its
//! extension.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::{
    NotAuthentic, Placement, Refusal, SignatureError, SignedText, Signer, TrustedKeys, ed25519,
    openpgp, read_file,
};
use crate::engine::io::input::{Input, not_regular};
use crate::engine::io::text::decode_text;

pub const EXTENSIONS: [&str; 5] = ["minisig", "sig", "asc", "gpg", "sign"];

pub enum DetachedSignature {
    Ed25519(ed25519::Signature),
    OpenPgp(openpgp::Signatures),
}

impl DetachedSignature {
    /// Reads the content of a signature file.
    pub fn parse(file: &[u8]) -> Result<Self, SignatureError> {
        if openpgp::is_binary_signature(file) {
            return openpgp::Signatures::from_packets(file).map(Self::OpenPgp);
        }
        let text = decode_text(file);
        match ed25519::Signature::parse(&text)? {
            Some(signature) => Ok(Self::Ed25519(signature)),
            None => openpgp::Signatures::from_armor(&text).map(Self::OpenPgp),
        }
    }

    /// Checks the signature over `document`. On success, any bytes that the signature does not
    /// cover have been removed from `document`.
    fn check(
        &self,
        document: &mut Vec<u8>,
        keys: &TrustedKeys,
    ) -> Result<Vec<Signer>, SignatureError> {
        match self {
            Self::Ed25519(signature) => Ok(vec![signature.check(document, &keys.ed25519)?]),
            Self::OpenPgp(signatures) => signatures.check(document, &keys.openpgp),
        }
    }
}

/// Checks the signature file `given`, or else those next to `origin`. Projects publish several, for
/// different tools and signers, so the first that was made by a trusted key decides. If none was,
/// the most relevant error is returned.
pub(super) fn check(
    mut document: Vec<u8>,
    origin: &Input,
    given: Option<&Input>,
    keys: &TrustedKeys,
) -> Result<SignedText, NotAuthentic> {
    let files = match (given, origin) {
        (Some(file), _) => vec![file.clone()],
        (None, Input::Path(file)) => beside(file.path()),
        (None, Input::Stdin) => Vec::new(),
    };
    let mut nearest_miss = (Relevance::None, SignatureError::Absent.into());
    for file in files {
        let cause = match check_file(&file, given.is_some(), &mut document, keys) {
            Ok(signers) => {
                return Ok(SignedText {
                    text: document,
                    signers,
                    placement: Placement::Detached(file),
                });
            }
            Err(cause) => cause,
        };
        let relevance = Relevance::of(&cause);
        if relevance > nearest_miss.0 {
            let signature_file = Some(file);
            nearest_miss = (
                relevance,
                NotAuthentic {
                    cause,
                    signature_file,
                },
            );
        }
        if relevance == Relevance::Decisive {
            break;
        }
    }
    Err(nearest_miss.1)
}

fn check_file(
    file: &Input,
    may_be_stream: bool,
    document: &mut Vec<u8>,
    keys: &TrustedKeys,
) -> Result<Vec<Signer>, SignatureError> {
    // A file that the user did not name must be a regular file, since opening a FIFO could block
    // for ever.
    let opened = match may_be_stream {
        true => file.open(),
        false => (file.open_if_regular()).and_then(|opened| opened.ok_or_else(not_regular)),
    };
    let bytes = opened.and_then(read_file).map_err(SignatureError::Read)?;
    DetachedSignature::parse(&bytes)?.check(document, keys)
}

/// Returns the existing files whose path is `document` with one of [`EXTENSIONS`] added.
pub fn beside(document: &Path) -> Vec<Input> {
    let paths = EXTENSIONS.map(|extension| document.with_added_extension(extension));
    let is_absent = |error: io::Error| {
        matches!(
            error.kind(),
            ErrorKind::NotFound | ErrorKind::InvalidFilename
        )
    };
    let present = paths
        .into_iter()
        .filter(|path| !path.symlink_metadata().is_err_and(is_absent));
    present.map(|path| Input::Path(path.into())).collect()
}

/// Ranks the failures of several signature files, from the least informative to the most.
/// `Decisive` means that a trusted key's signature was refused, which ends the search.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Relevance {
    None,
    NoSignature,
    OtherScheme,
    Unusable,
    OtherKeys,
    Decisive,
}

impl Relevance {
    fn of(error: &SignatureError) -> Self {
        match error {
            SignatureError::Unrecognised => Self::NoSignature,
            SignatureError::Refused(Refusal::OtherScheme { .. }) => Self::OtherScheme,
            SignatureError::Refused(Refusal::OtherKeys { .. }) => Self::OtherKeys,
            SignatureError::Refused(_) => Self::Decisive,
            _ => Self::Unusable,
        }
    }
}
