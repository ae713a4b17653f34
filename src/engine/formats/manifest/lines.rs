//! Splits a stream into numbered lines, for `-c` and for lists of file names, which are processed
//! as they arrive. Only one line is held at a time, and its length is limited to [`MAX_LINE`].

use std::io::{self, BufRead, BufReader, Read};

use crate::engine::io::text::decoding_reader;

pub const MAX_LINE: usize = 1 << 20;
const BUFFER_SIZE: usize = 64 << 10;

#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("the line is longer than the limit of 1 MiB")]
    TooLong { line: u64 },
}

/// One line, without its terminator.
pub struct StreamedLine<'a> {
    pub number: u64,
    pub text: &'a [u8],
    /// False for a last line that has no terminator.
    pub is_terminated: bool,
}

pub struct Lines<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    terminator: u8,
    line: Vec<u8>,
    number: u64,
}

impl<'a> Lines<'a> {
    /// Reads lines that end in LF or CRLF. A BOM is dropped, and UTF-16 is converted to UTF-8.
    pub fn new(input: impl Read + 'a) -> Self {
        Self::with_terminator(decoding_reader(input), b'\n')
    }

    /// Reads lines that end in NUL, without any decoding.
    pub fn nul_ended(input: impl Read + 'a) -> Self {
        Self::with_terminator(input, 0)
    }

    fn with_terminator(input: impl Read + 'a, terminator: u8) -> Self {
        Self {
            reader: BufReader::with_capacity(BUFFER_SIZE, Box::new(input)),
            terminator,
            line: Vec::new(),
            number: 0,
        }
    }

    pub fn next_line(&mut self) -> Result<Option<StreamedLine<'_>>, LineError> {
        self.line.clear();
        let mut bounded = self.reader.by_ref().take((MAX_LINE + "\r\n".len()) as u64);
        if bounded.read_until(self.terminator, &mut self.line)? == 0 {
            return Ok(None);
        }
        self.number += 1;
        let is_terminated = self.line.pop_if(|last| *last == self.terminator).is_some();
        if self.terminator != 0 {
            self.line.pop_if(|last| *last == b'\r');
        }
        if self.line.len() > MAX_LINE {
            return Err(LineError::TooLong { line: self.number });
        }
        Ok(Some(StreamedLine {
            number: self.number,
            text: &self.line,
            is_terminated,
        }))
    }
}
