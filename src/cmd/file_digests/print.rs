//! The default mode of the sum commands and keyed hashes: prints a digest line for each input.
//!
//! The operands, with directories expanded under `-r`, become jobs for the scheduler. It hashes
//! them in parallel, and hands the results to [`DigestPrinter`] in input order. Symlinks, skipped
//! files and errors are jobs with nothing to hash, so that they too are reported in order.

use std::io::{self, Write};

use super::args::{FileArgs, PrintArgs};
use crate::cmd::common::quote::quote;
use crate::cmd::common::results::Results;
use crate::cmd::common::{Context, Status};
use crate::cmd::name_messages;
use crate::engine::files::tree::operands::{Listed, Unhashed, expand};
use crate::engine::files::tree::{LinkPolicy, OwnFiles, Run, Walker, path_bytes};
use crate::engine::formats::manifest::writer::LineStyle;
use crate::engine::hash::Digest;
use crate::engine::io::input::{Input, NamedPath};
use crate::engine::schedule::{DigestSpec, Hashed, Job, Sink, hash_in_order};

pub fn run(
    spec: &DigestSpec,
    style: LineStyle,
    files: &FileArgs,
    print: &PrintArgs,
    context: &Context,
) -> anyhow::Result<Status> {
    let mut printer = DigestPrinter::new(spec, style)?;
    let root = files.choice.root()?;
    let walker = print.recursive.then(|| -> anyhow::Result<Walker> {
        let links = LinkPolicy::of_listing(print.links, files.choice.follow);
        let own_files = OwnFiles::of(Run::Listing(&spec.checkpoints));
        Ok(
            Walker::new(root.clone(), files.choice.filter()?, links, own_files)
                .with_operands(files.typed()),
        )
    });
    let walker = walker.transpose()?;
    let operands = files.operands(&root, print.recursive, print.zero)?;
    let job = |listed| {
        let (payload, task) = match listed {
            Ok(Listed::File(input, kind)) => (None, Some(spec.task(input, kind))),
            Ok(Listed::Unhashed(file, unhashed)) => (Some(Box::new(Ok((file, unhashed)))), None),
            Err(error) => (Some(Box::new(Err(error))), None),
        };
        Job { payload, task }
    };
    let progress = context.progress();
    let options = context.schedule_options(progress.meter());
    let jobs = expand(operands, walker.as_ref()).map(job);
    hash_in_order(jobs, options, &mut printer)?;
    Ok(printer.results.finish()?)
}

/// An item that has no digest: a symlink, a skipped or unreadable file, or an error in reading the
/// `--files-from` list.
type NonDigest = anyhow::Result<(NamedPath, Unhashed)>;

pub struct DigestPrinter<'a> {
    spec: &'a DigestSpec,
    style: LineStyle,
    pub results: Results,
}

impl<'a> DigestPrinter<'a> {
    pub fn new(spec: &'a DigestSpec, style: LineStyle) -> io::Result<Self> {
        Ok(Self {
            spec,
            style,
            results: Results::new()?,
        })
    }

    pub fn print(&mut self, name: &[u8], digest: Digest) -> io::Result<()> {
        let (naming, digest) = (self.spec.naming(), self.spec.present(digest));
        let compose = |line: &mut _| self.style.push_file(line, naming, name, &digest);
        self.results.output.write_line(compose)
    }

    fn print_hashed(&mut self, Hashed { input, reading }: Hashed) -> io::Result<()> {
        let (name, reading) = match reading {
            Ok(reading) => (input.name_bytes(), reading),
            Err(error) => return self.results.unreadable(&input, &error),
        };
        (self.spec.checkpoints).accept(&input, reading.len, &reading.fit, &reading.recorded);
        let compose = |lines: &mut _| self.spec.push_lines(lines, self.style, name, &reading);
        self.results.output.write_line(compose)
    }

    fn print_non_digest(&mut self, item: NonDigest) -> io::Result<()> {
        let (file, unhashed) = match item {
            Ok(item) => item,
            Err(error) => return self.results.fail(&error),
        };
        match unhashed {
            Unhashed::Link(target) => {
                let (naming, name) = (self.spec.naming(), file.name_bytes());
                let compose = |line: &mut _| {
                    self.style
                        .push_link(line, naming, name, path_bytes(&target))
                };
                self.results.output.write_line(compose)
            }
            Unhashed::Omitted(why) => (self.results).say(format_args!(
                "{}: {}",
                quote(file.name_bytes()),
                name_messages::omission(why)
            )),
            Unhashed::Escaping => (self.results).unreadable(
                &Input::Path(file),
                &io::Error::other(name_messages::ESCAPING_FOLDER),
            ),
            Unhashed::Unreadable(error) => self.results.unreadable(&Input::Path(file), &error),
        }
    }
}

impl Sink<Option<Box<NonDigest>>> for DigestPrinter<'_> {
    type Error = io::Error;

    fn accept(&mut self, item: Option<Box<NonDigest>>, hashed: Option<Hashed>) -> io::Result<()> {
        item.map_or(Ok(()), |item| self.print_non_digest(*item))?;
        hashed.map_or(Ok(()), |hashed| self.print_hashed(hashed))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.results.output.flush()
    }
}
