//! Parses values that users copy from a web page or an HTTP request, in the forms that they have
//! there.
//!
//! - [`digest`]: an expected digest.
//! - [`tag`]: the output of a keyed hash, alone or in a webhook's signature header.
//! - [`secret`]: a key in base64.

mod base64;
pub mod digest;
pub mod secret;
pub mod tag;
