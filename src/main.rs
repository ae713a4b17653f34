//! hashkit: hash, verify and sample at hardware speed.

mod cmd;
mod engine;

#[cfg(not(windows))]
use std::env::args_os;
use std::process::ExitCode;

// There the shell leaves wildcards to the program.
#[cfg(windows)]
use wild::args_os;

fn main() -> ExitCode {
    cmd::run(args_os().collect()).into()
}
