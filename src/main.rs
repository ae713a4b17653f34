//! hashkit: hash, verify and sample at hardware speed.

#![cfg_attr(all(target_os = "linux", target_env = "gnu", not(test)), no_main)]

mod cmd;
mod engine;

#[cfg(not(windows))]
use std::env::args_os;

// There the shell leaves wildcards to the program.
#[cfg(windows)]
use wild::args_os;

/// Rust's own entry point reads `/proc/self/maps` and sets up a signal stack, only to name a stack
/// overflow, and that takes longer than hashing a small file. glibc gives std the arguments anyway.
#[cfg(all(target_os = "linux", target_env = "gnu", not(test)))]
#[allow(unsafe_code, reason = "the C library calls this by its name")]
// SAFETY: it has a signature of C's `main`, and `no_main` leaves that name free.
#[unsafe(no_mangle)]
extern "C" fn main() -> std::ffi::c_int {
    cmd::run(args_os().collect()) as std::ffi::c_int
}

#[cfg(not(all(target_os = "linux", target_env = "gnu", not(test))))]
fn main() -> std::process::ExitCode {
    (cmd::run(args_os().collect()) as u8).into()
}
