//! `-l BITS`, with which `b2sum` and `cksum` choose among the lengths of an algorithm. Its rules
//! and messages are GNU's.

use std::num::IntErrorKind;

use anyhow::{anyhow, bail};

use super::getopt::quoted;
use crate::cmd::common::report;
use crate::engine::formats::manifest::cksum::Family;
use crate::engine::hash::Computable;

#[derive(clap::Args, Default)]
pub struct LengthArgs {
    /// The digest's length: a multiple of 8 up to 512 for BLAKE2b
    #[arg(short, long, value_name = "BITS", allow_hyphen_values = true)]
    length: Vec<String>,
}

/// The last `-l` that was given.
pub struct Length<'a> {
    pub bits: usize,
    text: &'a str,
}

impl LengthArgs {
    /// Returns the last length, after checking that each of them is a number.
    pub fn parse(&self) -> anyhow::Result<Option<Length<'_>>> {
        (self.length.iter()).try_fold(None, |_, text| Length::parse(text).map(Some))
    }
}

impl<'a> Length<'a> {
    fn parse(text: &'a str) -> anyhow::Result<Self> {
        let negative = || anyhow!("{}: Value too large for defined data type", invalid(text));
        let bits = match text.trim_ascii_start().parse::<isize>() {
            Ok(bits) => bits.try_into().map_err(|_| negative())?,
            Err(error) => match error.kind() {
                IntErrorKind::PosOverflow => usize::MAX,
                IntErrorKind::NegOverflow => return Err(negative()),
                _ => bail!(invalid(text)),
            },
        };
        Ok(Self { bits, text })
    }
}

fn invalid(text: &str) -> String {
    format!("invalid length: {}", quoted(text))
}

/// Returns the member of `family` that `length` selects, or the longest one if there is no length.
/// A single algorithm ignores the length.
pub fn select(family: Family, length: Option<&Length<'_>>) -> anyhow::Result<Computable> {
    let (bits, text) = match (family, length) {
        (Family::Single(_), _) | (_, None) | (Family::Blake2b, Some(Length { bits: 0, .. })) => {
            (8 * family.full_len(), "")
        }
        (_, Some(length)) => (length.bits, length.text),
    };
    if let Some(algorithm) = family.with_len(bits / 8).filter(|_| bits.is_multiple_of(8)) {
        return Ok(algorithm);
    }
    report::message(invalid(text));
    let (tag, most) = (quoted(family.tag()), 8 * family.full_len());
    match family {
        Family::Blake2b if bits > most => bail!("maximum digest length for {tag} is {most} bits"),
        Family::Blake2b => bail!("length is not a multiple of 8"),
        _ => bail!("digest length for {tag} must be 224, 256, 384, or 512"),
    }
}
