//! Checks files against manifests. Success means that everything asked for was checked and matched.
//!
//! A [`super::catalog::Catalog`] ties the manifests' names to files. The checks are every entry ([`whole`]), or
//! those for some files ([`named`]); [`rules`] says which of a file's entries decide. The
//! [`Verifier`] hashes each file once, hands every [`Finding`] to an [`Observer`], and keeps the
//! [`Totals`], which alone give the verdict. Where any one of many digests may match, as those that
//! [`search`] finds in a document, the checks are [`alternatives`].

mod alternatives;
mod finding;
mod link;
mod moves;
pub mod named;
mod parts;
mod rules;
mod search;
mod target;
mod totals;
mod tree;
mod verifier;
pub mod whole;

pub use alternatives::Alternatives;
pub use finding::{Finding, Mismatch, Note, Observer, Outcome, Problem};
pub use parts::PartTarget;
pub use rules::Rules;
pub use search::DocumentDigests;
pub use target::{Expected, Target};
pub use totals::{Totals, Verdict};
pub use tree::{Tree, check_digest};
pub use verifier::{Step, Verifier};
