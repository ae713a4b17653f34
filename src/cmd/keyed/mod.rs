//! The keyed hashes.

use crate::cmd::common::{Context, Status};

#[derive(clap::Args)]
pub struct HmacArgs {}

pub fn run_hmac(_args: HmacArgs, _context: &Context) -> anyhow::Result<Status> {
    anyhow::bail!("this command is not built yet")
}

#[derive(clap::Args)]
pub struct SipHashArgs {}

pub fn run_siphash(_args: SipHashArgs, _context: &Context) -> anyhow::Result<Status> {
    anyhow::bail!("this command is not built yet")
}

#[derive(clap::Args)]
pub struct HighwayArgs {}

pub fn run_highway(_args: HighwayArgs, _context: &Context) -> anyhow::Result<Status> {
    anyhow::bail!("this command is not built yet")
}
