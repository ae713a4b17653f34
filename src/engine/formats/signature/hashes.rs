//! [`DocumentHashes`]: all that the signatures of a document need to know of it, from one read.

use bstr::ByteSlice;
use ed25519_dalek::{Signature, StreamVerifier, VerifyingKey};

use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::{Computable, Digest, HashFunction, Hasher};
use crate::engine::sys::volatile::VolatileBytes;

/// How a signature has its document hashed. Signatures that agree on this share one hash.
#[derive(PartialEq)]
pub struct Recipe {
    pub algorithm: Computable,
    /// What is hashed before the document.
    pub salt: Vec<u8>,
    /// Whether each LF that lacks a CR gets one, as in OpenPGP's text mode.
    pub is_text: bool,
}

impl From<Computable> for Recipe {
    fn from(algorithm: Computable) -> Self {
        Self {
            algorithm,
            salt: Vec::new(),
            is_text: false,
        }
    }
}

#[derive(Clone, Copy)]
pub struct HashId(usize);

pub struct Ed25519Id(usize);

/// Ask for everything first, then pass the document to [`Self::update`], and then take the results.
pub struct DocumentHashes {
    dispatch: Dispatch,
    hashes: Vec<(Recipe, Hasher)>,
    /// Plain Ed25519 hashes the document itself, along with the key and the signature. `None` stands
    /// for a signature that cannot be good, or has been concluded.
    ed25519: Vec<Option<StreamVerifier>>,
    is_after_cr: bool,
    /// Scratch space for a piece of the document, and for that piece in text mode.
    copy: Vec<u8>,
    text: Vec<u8>,
}

impl DocumentHashes {
    pub fn new(dispatch: Dispatch) -> Self {
        Self {
            dispatch,
            hashes: Vec::new(),
            ed25519: Vec::new(),
            is_after_cr: false,
            copy: Vec::new(),
            text: Vec::new(),
        }
    }

    pub fn want(&mut self, recipe: impl Into<Recipe>) -> HashId {
        let recipe = recipe.into();
        let known = self.hashes.iter().position(|(it, _)| *it == recipe);
        HashId(known.unwrap_or_else(|| {
            let mut hasher = HashFunction::plain(recipe.algorithm, self.dispatch).hasher();
            hasher.update(&recipe.salt);
            self.hashes.push((recipe, hasher));
            self.hashes.len() - 1
        }))
    }

    pub fn want_ed25519(&mut self, key: &VerifyingKey, signature: &[u8]) -> Ed25519Id {
        let verifier = Signature::from_slice(signature).and_then(|it| key.verify_stream(&it));
        self.ed25519.push(verifier.ok());
        Ed25519Id(self.ed25519.len() - 1)
    }

    /// Takes the next piece of the document.
    pub fn update(&mut self, piece: VolatileBytes<'_>) {
        let has_text = self.hashes.iter().any(|(recipe, _)| recipe.is_text);
        if has_text || !self.ed25519.is_empty() {
            piece.copy_into(&mut self.copy);
        }
        if has_text {
            self.text.clear();
            for line in self.copy.lines_with_terminator() {
                let before_lf = line.strip_suffix(b"\n");
                self.text.extend_from_slice(before_lf.unwrap_or(line));
                let has_cr =
                    before_lf.map(|it| it.last().map_or(self.is_after_cr, |&it| it == b'\r'));
                self.text
                    .extend_from_slice(has_cr.map_or(b"", |it| if it { b"\n" } else { b"\r\n" }));
                self.is_after_cr = line.ends_with(b"\r");
            }
        }
        for (recipe, hasher) in &mut self.hashes {
            hasher.update(if recipe.is_text {
                (&self.text).into()
            } else {
                piece
            });
        }
        (self.ed25519.iter_mut().flatten()).for_each(|verifier| verifier.update(&self.copy));
    }

    /// Returns the digest of the document followed by `trailer`.
    pub fn digest(&self, id: HashId, trailer: &[u8]) -> Digest {
        let mut hasher = self.hashes[id.0].1.clone();
        hasher.update(trailer);
        hasher.finish()
    }

    pub fn ed25519_holds(&mut self, id: Ed25519Id) -> bool {
        (self.ed25519[id.0].take()).is_some_and(|it| it.finalize_and_verify().is_ok())
    }

    /// Returns the digest of some other `message` than the document.
    pub fn digest_of(&self, algorithm: Computable, message: &[u8]) -> Digest {
        HashFunction::plain(algorithm, self.dispatch).digest(message)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_mode_does_not_depend_on_where_the_pieces_end() {
        let (text, canonical) = (b"\na\r\n\n\rb\r\r\nc\r", b"\r\na\r\n\r\n\rb\r\r\nc\r");
        for len in 1..=text.len() {
            let mut hashes = DocumentHashes::new(Dispatch::detect());
            let plain = hashes.want(Computable::SHA256);
            let as_text = hashes.want(Recipe {
                is_text: true,
                ..Computable::SHA256.into()
            });
            text.chunks(len)
                .for_each(|piece| hashes.update(piece.into()));
            assert_eq!(
                hashes.digest(plain, b""),
                hashes.digest_of(Computable::SHA256, text)
            );
            assert_eq!(
                hashes.digest(as_text, b""),
                hashes.digest_of(Computable::SHA256, canonical)
            );
        }
    }
}
