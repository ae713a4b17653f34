//! Reads and decodes keys and entropy. A [`Secret`] is zeroed when it is dropped, and no error
//! message includes any of its bytes.

use std::io;

use zeroize::Zeroizing;

use crate::engine::io::input::Input;

const MAX_FILE_LEN: usize = 1 << 20;

pub type Secret = Zeroizing<Vec<u8>>;

/// Why hex could not be decoded. The caller puts a subject before the message, as in "the key has
/// an odd number of hex digits".
#[derive(Debug, thiserror::Error)]
pub enum HexError {
    #[error("has an odd number of hex digits")]
    OddLength,
    #[error("holds a character that is not a hex digit")]
    NotHex,
}

/// Decodes hex in upper or lower case.
pub fn decode_hex(hex: &[u8]) -> Result<Secret, HexError> {
    let mut secret = Secret::new(vec![0; hex.len() / 2]);
    match base16ct::mixed::decode(hex, &mut secret) {
        Ok(_) => Ok(secret),
        Err(base16ct::Error::InvalidLength) => Err(HexError::OddLength),
        Err(base16ct::Error::InvalidEncoding) => Err(HexError::NotHex),
    }
}

/// Reads a file's exact bytes, and fails if there are more than 1 MiB.
pub fn read_file(input: &Input) -> io::Result<Secret> {
    // Allocate the full size at once, since a reallocation would leave a copy that is never zeroed.
    let mut secret = Secret::new(Vec::with_capacity(MAX_FILE_LEN + 1));
    let refusal = "larger than the limit of 1 MiB";
    input
        .open()?
        .read_bounded(&mut secret, MAX_FILE_LEN, refusal)?;
    Ok(secret)
}
