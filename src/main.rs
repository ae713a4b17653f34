//! hashkit: hash, verify and sample at hardware speed.

mod cmd;
mod engine;

use std::process::ExitCode;

fn main() -> ExitCode {
    cmd::run(std::env::args_os().collect()).into()
}
