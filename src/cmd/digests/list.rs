//! Hashes the inputs and prints a line for each, in order.

use std::io::{self, Write};

use super::Scheme;
use super::recursive::{self, Omission, OwnOutput};
use super::results::Results;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Context, Status};
use crate::engine::input::Input;
use crate::engine::manifest::writer::LineStyle;
use crate::engine::schedule::{FileKind, Hashed, Job, Sink, Task, hash_in_order};

pub fn run(
    scheme: &Scheme,
    style: LineStyle,
    inputs: Vec<Input>,
    recursive: bool,
    context: &Context,
) -> anyhow::Result<Status> {
    let progress = context.progress();
    let options = context.schedule_options(progress.meter());
    let mut listing = Listing {
        scheme,
        style,
        results: Results::new()?,
    };
    let function = &scheme.function;
    let job = |item| match item {
        Ok((input, kind)) => Job {
            tag: None,
            task: Some(Task::new(input, kind, function)),
        },
        Err(omission) => Job {
            tag: Some(Box::new(omission)),
            task: None,
        },
    };
    if recursive {
        let own_output = OwnOutput::new(listing.results.output.file());
        let found = recursive::expand(inputs, &own_output);
        hash_in_order(found.map(job), options, &mut listing)?;
    } else {
        // Looked up here and not by a worker, so that no file is read ahead of a pipe named before it.
        let named = inputs.into_iter().map(|input| {
            let kind = input
                .name()
                .metadata()
                .map_or(FileKind::Unknown, |found| FileKind::of(&found));
            Ok((input, kind))
        });
        hash_in_order(named.map(job), options, &mut listing)?;
    }
    Ok(listing.results.finish()?)
}

struct Listing<'a> {
    scheme: &'a Scheme,
    style: LineStyle,
    results: Results,
}

impl Listing<'_> {
    fn print(&mut self, Hashed { input, reading }: Hashed) -> io::Result<()> {
        let digest = match reading {
            Ok(reading) => self.scheme.present(reading.digest),
            Err(error) => return self.results.unreadable(&input, &error),
        };
        let name = input.name_bytes();
        let compose = |line: &mut _| {
            self.style
                .push_file(line, self.scheme.naming(), name, &digest)
        };
        self.results.output.write_line(compose)
    }

    fn explain(&mut self, omission: Omission) -> io::Result<()> {
        match omission {
            Omission::Special(path) => {
                let name = quote_path(&path);
                self.results
                    .say(format_args!("{name}: passed over: not a regular file"))
            }
            Omission::Unreadable(path, error) => {
                self.results.unreadable(&Input::Path(path), &error)
            }
        }
    }
}

impl Sink<Option<Box<Omission>>> for Listing<'_> {
    type Error = io::Error;

    fn accept(
        &mut self,
        omission: Option<Box<Omission>>,
        hashed: Option<Hashed>,
    ) -> io::Result<()> {
        omission.map_or(Ok(()), |omission| self.explain(*omission))?;
        hashed.map_or(Ok(()), |hashed| self.print(hashed))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.results.output.flush()
    }
}
