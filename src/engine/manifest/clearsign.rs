//! Finds the signed text of a clearsigned PGP message (RFC 9580, section 7).
//!
//! The signature is not checked. But whoever checks it with `gpg --verify` learns nothing about
//! lines outside the signed text, so an entry smuggled in there must never count.

use bstr::ByteSlice;

use super::damage::Damage;
use super::syntax::trim_end;

const BEGIN_MESSAGE: &[u8] = b"-----BEGIN PGP SIGNED MESSAGE-----";
const BEGIN_SIGNATURE: &[u8] = b"-----BEGIN PGP SIGNATURE-----";
const END_SIGNATURE: &[u8] = b"-----END PGP SIGNATURE-----";

/// Where in a message the reader stands.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Envelope {
    /// No message has begun, and in most manifests none will.
    #[default]
    Absent,
    Headers,
    Text,
    Signature,
    Closed,
}

pub enum Part<'a> {
    /// A line of the manifest proper.
    Content(&'a [u8]),
    /// The message's first line: whatever came before it is unsigned.
    Opening,
    Armor,
}

impl Envelope {
    pub fn classify<'a>(&mut self, line: &'a [u8]) -> Result<Part<'a>, Damage> {
        // A signature does not cover blanks at the end of a line.
        let signed = trim_end(line);
        *self = match (*self, signed) {
            (Self::Absent, BEGIN_MESSAGE) => {
                *self = Self::Headers;
                return Ok(Part::Opening);
            }
            (Self::Absent, _) => return Ok(Part::Content(line)),
            (Self::Headers, b"") => Self::Text,
            (Self::Headers, _) if signed.starts_with(b"Hash: ") => Self::Headers,
            (Self::Text, BEGIN_SIGNATURE) => Self::Signature,
            (Self::Text, [b'-', b' ', text @ ..] | text) => return Ok(Part::Content(text)),
            (Self::Signature, END_SIGNATURE) | (Self::Closed, b"") => Self::Closed,
            (Self::Signature, _) if is_armor(signed) => Self::Signature,
            (Self::Headers | Self::Signature | Self::Closed, _) => return Err(Damage::Unsigned),
        };
        Ok(Part::Armor)
    }

    pub fn is_complete(self) -> bool {
        matches!(self, Self::Absent | Self::Closed)
    }
}

/// Base64, or a header such as `Version: GnuPG v2`.
fn is_armor(line: &[u8]) -> bool {
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    match line.split_once_str(":") {
        Some((key, _)) => key.iter().all(u8::is_ascii_alphabetic),
        None => line.iter().all(is_base64),
    }
}
