//! `-c`, as in `hashkit sha256 -c`: checks GNU checksum lists, as a replacement for `sha256sum -c`.
//!
//! It differs from [`super::verify`] (`hashkit verify`) in three ways. The hash function may be
//! keyed. It reads only the lines that GNU reads, plus link lines, and keeps to GNU's output and
//! options. And it streams: a list is never held in memory.
//!
//! [`feed`] parses lines while earlier files are being hashed. Each line travels through the
//! scheduler as a [`ListStep`], so that [`judge`] receives the results in list order. All that is
//! kept of an entry is what [`super::catalog::LinkCoverage`] needs to check the symlinks at the
//! end.

mod feed;
mod judge;

use std::io;

use crate::engine::files::catalog::UncoveredLinks;
use crate::engine::files::catalog::content::Functions;
use crate::engine::formats::manifest::LineError;
use crate::engine::formats::manifest::gnu::{DigestSyntax, GnuParser};
use crate::engine::hash::Digest;
use crate::engine::io::input::Input;
use crate::engine::io::root::Root;
use crate::engine::schedule::{DigestSpec, Options, hash_in_order};

#[derive(Clone, Copy)]
pub struct ListRules {
    pub ignore_missing: bool,
    /// A malformed line fails the run.
    pub strict: bool,
    /// How many malformed lines of each list to report individually.
    pub lines_to_name: u64,
    /// Stdin is in use for something else, such as a key, so no entry may name `-`.
    pub stdin_is_taken: bool,
    /// Whether link lines are checked. If not, they count as malformed. Keyed commands turn this
    /// off, since anyone could forge a link line.
    pub checks_links: bool,
}

#[derive(Clone, Copy)]
pub struct Lists<'a> {
    pub inputs: &'a [Input],
    /// The directory that the listed names are relative to.
    pub root: &'a Root,
}

/// The outcome of a run, which is that of its worst check. The variants go from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum CheckOutcome {
    AllMatched,
    /// A file differs or does not exist.
    Mismatch,
    /// Some check could not be made.
    Incomplete,
}

pub enum FileVerdict {
    Matched,
    Mismatched,
    Unread(io::Error),
}

/// The counts for one list. A file that `--ignore-missing` skips is in none of them.
#[derive(Clone, Copy, Default)]
pub struct ListCounts {
    pub matched: u64,
    pub mismatched: u64,
    pub unread: u64,
    pub malformed: Malformed,
}

/// The lines of a list that could not be parsed.
#[derive(Clone, Copy, Default)]
pub struct Malformed {
    pub count: u64,
    /// The number of the first line that was clearly meant as an entry. Such a line fails the run,
    /// whereas GNU only warns.
    pub first_damaged: Option<u64>,
}

/// Why a whole list could not be checked.
pub enum ListFault {
    NotOpened(io::Error),
    Broken(LineError),
    NoEntries,
}

/// Receives the results in order, on one thread at a time.
pub trait CheckObserver: Send {
    fn file(&mut self, file: &Input, verdict: FileVerdict) -> io::Result<()>;
    /// `label` names the algorithm that was expected, unless that is the command's own function.
    fn malformed_line(&mut self, list: &Input, line: u64, label: Option<&str>) -> io::Result<()>;
    fn list_ended(&mut self, list: &Input, end: Result<ListCounts, ListFault>) -> io::Result<()>;
    /// Called after the last list, since any list may have the digest that covers a symlink.
    fn uncovered_links(&mut self, links: &UncoveredLinks) -> io::Result<()>;
    /// Called when no further result is ready, so that buffered output can be written.
    fn flush(&mut self) -> io::Result<()>;
}

/// The payload of a scheduler job: one event in the current list.
enum ListStep {
    /// The job's file should have a digest that starts with this. With `None`, it cannot match.
    Entry(Option<Digest>),
    /// An entry that needs no hashing: a symlink, or a name that must not be read.
    Judged(Box<Judged>),
    Malformed {
        line: u64,
        label: Option<&'static str>,
    },
    /// The last step of each list, with its malformed lines.
    End(Result<Malformed, ListFault>),
}

struct Judged {
    file: Input,
    is_link: bool,
    is_match: io::Result<bool>,
}

/// Checks every list, and returns the outcome of the run. Only an error from the observer is
/// returned as an error.
pub fn check_lists(
    lists: Lists<'_>,
    syntax: &mut dyn DigestSyntax,
    spec: &DigestSpec,
    rules: ListRules,
    options: Options<'_>,
    observer: &mut impl CheckObserver,
) -> io::Result<CheckOutcome> {
    let functions = Functions::new(options.dispatch);
    let jobs = feed::ListFeed::new(lists, GnuParser::new(syntax), spec, &functions, rules);
    let mut judge = judge::ListJudge::new(lists, spec, rules, observer);
    hash_in_order(jobs, options, &mut judge)?;
    judge.finish(lists.inputs)
}
