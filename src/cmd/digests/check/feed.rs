//! Reads manifests a line at a time, and makes a job of each thing to report.

use bstr::ByteVec;

use super::{Ending, Policy, Step};
use crate::engine::hash::HashFunction;
use crate::engine::input::Input;
use crate::engine::manifest::Lines;
use crate::engine::manifest::gnu::{Line, Parser};
use crate::engine::schedule::{FileKind, Job, Task};

pub(super) struct Feed<'a> {
    /// The current manifest, and those after it.
    manifests: &'a [Input],
    /// The current manifest's lines, once it is open.
    lines: Option<Lines<'static>>,
    malformed_lines: u64,
    parser: Parser<'a>,
    function: &'a HashFunction,
    policy: Policy,
}

impl<'a> Feed<'a> {
    pub fn new(
        manifests: &'a [Input],
        parser: Parser<'a>,
        function: &'a HashFunction,
        policy: Policy,
    ) -> Self {
        Self {
            manifests,
            lines: None,
            malformed_lines: 0,
            parser,
            function,
            policy,
        }
    }

    /// The next job that a line of `manifest` gives, or else how the manifest ended.
    fn next_in(&mut self, manifest: &Input) -> Result<Job<'a, Step>, Ending> {
        let lines = match &mut self.lines {
            Some(lines) => lines,
            unopened => unopened.insert(Lines::new(manifest.open().map_err(Ending::NotOpened)?)),
        };
        let stdin_is_taken = self.policy.stdin_is_taken || *manifest == Input::Stdin;
        while let Some(line) = lines.next_line().map_err(Ending::Broken)? {
            match self.parser.parse(line.text) {
                Line::Ignored => continue,
                Line::Entry { name, digest } if !(stdin_is_taken && *name == *b"-") => {
                    let input = Input::from_operand(name.into_owned().into_os_string_lossy());
                    let task = Task::new(input, FileKind::Unknown, self.function);
                    return Ok(Job {
                        tag: Step::Entry(digest),
                        task: Some(task),
                    });
                }
                Line::Entry { .. } | Line::Malformed => self.malformed_lines += 1,
            }
            if self.malformed_lines <= self.policy.lines_to_name {
                let tag = Step::Malformed { line: line.number };
                return Ok(Job { tag, task: None });
            }
        }
        let malformed_lines = self.malformed_lines;
        Err(Ending::Complete { malformed_lines })
    }
}

impl<'a> Iterator for Feed<'a> {
    type Item = Job<'a, Step>;

    fn next(&mut self) -> Option<Self::Item> {
        let (manifest, later) = self.manifests.split_first()?;
        Some(self.next_in(manifest).unwrap_or_else(|ending| {
            (self.manifests, self.lines, self.malformed_lines) = (later, None, 0);
            Job {
                tag: Step::End(ending),
                task: None,
            }
        }))
    }
}
