//! The grammar of checksum files, as numbered in `docs/manifest-grammar.md`.
//!
//! There are two readers over one set of pieces. [`gnu`] accepts exactly what GNU `sha256sum -c`
//! accepts, a line at a time. [`Manifest`] reads every form in which checksums are published, for
//! `verify`, and accounts for each line that it cannot read. Neither touches the listed files.

mod algorithm;
mod checksum;
mod clearsign;
mod damage;
mod document;
mod entries;
mod format_list;
mod forms;
pub mod gnu;
mod gpg;
pub mod json;
mod lines;
mod link_line;
pub mod syntax;
pub mod writer;

pub use algorithm::Algorithm;
pub use checksum::{Checksum, decode_hex, decode_hex_or_base64};
pub use damage::{Damage, DamagedLine};
pub use entries::{Entry, Manifest, Origin};
pub use lines::{LineError, Lines};
