//! `-c`: checks the files that GNU checksum lists name, with one known function.
//!
//! Unlike `verify`, it never holds a list: [`feed`] reads on while earlier files are being hashed.
//! What it finds travels through the scheduler as [`ListStep`]s, so that [`judge`] meets all of it
//! in order. It keeps only what [`super::catalog::LinkCoverage`] needs to judge the links at the end.

mod feed;
mod judge;

use std::io;

use super::catalog::UncoveredLinks;
use super::checkpoints::CheckpointStore;
use super::hash::{Digest, HashFunction};
use super::input::Input;
use super::manifest::LineError;
use super::manifest::gnu::GnuParser;
use super::root::Root;
use super::schedule::{Options, hash_in_order};

#[derive(Clone, Copy)]
pub struct ListRules {
    pub ignore_missing: bool,
    /// A malformed line fails the run.
    pub strict: bool,
    /// How many malformed lines of each list to report one by one.
    pub lines_to_name: u64,
    /// Standard input has been put to another use, so no entry may name it.
    pub stdin_is_taken: bool,
    /// Link lines are checked. If not, as in a keyed list where anyone could forge one, they are
    /// malformed.
    pub checks_links: bool,
}

#[derive(Clone, Copy)]
pub struct Lists<'a> {
    pub inputs: &'a [Input],
    /// Where the names in them start from.
    pub root: &'a Root,
}

/// How the digests in the lists were made.
#[derive(Clone, Copy)]
pub struct ListedFunction<'a> {
    pub function: &'a HashFunction,
    pub checkpoints: &'a CheckpointStore,
    /// Turns the function's output into what a list holds.
    pub present: &'a (dyn Fn(Digest) -> Digest + Sync),
}

/// The worst that a run has met, from best to worst.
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

/// What became of one list's lines. Files that are missing and ignored are in none of these.
#[derive(Clone, Copy, Default)]
pub struct ListCounts {
    pub matched: u64,
    pub mismatched: u64,
    pub unread: u64,
    pub malformed: Malformed,
}

/// The lines of a list that could not be read.
#[derive(Clone, Copy, Default)]
pub struct Malformed {
    pub count: u64,
    /// The first that was plainly meant as an entry. That fails the run, where GNU only warns.
    pub first_damaged: Option<u64>,
}

pub enum ListFault {
    NotOpened(io::Error),
    Broken(LineError),
    NoEntries,
}

/// Hears of everything in order, on one thread at a time.
pub trait CheckObserver: Send {
    fn file(&mut self, file: &Input, verdict: FileVerdict) -> io::Result<()>;
    fn malformed_line(&mut self, list: &Input, line: u64) -> io::Result<()>;
    fn list_ended(&mut self, list: &Input, end: Result<ListCounts, ListFault>) -> io::Result<()>;
    /// Comes after the last list, since any of them may have the digest behind a link.
    fn uncovered_links(&mut self, links: &UncoveredLinks) -> io::Result<()>;
    /// Nothing further is ready.
    fn flush(&mut self) -> io::Result<()>;
}

/// One thing to judge about the current list.
enum ListStep {
    /// The job's file should have this digest.
    Entry(Digest),
    /// What needs no hashing: a link, or a name that must not be read.
    Judged(Box<Judged>),
    Malformed {
        line: u64,
    },
    /// The last step of each list, with its malformed lines.
    End(Result<Malformed, ListFault>),
}

struct Judged {
    file: Input,
    is_link: bool,
    is_match: io::Result<bool>,
}

/// An error is the observer's.
pub fn check_lists(
    lists: Lists<'_>,
    parser: GnuParser<'_>,
    listed: ListedFunction<'_>,
    rules: ListRules,
    options: Options<'_>,
    observer: &mut impl CheckObserver,
) -> io::Result<CheckOutcome> {
    let jobs = feed::ListFeed::new(lists, parser, listed, rules);
    let mut judge = judge::ListJudge::new(lists, listed, rules, observer);
    hash_in_order(jobs, options, &mut judge)?;
    judge.finish(lists.inputs)
}
