//! Runs checks through the scheduler, and reports them in order.

use std::io;
use std::path::PathBuf;

use super::finding::{Check, Expected, Outcome};
use super::report::Report;
use crate::cmd::common::Context;
use crate::engine::hash::{HashFunction, Sha2Variant};
use crate::engine::schedule::{Hashed, Job, Sink, Task, hash_in_order};

pub enum Step<'a> {
    Check(Check<'a>),
    /// Something that needs no hashing, only its place in the order.
    Found(PathBuf, Outcome),
}

enum Tag<'a> {
    Expected(Expected<'a>),
    Found(Box<(PathBuf, Outcome)>),
}

pub fn run<'a>(
    steps: impl Iterator<Item = Step<'a>>,
    report: &mut Report,
    context: &Context,
) -> io::Result<()> {
    let functions =
        Sha2Variant::ALL.map(|variant| (variant, HashFunction::sha2(variant, context.dispatch)));
    let function_for = |wanted| {
        let found = functions.iter().find(|(variant, _)| *variant == wanted);
        &found.expect("every variant has a function").1
    };
    let jobs = steps.map(|step| match step {
        Step::Check(Check {
            input,
            kind,
            expected,
        }) => Job {
            tag: Tag::Expected(expected),
            task: Some(Task::new(input, kind, function_for(expected.variant()))),
        },
        Step::Found(path, outcome) => Job {
            tag: Tag::Found(Box::new((path, outcome))),
            task: None,
        },
    });
    let progress = context.progress();
    hash_in_order(jobs, context.schedule_options(progress.meter()), report)
}

impl Sink<Tag<'_>> for Report {
    type Error = io::Error;

    fn accept(&mut self, tag: Tag<'_>, hashed: Option<Hashed>) -> io::Result<()> {
        match tag {
            Tag::Expected(expected) => {
                let Hashed { input, reading } = hashed.expect("a check has a task");
                let outcome = Outcome::of(expected, reading.as_ref().map(|read| read.digest));
                self.finding(input.name_bytes(), Some(expected), &outcome)
            }
            Tag::Found(found) => {
                self.finding(found.0.as_os_str().as_encoded_bytes(), None, &found.1)
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Report::flush(self)
    }
}
