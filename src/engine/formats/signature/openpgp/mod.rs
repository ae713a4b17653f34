//! Checks OpenPGP signatures (RFC 9580) by running `gpgv`, which does all the cryptography.
//!
//! [`armor`] and [`packets`] split the input, [`keyring`] merges the trusted keys, [`gpgv`] runs
//! the program, and [`status`] interprets its output.

mod armor;
mod gpgv;
mod keyring;
mod packets;
mod status;

use bstr::ByteSlice;

use super::{Placement, Refusal, SignatureError, SignedText, Signer, marks};
use crate::engine::io::text::decode_text;
use gpgv::Gpgv;
pub use keyring::Keyring;
use packets::PacketType;
use status::{Coverage, GpgvVerdict};

/// The most signatures in one file, since each needs its own `gpgv` process. A release with many
/// builders has a few dozen.
const MAX_SIGNATURES: usize = 256;
/// In text mode, GnuPG hashes only this many bytes of a line, and still reports GOODSIG if it is
/// longer.
const MAX_TEXT_LINE: usize = 19_993;

pub fn is_binary_keyring(file: &[u8]) -> bool {
    matches!(
        packets::first_type(file),
        Some(PacketType::PublicKey | PacketType::SecretKey | PacketType::Signature)
    )
}

pub fn is_binary_signature(file: &[u8]) -> bool {
    packets::first_type(file) == Some(PacketType::Signature)
}

/// Detached signature packets. Other packets are refused, since they could carry data that `gpgv`
/// would check in place of the document.
pub struct Signatures(Vec<Vec<u8>>);

impl Signatures {
    pub fn from_packets(bytes: &[u8]) -> Result<Self, SignatureError> {
        let mut signatures = Vec::new();
        for packet in packets::split(bytes) {
            match packet {
                Ok(_) if signatures.len() == MAX_SIGNATURES => {
                    return Err(SignatureError::TooManySignatures(MAX_SIGNATURES));
                }
                Ok(packet) if packet.kind == PacketType::Signature => {
                    signatures.push(packet.raw.to_vec())
                }
                _ => return Err(SignatureError::Damaged),
            }
        }
        if signatures.is_empty() {
            return Err(SignatureError::Damaged);
        }
        Ok(Self(signatures))
    }

    /// Parses every armoured block, since the files of several signers are often concatenated.
    pub fn from_armor(text: &[u8]) -> Result<Self, SignatureError> {
        if armor::find_line(text, marks::BEGIN_MESSAGE).is_some() {
            return Err(SignatureError::NotDetached);
        }
        match armor::decode(text, "SIGNATURE") {
            Ok(Some(bytes)) => Self::from_packets(&bytes),
            Ok(None) => Err(SignatureError::Unrecognised),
            Err(packets::Malformed) => Err(SignatureError::Damaged),
        }
    }

    /// Checks the signatures over `document`. On success, any bytes that no good signature covers
    /// have been removed from `document`.
    pub fn check(
        &self,
        document: &mut Vec<u8>,
        keyring: &Keyring,
    ) -> Result<Vec<Signer>, SignatureError> {
        let gpgv = Gpgv::trusting(keyring)?;
        let mut verdicts = Vec::new();
        // Check one at a time: gpgv skips all but the first signature if their modes differ, and
        // gives up on all of them if one has an unknown version.
        for signature in &self.0 {
            verdicts.extend(gpgv.check_detached(signature, document)?);
        }
        let covers_bytes =
            |verdict: &GpgvVerdict| matches!(verdict, GpgvVerdict::Good(_, Coverage::Bytes));
        let is_whole = verdicts.iter().any(covers_bytes);
        let signers = status::decide(verdicts)?;
        if !is_whole {
            *document = covered_in_text_mode(document)?;
        }
        Ok(signers)
    }
}

/// Returns the bytes of `document` that a text-mode signature covers. GnuPG drops the CRs and NULs
/// at the end of each line before it hashes text.
fn covered_in_text_mode(document: &[u8]) -> Result<Vec<u8>, Refusal> {
    let mut covered = Vec::with_capacity(document.len());
    for line in document.lines_with_terminator() {
        if line.len() > MAX_TEXT_LINE {
            return Err(Refusal::UncoveredLine);
        }
        let dropped = line
            .iter()
            .rev()
            .take_while(|byte| b"\n\r\0".contains(byte));
        covered.extend(&line[..line.len() - dropped.count()]);
        covered.extend(line.last().filter(|&&last| last == b'\n'));
    }
    Ok(covered)
}

/// A message in the cleartext signature framework, cut out of whatever surrounds it.
pub struct Clearsigned {
    message: Vec<u8>,
    placement: Placement,
}

impl Clearsigned {
    /// `None` if `document` holds no such message.
    pub fn find(document: &[u8]) -> Result<Option<Self>, SignatureError> {
        let document = &*decode_text(document);
        let Some(opening) = armor::find_line(document, marks::BEGIN_MESSAGE) else {
            return match armor::find_line(document, marks::BEGIN_SIGNATURE) {
                Some(line) if line.start == 0 => Err(SignatureError::NoText),
                _ => Ok(None),
            };
        };
        if armor::find_line(&document[opening.end..], marks::BEGIN_MESSAGE).is_some() {
            return Err(SignatureError::SeveralMessages);
        }
        let (before, rest) = document.split_at(opening.start);
        let end = armor::find_line(rest, marks::END_SIGNATURE).ok_or(SignatureError::Damaged)?;
        let (message, after) = rest.split_at(end.end);
        let block = armor::find_line(message, marks::BEGIN_SIGNATURE);
        Signatures::from_armor(&message[block.ok_or(SignatureError::Damaged)?.start..])?;

        let headers = message.lines().take_while(|line| !line.trim().is_empty());
        Ok(Some(Self {
            message: message.to_vec(),
            placement: Placement::Embedded {
                lines_before: (before.lines().count() + headers.count() + 1) as u64,
                has_unsigned_text: !before.trim().is_empty() || !after.trim().is_empty(),
            },
        }))
    }

    /// Checks the message. The text that is returned is what `gpgv` says it hashed, and never the
    /// result of our own parsing.
    pub fn check(self, keyring: &Keyring) -> Result<SignedText, SignatureError> {
        let (text, verdicts) = Gpgv::trusting(keyring)?.check_clearsigned(&self.message)?;
        Ok(SignedText {
            text,
            signers: status::decide(verdicts)?,
            placement: self.placement,
        })
    }
}
