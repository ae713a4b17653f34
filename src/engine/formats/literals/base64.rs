//! Decodes the kinds of base64 in which keys and tags are given, in constant time.

use base64ct::{Base64, Base64Url, Base64UrlUnpadded, Encoding};

/// Decodes standard base64 with its padding, or base64url with or without padding. Returns the
/// number of bytes that it wrote to `buffer`.
pub fn decode(text: &[u8], buffer: &mut [u8]) -> Option<usize> {
    let decoded = match Base64::decode(text, buffer) {
        Ok(bytes) => Ok(bytes),
        Err(_) if text.ends_with(b"=") => Base64Url::decode(text, buffer),
        Err(_) => Base64UrlUnpadded::decode(text, buffer),
    };
    decoded.ok().map(<[u8]>::len)
}
