//! Loads the public keys that the user trusts, from the command line or from files. The kind of
//! each key is told from its content.

use std::ffi::OsStr;

use bstr::ByteSlice;

use super::{
    KeyError, Refusal, SignatureError, UnusableKey, blocks, marks, minisign, openpgp, pem,
    read_file, ssh,
};
use crate::engine::io::input::Input;
use crate::engine::io::text::decode_text;

const OPENPGP_LABEL: &str = "PGP PUBLIC KEY BLOCK";

#[derive(Default)]
pub struct TrustedKeys {
    pub(super) minisign: Vec<minisign::PublicKey>,
    pub(super) openpgp: openpgp::Keyring,
    pub(super) ssh: Vec<ssh::AllowedSigner>,
    pub(super) pem: Vec<pem::PublicKey>,
    /// The namespace that an SSH signature must be for, if it is not `file`.
    pub namespace: Option<String>,
    /// The first key that was passed over. It matters only if no other key signed.
    unread: Option<UnusableKey>,
}

impl TrustedKeys {
    /// Adds `operand` itself if it is the text of a key, or else the keys in the file that it
    /// names. The text is tried first, so that nobody can substitute a key by creating a file of
    /// that name.
    pub fn add_operand(&mut self, operand: &OsStr) -> Result<(), KeyError> {
        // The operand is parsed only as text, since a non-ASCII path can start with the same byte
        // as a binary OpenPGP packet.
        match self.add_text(operand.as_encoded_bytes()) {
            Err(KeyError::Unrecognised) => {
                self.add(&read_file(Input::from_operand(operand).open()?)?)
            }
            outcome => outcome,
        }
    }

    /// Adds every key in the content of a key file.
    pub fn add(&mut self, file: &[u8]) -> Result<(), KeyError> {
        // Either reader would miss the other form, and that may hold a revocation. Every key and
        // signature packet has its version in a byte that text never has.
        let has_binary = file.iter().any(|byte| (1..b'\t').contains(byte));
        if has_binary && file.contains_str(format!("-----BEGIN {OPENPGP_LABEL}-----")) {
            return Err(KeyError::MixedForms);
        }
        // Text that starts with a letter outside ASCII would pass for a packet.
        match marks::first_packet_tag(file).filter(|_| !file.is_utf8()) {
            Some(marks::SECRET_KEY_TAG) => Err(KeyError::Secret),
            Some(marks::PUBLIC_KEY_TAG | marks::SIGNATURE_TAG) => {
                self.openpgp.add_packets(file, &mut self.unread)
            }
            _ if file.get(8..12) == Some(b"KBXf") => Err(KeyError::Keybox),
            _ => self.add_text(&decode_text(file)),
        }
    }

    fn add_text(&mut self, text: &[u8]) -> Result<(), KeyError> {
        let opens_secret = |line: &[u8]| {
            line.trim_ascii().starts_with(b"-----BEGIN ") && line.contains_str("PRIVATE KEY")
        };
        if text.lines().any(opens_secret) {
            return Err(KeyError::Secret);
        }
        let mut has_blocks = false;
        for block in blocks::find(text, OPENPGP_LABEL) {
            self.openpgp.add_armored(&block, &mut self.unread)?;
            has_blocks = true;
        }
        for key in pem::PublicKey::all_in(text) {
            keep(key, &mut self.pem, &mut self.unread);
            has_blocks = true;
        }
        if has_blocks {
            // The text between blocks is prose, in which a key may only be mentioned.
            if ssh::AllowedSigner::any_in(&text.to_str_lossy()) {
                self.unread.get_or_insert(UnusableKey::AmongOthers);
            }
            return Ok(());
        }
        if !blocks::find(text, "CERTIFICATE").is_empty() {
            return Err(KeyError::Certificate);
        }
        let text = text.to_str_lossy();
        if !ssh::AllowedSigner::any_in(&text) {
            self.minisign.extend(minisign::PublicKey::parse_all(&text)?);
            return Ok(());
        }
        ssh::AllowedSigner::all_in(&text)
            .for_each(|key| keep(key, &mut self.ssh, &mut self.unread));
        Ok(())
    }

    /// Fails if every key was passed over.
    pub fn require_one(&self) -> Result<(), KeyError> {
        let is_empty = self.minisign.is_empty()
            && self.openpgp.is_empty()
            && !self.has_ssh_key()
            && self.pem.is_empty();
        (self.unread.clone().filter(|_| is_empty)).map_or(Ok(()), |key| Err(key.into()))
    }

    pub fn has_ssh_key(&self) -> bool {
        !self.ssh.is_empty()
    }

    pub(super) fn namespace(&self) -> &str {
        self.namespace.as_deref().unwrap_or("file")
    }

    /// If `error` says that no given key signed, and one was passed over, returns an error that
    /// says that too. It is not a refusal, since that key may be the signer.
    pub(super) fn account_for_unread(&self, error: SignatureError) -> SignatureError {
        use Refusal::{NoKeyFits, OtherKeys, OtherScheme};
        match (error, self.unread.clone()) {
            (
                SignatureError::Refused(
                    refusal @ (OtherKeys { .. } | OtherScheme { .. } | NoKeyFits),
                ),
                Some(key),
            ) => SignatureError::KeyPassedOver { refusal, key },
            (error, _) => error,
        }
    }
}

fn keep<K>(key: Result<K, UnusableKey>, keys: &mut Vec<K>, unread: &mut Option<UnusableKey>) {
    match key {
        Ok(key) => keys.push(key),
        Err(why) => _ = unread.get_or_insert(why),
    }
}
