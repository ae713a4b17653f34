//! Parses an expected tag (the output of a keyed hash, such as an HMAC), either alone or in the
//! signature header of a webhook. These are the headers that it knows:
//!
//! | Sender | Header |
//! |---|---|
//! | GitHub | `sha256=HEX` |
//! | Shopify | `BASE64` |
//! | Slack | `v0=HEX` |
//! | Stripe | `t=TIME,v1=HEX,v1=HEX,v0=HEX` |
//! | Standard Webhooks | `v1,BASE64 v1,BASE64 v1a,BASE64` |

use bstr::ByteSlice;
use subtle::{Choice, ConstantTimeEq};

use crate::engine::formats::manifest::decode_hex_or_base64;
use crate::engine::hash::Digest;

/// Why a tag cannot be parsed. Each message completes a sentence whose subject the caller supplies,
/// as in "the tag is empty".
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadTag {
    #[error("is empty; was a variable unset?")]
    Empty,
    #[error("has a prefix that does not name this function")]
    ForeignPrefix,
    #[error("is not whole bytes of hex, base64 with its padding, or base64url of the right length")]
    Undecodable,
    #[error("has {0} bits")]
    WrongLength(usize),
    #[error("is a header with no v1 signature")]
    NoSignature,
}

/// Parses the tags of one keyed function.
#[derive(Clone, Copy)]
pub struct TagReader<'a> {
    /// Such as `hmac-sha256`.
    pub function_name: &'a str,
    pub tag_len: usize,
}

/// The tags in a header. There is usually one, or one for each key while the sender rotates keys.
pub struct OfferedTags {
    tags: Vec<Digest>,
    pub form: HeaderForm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeaderForm {
    Plain,
    /// With `t=`, as Stripe's.
    Timestamped,
    /// With `v1,`.
    StandardWebhooks,
}

impl OfferedTags {
    /// Whether any of the tags equals `actual`. All are compared, in constant time.
    pub fn include(&self, actual: &[u8]) -> bool {
        let matches = self.tags.iter().map(|tag| tag.ct_eq(actual));
        matches.fold(Choice::from(0), |any, this| any | this).into()
    }
}

impl TagReader<'_> {
    /// Parses one tag, which may follow a version such as `v1=` or the function's name, such as
    /// `sha256=`.
    pub fn tag(&self, text: &[u8]) -> Result<Digest, BadTag> {
        let text = text.trim_ascii();
        let is_own = |prefix: &[u8]| matches!(prefix, [b'v', b'0'..=b'9']) || self.is_named(prefix);
        // Base64 has `=` only at its end. Base64url can have `-` anywhere, so each separator is
        // tried in turn, and then none.
        let unpadded = text.len() - text.iter().rev().take_while(|&&byte| byte == b'=').count();
        let separators = (0..unpadded)
            .rev()
            .filter(|&at| b"=:,-".contains(&text[at]));
        let own_ends = separators.clone().filter(|&end| is_own(&text[..end]));
        let mut decoded =
            (own_ends.map(|end| &text[end + 1..]).chain([text])).map(|it| self.decode(it));
        if let Some(tag) = decoded.clone().flatten().next() {
            return Ok(tag);
        }
        match separators.clone().next() {
            Some(end) if !is_own(&text[..end]) => Err(BadTag::ForeignPrefix),
            None if is_own(&text[..unpadded]) => Err(BadTag::Empty),
            _ => decoded.next().expect("the whole text is always tried"),
        }
    }

    /// Parses a header's value, with or without the header's name. In a list, only the items named
    /// `v1` or after the function count: Stripe's `v0` is a decoy, and Standard Webhooks' `v1a` is
    /// not an HMAC.
    pub fn header(&self, text: &[u8]) -> Result<OfferedTags, BadTag> {
        let value = without_header_name(text.trim_ascii());
        let form = match value {
            _ if value.contains_str("v1,") => HeaderForm::StandardWebhooks,
            _ if assignments(value).any(|(name, _)| name == b"t") => HeaderForm::Timestamped,
            _ => HeaderForm::Plain,
        };
        let items: Vec<(&[u8], &[u8])> = match form {
            HeaderForm::StandardWebhooks => versioned(value).collect(),
            _ => assignments(value).collect(),
        };
        let tags = match self.tag(value) {
            Ok(tag) => vec![tag],
            Err(bad) if items.len() < 2 && form != HeaderForm::Timestamped => return Err(bad),
            Err(_) => self.usable(&items)?,
        };
        Ok(OfferedTags { tags, form })
    }

    /// Decodes the items that count. A malformed tag is ignored if there is a valid one, like any
    /// other tag that does not match.
    fn usable(&self, items: &[(&[u8], &[u8])]) -> Result<Vec<Digest>, BadTag> {
        let own = items
            .iter()
            .filter(|(name, _)| *name == b"v1" || self.is_named(name));
        let mut decoded = own.map(|(_, text)| self.decode(text));
        let tags: Vec<Digest> = decoded.clone().flatten().collect();
        if tags.is_empty() {
            return Err(decoded.find_map(Result::err).unwrap_or(BadTag::NoSignature));
        }
        Ok(tags)
    }

    fn decode(&self, text: &[u8]) -> Result<Digest, BadTag> {
        // Nearly any word is base64url, so that counts only if it has the right length.
        let base64url = || {
            let mut buffer = [0; Digest::MAX_LEN];
            let len =
                super::base64::decode(text, &mut buffer).filter(|&len| len == self.tag_len)?;
            Digest::from_bytes(&buffer[..len])
        };
        match decode_hex_or_base64(text) {
            Some(tag) if tag.len() == self.tag_len => Ok(tag),
            Some(tag) if tag.is_empty() => Err(BadTag::Empty),
            Some(tag) => base64url().ok_or(BadTag::WrongLength(8 * tag.len())),
            None => base64url().ok_or(BadTag::Undecodable),
        }
    }

    /// Whether `prefix` names this function: it is one or more leading words of the name, with or
    /// without `hmac-`, ignoring case and punctuation. For example, `sha256` names `hmac-sha256`.
    fn is_named(&self, prefix: &[u8]) -> bool {
        let prefix = prefix.iter().filter(|byte| !b"-_/".contains(byte));
        let prefix = prefix.map(u8::to_ascii_lowercase);
        let name = self.function_name;
        [name, name.trim_start_matches("hmac-")].iter().any(|name| {
            let ends = name.match_indices('-').map(|(end, _)| end);
            let mut beginnings = ends
                .chain([name.len()])
                .map(|end| name[..end].bytes().filter(|&byte| byte != b'-'));
            beginnings.any(|beginning| beginning.eq(prefix.clone()))
        })
    }
}

/// Removes a leading header name such as `Stripe-Signature:`. Every known name contains
/// "signature", except Shopify's.
fn without_header_name(line: &[u8]) -> &[u8] {
    let is_header = |name: &[u8]| {
        let name = name.to_ascii_lowercase();
        let is_word = name.iter().all(|c| c.is_ascii_alphanumeric() || *c == b'-');
        is_word && (name.contains_str("signature") || name == b"x-shopify-hmac-sha256")
    };
    match line.split_once_str(":") {
        Some((name, value)) if is_header(name) => value.trim_ascii(),
        _ => line,
    }
}

/// `NAME=VALUE,NAME=VALUE`.
fn assignments(list: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let items = list.split(|byte| *byte == b',' || byte.is_ascii_whitespace());
    items.filter_map(|item| item.split_once_str("="))
}

/// `VERSION,VALUE VERSION,VALUE`.
fn versioned(list: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    let items = list.split(u8::is_ascii_whitespace);
    items.filter_map(|item| item.split_once_str(","))
}
