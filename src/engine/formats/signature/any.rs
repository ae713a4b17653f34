//! [`AnySignature`]: a signature of any kind, which is told from its content.

use super::hashes::DocumentHashes;
use super::{
    Conclusion, Embedded, SignatureError, Signer, TrustedKeys, blocks, marks, minisign, openpgp,
    pem, ssh,
};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::io::text::decode_text;

pub enum AnySignature {
    Minisign(minisign::Signature),
    OpenPgp(openpgp::Signatures),
    Ssh(Box<ssh::Signature>),
    Pem(pem::Signature),
}

impl AnySignature {
    /// Reads the content of a signature file.
    ///
    /// A signature by a PEM key has no mark, and may start with any bytes. So with such a key among
    /// `keys`, a file that only starts like another kind may be one too.
    pub fn parse(file: &[u8], keys: &TrustedKeys) -> Result<Self, SignatureError> {
        Self::parse_marked(file).or_else(|error| {
            let may_be_bare = matches!(error, SignatureError::Unrecognised) || !keys.pem.is_empty();
            let bare = pem::Signature::bare(file).filter(|_| may_be_bare);
            bare.map(Self::Pem).ok_or(error)
        })
    }

    fn parse_marked(file: &[u8]) -> Result<Self, SignatureError> {
        if marks::first_packet_tag(file) == Some(marks::SIGNATURE_TAG) {
            return openpgp::Signatures::from_packets(file).map(Self::OpenPgp);
        }
        let text = &*decode_text(file);
        if text.starts_with(marks::UNTRUSTED) {
            minisign::Signature::parse(text).map(Self::Minisign)
        } else if text.trim_ascii_start().starts_with(b"{") {
            pem::Signature::in_bundle(text).map(Self::Pem)
        } else if let [block, others @ ..] = &blocks::find(text, ssh::LABEL)[..] {
            match others {
                [] => ssh::Signature::parse(block).map(|it| Self::Ssh(Box::new(it))),
                _ => Err(SignatureError::Unsupported(
                    "several SSH signatures in one file; name one with --signature",
                )),
            }
        } else if blocks::find_line(text, marks::BEGIN_MESSAGE).is_some() {
            Err(SignatureError::NotDetached)
        } else if !blocks::find(text, marks::SIGNATURE_LABEL).is_empty() {
            openpgp::Signatures::from_armor(text).map(Self::OpenPgp)
        } else {
            Err(SignatureError::Unrecognised)
        }
    }

    /// Returns the signature and the signed text, if `document` holds both.
    pub(super) fn embedded_in(document: &[u8]) -> Result<Option<Embedded<Self>>, SignatureError> {
        fn wrap<S>(found: Embedded<S>, kind: fn(S) -> AnySignature) -> Embedded<AnySignature> {
            Embedded {
                signature: kind(found.signature),
                text: found.text,
                placement: found.placement,
            }
        }
        if document.starts_with(marks::UNTRUSTED) {
            Ok(Some(wrap(
                minisign::Signature::with_text(document)?,
                Self::Minisign,
            )))
        } else if blocks::find_line(document, marks::BEGIN_MESSAGE).is_some() {
            Ok(Some(wrap(openpgp::clearsigned(document)?, Self::OpenPgp)))
        } else if [marks::BEGIN_SIGNATURE, marks::BEGIN_SSH_SIGNATURE]
            .iter()
            .any(|it| document.starts_with(it))
        {
            Err(SignatureError::NoText)
        } else {
            Ok(None)
        }
    }

    /// Whether the signature says which key made it.
    pub(super) fn names_its_key(&self) -> bool {
        !matches!(self, Self::Pem(_))
    }

    /// Starts the check. Fails at once if no document could make it succeed.
    pub(super) fn prepare<'k>(
        self,
        keys: &'k TrustedKeys,
        hashes: &mut DocumentHashes,
    ) -> Result<Conclusion<'k>, SignatureError> {
        match self {
            Self::Minisign(signature) => signature.prepare(&keys.minisign, hashes),
            Self::OpenPgp(signatures) => signatures.prepare(&keys.openpgp, hashes),
            Self::Ssh(signature) => signature.prepare(&keys.ssh, keys.namespace(), hashes),
            Self::Pem(signature) => signature.prepare(&keys.pem, hashes),
        }
    }

    /// Checks the signature over a document that is in memory.
    pub fn check(
        self,
        document: &[u8],
        keys: &TrustedKeys,
        dispatch: Dispatch,
    ) -> Result<Vec<Signer>, SignatureError> {
        let mut hashes = DocumentHashes::new(dispatch);
        let outcome = self.prepare(keys, &mut hashes).and_then(|conclude| {
            hashes.update(document.into());
            conclude(&mut hashes)
        });
        outcome.map_err(|error| keys.account_for_unread(error))
    }
}
