//! The SHA-2 rows of the table, by name.

use super::{Algorithm, Computable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sha2Variant {
    Sha224,
    Sha256,
    Sha384,
    Sha512,
    Sha512_224,
    Sha512_256,
}

impl Sha2Variant {
    pub const ALL: [Self; 6] = [
        Self::Sha224,
        Self::Sha256,
        Self::Sha384,
        Self::Sha512,
        Self::Sha512_224,
        Self::Sha512_256,
    ];

    pub fn computable(self) -> Computable {
        Algorithm::all()
            .nth(self as usize)
            .and_then(Algorithm::computable)
            .expect("the first rows")
    }

    pub fn name(self) -> &'static str {
        self.computable().name()
    }

    pub fn output_len(self) -> usize {
        self.computable().digest_len()
    }
}
