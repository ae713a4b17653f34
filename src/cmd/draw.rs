//! `hashkit draw`.

use crate::cmd::common::{Context, Status};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _context: &Context) -> anyhow::Result<Status> {
    anyhow::bail!("this command is not built yet")
}
