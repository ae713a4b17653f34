//! `hmac`, `siphash` and `highwayhash`. The engine's own tests cover the published vectors.

mod base64url;
mod check;
mod fields;
mod functions;
mod keys;
mod leaks;
mod lines;
mod matches;
mod webhooks;

use hmac::{Hmac, KeyInit, Mac};

/// HMAC-SHA256 under the `hmac` crate.
fn hmac_sha256(key: impl AsRef<[u8]>, message: impl AsRef<[u8]>) -> Vec<u8> {
    let mac = Hmac::<sha2::Sha256>::new_from_slice(key.as_ref()).unwrap();
    mac.chain_update(message).finalize().into_bytes().to_vec()
}
