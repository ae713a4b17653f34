//! Chooses, for each algorithm, the kernel that this CPU and the user's `--backend` allow.
//!
//! A [`Dispatch`] is a filter over the tables in [`kernel::tables`]. Each table is in order of
//! preference, so the best kernel is the first that passes the filter and CPU detection.

pub use crate::engine::hash::kernel::Backend;
use crate::engine::hash::kernel::{self, Kernel, KernelSet, KernelSummary, Usable};

/// Which backends may run. The default is all that the CPU has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dispatch {
    only: Option<Backend>,
}

#[derive(Debug, thiserror::Error)]
#[error("this CPU cannot run the {} backend", .0.name())]
pub struct UnusableBackend(Backend);

impl Dispatch {
    /// Allows every backend that this CPU can run.
    pub fn detect() -> Self {
        Self { only: None }
    }

    /// Allows `backend` alone, with portable code for the algorithms that it has no kernel for.
    pub fn only(backend: Backend) -> Result<Self, UnusableBackend> {
        let mut kernels = kernel::catalogue();
        if kernels.any(|kernel| kernel.backend == backend && kernel.usable) {
            Ok(Self {
                only: Some(backend),
            })
        } else {
            Err(UnusableBackend(backend))
        }
    }

    /// Returns each backend that this CPU can run, with a `Dispatch` restricted to that backend.
    pub fn each_usable() -> impl Iterator<Item = (Backend, Self)> {
        Backend::ALL
            .into_iter()
            .filter_map(|backend| Some((backend, Self::only(backend).ok()?)))
    }

    fn allows(self, backend: Backend) -> bool {
        matches!(backend, Backend::Portable | Backend::Library)
            || self.only.is_none_or(|only| only == backend)
    }

    /// Returns the summaries of the kernels in `set` that may run.
    pub fn kernels_of(self, set: KernelSet) -> impl Iterator<Item = KernelSummary> {
        let kernels = set.kernels().into_iter();
        kernels.filter(move |kernel| kernel.usable && self.allows(kernel.backend))
    }

    /// Returns the kernels of `table` that may run, the preferred one first.
    pub fn candidates<F>(self, table: &'static [Kernel<F>]) -> impl Iterator<Item = Usable<F>> {
        table
            .iter()
            .filter(move |kernel| self.allows(kernel.backend))
            .filter_map(Kernel::detect)
    }

    /// Returns the preferred kernel that may run. `table` must end with a portable kernel.
    pub fn best<F>(self, table: &'static [Kernel<F>]) -> Usable<F> {
        self.candidates(table)
            .next()
            .expect("every single-stream table ends with a portable kernel")
    }
}
