//! `verify --signed`: checks a file against its own detached signature, in one read.

use std::convert::Infallible;

use super::finding::{Finding, Outcome, Problem};
use crate::engine::formats::signature::{NotAuthentic, PendingCheck, SignatureError, TrustedKeys};
use crate::engine::io::input::Input;
use crate::engine::schedule::{self, read_to_eof};
use crate::engine::sys::descriptors::is_a_folder;

/// Whose signature a file needs.
#[derive(Clone, Copy)]
pub struct SignatureRule<'a> {
    pub keys: &'a TrustedKeys,
    /// The signature, if it is not beside the file.
    pub signature: Option<&'a Input>,
}

impl SignatureRule<'_> {
    pub fn check(self, input: &Input, options: schedule::Options<'_>) -> Finding {
        let Ok(finding) = self.read(input, options, |_| Ok::<(), Infallible>(()));
        finding
    }

    /// Like [`Self::check`], and passes to `copy` exactly the bytes that were checked.
    pub fn check_and_copy<E>(
        self,
        input: &Input,
        options: schedule::Options<'_>,
        copy: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<Finding, E> {
        let allow_mapping = false;
        self.read(
            input,
            schedule::Options {
                allow_mapping,
                ..options
            },
            copy,
        )
    }

    fn read<E>(
        self,
        input: &Input,
        options: schedule::Options<'_>,
        copy: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<Finding, E> {
        let found = |outcome| Ok(Finding::new(input.name_bytes(), None, outcome));
        let opened = match input.open() {
            Ok(_) if *input != Input::Stdin && input.name().is_dir() => {
                return found(Outcome::of_error(&is_a_folder()));
            }
            Ok(opened) => opened,
            Err(error) => return found(Outcome::of_error(&error)),
        };
        let mut check =
            match PendingCheck::begin(input, self.signature, self.keys, options.dispatch) {
                Ok(check) => check,
                Err(failure) => return found(outcome_of(failure)),
            };
        found(
            match read_to_eof(opened, options, |chunk| check.update(chunk), copy)? {
                Ok(()) => (check.finish())
                    .map_or_else(outcome_of, |(signers, _)| Outcome::Signed(signers)),
                Err(error) => Outcome::of_error(&error),
            },
        )
    }
}

fn outcome_of(failure: NotAuthentic) -> Outcome {
    match failure.cause {
        SignatureError::Refused(_) => Outcome::NotSigned(Box::new(failure)),
        _ => Outcome::Error(Problem::Signature(Box::new(failure))),
    }
}
