//! Reads a tag as it comes in a header or a list, and checks one input against it.
//!
//! Neither tag is ever shown. The right one is what a forger lacks, and the given one may be a
//! key in the wrong place.

use anyhow::anyhow;
use subtle::ConstantTimeEq;

use crate::cmd::common::{Context, Status};
use crate::cmd::digests::Scheme;
use crate::cmd::digests::args::Verbosity;
use crate::cmd::digests::results::Results;
use crate::engine::hash::Digest;
use crate::engine::input::Input;
use crate::engine::manifest::decode_hex_or_base64;
use crate::engine::schedule::{FileKind, Hashed, Task, hash_one};

#[derive(Debug, thiserror::Error)]
pub enum BadTag {
    #[error("is empty; was a variable unset?")]
    Empty,
    #[error("has a prefix that does not name this function")]
    ForeignPrefix,
    #[error("is neither whole bytes of hex nor base64 with its padding")]
    Undecodable,
    #[error("has {0} bits")]
    WrongLength(usize),
}

pub fn decode(scheme: &Scheme, text: &[u8]) -> Result<Digest, BadTag> {
    let text = text.trim_ascii();
    // Base64 has `=` only at its end, and none of the other separators.
    let is_separator = |byte: &u8| b"=:,-".contains(byte);
    let unpadded = text.len() - text.iter().rev().take_while(|&&byte| byte == b'=').count();
    let text = match text[..unpadded].iter().rposition(is_separator) {
        Some(end) if is_own_prefix(scheme, &text[..end]) => &text[end + 1..],
        Some(_) => return Err(BadTag::ForeignPrefix),
        None if is_own_prefix(scheme, &text[..unpadded]) => b"",
        None => text,
    };
    let tag = decode_hex_or_base64(text).ok_or(BadTag::Undecodable)?;
    match tag.len() {
        0 => Err(BadTag::Empty),
        len if len == scheme.len => Ok(tag),
        len => Err(BadTag::WrongLength(8 * len)),
    }
}

/// A version such as `v1`, or whole words of the function's name: `sha256` for `hmac-sha256`.
fn is_own_prefix(scheme: &Scheme, prefix: &[u8]) -> bool {
    if let [b'v', b'0'..=b'9'] = prefix {
        return true;
    }
    let prefix = prefix.iter().filter(|byte| !b"-_/".contains(byte));
    let prefix = prefix.map(u8::to_ascii_lowercase);
    let names = [&scheme.name, scheme.name.trim_start_matches("hmac-")];
    names.into_iter().any(|name| {
        let ends = name
            .match_indices('-')
            .map(|(end, _)| end)
            .chain([name.len()]);
        let mut beginnings = ends.map(|end| name[..end].bytes().filter(|&byte| byte != b'-'));
        beginnings.any(|beginning| beginning.eq(prefix.clone()))
    })
}

pub fn verify(
    scheme: &Scheme,
    tag: &[u8],
    inputs: Vec<Input>,
    verbosity: Verbosity,
    context: &Context,
) -> anyhow::Result<Status> {
    let [input] = inputs
        .try_into()
        .map_err(|_| anyhow!("--verify checks one input; for several, use --check"))?;
    let expected = decode(scheme, tag).map_err(|bad| {
        let (label, bits, digits) = (&scheme.label, 8 * scheme.len, 2 * scheme.len);
        anyhow!("{label} needs a tag of {bits} bits ({digits} hex digits), but this one {bad}")
    })?;
    let mut results = Results::new()?;
    let Hashed { input, reading } = hash(scheme, input, context);
    match reading.map(|read| bool::from(scheme.present(read.digest).ct_eq(&expected))) {
        Ok(true) if verbosity < Verbosity::Normal => {}
        Ok(true) => results.verdict(input.name_bytes(), "OK")?,
        Ok(false) => {
            results.raise(Status::Failed);
            if verbosity > Verbosity::Status {
                results.verdict(input.name_bytes(), "FAILED")?;
            }
        }
        Err(error) => results.unreadable(&input, &error)?,
    }
    Ok(results.finish()?)
}

fn hash(scheme: &Scheme, input: Input, context: &Context) -> Hashed {
    let task = Task::new(input, FileKind::Unknown, &scheme.function);
    hash_one(task, context.schedule_options(context.progress().meter()))
}
