//! Prints the findings of `verify`, and its closing summary.
//!
//! [`Printer`] observes the engine's verifier. For each finding it writes a result line, as text or
//! JSON, and then any details and hints to stderr.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroU64;

use bstr::ByteSlice;

use super::hints::{self, Hints};
use super::messages::{self, status_word};
use super::{Args, json};
use crate::cmd::common::quote::quote;
use crate::cmd::common::results::{Results, push_verdict};
use crate::cmd::common::{Status, report};
use crate::cmd::ledger;
use crate::cmd::name_messages::{BROKEN_LINK, moved_from};
use crate::engine::files::catalog::Start;
use crate::engine::files::tree::Lookalikes;
use crate::engine::files::verify::{
    Finding, Mismatch, Note, Observer, Outcome, PartFacts, Totals, Verdict,
};
use crate::engine::formats::manifest::decimal;
use crate::engine::formats::signature::covers_line_ends;
use crate::engine::hash::{Algorithm, Digest};

pub struct Printer {
    pub hints: Hints,
    results: Results,
    /// With `--tree`, the listed names that were not found, to compare added names with.
    lookalikes: Option<Lookalikes>,
    /// The guessed part sizes that have matched. Each is noted only for its first file.
    part_lens: Vec<NonZeroU64>,
    /// The old names of the folders that moved whole, and have had their line.
    moved_folders: HashSet<Vec<u8>>,
    obeys_gitignore: bool,
    json: bool,
    quiet: bool,
    ignore_missing: bool,
    /// Whether result lines go to stderr, because `--pass` needs stdout for the data.
    on_stderr: bool,
}

impl Printer {
    pub fn new(args: &Args, start: Start<'_>, is_bag: bool) -> io::Result<Self> {
        Ok(Self {
            hints: Hints::new(start),
            results: Results::new()?,
            lookalikes: (args.tree.is_some() || is_bag).then(|| Lookalikes::new(start.root)),
            part_lens: Vec::new(),
            moved_folders: HashSet::new(),
            obeys_gitignore: args.choice.gitignore,
            json: args.json,
            quiet: args.quiet,
            ignore_missing: args.ignore_missing,
            on_stderr: args.pass,
        })
    }

    /// Writes a message to stderr, without changing the exit status.
    pub fn say(&mut self, message: impl Display) -> io::Result<()> {
        self.results.say(message)
    }

    /// Makes the exit status at least `status`.
    pub fn raise(&mut self, status: Status) {
        self.results.raise(status);
    }

    /// Fails the run before any file is checked. The caller has already reported why.
    pub fn give_up(mut self) -> io::Result<Status> {
        self.raise(Status::Failed);
        self.results.finish()
    }

    /// Prints the summary, and sets the exit status from `totals`.
    pub fn close(mut self, totals: Totals) -> io::Result<Results> {
        self.results.raise(match totals.verdict() {
            Verdict::Matched => Status::Success,
            Verdict::Unfinished => Status::Unfinished,
            Verdict::Differs => Status::Failed,
            Verdict::Incomplete => Status::Trouble,
        });
        if totals.checked_nothing() && totals.errors == 0 {
            self.say(match totals.ignored {
                0 => "nothing was checked, since none of the files has a digest",
                _ => "nothing was checked, since none of the files exists",
            })?;
        }
        self.say(messages::summary(totals))?;
        Ok(self.results)
    }

    fn print(&mut self, finding: &Finding) -> io::Result<()> {
        if let (
            Outcome::Moved {
                from,
                folder_lens: Some((old_len, new_len)),
            },
            false,
        ) = (&finding.outcome, self.json)
        {
            let (old, new) = (&from[..*old_len], &finding.name[..*new_len]);
            return match self.moved_folders.insert(old.to_vec()) {
                true => self.results.verdict(new, &moved_from(old)),
                false => Ok(()),
            };
        }
        let compose = |line: &mut Vec<u8>| match self.json {
            true => json::push_finding(line, finding),
            false => push_verdict(line, &finding.name, &verdict(finding)),
        };
        if !self.on_stderr {
            return self.results.output.write_line(compose);
        }
        let mut line = Vec::new();
        compose(&mut line);
        report::line(line.trim_ascii_end().as_bstr());
        Ok(())
    }

    /// Writes the details of `finding`, and any hint, to stderr.
    fn explain(&mut self, finding: &Finding) -> io::Result<()> {
        let name = &finding.name;
        self.explain_lookalike(finding)?;
        let hint = match &finding.outcome {
            Outcome::Failed(mismatch) => {
                self.explain_mismatch(finding, mismatch)?;
                self.hints.for_mismatch(name)
            }
            Outcome::Mentioned { .. } => None,
            Outcome::Unmentioned(actual) => {
                self.say(format_args!(
                    "{}: {}",
                    quote(name),
                    messages::unmentioned(actual)
                ))?;
                self.hints.for_mismatch(name)
            }
            Outcome::Signed(signers) => {
                for signer in signers {
                    self.say(format_args!("{}: good signature by {signer}", quote(name)))?;
                }
                (!covers_line_ends(signers)).then(|| messages::TEXT_MODE.into())
            }
            Outcome::NotSigned(failure) => Some(messages::not_authentic(failure)),
            Outcome::Invalid(fault) => Some(fault.to_string()),
            Outcome::Empty => Some(messages::EMPTY.into()),
            Outcome::Missing => self.hints.for_missing(name),
            Outcome::Added => self.hints.for_added(name, self.obeys_gitignore),
            Outcome::LinkFailed(actual) => {
                Some(messages::link_mismatch(finding, actual.as_deref()))
            }
            Outcome::Error(problem) => Some(messages::problem(problem)),
            Outcome::Ok(_) => finding.parts.and_then(|facts| self.note_part_len(facts)),
            Outcome::LinkOk | Outcome::Moved { .. } | Outcome::Unchecked => None,
        };
        hint.map_or(Ok(()), |hint| {
            self.say(format_args!("{}: {hint}", quote(name)))
        })
    }

    /// Returns the note for a part size that was guessed right. One part shows nothing of its size.
    fn note_part_len(&mut self, facts: PartFacts) -> Option<String> {
        let is_news = |len: &NonZeroU64| {
            facts.len_was_guessed
                && facts.actual_count > Some(NonZeroU64::MIN)
                && !self.part_lens.contains(len)
        };
        let part_len = facts.part_len.filter(is_news)?;
        self.part_lens.push(part_len);
        let size = messages::part_size(&part_len);
        Some(format!("note: matched with --part-size {size}"))
    }

    /// Remembers each missing name, and hints when an added name differs from one of them only in
    /// case or Unicode normalisation.
    fn explain_lookalike(&mut self, Finding { name, outcome, .. }: &Finding) -> io::Result<()> {
        let Some(lookalikes) = &mut self.lookalikes else {
            return Ok(());
        };
        match outcome {
            Outcome::Missing => lookalikes.add(name),
            Outcome::Moved { from, .. } => lookalikes.add(from),
            _ => {}
        }
        let is_new = matches!(outcome, Outcome::Added | Outcome::Moved { .. });
        let Some((other, change)) = is_new.then(|| lookalikes.find(name)).flatten() else {
            return Ok(());
        };
        let hint = hints::for_lookalike(&other, change);
        self.say(format_args!("{}: {hint}", quote(name)))
    }

    fn explain_mismatch(&mut self, finding: &Finding, mismatch: &Mismatch) -> io::Result<()> {
        let name = quote(&finding.name);
        if let Some(cause) = mismatch.cause {
            self.say(format_args!("{name}: {}", ledger::explain(cause)))?;
        }
        if let Some((listed, actual)) = mismatch.sizes {
            self.say(format_args!(
                "{name}: size mismatch: {actual} bytes, but {listed} are listed"
            ))?;
        }
        if let (Some(expected), Some(actual)) = (finding.expected, mismatch.actual)
            && (expected.digest != actual || finding.parts.is_some())
        {
            let (expected_count, actual_count) = finding.part_counts();
            let show = |digest: Digest, count| match expected.algorithm {
                Algorithm::PosixCrc => decimal::value_of(&digest).to_string(),
                _ => messages::digest_of_parts(digest, count),
            };
            self.say(format_args!(
                "{name}: {} mismatch\n  expected {}\n  actual   {}",
                expected.algorithm,
                show(expected.digest, expected_count),
                show(actual, actual_count)
            ))?;
        }
        match &mismatch.damaged_ranges {
            Some(ranges) => self.say(format_args!("{name}: {}", messages::damaged_ranges(ranges))),
            None => Ok(()),
        }
    }
}

impl Observer for Printer {
    fn finding(&mut self, finding: &Finding) -> io::Result<()> {
        let is_shown = match finding.outcome {
            Outcome::Ok(_) | Outcome::LinkOk | Outcome::Mentioned { .. } | Outcome::Signed(_) => {
                !self.quiet
            }
            Outcome::Unmentioned(_) | Outcome::Empty | Outcome::NotSigned(_) => true,
            Outcome::Missing => !self.ignore_missing,
            Outcome::Failed(_) | Outcome::LinkFailed(_) | Outcome::Unchecked => true,
            Outcome::Added | Outcome::Moved { .. } | Outcome::Invalid(_) => true,
            Outcome::Error(_) => self.json,
        };
        if is_shown {
            self.print(finding)?;
        }
        self.explain(finding)
    }

    fn note(&mut self, note: Note<'_>) -> io::Result<()> {
        match note {
            Note::MatchedByBaseName { file, listed } => self.say(format_args!(
                "{}: note: matched by base name to {}",
                quote(file),
                quote(listed)
            )),
            Note::BrokenLink(link) => self.say(format_args!("{}: {}", quote(link), BROKEN_LINK)),
            Note::Unfetched(count) => self.say(format_args!(
                "fetch.txt: note: it names {count} of the missing files, which hashkit never fetches"
            )),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.results.output.flush()
    }
}

fn verdict(
    Finding {
        outcome, expected, ..
    }: &Finding,
) -> Cow<'static, str> {
    match (outcome, expected) {
        (Outcome::Moved { from, .. }, _) => moved_from(from).into(),
        (Outcome::Mentioned { line }, Some(found)) => format!(
            "{} ({}, line {line})",
            status_word(outcome),
            found.algorithm
        )
        .into(),
        _ => status_word(outcome).into(),
    }
}
