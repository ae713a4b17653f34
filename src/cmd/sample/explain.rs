//! Words an error of sampling for the user: where it was, and which flag gets past it.

use std::fmt::Display;
use std::path::Path;

use anyhow::anyhow;

use super::args::time_unit_name;
use crate::cmd::common::quote::{quote, quote_path};
use crate::cmd::common::report;
use crate::cmd::records;
use crate::engine::input::Input;
use crate::engine::records::{ReadError, ReadPlan};
use crate::engine::sample::{Recipe, SampleError, StateError, TimeUnit};

pub fn named(path: &Path, error: &impl Display) -> anyhow::Error {
    anyhow!("{}: {}", quote_path(path), report::cause(error))
}

pub fn read_error(input: &Input, plan: &ReadPlan, error: ReadError<SampleError>) -> anyhow::Error {
    records::explain(input, plan, error, |error, line| {
        in_input(input, line, plan, error)
    })
}

fn in_input(
    input: &Input,
    line: Option<u64>,
    plan: &ReadPlan,
    error: SampleError,
) -> anyhow::Error {
    match error {
        SampleError::Write(error) => error.into(),
        SampleError::Record(error) => records::record_error(input, line, plan, &error),
        // These give the record's number, since a window may close while a later one is read.
        SampleError::NoObject { .. } | SampleError::WiderThanHeader { .. } => sample_error(error),
        error => anyhow!("{} {}", records::place(input, line), sample_error(error)),
    }
}

/// For an error that no one input is to blame for.
pub fn sample_error(error: SampleError) -> anyhow::Error {
    let remedy = match error {
        SampleError::Write(error) => return error.into(),
        SampleError::WeightOverflow => "scale them down",
        SampleError::TooManyGroups { .. } => "--max-groups moves the limit",
        SampleError::InputChanged => "split a copy, or give -k, which needs one pass",
        SampleError::ThinnedKeys { .. } => "give this split a --salt that no earlier step used",
        SampleError::NameTaken(_) | SampleError::NameUnfit(_) => "give --add-weight another NAME",
        _ => return error.into(),
    };
    anyhow!("{error}; {remedy}")
}

pub fn state_error(input: &Input, plan: &ReadPlan, error: StateError) -> anyhow::Error {
    let remedy = match error {
        StateError::Read(error) => return named(input.name(), &error),
        StateError::Sample(error) => return in_input(input, None, plan, error),
        StateError::NotAState => "; --merge reads the files that --save writes".into(),
        StateError::Incompatible {
            ref first,
            ref this,
        } => {
            format!(
                ": it has {}, and the first has {}",
                flags(this),
                flags(first)
            )
        }
        StateError::TooSmall { saved, .. } => {
            format!("; merge with -n {saved}, or save the shards with a larger -n")
        }
        StateError::SharedStream => {
            "; name each state once, and give each shard a --seed of its own, or none".into()
        }
        StateError::Version(_) | StateError::Damaged(_) => String::new(),
    };
    anyhow!("{}: {error}{remedy}", quote_path(input.name()))
}

/// The flags that make up `recipe`, in words.
pub fn flags(recipe: &Recipe) -> String {
    let flags = match flag_list(recipe) {
        flags if flags.is_empty() => "no flags".into(),
        flags => flags.join(" "),
    };
    match recipe.format.layout.terminator {
        b'\r' => format!("{flags} (and lines that end in CR alone)"),
        _ => flags,
    }
}

pub fn flag_list(recipe: &Recipe) -> Vec<String> {
    let mut flags = Vec::from_iter(recipe.replace.then(|| "-r".into()));
    flags.extend(recipe.weight.iter().map(|name| format!("-w {name}")));
    flags.extend(recipe.group.iter().map(|name| format!("-g {name}")));
    if let Some(time) = &recipe.time {
        flags.push(format!(
            "--every {}",
            humantime::format_duration(time.windows.length)
        ));
        flags.push(format!("--time {}", time.name));
        let pattern = time
            .pattern
            .iter()
            .map(|pattern| quote(pattern.as_str().as_bytes()));
        flags.extend(pattern.map(|pattern| format!("--time-format {pattern}")));
        if time.windows.unit != TimeUnit::Seconds {
            flags.push(format!("--time-unit {}", time_unit_name(time.windows.unit)));
        }
    }
    flags.extend((recipe.keep.iter()).map(|rule| format!("--keep {}", quote(rule.text()))));
    flags.extend(records::flag_list(&recipe.format));
    flags
}
