//! `hashkit siphash`: SipHash with any numbers of rounds, and SipTreeHash. This file has the
//! command's own flags, and [`super::run`] does the rest.

use anyhow::ensure;

use super::endian::Endian;
use super::key::{Key, SOURCE_IDS};
use super::{CommonArgs, after_help};
use crate::cmd::common::{Context, Status};
use crate::engine::hash::{HashFunction, SipRounds, SipWidth};

const DEFAULT_ORDER: Endian = Endian::Little;
const MAX_ROUNDS: u8 = 64;

const AFTER_HELP: &str = after_help!(
    "\
SipHash suits hash tables, sharding and sampling that an outsider must not steer. It takes a key of
16 bytes, or 32 with --tree. A 64-bit or keyless hash is no defence against a forger: use hmac.

Examples:
  hashkit siphash --key-env KEY --key-format hex FILE
      Hash a file
  hashkit siphash --key-file key --lines < user-ids
      Hash each line, to assign shards
  hashkit siphash --key-file key --field user.id events.jsonl
      Replace one value in each record
  hashkit siphash --key-file key --bits 128 FILE
      Agree with `openssl mac SIPHASH`"
);

#[derive(clap::Args)]
#[command(after_long_help = AFTER_HELP)]
pub struct Args {
    /// Rounds for each word and at the end, from 1 to 64 each. Rust and Python use 1-3
    #[arg(long, value_name = "C-D", default_value = "2-4", value_parser = parse_rounds)]
    rounds: SipRounds,

    /// The size of the result
    #[arg(long, value_name = "N", default_value = "64")]
    bits: SipBits,

    /// Use SipTreeHash, a different function that is faster on long inputs
    ///
    /// It takes a 32-byte key and gives 64 bits. With --rounds 1-3 it is SipTreeHash13.
    #[arg(long)]
    tree: bool,

    /// The order of the result's bytes, to agree with another tool
    #[arg(long, value_name = "ORDER", value_enum, default_value_t = DEFAULT_ORDER)]
    endian: Endian,

    /// Use the all-zero key, which finds accidental corruption only
    #[arg(long, conflicts_with_all = SOURCE_IDS)]
    no_key: bool,

    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum SipBits {
    #[value(name = "64")]
    Narrow,
    #[value(name = "128")]
    Wide,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let rounds = args.rounds;
    let c_d = format!("{}-{}", rounds.compression, rounds.finalization);
    if args.tree {
        ensure!(
            args.bits == SipBits::Narrow,
            "--tree is defined only for --bits 64"
        );
        ensure!(
            matches!(rounds, SipRounds::STANDARD | SipRounds::FAST),
            "--tree is defined only for --rounds 2-4 and 1-3"
        );
    }
    super::run(args.common, context, |key| {
        let (function, label) = if args.tree {
            let key = Key::of_len(key, args.no_key, "SipTreeHash")?;
            let function = HashFunction::siptree(&key, rounds, context.dispatch);
            (function, format!("SIPTREEHASH-{c_d}"))
        } else {
            let key = Key::of_len(key, args.no_key, "SipHash")?;
            let (width, label) = match args.bits {
                SipBits::Narrow => (SipWidth::Bits64, format!("SIPHASH-{c_d}")),
                SipBits::Wide => (SipWidth::Bits128, format!("SIPHASH-{c_d}-128")),
            };
            (HashFunction::siphash(&key, rounds, width), label)
        };
        Ok(args.endian.spec(DEFAULT_ORDER, function, &label))
    })
}

fn parse_rounds(text: &str) -> Result<SipRounds, String> {
    let count = |text: &str| {
        text.parse()
            .ok()
            .filter(|count| (1..=MAX_ROUNDS).contains(count))
    };
    let rounds = text.split_once('-').and_then(|(c, d)| {
        Some(SipRounds {
            compression: count(c)?,
            finalization: count(d)?,
        })
    });
    rounds.ok_or_else(|| format!("expected two counts from 1 to {MAX_ROUNDS}, such as 2-4"))
}
