//! Makes the sum commands behave like GNU's `getopt_long` where clap differs: long options may be
//! abbreviated, and usage errors have GNU's wording.
//!
//! Only GNU's own options may be abbreviated, so that no flag of ours, present or future, can
//! change what `--b` or `--te` means in someone's script.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::cmd::common::usage::UsageError;

/// The long options of a GNU command, in the order in which it lists them for an ambiguous prefix.
#[derive(Clone, Copy)]
pub struct GnuOptions(&'static str);

/// The options that take a value, which may follow a prefix and `=`.
const WITH_VALUE: [&str; 2] = ["--length", "--algorithm"];

impl GnuOptions {
    pub const SUM: Self = Self(
        "--check --ignore-missing --quiet --status --warn --strict --tag --zero --binary --text \
         --help --version",
    );
    pub const B2SUM: Self = Self(
        "--length --check --ignore-missing --quiet --status --warn --strict --tag --zero --binary \
         --text --help --version",
    );
    pub const CKSUM: Self = Self(
        "--length --check --ignore-missing --quiet --status --warn --strict --tag --zero \
         --algorithm --base64 --debug --raw --untagged --binary --text --help --version",
    );

    fn candidates(self, prefix: &str) -> Vec<&'static str> {
        let options = self.0.split(' ');
        options
            .filter(|option| option.starts_with(prefix))
            .collect()
    }

    /// Replaces each unique prefix of an option with the full option: `--ch` becomes `--check`.
    /// `arguments` are those after the command's name.
    pub fn expand_abbreviations(self, arguments: &mut [OsString]) {
        for argument in arguments
            .iter_mut()
            .take_while(|argument| *argument != "--")
        {
            let Some(text) = argument.to_str().filter(|text| text.starts_with("--")) else {
                continue;
            };
            let (prefix, value) = text.split_at(text.find('=').unwrap_or(text.len()));
            if let [only] = self.candidates(prefix)[..]
                && (value.is_empty() || WITH_VALUE.contains(&only))
            {
                *argument = format!("{only}{value}").into();
            }
        }
    }

    /// Rewrites clap's `error` about `arguments` as GNU would put it.
    pub fn reword(self, error: &clap::Error, arguments: &[OsString]) -> UsageError {
        let text = |kind| match error.get(kind) {
            Some(ContextValue::String(text)) => text.as_str(),
            _ => "",
        };
        let option = without_value_name(text(ContextKind::InvalidArg));
        let value = text(ContextKind::InvalidValue);
        UsageError(match error.kind() {
            ErrorKind::UnknownArgument if option.starts_with("--") => {
                self.unknown_long_option(option, arguments)
            }
            ErrorKind::UnknownArgument => format!(
                "invalid option -- {}",
                quoted(option.get(1..).unwrap_or_default())
            ),
            ErrorKind::TooManyValues => format!("option '{option}' doesn't allow an argument"),
            ErrorKind::InvalidValue if value.is_empty() => missing_value(option, arguments),
            ErrorKind::InvalidValue | ErrorKind::ValueValidation => {
                let detail = match (
                    error.get(ContextKind::ValidValue),
                    std::error::Error::source(error),
                ) {
                    (Some(ContextValue::Strings(valid)), _) => {
                        format!("\nValid arguments are:\n  - '{}'", valid.join("'\n  - '"))
                    }
                    (_, Some(cause)) => format!(": {}", printable(&cause.to_string())),
                    _ => String::new(),
                };
                format!("invalid argument {} for '{option}'{detail}", quoted(value))
            }
            ErrorKind::ArgumentConflict => {
                // clap lists every conflicting option that was given. Naming the first is enough.
                let other = match error.get(ContextKind::PriorArg) {
                    Some(ContextValue::Strings(several)) => {
                        several.first().map_or("", String::as_str)
                    }
                    _ => text(ContextKind::PriorArg),
                };
                format!(
                    "{option} cannot be combined with {}",
                    without_value_name(other)
                )
            }
            other => other.to_string(),
        })
    }

    /// Returns GNU's message for a long option that clap does not know. clap's `name` lacks any
    /// `=VALUE`, but GNU prints the whole argument, so it is looked up in `arguments`.
    fn unknown_long_option(self, name: &str, arguments: &[OsString]) -> String {
        let mut typed = arguments.iter().map(|argument| argument.to_string_lossy());
        let typed = typed.find(|typed| typed.split('=').next() == Some(name));
        let typed = quoted(typed.as_deref().unwrap_or(name));
        match self.candidates(name)[..] {
            [] => format!("unrecognized option {typed}"),
            [only] => format!("option '{only}' doesn't allow an argument"),
            ref several => format!(
                "option {typed} is ambiguous; possibilities: '{}'",
                several.join("' '")
            ),
        }
    }
}

/// Returns GNU's message for `option` without its value. That depends on whether the last of the
/// `arguments` was the option's short form.
fn missing_value(option: &str, arguments: &[OsString]) -> String {
    match arguments.last().map(|last| last.as_encoded_bytes()) {
        Some(short @ [b'-', .., letter])
            if !short.starts_with(b"--") && option.as_bytes().get(2) == Some(letter) =>
        {
            format!("option requires an argument -- '{}'", char::from(*letter))
        }
        _ => format!("option '{option}' requires an argument"),
    }
}

/// Turns clap's name for an option, such as `--format <FORMAT>`, into `--format`.
fn without_value_name(option: &str) -> &str {
    option.split_once(" <").map_or(option, |(name, _)| name)
}

pub fn quoted(text: &str) -> String {
    format!("'{}'", printable(text))
}

/// Escapes control characters, which a file name that was mistaken for an option may hold.
fn printable(text: &str) -> String {
    match text.contains(char::is_control) {
        true => text.escape_debug().to_string(),
        false => text.into(),
    }
}
