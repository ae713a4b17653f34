//! The public keys that a run trusts.

use std::ffi::OsStr;

use super::{KeyError, ed25519, openpgp, read_file};
use crate::engine::input::Input;

#[derive(Default)]
pub struct TrustedKeys {
    pub(super) ed25519: Vec<ed25519::PublicKey>,
    pub(super) openpgp: openpgp::Keyring,
}

impl TrustedKeys {
    /// Adds the key that `operand` spells out, or else the keys in the file that it names. So
    /// whoever can create a file cannot replace a key that was given as text.
    pub fn add_operand(&mut self, operand: &OsStr) -> Result<(), KeyError> {
        let text = operand.as_encoded_bytes();
        // A path outside ASCII begins as a binary OpenPGP packet does.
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
        self.add_text(&encoding_rs::UTF_8.decode(file).0)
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
