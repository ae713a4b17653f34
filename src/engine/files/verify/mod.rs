//! `hashkit verify`: checks files against manifests or given digests. It succeeds only if
//! everything asked for was checked and matched.
//!
//! It differs from [`super::gnu_check`] (`-c`), which streams GNU's lists for one given hash
//! function. `verify` loads whole manifests first, in any format and with any mix of algorithms.
//! That lets it choose each file's strongest digest, check only some files, and find files that are
//! not listed.
//!
//! A [`super::catalog::Catalog`] has already worked out each entry's file. One of these modules
//! then decides what to check, as a sequence of [`Step`]s:
//!
//! - [`every_entry`]: all the entries, for `verify MANIFEST`.
//! - [`named_files`]: the entries for some files, for `verify MANIFEST FILE...`.
//! - [`tree`]: the unlisted files too, for `--tree`, with [`moves`] for `--moved`. Also
//!   `--tree-digest`.
//! - [`bag`]: the rules of BagIt that go beyond a check of the tree.
//! - [`alternatives`]: any one of many digests, such as those that [`search`] finds in a document.
//! - [`parts`]: a part digest, such as an S3 multipart ETag.
//! - [`signed`]: no digest at all, but a signature of the file itself.
//!
//! [`rules`] chooses among a file's entries, and [`audit`] among the files, if there is a ledger. The
//! [`Verifier`] schedules the hashing, and [`expected`] and [`link`] do the comparing. Every
//! [`Finding`] goes to an [`Observer`] and into the [`Totals`], which alone decide the verdict.

mod alternatives;
mod audit;
mod bag;
pub mod every_entry;
mod expected;
mod finding;
mod link;
mod moves;
pub mod named_files;
mod parts;
mod rules;
mod search;
mod signed;
mod step;
mod totals;
mod tree;
mod verifier;

pub use alternatives::Alternatives;
pub use audit::Audit;
pub use bag::{Bag, BagVerdict};
pub use expected::{Expected, Target};
pub use finding::{Finding, Mismatch, Note, Observer, Outcome, PartFacts, Problem};
pub use parts::PartTarget;
pub use rules::Rules;
pub use search::DocumentDigests;
pub use signed::SignatureRule;
pub use step::Step;
pub use totals::{Totals, Verdict};
pub use tree::{Tree, check_digest};
pub use verifier::Verifier;
