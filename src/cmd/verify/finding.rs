//! What is to be checked, and what comes of it.

use std::io::{self, ErrorKind};

use crate::cmd::common::report::cause;
use crate::engine::hash::{Digest, Sha2Variant};
use crate::engine::input::Input;
use crate::engine::manifest::{Algorithm, Entry};
use crate::engine::schedule::FileKind;

#[derive(Clone, Copy)]
pub struct Expected<'a> {
    pub algorithm: Algorithm,
    pub digest: &'a [u8],
}

impl Expected<'_> {
    pub fn variant(&self) -> Sha2Variant {
        self.algorithm
            .sha2()
            .expect("only SHA-2 entries become checks")
    }
}

impl<'a> From<Entry<'a>> for Expected<'a> {
    fn from(
        Entry {
            algorithm, digest, ..
        }: Entry<'a>,
    ) -> Self {
        Self { algorithm, digest }
    }
}

/// One input to compare with one digest.
pub struct Check<'a> {
    pub input: Input,
    pub kind: FileKind,
    pub expected: Expected<'a>,
}

/// An input from the command line, with every digest that it should have.
pub struct Target<'a> {
    pub input: Input,
    pub kind: FileKind,
    pub expected: Vec<Expected<'a>>,
}

impl<'a> Target<'a> {
    pub fn checks(&self) -> impl Iterator<Item = Check<'a>> {
        self.expected.iter().map(|&expected| Check {
            input: self.input.clone(),
            kind: self.kind,
            expected,
        })
    }
}

pub enum Outcome {
    Ok(Digest),
    Failed(Digest),
    Missing,
    Added,
    /// The check could not be made, for this reason.
    Error(String),
}

impl Outcome {
    pub fn of(expected: Expected<'_>, actual: Result<Digest, &io::Error>) -> Self {
        match actual {
            Ok(actual) if *actual == *expected.digest => Self::Ok(actual),
            Ok(actual) => Self::Failed(actual),
            Err(error) if is_absence(error) => Self::Missing,
            Err(error) => Self::Error(cause(error)),
        }
    }
}

/// A file is just as gone when a folder above it has become a file.
pub fn is_absence(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

pub fn too_weak(algorithm: Algorithm) -> String {
    let fault = match algorithm {
        Algorithm::Ripemd160 => "cannot be checked here",
        _ => "can be forged",
    };
    format!("the only digest is {algorithm}, which {fault}; a SHA-2 digest is needed")
}
