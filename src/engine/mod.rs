//! Everything that computes. The engine never prints or reads hashkit's settings from the
//! environment, and it ends the process only as a signal would have, in [`sys::signal`].
//!
//! Each folder is a layer, and imports only from the layers below it in this list:
//!
//! 1. [`files`]: the jobs on files, such as `verify` and `update`.
//! 2. [`data`]: the jobs on records, such as `sample` and masking.
//! 3. [`schedule`]: hashes many inputs on every core, and returns the results in order.
//! 4. [`formats`]: parses and writes manifests, signatures and checkpoints.
//! 5. [`io`]: opens and reads inputs, and writes outputs safely.
//! 6. [`hash`]: the algorithms, and the kernels that compute them.
//! 7. [`sys`]: the system calls that std does not wrap.
//!
//! `tests::layers` enforces this order, and that no modules import each other in a cycle.

pub mod data;
pub mod files;
pub mod formats;
pub mod hash;
pub mod io;
pub mod schedule;
#[allow(unsafe_code, reason = "system calls that std does not wrap")]
pub mod sys;
#[cfg(test)]
mod tests;
