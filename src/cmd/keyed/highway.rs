//! `hashkit highwayhash`: HighwayHash with a result of 64, 128 or 256 bits. This file has the
//! command's own flags, and [`super::run`] does the rest.

use super::endian::Endian;
use super::key::{Key, SOURCE_IDS};
use super::{CommonArgs, after_help};
use crate::cmd::common::{Context, Status};
use crate::engine::hash::{HashFunction, HighwayWidth};

const DEFAULT_ORDER: Endian = Endian::Big;

const AFTER_HELP: &str = after_help!(
    "\
HighwayHash suits finding corruption in bulk data that you store yourself. It takes a key of 32
bytes. A 64-bit or keyless hash is no defence against a forger: use hmac.

Examples:
  hashkit highwayhash --no-key -r archive > list
      Record a tree
  hashkit highwayhash --no-key -c --quiet list
      Look for bit rot
  hashkit highwayhash --key-file key --endian little FILE
      Agree with MinIO's library"
);

#[derive(clap::Args)]
#[command(after_long_help = AFTER_HELP)]
pub struct Args {
    /// The size of the result. A shorter one is not a prefix of a longer one
    #[arg(long, value_name = "N", default_value = "256")]
    bits: HighwayBits,

    /// The order of the result's bytes, to agree with another tool
    #[arg(long, value_name = "ORDER", value_enum, default_value_t = DEFAULT_ORDER)]
    endian: Endian,

    /// Use the all-zero key, which finds accidental corruption only
    #[arg(long, conflicts_with_all = SOURCE_IDS)]
    no_key: bool,

    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum HighwayBits {
    #[value(name = "64")]
    OneWord,
    #[value(name = "128")]
    TwoWords,
    #[value(name = "256")]
    FourWords,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let (width, label) = match args.bits {
        HighwayBits::OneWord => (HighwayWidth::Bits64, "HIGHWAYHASH-64"),
        HighwayBits::TwoWords => (HighwayWidth::Bits128, "HIGHWAYHASH-128"),
        HighwayBits::FourWords => (HighwayWidth::Bits256, "HIGHWAYHASH-256"),
    };
    super::run(args.common, context, |key| {
        let key = Key::of_len(key, args.no_key, "HighwayHash")?;
        let function = HashFunction::highway(&key, width, context.dispatch);
        Ok(args.endian.spec(DEFAULT_ORDER, function, label))
    })
}
