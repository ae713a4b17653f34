//! The sum commands.

use crate::cmd::common::{Context, Status};
use crate::engine::hash::Sha2Variant;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_variant: Sha2Variant, _args: Args, _context: &Context) -> anyhow::Result<Status> {
    anyhow::bail!("this command is not built yet")
}

/// Spells out GNU's unique prefixes among the arguments that follow the command's name.
pub fn expand_abbreviations(_arguments: &mut [std::ffi::OsString]) {}
