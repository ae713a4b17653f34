//! The reading half of `-c`: an iterator that parses the lists a line at a time, and yields
//! scheduler jobs.
//!
//! A digest line becomes a job that hashes its file. A link line, a malformed line to report and
//! the end of a list become jobs with nothing to hash, so that they keep their positions in the
//! output.

use std::io::{self, ErrorKind};

use super::{Judged, ListFault, ListRules, ListStep, Lists, Malformed};
use crate::engine::files::catalog::Resolver;
use crate::engine::files::catalog::content::{Functions, link_target};
use crate::engine::formats::manifest::gnu::{GnuLine, GnuParser};
use crate::engine::formats::manifest::{Lines, near_miss};
use crate::engine::io::input::{Input, NamedPath};
use crate::engine::schedule::{DigestSpec, FileKind, Job, Task};

pub(super) struct ListFeed<'a> {
    /// The current list, and those after it.
    lists: Lists<'a>,
    /// The current list's lines, once it is open.
    lines: Option<Lines<'static>>,
    malformed: Malformed,
    resolver: Resolver<'a>,
    parser: GnuParser<'a>,
    spec: &'a DigestSpec,
    functions: &'a Functions,
    rules: ListRules,
}

impl<'a> ListFeed<'a> {
    pub fn new(
        lists: Lists<'a>,
        parser: GnuParser<'a>,
        spec: &'a DigestSpec,
        functions: &'a Functions,
        rules: ListRules,
    ) -> Self {
        Self {
            lists,
            lines: None,
            malformed: Malformed::default(),
            resolver: Resolver::new(lists.root),
            parser,
            spec,
            functions,
            rules,
        }
    }

    /// Returns the next job from `list`, or `None` at its end.
    fn next_in(&mut self, list: &Input) -> Result<Option<Job<'a, ListStep>>, ListFault> {
        let lines = match &mut self.lines {
            Some(lines) => lines,
            unopened => unopened.insert(Lines::new(list.open().map_err(ListFault::NotOpened)?)),
        };
        let (root, stdin_is_taken) = (
            self.lists.root,
            self.rules.stdin_is_taken || *list == Input::Stdin,
        );
        while let Some(line) = lines.next_line().map_err(ListFault::Broken)? {
            let mut resolve = |written: &[u8]| {
                let (name, refusal) = self.resolver.resolve(written, None, |_| false);
                let outside = |_| io::Error::other("an absolute name outside the folder of -C");
                (root.locate_bytes(&name), refusal.map(outside))
            };
            let is_damaged = match self.parser.parse(line.text) {
                GnuLine::Ignored => continue,
                GnuLine::Entry { name, listed } if !(stdin_is_taken && *name == *b"-") => {
                    let input = match resolve(&name) {
                        _ if *name == *b"-" => Input::Stdin,
                        (file, None) => Input::Path(file),
                        (file, Some(error)) => return Ok(Some(judged(file, false, Err(error)))),
                    };
                    let function =
                        (listed.algorithm).map_or(&self.spec.function, |it| self.functions.get(it));
                    let task = Task::new(input, FileKind::Unknown, function)
                        .with_checkpoints(&self.spec.checkpoints, listed.digest.as_deref());
                    return Ok(Some(Job {
                        payload: ListStep::Entry(listed.digest),
                        task: Some(task),
                    }));
                }
                GnuLine::Link { name, target } if self.rules.checks_links => {
                    let (file, refusal) = resolve(&name);
                    let is_match = refusal.map_or_else(|| is_link_to(&file, &target), Err);
                    return Ok(Some(judged(file, true, is_match)));
                }
                GnuLine::Entry { .. } | GnuLine::Link { .. } | GnuLine::Damaged => true,
                GnuLine::Malformed
                    if !line.is_terminated && near_miss::is_cut_digest(line.text) =>
                {
                    true
                }
                // A line such as `"$DIGEST  name"` with the variable unset was meant as an entry.
                GnuLine::Malformed => near_miss::name_without_digest(line.text)
                    .is_some_and(|name| root.path(name).is_file()),
            };
            self.malformed.count += 1;
            if is_damaged {
                self.malformed.first_damaged.get_or_insert(line.number);
            }
            if self.malformed.count <= self.rules.lines_to_name {
                let payload = ListStep::Malformed {
                    line: line.number,
                    label: self.parser.syntax.current_label(),
                };
                return Ok(Some(Job {
                    payload,
                    task: None,
                }));
            }
        }
        Ok(None)
    }
}

/// Returns a job whose result is already known.
fn judged<'a>(file: NamedPath, is_link: bool, is_match: io::Result<bool>) -> Job<'a, ListStep> {
    let file = Input::Path(file);
    let payload = ListStep::Judged(Box::new(Judged {
        file,
        is_link,
        is_match,
    }));
    Job {
        payload,
        task: None,
    }
}

fn is_link_to(file: &NamedPath, listed: &[u8]) -> io::Result<bool> {
    match link_target(file) {
        Err(error) if error.kind() == ErrorKind::InvalidInput => Ok(false),
        target => Ok(target? == listed),
    }
}

impl<'a> Iterator for ListFeed<'a> {
    type Item = Job<'a, ListStep>;

    fn next(&mut self) -> Option<Self::Item> {
        let (list, later) = self.lists.inputs.split_first()?;
        let end = match self.next_in(list) {
            Ok(Some(job)) => return Some(job),
            Ok(None) => Ok(self.malformed),
            Err(fault) => Err(fault),
        };
        (self.lists.inputs, self.lines, self.malformed) = (later, None, Malformed::default());
        Some(Job {
            payload: ListStep::End(end),
            task: None,
        })
    }
}
