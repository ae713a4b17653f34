//! Decodes a secret key from base64, as web services display it. The decoded key is zeroed when it
//! is dropped.

use base64ct::{Base64, Base64Unpadded, Encoding};
use zeroize::Zeroizing;

/// Standard Webhooks puts this before a key in base64. Stripe's secrets begin with it too, but
/// there it is a part of the key, and nothing is decoded.
pub const WEBHOOK_PREFIX: &[u8] = b"whsec_";

/// Decodes standard base64, after an optional [`WEBHOOK_PREFIX`]. Padding is required unless that
/// prefix is present.
pub fn decode_base64(text: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    let mut key = Zeroizing::new(vec![0; text.len()]);
    let decoded = match text.strip_prefix(WEBHOOK_PREFIX) {
        Some(text) if !text.ends_with(b"=") => Base64Unpadded::decode(text, &mut key),
        unprefixed => Base64::decode(unprefixed.unwrap_or(text), &mut key),
    };
    let len = decoded.ok()?.len();
    key.truncate(len);
    Some(key)
}
