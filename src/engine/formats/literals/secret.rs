//! Decodes a secret key from base64, as web services display it. The decoded key is zeroed when it
//! is dropped.

use base64ct::{Base64Unpadded, Encoding};
use zeroize::Zeroizing;

/// Standard Webhooks puts this before a key in base64. Stripe's secrets begin with it too, but
/// there it is a part of the key, and nothing is decoded.
pub const WEBHOOK_PREFIX: &[u8] = b"whsec_";

/// Decodes standard base64 or base64url, after an optional [`WEBHOOK_PREFIX`]. Standard base64 needs
/// its padding unless that prefix is present.
pub fn decode_base64(text: &[u8]) -> Option<Zeroizing<Vec<u8>>> {
    let mut key = Zeroizing::new(vec![0; text.len()]);
    let unprefixed = text.strip_prefix(WEBHOOK_PREFIX);
    let len = super::base64::decode(unprefixed.unwrap_or(text), &mut key)
        .or_else(|| Some(Base64Unpadded::decode(unprefixed?, &mut key).ok()?.len()))?;
    key.truncate(len);
    Some(key)
}
