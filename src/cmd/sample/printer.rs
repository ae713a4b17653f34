//! Writes records to standard output or to the file of `--rest`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::bail;

use super::files;
use super::plan::Plan;
use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote_path;
use crate::engine::identity::FileId;
use crate::engine::os::descriptors;
use crate::engine::records::{BYTE_ORDER_MARK, Record};
use crate::engine::sample::Sink;

pub struct Printer<W> {
    writer: W,
    numbered: bool,
    /// Records written, not counting the header.
    pub records: u64,
}

impl<W: Write> Printer<W> {
    fn new(writer: W, plan: &Plan) -> Self {
        Self {
            writer,
            numbered: plan.line_number,
            records: 0,
        }
    }
}

impl<W: Write + Send> Sink for Printer<W> {
    fn preamble(&mut self, lines: &[u8]) -> io::Result<()> {
        self.writer.write_all(lines)
    }

    fn header(&mut self, record: &[u8]) -> io::Result<()> {
        if !self.numbered {
            return self.writer.write_all(record);
        }
        let names = record.strip_prefix(BYTE_ORDER_MARK).unwrap_or(record);
        let mark = &record[..record.len() - names.len()];
        self.writer.write_all(&[mark, b"line\t", names].concat())
    }

    #[inline]
    fn record(&mut self, record: Record) -> io::Result<()> {
        self.records += 1;
        if self.numbered {
            self.writer
                .write_all(itoa::Buffer::new().format(record.number).as_bytes())?;
            self.writer.write_all(b"\t")?;
        }
        self.writer.write_all(record.bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl Printer<Output> {
    pub fn stdout(plan: &Plan) -> io::Result<Self> {
        Ok(Self::new(Output::stdout()?, plan))
    }

    pub fn file(&self) -> &File {
        self.writer.file()
    }

    pub fn finish(self) -> io::Result<()> {
        self.writer.finish()
    }
}

/// A file whose write errors name it.
pub struct Named<'a>(File, &'a Path);

impl Write for Named<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .write(bytes)
            .map_err(|error| files::named(self.1, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<'a> Printer<BufWriter<Named<'a>>> {
    /// The file must be neither an input nor `stdout`. It keeps its contents until the function
    /// that is returned with it empties it.
    pub fn rest(
        path: &'a Path,
        stdout: &File,
        plan: &Plan,
    ) -> anyhow::Result<(Self, impl FnOnce() -> io::Result<()> + use<'a>)> {
        let named = move |error| files::named(path, &error);
        let mut options = File::options();
        let file = options
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(named)?;
        let name = quote_path(path);
        if files::is_among(&file, &plan.inputs) {
            bail!("{name}: --rest would overwrite an input");
        }
        if FileId::of_regular_file(stdout).is_some_and(|stdout| stdout.is_at(path)) {
            bail!("{name}: --rest and standard output would overwrite each other");
        }
        let regular = match file.metadata().map_err(named)?.is_file() {
            true => Some(file.try_clone().map_err(named)?),
            false => None,
        };
        let empty = move || regular.map_or(Ok(()), |file| file.set_len(0).map_err(named));
        let writer = BufWriter::with_capacity(64 << 10, Named(file, path));
        Ok((Self::new(writer, plan), empty))
    }

    pub fn finish(self) -> io::Result<()> {
        let Named(file, path) = self.writer.into_inner()?;
        descriptors::close(file).map_err(|error| files::named(path, &error))
    }
}
