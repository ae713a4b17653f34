//! `hashkit b2sum`: a drop-in for GNU's, which is a sum command with a choice of length.

use std::ffi::OsString;

use super::length::{self, LengthArgs};
use crate::cmd::common::{Context, Status};
use crate::engine::formats::manifest::cksum::{CksumSyntax, Family};
use crate::engine::schedule::DigestSpec;

const AFTER_HELP: &str = "\
GNU's options may be shortened to a prefix that is unique among them. --check takes the length from
each line. It fails on a damaged entry, but like GNU's only warns about other lines;
`hashkit verify` is stricter, and reads more forms.

Examples:
  hashkit b2sum FILE
      Print a file's digest
  hashkit b2sum -l 256 --tag FILE
      Print a digest of 256 bits, with its label
  hashkit b2sum -r DIR > B2SUMS
      Make a manifest of a tree
  hashkit b2sum -c --quiet B2SUMS
      Check a manifest, and show only what differs

Exit status:
  0  Every file was read, and with --check every checksum matched
  1  Anything else";

#[derive(clap::Args, Default)]
#[group(skip)]
#[command(after_long_help = AFTER_HELP)]
#[command(mut_args(|flag| {
    let is_refused = ["tree_digest", "checkpoints", "save_checkpoints"].contains(&flag.get_id().as_str());
    flag.hide(is_refused)
}))]
pub struct Args {
    #[command(flatten)]
    length: LengthArgs,

    #[command(flatten)]
    common: super::Args,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let Args { length, common } = args;
    let algorithm = length::select(Family::Blake2b, length.parse()?.as_ref())?;
    common.validate_as_gnu(common.print.tag, super::TEXT_WITH_TAG)?;
    let spec = DigestSpec::unkeyed(algorithm, &[], context.dispatch);
    super::run_spec(spec, &mut CksumSyntax::for_b2sum(), &common, context)
}

impl From<Vec<OsString>> for Args {
    fn from(files: Vec<OsString>) -> Self {
        Self {
            common: files.into(),
            ..Self::default()
        }
    }
}
