//! Turns the flags into a plan, or says why they cannot go together. Nothing is opened here.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, bail};

use super::args::{Args, Method, Missing};
use super::values;
use crate::cmd::common::Context;
use crate::engine::input::Input;
use crate::engine::kernel::tables::MARK;
use crate::engine::random::Seed;
use crate::engine::records::{FieldName, Fields, Format, Layout, Reading};
use crate::engine::sample::{Design, KeyHasher, Recipe};

const MAX_GROUPS: u64 = 10_000_000;

pub struct Plan {
    pub job: Job,
    pub inputs: Vec<Input>,
    pub reading: Reading,
    /// The part of `reading` that a saved state remembers.
    pub recipe: Recipe,
    pub seed: Seed,
    pub max_groups: usize,
    pub duration: Option<Duration>,
    pub save: Option<PathBuf>,
    pub shuffle: bool,
    pub line_number: bool,
    pub stats: bool,
}

pub enum Job {
    /// `method` is `Stream` wherever seeking is ruled out.
    Fixed {
        size: u64,
        method: Method,
    },
    Rate {
        rate: f64,
        rest: Option<PathBuf>,
    },
    Merge {
        size: Option<u64>,
    },
}

impl Plan {
    pub fn new(args: Args, context: &Context) -> anyhow::Result<Self> {
        if let Some(conflict) = first_that_holds(conflicts(&args)) {
            bail!(conflict);
        }
        let job = match (args.count, args.rate) {
            (size, _) if args.merge => Job::Merge { size },
            (Some(size), _) => Job::Fixed {
                size,
                method: method(&args)?,
            },
            (_, Some(rate)) => Job::Rate {
                rate,
                rest: args.rest.clone(),
            },
            (None, None) => {
                bail!("say how much to sample: -n N for a number, or -p RATE for a share")
            }
        };
        if let Some(size) = args.count {
            check_size(size, args.replace)?;
        }
        let reading = reading(&args, context);
        if !args.merge {
            check_field_names(&reading)?;
        }
        let seed = values::seed(args.seed.as_deref())?;
        let mut inputs: Vec<_> = args.files.into_iter().map(Input::from_operand).collect();
        if inputs.is_empty() {
            inputs.push(Input::Stdin);
        }
        Ok(Self {
            job,
            inputs,
            recipe: Recipe::of(&reading, args.replace),
            reading,
            seed: Seed::new(seed, context.dispatch).context("cannot get a random seed")?,
            max_groups: in_memory(args.max_groups.unwrap_or(MAX_GROUPS)),
            duration: args.duration,
            save: args.save,
            shuffle: args.shuffle,
            line_number: args.line_number,
            stats: args.stats,
        })
    }
}

pub fn check_size(size: u64, replace: bool) -> anyhow::Result<()> {
    let limit = Design::MOST_WITH_REPLACEMENT;
    if replace && size > limit {
        bail!("with -r, the limit on -n is {limit}, since every draw is held from the start");
    }
    Ok(())
}

fn in_memory(limit: u64) -> usize {
    limit.try_into().unwrap_or(usize::MAX)
}

fn first_that_holds(rules: impl IntoIterator<Item = (bool, &'static str)>) -> Option<&'static str> {
    rules
        .into_iter()
        .find_map(|(holds, text)| holds.then_some(text))
}

#[rustfmt::skip]
fn conflicts(args: &Args) -> impl IntoIterator<Item = (bool, &'static str)> {
    let (rate, key, save) = (args.rate.is_some(), args.key.is_some(), args.save.is_some());
    let (weight, group) = (args.weight.is_some(), args.group_by.is_some());
    let formats = [args.csv, args.tsv, args.jsonl].into_iter().filter(|&given| given).count();
    let delimiter = args.delimiter.is_some();
    [
        (rate && args.count.is_some(), "-n and -p cannot combine: one fixes the number of records, the other their share"),
        (rate && args.replace, "-r needs -n: -p decides each record once"),
        (rate && weight, "-w needs -n: -p gives every record the same chance"),
        (rate && group, "-g needs -n: -p already takes the same share of every group (to keep whole groups, use -k)"),
        (rate && args.shuffle, "--shuffle needs -n: -p writes each record as it arrives"),
        (rate && (save || args.merge), "--save and --merge need -n: samples taken with -p can simply be concatenated"),
        (rate && args.method == Some(Method::Seek), "--method seek needs -n: -p decides on every record"),
        (key && !rate, "-k needs -p: a key's verdict cannot depend on how many others there are (for N of each value, use -g)"),
        (args.rest.is_some() && !rate, "--rest needs -p: with -n, no record is known to be left over until the input ends"),
        (args.rest.as_ref().is_some_and(|rest| rest == "-"), "--rest needs a file: standard output has the chosen records"),
        (args.salt.is_some() && !key, "--salt needs -k, whose hash it changes (to repeat a random sample, use --seed)"),
        (key && args.seed.is_some(), "-k and --seed cannot combine: keys are hashed, not drawn (for another set of keys, use --salt)"),
        (args.max_groups.is_some() && !group && !args.merge, "--max-groups needs -g, whose groups it limits"),
        (args.missing.is_some() && !(weight || group || key || args.merge), "--missing needs -w, -g or -k, which name the field that may be missing"),
        (formats > 1, "--csv, --tsv and --jsonl cannot combine: the input has one format"),
        (delimiter && args.tsv, "-d and --tsv cannot combine: --tsv is -d with a tab"),
        (delimiter && args.jsonl, "-d and --jsonl cannot combine: JSON has no delimiter"),
        (args.csv && args.delimiter == Some(b'"'), "with --csv, -d cannot be the quote character"),
        (args.csv && lines_per_record(args) > 1, "--csv and --lines-per-record cannot combine: quotes decide where a CSV record ends"),
        (save && args.shuffle, "--save and --shuffle cannot combine: a state has no order (shuffle when merging)"),
        (save && args.line_number, "--save and --line-number cannot combine: a state always has the numbers (ask for them when merging)"),
        (args.merge && args.method == Some(Method::Seek), "--merge and --method seek cannot combine: states are read whole"),
        (args.merge && args.duration.is_some(), "--merge and --duration cannot combine: states are read whole"),
    ]
}

#[rustfmt::skip]
fn method(args: &Args) -> anyhow::Result<Method> {
    let obstacle = first_that_holds([
        (args.weight.is_some(), "-w: every weight must be read"),
        (args.group_by.is_some(), "-g: every group must be found"),
        (args.csv, "--csv: a line found at random may be the middle of a quoted field"),
        (lines_per_record(args) > 1, "--lines-per-record: a line found at random may be the middle of a record"),
        (args.line_number, "--line-number: lines are not counted"),
        (args.save.is_some(), "--save: merging needs to know how many records there were"),
        (args.duration.is_some(), "--duration: a seek that is cut short has fewer than N records"),
        (args.files.iter().filter(|file| *file == "-").count() > 1, "standard input named twice: it can be read only once"),
    ]);
    Ok(match (args.method.unwrap_or(Method::Auto), obstacle) {
        (Method::Seek, Some(obstacle)) => bail!("--method seek cannot combine with {obstacle}"),
        (Method::Auto, _) if obstacle.is_some() || args.seed.is_some() => Method::Stream,
        (method, _) => method,
    })
}

fn lines_per_record(args: &Args) -> u64 {
    args.lines_per_record.map_or(1, NonZeroU64::get)
}

fn reading(args: &Args, context: &Context) -> Reading {
    let format = match args.delimiter {
        delimiter if args.csv => Format::Csv(delimiter.unwrap_or(b',')),
        Some(delimiter) => Format::Delimited(delimiter),
        None if args.tsv => Format::Delimited(b'\t'),
        None if args.jsonl => Format::JsonLines,
        None => Format::Blanks,
    };
    let field = |name: &OsString| FieldName(name.as_encoded_bytes().to_vec());
    let salt = args.salt.as_deref().unwrap_or_default().as_encoded_bytes();
    let key = |name| (field(name), KeyHasher::new(salt, context.dispatch));
    Reading {
        layout: Layout {
            terminator: if args.zero_terminated { 0 } else { b'\n' },
            lines_per_record: lines_per_record(args),
            format,
            has_header: args.header,
        },
        fields: Fields {
            weight: args.weight.as_ref().map(field),
            group: args.group_by.as_ref().map(field),
            key: args.key.as_ref().map(key),
            skip_unusable: args.missing == Some(Missing::Skip),
        },
        assumes_comma: args.csv && args.delimiter.is_none(),
        max_record: in_memory(args.max_record),
        marker: context.dispatch.best(MARK),
    }
}

fn check_field_names(reading: &Reading) -> anyhow::Result<()> {
    let has_names = reading.layout.has_header || reading.layout.format == Format::JsonLines;
    for name in reading.fields.names() {
        if name.0.is_empty() {
            bail!("a FIELD cannot be empty");
        }
        if name.number().is_none() && !has_names {
            bail!("field {name} is not a number from 1; a name needs -H, and a path needs --jsonl");
        }
    }
    Ok(())
}
