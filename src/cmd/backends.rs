//! `hashkit backends`: lists every kernel in this build, with whether this CPU can run it and
//! whether it is in use under the current `--backend`.

use std::io::Write;

use super::common::output::Output;
use super::common::{Context, Status};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::{KernelSummary, catalogue};

const AFTER_HELP: &str = "\
The kernel marked `in use` hashes a single stream. Among those marked `in use for many files`,
the fastest for the number of files at hand is chosen as the work goes on. The sha256 kernels also
serve SHA-224, and the sha512 ones SHA-384, SHA-512/224 and SHA-512/256. HMAC and the DRBG use the
kernels of their hash, and --lines and --field put short messages in the lanes. The backend
`library` is a crate that chooses its own instructions, whatever --backend says.

Examples:
  hashkit backends                  What this CPU runs
  hashkit backends --backend avx2   What a CPU with only AVX2 would run
  hashkit backends --names          The values that --backend can take

Exit status:
  0  Success
  2  Any error";

#[derive(clap::Args)]
#[command(after_long_help = AFTER_HELP)]
pub struct Args {
    /// Print only the names of the backends that this CPU can run, one a line
    #[arg(long)]
    names: bool,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let mut output = Output::stdout()?;
    if args.names {
        for (backend, _) in Dispatch::each_usable() {
            writeln!(output, "{}", backend.name())?;
        }
    } else {
        writeln!(output, "ALGORITHM    BACKEND   LANES  STATUS")?;
        for kernel in catalogue() {
            let status = status(&kernel, context.dispatch);
            let (set, backend, lanes) = (kernel.set.name(), kernel.backend.name(), kernel.lanes);
            writeln!(output, "{set:<12} {backend:<9} {lanes:>5}  {status}")?;
        }
    }
    output.finish()?;
    Ok(Status::Success)
}

/// Returns the STATUS column. Every lane kernel that may run counts as in use, since the choice
/// among them depends on the number of files.
fn status(kernel: &KernelSummary, dispatch: Dispatch) -> &'static str {
    let may_run: Vec<KernelSummary> = dispatch.kernels_of(kernel.set).collect();
    if !kernel.usable {
        "not supported by this CPU"
    } else if may_run.contains(kernel) && kernel.lanes > 1 {
        "in use for many files"
    } else if may_run.first() == Some(kernel) {
        "in use"
    } else {
        "available"
    }
}
