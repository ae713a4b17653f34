//! The command line: parses the arguments, calls the engine, prints, and sets the exit status.
//!
//! [`run`] is the entry point. [`cli`] works out which subcommand is meant and parses its flags,
//! using the table in [`subcommands`]. Most other modules are one subcommand each, or one family of
//! them ([`sum`], [`keyed`]). The rest are shared:
//!
//! - [`common`]: global flags, output, messages and the progress bar.
//! - [`file_digests`]: printing and checking digests, for the sum commands and the keyed hashes.
//! - [`file_selection`], [`large_files`], [`ledger`] and [`records`]: sets of flags that several
//!   commands take.
//! - [`name_messages`]: messages about file names that several commands print.
//! - [`fatal`]: what happens on a panic, or when memory runs out.

mod backends;
mod bench;
mod cli;
pub mod common;
mod completions;
mod dedup;
mod draw;
mod drbg;
mod fatal;
mod file_digests;
mod file_selection;
mod keyed;
mod large_files;
mod ledger;
mod man;
mod name_messages;
mod records;
mod sample;
mod shuffle;
mod split;
mod subcommands;
mod sum;
mod update;
mod verify;

use std::ffi::OsString;
use std::io::Write;

use clap::FromArgMatches;

use crate::engine::sys::signal;
use cli::Invocation;
use common::output::Output;
use common::usage::UsageError;
use common::{Context, GlobalArgs, Status, report};

/// Runs the command in `arguments`, whose first element is the program's own name. Reports any
/// error, and returns the exit status.
pub fn run(arguments: Vec<OsString>) -> Status {
    signal::prepare();
    let invocation = Invocation::new(arguments);
    let is_sum = invocation.drop_in().is_some();
    let worst = if is_sum {
        Status::Failed
    } else {
        Status::Trouble
    };
    report::set_program(invocation.program());
    fatal::install(worst);
    let status = execute(&invocation).unwrap_or_else(|error| {
        match (error.downcast_ref(), invocation.sum_name()) {
            (Some(UsageError(message)), Some(command)) => report::message(format_args!(
                "{message}\nTry '{command} --help' for more information."
            )),
            _ => report::error(&error),
        }
        Status::Trouble
    });
    // As in GNU, a failed write to stderr fails the run: the lost warning may have been the only
    // sign that a line was not checked.
    if is_sum && report::lost_any() {
        worst
    } else {
        status.min(worst)
    }
}

fn execute(invocation: &Invocation) -> anyhow::Result<Status> {
    if let Some((drop_in, files)) = invocation.as_plain_sum() {
        let context = Context::new(&GlobalArgs::default())?;
        return (drop_in.run_plainly)(files, &context);
    }
    let (subcommand, matches) = match (invocation.parse(), invocation.drop_in()) {
        (Ok(parsed), _) => parsed,
        (Err(usage), Some(drop_in)) if usage.use_stderr() => {
            return Err(drop_in
                .options
                .reword(&usage, invocation.arguments())
                .into());
        }
        (Err(usage), _) => return print_clap_message(usage),
    };
    let context = Context::new(&GlobalArgs::from_arg_matches(&matches)?)?;
    (subcommand.run)(matches, &context, cli::root_command)
}

/// Prints a usage error from clap. clap also returns `--help` and `--version` as errors, and their
/// text goes to stdout with status 0.
fn print_clap_message(usage: clap::Error) -> anyhow::Result<Status> {
    if usage.use_stderr() {
        report::usage(usage);
        return Ok(Status::Trouble);
    }
    let mut output = Output::stdout()?;
    if output.is_terminal() {
        usage.print()?;
    } else {
        // clap prints through std's stdout, which reports success when stdout is closed.
        write!(output, "{}", usage.render())?;
    }
    output.finish()?;
    Ok(Status::Success)
}
