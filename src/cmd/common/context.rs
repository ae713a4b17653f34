//! The global flags, which every subcommand takes, and the [`Context`] that is made from them and
//! from `HASHKIT_BACKEND`.

use std::num::NonZeroUsize;

use anyhow::{Context as _, anyhow};
use bstr::ByteSlice;

use super::progress::Progress;
use super::values;
use crate::engine::hash::dispatch::{Backend, Dispatch};
use crate::engine::io::meter::Meter;
use crate::engine::io::output::CompressionPool;
use crate::engine::schedule;

const BACKEND_VARIABLE: &str = "HASHKIT_BACKEND";

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Global options", next_display_order = 900)]
pub struct GlobalArgs {
    /// Use at most N threads for the work [default: the cores available]
    #[arg(
        short = 'j',
        long,
        value_name = "N",
        global = true,
        overrides_with = "threads"
    )]
    #[arg(value_parser = thread_count)]
    threads: Option<NonZeroUsize>,

    /// Read files instead of mapping them, for file systems on which mapping is slow
    #[arg(
        long,
        global = true,
        overrides_with = "no_mmap",
        hide_short_help = true
    )]
    no_mmap: bool,

    /// Show no progress bar, even on a terminal
    #[arg(
        long,
        global = true,
        overrides_with = "no_progress",
        hide_short_help = true
    )]
    no_progress: bool,

    /// Allow only this backend, and portable code where it has no kernel [env: HASHKIT_BACKEND]
    #[arg(long, value_name = "NAME", global = true, overrides_with = "backend", value_parser = values::backend())]
    #[arg(hide_short_help = true)]
    backend: Option<Backend>,
}

/// The settings of one run: which kernels, how many threads, and whether to use mmap and show a
/// progress bar.
pub struct Context {
    pub dispatch: Dispatch,
    pub allow_mapping: bool,
    threads: Option<NonZeroUsize>,
    allow_progress: bool,
}

impl Context {
    pub fn new(args: &GlobalArgs) -> anyhow::Result<Self> {
        let backend = match args.backend {
            Some(backend) => Some(backend),
            None => backend_from_environment()?,
        };
        let dispatch = backend
            .map_or(Ok(Dispatch::detect()), Dispatch::only)
            .map_err(|error| {
                anyhow!("{error}; `hashkit backends --names` lists those that it can")
            })?;
        Ok(Self {
            dispatch,
            allow_mapping: !args.no_mmap,
            threads: args.threads,
            allow_progress: !args.no_progress,
        })
    }

    /// Returns the value of `-j`, or else the number of cores available.
    pub fn threads(&self) -> NonZeroUsize {
        schedule::threads_or_cores(self.threads)
    }

    /// Runs `background` on another thread, if one may be used, while this one runs `foreground`.
    pub fn overlap<B: Send, F>(
        &self,
        background: Option<impl FnOnce() -> B + Send>,
        foreground: impl FnOnce() -> F,
    ) -> (Option<B>, F) {
        let threads = background
            .as_ref()
            .map_or(Some(NonZeroUsize::MIN), |_| self.threads);
        let (mut results, other) =
            schedule::sweep(background.into_iter(), |it| it(), threads, foreground);
        (results.pop(), other)
    }

    /// Starts tracking progress. If a bar appears, dropping the returned value removes it.
    pub fn progress(&self) -> Progress {
        Progress::start(self.allow_progress)
    }

    pub fn compression_pool(&self) -> CompressionPool {
        CompressionPool::new(self.threads().get())
    }

    pub fn schedule_options<'a>(&self, meter: &'a Meter) -> schedule::Options<'a> {
        schedule::Options {
            dispatch: self.dispatch,
            threads: self.threads,
            allow_mapping: self.allow_mapping,
            meter,
        }
    }
}

fn thread_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse()
        .map_err(|_| "expected a whole number, 1 or more")
}

/// Returns the backend that `HASHKIT_BACKEND` names. An empty variable counts as unset.
fn backend_from_environment() -> anyhow::Result<Option<Backend>> {
    let Some(name) = std::env::var_os(BACKEND_VARIABLE).filter(|name| !name.is_empty()) else {
        return Ok(None);
    };
    let backend = Backend::ALL
        .into_iter()
        .find(|backend| name == backend.name());
    let backend = backend.with_context(|| {
        let known = Backend::ALL.map(Backend::name).join(", ");
        let name = name.as_encoded_bytes().as_bstr();
        format!("{BACKEND_VARIABLE}: unknown backend {name:?}; the backends are {known}")
    })?;
    Ok(Some(backend))
}
