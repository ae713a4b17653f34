//! A task's hashers on their way through its input.

use std::io;

use super::{Reading, Task};
use crate::engine::hash::Hasher;
use crate::engine::input::{Opened, not_regular};

pub struct Pass {
    pub first: Hasher,
    pub others: Vec<Hasher>,
    /// How many bytes of the input the hashers have taken.
    pub offset: u64,
    /// The length that a header has announced.
    promised_len: Option<u64>,
    executable: bool,
}

impl Pass {
    pub fn start(task: &Task<'_>, opened: &Opened) -> io::Result<Self> {
        let mut pass = Self {
            first: task.function.hasher(),
            others: task.other_functions.iter().map(|f| f.hasher()).collect(),
            offset: 0,
            promised_len: None,
            executable: opened.is_executable(),
        };
        if let Some(header) = task.header {
            let len = opened.len().ok_or_else(not_regular)?;
            pass.update(&header(len));
            (pass.offset, pass.promised_len) = (0, Some(len));
        }
        Ok(pass)
    }

    pub fn update(&mut self, bytes: &[u8]) {
        self.first.update(bytes);
        self.others.iter_mut().for_each(|other| other.update(bytes));
        self.offset += bytes.len() as u64;
    }

    pub fn finish(self) -> io::Result<Reading> {
        if self.promised_len.is_some_and(|len| len != self.offset) {
            return Err(io::Error::other(
                "file changed length while it was being read",
            ));
        }
        Ok(Reading {
            digest: self.first.finish(),
            other_digests: self.others.into_iter().map(Hasher::finish).collect(),
            len: self.offset,
            executable: self.executable,
        })
    }
}
