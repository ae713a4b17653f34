//! The jobs on files: walking directories, checking files against manifests, and updating a
//! manifest.
//!
//! - [`tree`] walks directories, and decides which files a run covers.
//! - [`catalog`] works out which file each entry of a manifest refers to.
//! - [`verify`] is `hashkit verify`. It loads whole manifests in any format, and checks their
//!   files.
//! - [`gnu_check`] is `-c`. It streams checksum lists a line at a time, as `sha256sum -c` does.
//! - [`update`] is `hashkit update`. It works out the changes that bring a manifest up to date.
//! - [`ledger`] remembers what `verify` and `update` saw of each file.
//!
//! Throughout, a *name* is what a manifest lists and what is printed, and a *path* is what the OS
//! is given: see [`crate::engine::io::root`]. A manifest can have two kinds of line for a name. A
//! *digest line* has the digest of a file's content, and a *link line* has the target of a symlink.

pub mod catalog;
pub mod gnu_check;
pub mod ledger;
pub mod tree;
pub mod update;
pub mod verify;
