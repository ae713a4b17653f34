//! Finds and checks detached signatures, which are in a file of their own, such as
//! `SHA256SUMS.asc`. The kind of signature is detected from the file's content, not from its
//! extension.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::any::AnySignature;
use super::hashes::DocumentHashes;
use super::marks::EXTENSIONS;
use super::{Conclusion, NotAuthentic, Refusal, SignatureError, Signer, TrustedKeys, read_file};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::io::input::{Input, not_regular};
use crate::engine::sys::volatile::VolatileBytes;

/// The check of a document's detached signature, which is waiting for the document.
pub struct PendingCheck<'k> {
    keys: &'k TrustedKeys,
    hashes: DocumentHashes,
    /// The signature files that may be by a trusted key.
    candidates: Vec<(Input, Conclusion<'k>)>,
    nearest_miss: NotAuthentic,
}

impl<'k> PendingCheck<'k> {
    /// Reads the signature file `given`, or else those next to `origin`. Projects publish several,
    /// for different tools and signers, so the first that was made by a trusted key decides. If none
    /// can have been, the most relevant error is returned before the document is read.
    pub fn begin(
        origin: &Input,
        given: Option<&Input>,
        keys: &'k TrustedKeys,
        dispatch: Dispatch,
    ) -> Result<Self, NotAuthentic> {
        let files = match (given, origin) {
            (Some(file), _) => vec![file.clone()],
            (None, Input::Path(file)) => beside(file.path()),
            (None, Input::Stdin) => Vec::new(),
        };
        let (mut hashes, mut candidates) = (DocumentHashes::new(dispatch), Vec::new());
        let mut nearest_miss = NotAuthentic::from(SignatureError::Absent);
        for file in files {
            let prepared = read(&file, given.is_some(), keys)
                .and_then(|it| Ok((it.names_its_key(), it.prepare(keys, &mut hashes)?)));
            let is_decisive = match prepared {
                Ok((names_its_key, conclusion)) => {
                    candidates.push((file, conclusion));
                    names_its_key
                }
                Err(cause) => nearest_miss.consider(cause, file) == Relevance::Decisive,
            };
            if is_decisive {
                break;
            }
        }
        if candidates.is_empty() {
            return Err(nearest_miss.given(keys));
        }
        Ok(Self {
            keys,
            hashes,
            candidates,
            nearest_miss,
        })
    }

    /// Takes the next piece of the document.
    pub fn update(&mut self, piece: VolatileBytes<'_>) {
        self.hashes.update(piece);
    }

    /// Returns who signed the document, and in which file.
    pub fn finish(mut self) -> Result<(Vec<Signer>, Input), NotAuthentic> {
        for (file, conclude) in self.candidates {
            match conclude(&mut self.hashes) {
                Ok(signers) => return Ok((signers, file)),
                Err(cause) => _ = self.nearest_miss.consider(cause, file),
            }
        }
        Err(self.nearest_miss.given(self.keys))
    }
}

impl NotAuthentic {
    /// Takes on the failure of `file` if it is more relevant, and returns how relevant it is.
    fn consider(&mut self, cause: SignatureError, file: Input) -> Relevance {
        let relevance = Relevance::of(&cause);
        if relevance > Relevance::of(&self.cause) {
            (self.cause, self.signature_file) = (cause, Some(Box::new(file)));
        }
        relevance
    }

    fn given(self, keys: &TrustedKeys) -> Self {
        let cause = keys.account_for_unread(self.cause);
        Self { cause, ..self }
    }
}

fn read(
    file: &Input,
    may_be_stream: bool,
    keys: &TrustedKeys,
) -> Result<AnySignature, SignatureError> {
    // A file that the user did not name must be a regular file, since opening a FIFO could block
    // for ever.
    let opened = match may_be_stream {
        true => file.open(),
        false => (file.open_if_regular()).and_then(|opened| opened.ok_or_else(not_regular)),
    };
    AnySignature::parse(
        &opened.and_then(read_file).map_err(SignatureError::Read)?,
        keys,
    )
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
            SignatureError::Absent => Self::None,
            SignatureError::Unrecognised => Self::NoSignature,
            SignatureError::Refused(Refusal::OtherScheme { .. }) => Self::OtherScheme,
            SignatureError::Refused(Refusal::OtherKeys { .. } | Refusal::NoKeyFits) => {
                Self::OtherKeys
            }
            SignatureError::Refused(_) => Self::Decisive,
            _ => Self::Unusable,
        }
    }
}
