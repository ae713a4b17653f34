//! Keys and entropy on their way in. They are wiped when dropped, and no error shows them.

use std::io;

use zeroize::Zeroizing;

use crate::engine::input::Input;

const MAX_FILE_LEN: usize = 1 << 20;

pub type Secret = Zeroizing<Vec<u8>>;

/// Reads on from a subject: "the key has an odd number of hex digits".
#[derive(Debug, thiserror::Error)]
pub enum HexError {
    #[error("has an odd number of hex digits")]
    OddLength,
    #[error("holds a character that is not a hex digit")]
    NotHex,
}

/// Hex in either case.
pub fn decode_hex(hex: &[u8]) -> Result<Secret, HexError> {
    let mut secret = Secret::new(vec![0; hex.len() / 2]);
    match base16ct::mixed::decode(hex, &mut secret) {
        Ok(_) => Ok(secret),
        Err(base16ct::Error::InvalidLength) => Err(HexError::OddLength),
        Err(base16ct::Error::InvalidEncoding) => Err(HexError::NotHex),
    }
}

/// The exact bytes of a file of at most 1 MiB.
pub fn read_file(input: &Input) -> io::Result<Secret> {
    // Allocated once, so that growing leaves no copy behind.
    let mut secret = Secret::new(Vec::with_capacity(MAX_FILE_LEN + 1));
    let refusal = "larger than the limit of 1 MiB";
    input
        .open()?
        .read_bounded(&mut secret, MAX_FILE_LEN, refusal)?;
    Ok(secret)
}
