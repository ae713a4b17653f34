//! Loads the public keys that the user trusts, from the command line or from files. The kind of
//! each key (minisign, signify or OpenPGP) is detected from its content.

use std::ffi::OsStr;

use super::{KeyError, ed25519, openpgp, read_file};
use crate::engine::io::input::Input;
use crate::engine::io::text::decode_text;

#[derive(Default)]
pub struct TrustedKeys {
    pub(super) ed25519: Vec<ed25519::PublicKey>,
    pub(super) openpgp: openpgp::Keyring,
}

impl TrustedKeys {
    /// Adds `operand` itself if it is the text of a key, or else the keys in the file that it
    /// names. The text is tried first, so that nobody can substitute a key by creating a file of
    /// that name.
    pub fn add_operand(&mut self, operand: &OsStr) -> Result<(), KeyError> {
        let text = operand.as_encoded_bytes();
        // The operand is parsed only as text, since a non-ASCII path can start with the same byte
        // as a binary OpenPGP packet.
        let spelled = str::from_utf8(text).map(|text| self.add_text(text));
        match spelled {
            Ok(Err(KeyError::Unrecognised)) | Err(_) => {
                self.add(&read_file(Input::from_operand(operand).open()?)?)
            }
            Ok(outcome) => outcome,
        }
    }

    /// Adds every key in the content of a key file.
    pub fn add(&mut self, file: &[u8]) -> Result<(), KeyError> {
        if openpgp::is_binary_keyring(file) {
            return self.openpgp.add_packets(file);
        }
        if file.get(8..12) == Some(b"KBXf") {
            return Err(KeyError::Keybox);
        }
        self.add_text(&String::from_utf8_lossy(&decode_text(file)))
    }

    fn add_text(&mut self, text: &str) -> Result<(), KeyError> {
        match self.openpgp.add_armored(text.as_bytes()) {
            Err(KeyError::Unrecognised) => {
                self.ed25519.extend(ed25519::PublicKey::parse_all(text)?)
            }
            outcome => outcome?,
        }
        Ok(())
    }
}
