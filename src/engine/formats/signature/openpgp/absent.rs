//! Stands in for this folder in a build without the `openpgp` feature. An OpenPGP key is accepted, so
//! that it does not hide other keys, and an OpenPGP signature is an error.

use super::hashes::DocumentHashes;
use super::{Conclusion, Embedded, KeyError, SignatureError, UnusableKey};

const ABSENT: SignatureError =
    SignatureError::Unsupported("OpenPGP signatures, since this build lacks the openpgp feature");

#[derive(Default)]
pub struct Keyring(());

impl Keyring {
    pub fn is_empty(&self) -> bool {
        true
    }

    pub fn add_armored(&mut self, _: &[u8], _: &mut Option<UnusableKey>) -> Result<(), KeyError> {
        Ok(())
    }

    pub fn add_packets(&mut self, _: &[u8], _: &mut Option<UnusableKey>) -> Result<(), KeyError> {
        Ok(())
    }
}

pub enum Signatures {}

impl Signatures {
    pub fn from_packets(_: &[u8]) -> Result<Self, SignatureError> {
        Err(ABSENT)
    }

    pub fn from_armor(_: &[u8]) -> Result<Self, SignatureError> {
        Err(ABSENT)
    }

    pub fn prepare<'k>(
        self,
        _: &Keyring,
        _: &mut DocumentHashes,
    ) -> Result<Conclusion<'k>, SignatureError> {
        match self {}
    }
}

pub fn clearsigned(_: &[u8]) -> Result<Embedded<Signatures>, SignatureError> {
    Err(ABSENT)
}
