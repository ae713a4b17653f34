//! `hashkit hmac`: HMAC (RFC 2104) over SHA-2, SHA-1 or MD5, optionally truncated. This
//! file has the command's own flags, and [`super::run`] does the rest.

use anyhow::ensure;

use super::key::Key;
use super::{CommonArgs, after_help};
use crate::cmd::common::{Context, Status, values};
use crate::engine::hash::{HashFunction, Keyable};
use crate::engine::schedule::DigestSpec;

/// The shortest truncated tag that RFC 2104, section 5, recommends.
const MIN_BITS: usize = 80;
/// The shortest tag for `--lines` and masking. A pseudonym does not have to resist forgery, and
/// only has to be unlikely to collide.
const MIN_PSEUDONYM_BITS: usize = 64;

const AFTER_HELP: &str = after_help!(
    "\
HMAC is the one to use against a forger: for webhooks, tokens and signed lists.

Examples:
  hashkit hmac --key-env SECRET --verify \"sha256=$TAG\" < body
      Check a webhook
  hashkit hmac --key-file key -r DIR > list
      Tag every file of a tree
  hashkit hmac --key-file key -c list
      Check them later
  hashkit hmac --key-env SECRET --lines --no-names < emails
      Make pseudonyms
  hashkit hmac --key-env SECRET --field email,user_id users.csv
      Mask two columns before sharing a table
  hashkit hmac --key-env SECRET --bits 64 --match email,ip app.log.gz
      Mask the addresses in a log"
);

#[derive(clap::Args)]
#[command(after_long_help = AFTER_HELP)]
pub struct Args {
    /// The hash, which must be the one that the other side uses
    #[arg(short, long, default_value = "sha256", value_parser = values::keyable(Keyable::all()))]
    algorithm: Keyable,

    /// Keep only the first N bits of the tag: a multiple of 8, at least 80, or 64 for pseudonyms
    #[arg(long, value_name = "N")]
    bits: Option<usize>,

    /// Accept an empty key, which is otherwise taken for an unset variable
    #[arg(long)]
    allow_empty_key: bool,

    #[command(flatten)]
    common: CommonArgs,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let mut label = format!("HMAC-{}", args.algorithm.label());
    let all_bits = 8 * args.algorithm.digest_len();
    let bits = args.bits.unwrap_or(all_bits);
    let makes_pseudonyms = args.common.lines || args.common.masks.is_masking();
    let least = if makes_pseudonyms {
        MIN_PSEUDONYM_BITS
    } else {
        MIN_BITS
    };
    ensure!(
        (least..=all_bits).contains(&bits) && bits.is_multiple_of(8),
        "--bits must be a multiple of 8 from {least} to {all_bits} for {label}"
    );
    if bits < all_bits {
        // Without `TRUNC`, HMAC-SHA512 truncated to 256 bits would look like HMAC-SHA512/256.
        label += &format!("-TRUNC{bits}");
    }
    super::run(args.common, context, |key| {
        let key = Key::required(key)?;
        ensure!(
            args.allow_empty_key || !key.bytes().is_empty(),
            "the key is empty; was a variable unset? If it is meant, add --allow-empty-key"
        );
        let function = HashFunction::hmac(args.algorithm, key.bytes(), context.dispatch);
        Ok(DigestSpec::new(function, label).truncated(bits / 8))
    })
}
