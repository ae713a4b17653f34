//! Words a fault for the user: where it was, and which flag or tool gets past it.

use anyhow::anyhow;

use crate::cmd::common::quote::quote_path;
use crate::cmd::common::report;
use crate::engine::input::{Input, InputError};
use crate::engine::records::{FieldName, Format, Layout, Unusable};
use crate::engine::sample::{Failure, Fault, Recipe, StateError};

pub fn failure(input: &Input, layout: Layout, failure: impl Into<Failure>) -> anyhow::Error {
    let Failure { line, fault } = failure.into();
    if let Fault::Write(error) = fault {
        return error.into();
    }
    let name = quote_path(input.name());
    let remedy = field_remedy(&fault, line, layout).or_else(|| remedy(&fault).map(String::from));
    let remedy = remedy.map(|remedy| format!("; {remedy}"));
    let line = line
        .map(|line| format!(" line {line}:"))
        .unwrap_or_default();
    let (cause, remedy) = (report::cause(&fault), remedy.unwrap_or_default());
    anyhow!("{name}:{line} {cause}{remedy}")
}

/// A remedy that holds only for some fields, lines or formats.
fn field_remedy(fault: &Fault, line: Option<u64>, layout: Layout) -> Option<String> {
    let is_json = layout.format == Format::JsonLines;
    match fault {
        Fault::NumberAsName { column, .. } => Some(format!("give {column} for that column")),
        Fault::UnusableField {
            name,
            why: Unusable::Absent,
        } if is_json => dotted_path(name).map(|path| format!("a path is written as {path}")),
        Fault::UnusableField {
            why: Unusable::NotANumber(_),
            ..
        } if line == Some(1) && !layout.has_header && !is_json => {
            Some("--missing skip leaves such records out, and -H a header".into())
        }
        _ => None,
    }
}

/// The path that `name` means, if it is written for jq, as `.u.id` and `u[0]` are.
fn dotted_path(name: &FieldName) -> Option<FieldName> {
    let steps = name.0.split(|byte| b".[]\"".contains(byte));
    let steps: Vec<_> = steps.filter(|step| !step.is_empty()).collect();
    let path = FieldName(steps.join(&b'.'));
    (path != *name && !steps.is_empty()).then_some(path)
}

fn remedy(fault: &Fault) -> Option<&'static str> {
    Some(match fault {
        Fault::Input(InputError::SavedSample) => "add --merge to read it",
        Fault::RecordTooLong { .. } => "--max-record moves the limit",
        Fault::CarriageReturns => r"convert them with tr '\r' '\n'",
        Fault::UnknownField { names, .. } if names.len() == 1 => {
            "if those are several names, give their delimiter with -d, --csv or --tsv"
        }
        Fault::OtherDelimiter(_) => "give the delimiter with -d (for a single column, -d ,)",
        Fault::AmbiguousField { .. } => "give the number instead",
        Fault::UnusableField { .. } => "--missing skip leaves such records out",
        Fault::WeightOverflow => "scale them down",
        Fault::TooManyGroups { .. } => "--max-groups moves the limit",
        _ => return None,
    })
}

pub fn state_error(input: &Input, layout: Layout, error: StateError) -> anyhow::Error {
    let remedy = match error {
        StateError::Fault(fault) => return failure(input, layout, fault),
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
    let format = match layout.format {
        Format::Blanks => None,
        Format::Delimited(b'\t') => Some("--tsv".into()),
        Format::Delimited(byte) => Some(format!("-d '{}'", byte.escape_ascii())),
        Format::Csv(b',') => Some("--csv".into()),
        Format::Csv(byte) => Some(format!("--csv -d '{}'", byte.escape_ascii())),
        Format::JsonLines => Some("--jsonl".into()),
    };
    let lines = layout.lines_per_record;
    let flags = [
        switch(*replace, "-r"),
        weight.as_ref().map(|name| format!("-w {name}")),
        group.as_ref().map(|name| format!("-g {name}")),
        switch(layout.has_header, "-H"),
        format,
        switch(layout.terminator == 0, "-z"),
        (lines > 1).then(|| format!("--lines-per-record {lines}")),
    ];
    flags.into_iter().flatten().collect()
}
