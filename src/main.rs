//! hashkit: hash, verify and sample at hardware speed.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

mod cmd;
mod engine;

#[cfg(not(windows))]
use std::env::args_os;

// On Windows, the shell leaves it to the program to expand wildcards.
#[cfg(windows)]
use wild::args_os;

/// The C entry point, in place of Rust's. Rust's reads `/proc/self/maps` and sets up a signal
/// stack, only so that it can report a stack overflow, which adds over 5% to the time for hashing a
/// small file. glibc passes the arguments to std either way.
#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
#[allow(unsafe_code, reason = "the C library calls this by its name")]
// SAFETY: it has a signature of C's `main`, and `no_main` leaves that name free.
#[unsafe(no_mangle)]
extern "C" fn main() -> std::ffi::c_int {
    cmd::run(args_os().collect()).code().into()
}

#[cfg(not(all(target_os = "linux", target_env = "gnu", not(test))))]
fn main() -> std::process::ExitCode {
    cmd::run(args_os().collect()).code().into()
}
