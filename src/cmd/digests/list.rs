//! Hashes the inputs and prints a line for each, in order.

use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::Path;

use super::Scheme;
use super::args::{FileArgs, PrintArgs};
use super::results::Results;
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Context, Status};
use crate::engine::hash::Digest;
use crate::engine::input::Input;
use crate::engine::manifest::writer::LineStyle;
use crate::engine::schedule::{Hashed, Job, Sink, hash_in_order};
use crate::engine::tree::operands::{Listed, Unhashed, expand};
use crate::engine::tree::{LinkPolicy, Walker, path_bytes};

pub fn run(
    scheme: &Scheme,
    style: LineStyle,
    files: &FileArgs,
    print: &PrintArgs,
    context: &Context,
) -> anyhow::Result<Status> {
    let mut printer = DigestPrinter::new(scheme, style)?;
    let walker = print.recursive.then(|| printer.walker(files, print));
    let walker = walker.transpose()?;
    let operands = files.operands(print.recursive, print.zero)?;
    let job = |listed| {
        let (tag, task) = match listed {
            Ok(Listed::File(input, kind)) => (None, Some(scheme.task(input, kind))),
            Ok(Listed::Unhashed(unhashed)) => (Some(Box::new(Ok(unhashed))), None),
            Err(error) => (Some(Box::new(Err(error))), None),
        };
        Job { tag, task }
    };
    let progress = context.progress();
    let options = context.schedule_options(progress.meter());
    let jobs = expand(operands, walker.as_ref()).map(job);
    (files.choice).within(|| Ok(hash_in_order(jobs, options, &mut printer)?))?;
    Ok(printer.results.finish()?)
}

/// What takes the place of a file, or why `--files-from` cannot be read further.
type Aside = anyhow::Result<Unhashed>;

pub struct DigestPrinter<'a> {
    scheme: &'a Scheme,
    style: LineStyle,
    pub results: Results,
}

impl<'a> DigestPrinter<'a> {
    pub fn new(scheme: &'a Scheme, style: LineStyle) -> io::Result<Self> {
        Ok(Self {
            scheme,
            style,
            results: Results::new()?,
        })
    }

    /// The walk that the flags ask for, without the file that this prints to.
    pub fn walker(&self, files: &FileArgs, print: &PrintArgs) -> anyhow::Result<Walker> {
        let mut walker = Walker {
            filter: files.choice.filter()?,
            ..Walker::default()
        };
        if print.links {
            walker.links = LinkPolicy::Keep;
        }
        walker.own_files.add_open(self.results.output.file());
        (self.scheme.checkpoints.paths.iter()).for_each(|path| walker.own_files.add_path(path));
        Ok(walker)
    }

    pub fn print(&mut self, name: &[u8], digest: Digest) -> io::Result<()> {
        self.print_parts(name, digest, None)
    }

    fn print_parts(
        &mut self,
        name: &[u8],
        digest: Digest,
        count: Option<NonZeroU64>,
    ) -> io::Result<()> {
        let (naming, digest) = (self.scheme.naming(), self.scheme.present(digest));
        let compose = |line: &mut _| self.style.push_parts(line, naming, name, &digest, count);
        self.results.output.write_line(compose)
    }

    fn print_hashed(&mut self, Hashed { input, reading }: Hashed) -> io::Result<()> {
        let (name, reading) = match reading {
            Ok(reading) => (input.name_bytes(), reading),
            Err(error) => return self.results.unreadable(&input, &error),
        };
        (self.scheme.checkpoints).accept(&input, reading.len, &reading.fit, &reading.recorded);
        self.print_parts(name, reading.digest, reading.part_count)
    }

    fn print_link(&mut self, path: &Path, target: &Path) -> io::Result<()> {
        let (name, target) = (path_bytes(path), path_bytes(target));
        let naming = self.scheme.naming();
        let compose = |line: &mut _| self.style.push_link(line, naming, name, target);
        self.results.output.write_line(compose)
    }

    fn print_aside(&mut self, aside: Aside) -> io::Result<()> {
        match aside {
            Ok(Unhashed::Link { path, target }) => self.print_link(&path, &target),
            Ok(Unhashed::Special(path)) => {
                let name = quote_path(&path);
                self.results
                    .say(format_args!("{name}: passed over: not a regular file"))
            }
            Ok(Unhashed::Unreadable(path, error)) => {
                self.results.unreadable(&Input::Path(path), &error)
            }
            Err(error) => self.results.fail(&error),
        }
    }
}

impl Sink<Option<Box<Aside>>> for DigestPrinter<'_> {
    type Error = io::Error;

    fn accept(&mut self, aside: Option<Box<Aside>>, hashed: Option<Hashed>) -> io::Result<()> {
        aside.map_or(Ok(()), |aside| self.print_aside(*aside))?;
        hashed.map_or(Ok(()), |hashed| self.print_hashed(hashed))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.results.output.flush()
    }
}
