//! Reads a tag as it comes in a header or a list, and checks one input against it.
//!
//! Neither tag is ever shown. The right one is what a forger lacks, and the given one may be a
//! key in the wrong place.

use std::convert::Infallible;
use std::iter;

use anyhow::anyhow;
use subtle::ConstantTimeEq;

use crate::cmd::common::{Context, Status};
use crate::cmd::digests::Scheme;
use crate::cmd::digests::args::Verbosity;
use crate::cmd::digests::results::Results;
use crate::engine::hash::Digest;
use crate::engine::input::Input;
use crate::engine::manifest::decode_hex_or_base64;
use crate::engine::schedule::{Hashed, Job, Kind, Sink, Task, hash_in_order};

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
    let Hashed { input, digest } = hash(scheme, input, context);
    match digest.map(|digest| bool::from(scheme.present(digest).ct_eq(&expected))) {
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
    struct Keep(Option<Hashed>);

    impl Sink<()> for Keep {
        type Error = Infallible;

        fn accept(&mut self, (): (), hashed: Option<Hashed>) -> Result<(), Infallible> {
            self.0 = hashed;
            Ok(())
        }

        fn flush(&mut self) -> Result<(), Infallible> {
            Ok(())
        }
    }

    let progress = context.progress();
    let task = Task {
        input,
        kind: Kind::Unknown,
        function: &scheme.function,
    };
    let job = iter::once(Job {
        tag: (),
        task: Some(task),
    });
    let mut kept = Keep(None);
    let Ok(()) = hash_in_order(job, context.schedule_options(progress.meter()), &mut kept);
    kept.0.expect("a task gives a result")
}
