//! `--lines`: one hash for each line of the input, written as soon as the line is complete.

use std::io::Write;

use anyhow::bail;

use crate::cmd::common::quote::quote;
use crate::cmd::common::{Context, Status};
use crate::cmd::digests::Scheme;
use crate::cmd::digests::results::Results;
use crate::cmd::digests::stream::for_each_chunk;
use crate::engine::input::Input;
use crate::engine::manifest::syntax::{has_utf16_mark, strip_line_end, strip_utf8_mark};
use crate::engine::manifest::writer::LineStyle;

const DEFAULT_MAX_LEN: u64 = 256 << 20;

pub fn run(
    scheme: &Scheme,
    style: LineStyle,
    inputs: &[Input],
    max_len: Option<u64>,
    context: &Context,
) -> anyhow::Result<Status> {
    let progress = context.progress();
    let mut results = Results::new()?;
    for input in inputs {
        let mut printer = Printer {
            scheme,
            style,
            input,
            max_len: max_len.unwrap_or(DEFAULT_MAX_LEN),
            results: &mut results,
            number: 1,
            partial: Vec::new(),
            composed: Vec::new(),
        };
        match for_each_chunk(input, progress.meter(), |chunk| printer.chunk(chunk))? {
            Ok(()) => printer.finish_partial()?,
            Err(error) => results.unreadable(input, &error)?,
        }
        results.output.flush()?;
    }
    Ok(results.finish()?)
}

struct Printer<'a> {
    scheme: &'a Scheme,
    style: LineStyle,
    input: &'a Input,
    max_len: u64,
    results: &'a mut Results,
    /// The number of the line being read.
    number: u64,
    /// As much of that line as earlier chunks held.
    partial: Vec<u8>,
    composed: Vec<u8>,
}

impl Printer<'_> {
    fn chunk(&mut self, chunk: &[u8]) -> anyhow::Result<()> {
        let mut start = 0;
        for end in memchr::memchr_iter(self.style.terminator, chunk) {
            let piece = &chunk[start..=end];
            start = end + 1;
            if self.partial.is_empty() {
                self.line(piece)?;
            } else {
                self.partial.extend_from_slice(piece);
                self.finish_partial()?;
            }
        }
        self.results.output.flush()?;
        self.partial.extend_from_slice(&chunk[start..]);
        // A final CR may yet turn out to be part of the line's end.
        self.enforce_limit(self.partial.len().saturating_sub(1))
    }

    /// Prints the line that was begun, if there is one.
    fn finish_partial(&mut self) -> anyhow::Result<()> {
        let line = std::mem::take(&mut self.partial);
        if line.is_empty() {
            Ok(())
        } else {
            self.line(&line)
        }
    }

    /// `line` has its terminator, unless it is the last.
    fn line(&mut self, line: &[u8]) -> anyhow::Result<()> {
        let mut text = match self.style.terminator {
            b'\n' => strip_line_end(line),
            _ => line.strip_suffix(b"\0").unwrap_or(line),
        };
        self.enforce_limit(text.len())?;
        if self.number == 1 {
            text = strip_utf8_mark(text);
            if has_utf16_mark(text) {
                let name = quote(self.input.name_bytes());
                self.results.say(format_args!(
                    "warning: {name} looks like UTF-16, and is hashed as bytes; save it as UTF-8"
                ))?;
            }
        }
        self.number += 1;
        let digest = self.scheme.present(self.scheme.function.digest(text));
        self.composed.clear();
        self.style
            .push_text(&mut self.composed, self.scheme.naming(), text, &digest);
        Ok(self.results.output.write_all(&self.composed)?)
    }

    fn enforce_limit(&mut self, len: usize) -> anyhow::Result<()> {
        if len as u64 > self.max_len {
            self.results.output.flush()?;
            bail!(
                "{}: line {} is longer than the limit of {} bytes; --max-record moves it",
                quote(self.input.name_bytes()),
                self.number,
                self.max_len
            );
        }
        Ok(())
    }
}
