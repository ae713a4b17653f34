//! Words a fault for the user: where it was, and which flag or tool gets past it.

use anyhow::anyhow;

use crate::cmd::common::quote::quote_path;
use crate::cmd::common::report;
use crate::cmd::records;
use crate::engine::input::Input;
use crate::engine::records::{ReadError, ReadPlan, RecordFormat};
use crate::engine::sample::{Fault, Recipe, StateError};

pub fn failure(input: &Input, plan: &ReadPlan, error: ReadError<Fault>) -> anyhow::Error {
    records::explain(input, plan, error, |cause, line| {
        fault(input, line, plan, cause)
    })
}

fn fault(input: &Input, line: Option<u64>, plan: &ReadPlan, fault: Fault) -> anyhow::Error {
    let remedy = match fault {
        Fault::Write(error) => return error.into(),
        Fault::Record(error) => return records::record_error(input, line, plan, &error),
        Fault::WeightOverflow => "; scale them down",
        Fault::TooManyGroups { .. } => "; --max-groups moves the limit",
        _ => "",
    };
    anyhow!(
        "{} {}{remedy}",
        records::place(input, line),
        report::cause(&fault)
    )
}

pub fn state_error(input: &Input, plan: &ReadPlan, error: StateError) -> anyhow::Error {
    let remedy = match error {
        StateError::Fault(cause) => return fault(input, None, plan, cause),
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
    match flag_list(recipe) {
        flags if flags.is_empty() => "no flags".into(),
        flags => flags.join(" "),
    }
}

pub fn flag_list(recipe: &Recipe) -> Vec<String> {
    let Recipe {
        layout,
        replace,
        weight,
        group,
    } = recipe;
    let switch = |given: bool, flag: &str| given.then(|| flag.to_owned());
    let flags = [
        switch(*replace, "-r"),
        weight.as_ref().map(|name| format!("-w {name}")),
        group.as_ref().map(|name| format!("-g {name}")),
    ];
    let format = records::flag_list(&RecordFormat::of(*layout));
    flags.into_iter().flatten().chain(format).collect()
}
