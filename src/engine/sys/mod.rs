//! The syscalls that std does not wrap, and the differences between Linux, macOS and Windows.
//!
//! - Files: [`descriptors`] opens and classifies them, [`identity`] compares them, [`access`]
//!   copies their permissions, and [`disk`] gives the kernel hints about their I/O. [`folder`] lists
//!   and locks directories.
//! - Memory: [`mapping`] maps files, and `fault` keeps the process alive if a mapped file shrinks.
//!   [`volatile`] is the type of mapped bytes, [`memory`] allocates, and [`prefault`] fetches fresh
//!   pages on another core.
//! - Threads: [`mutex`] takes a lock.
//! - Streams: [`stdio`] provides stdin, stdout and stderr. [`wait`] waits for pipes and terminals,
//!   [`timed`] reads them with a timeout, and [`stop`] says when to give up. `win32` writes to
//!   consoles and pipes on Windows.
//! - Ending early: [`cleanup`] lists temporary files in `registry`, and the handlers in [`signal`]
//!   remove them before the process ends.
//!
//! Unix calls go through rustix. libc is used only where rustix has no wrapper that fits.

pub mod access;
pub mod cleanup;
pub mod descriptors;
pub mod disk;
mod fault;
pub mod folder;
pub mod identity;
pub mod mapping;
pub mod memory;
pub mod mutex;
pub mod prefault;
mod registry;
pub mod signal;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod startup;
pub mod stdio;
pub mod stop;
pub mod timed;
pub mod volatile;
pub mod wait;
#[cfg(windows)]
pub mod win32;
