//! Reads and writes manifests: files of checksums. Nothing here opens the files that they list.
//!
//! There are two parsers:
//!
//! - [`gnu`] serves `-c`. It accepts what GNU `sha256sum -c` accepts, and hashkit's [`link_line`]s.
//!   It takes one line at a time from [`lines`], and [`near_miss`] judges the lines that it
//!   rejects. [`cksum`] adds the labels of `cksum -c`.
//! - [`Manifest::parse`] serves `verify` and `update`. It accepts every format in which checksums
//!   are published. [`source`] loads the file, [`text`] decodes it and splits it into lines,
//!   [`envelope`] removes any inline signature, and one of the [`readers`] parses the rest into a
//!   [`builder`]. Each line becomes an [`entry`], is skipped by a rule of its format, or is
//!   reported as [`damage`].
//!
//! Both use [`syntax`] for the pieces of a line and [`checksum`] for digests, and [`assumed`]
//! decides what a digest with no label is by. [`writer`], [`json`] and [`decimal`] write lines, and
//! [`bag`] reads the other text files of a BagIt bag.
//!
//! A "tagged" line is a BSD-style line, as `--tag` writes it: `SHA256 (name) = DIGEST`. A "label"
//! is the name of an algorithm as a manifest writes it, such as that `SHA256`. A "blank" is a space
//! or a tab.

mod assumed;
pub mod bag;
mod builder;
mod checksum;
pub mod cksum;
mod damage;
pub mod decimal;
mod entry;
mod envelope;
pub mod gnu;
pub mod json;
mod lines;
mod link_line;
mod model;
pub mod near_miss;
mod readers;
pub mod source;
pub mod syntax;
#[cfg(test)]
mod tests;
mod text;
pub mod writer;

pub use assumed::{Assumed, others_of_same_len};
pub use bag::{BagDeclaration, BagFault};
pub use builder::ParseOptions;
pub use checksum::{
    Checksum, SHORTEST_BASE64_DIGEST, decode_hex, decode_hex_or_base64, is_any_base64,
};
pub use damage::{Damage, DamagedLine};
pub use entry::{Claim, Directive, Entry, NameOrigin};
pub use envelope::InlineSignature;
pub use lines::{LineError, Lines};
pub use model::Manifest;
pub use readers::{BagManifestName, ManifestFormat, is_lfs_pointer};
pub use text::Line;
