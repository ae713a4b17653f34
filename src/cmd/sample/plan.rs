//! Turns the flags into a plan, or says why they cannot go together. Nothing is opened here.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context as _, bail};

use super::args::{Args, Method};
use super::values;
use crate::cmd::common::Context;
use crate::cmd::records::last_field;
use crate::engine::input::Input;
use crate::engine::random::Seed;
use crate::engine::records::{FieldRequest, FieldSyntax, ReadPlan};
use crate::engine::sample::{Design, KeyHasher, Recipe, SampleFields};

const MAX_GROUPS: u64 = 10_000_000;

pub struct Plan {
    pub job: Job,
    pub inputs: Vec<Input>,
    pub reading: ReadPlan,
    pub fields: SampleFields,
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
        let (weight, group) = (
            last_field("-w", &args.weight),
            last_field("-g", &args.group_by),
        );
        let mut requests = Vec::new();
        let mut add = |request| {
            requests.push(request);
            requests.len() - 1
        };
        let salt = args.salt.as_deref().unwrap_or_default().as_encoded_bytes();
        let fields = SampleFields {
            weight: weight.clone().map(FieldRequest::one).map(&mut add),
            group: group.clone().map(FieldRequest::list).map(&mut add),
            key: last_field("-k", &args.key).map(|name| {
                (
                    add(FieldRequest::list(name)),
                    KeyHasher::new(salt, context.dispatch),
                )
            }),
        };
        let reading = match args.merge {
            true => args.records.plan_for_states(requests, context.dispatch)?,
            false => args.records.plan(requests, context.dispatch)?,
        };
        let (format, layout) = (&reading.format, reading.format.layout);
        let is_new = layout.syntax == FieldSyntax::Logfmt
            || layout.escape.is_some()
            || format.record_start.is_some()
            || format.skip_lines > 0
            || format.comment.is_some();
        if is_new && (args.save.is_some() || args.merge) {
            bail!(
                "a state cannot hold --logfmt, --escape, --record-start, --skip-lines or --comment"
            );
        }
        let seed = values::seed(args.seed.as_deref())?;
        let mut inputs: Vec<_> = args.files.into_iter().map(Input::from_operand).collect();
        if inputs.is_empty() {
            inputs.push(Input::Stdin);
        }
        Ok(Self {
            job,
            inputs,
            recipe: Recipe {
                layout,
                replace: args.replace,
                weight,
                group,
            },
            fields,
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
    let (rate, key, save) = (args.rate.is_some(), !args.key.is_empty(), args.save.is_some());
    let (weight, group) = (!args.weight.is_empty(), !args.group_by.is_empty());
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
        (args.records.missing.is_some() && !(weight || group || key || args.merge), "--missing needs -w, -g or -k, which name the field that may be missing"),
        (save && args.shuffle, "--save and --shuffle cannot combine: a state has no order (shuffle when merging)"),
        (save && args.line_number, "--save and --line-number cannot combine: a state always has the numbers (ask for them when merging)"),
        (args.merge && args.method == Some(Method::Seek), "--merge and --method seek cannot combine: states are read whole"),
        (args.merge && args.duration.is_some(), "--merge and --duration cannot combine: states are read whole"),
    ]
}

#[rustfmt::skip]
fn method(args: &Args) -> anyhow::Result<Method> {
    let obstacle = first_that_holds([
        (!args.weight.is_empty(), "-w: every weight must be read"),
        (!args.group_by.is_empty(), "-g: every group must be found"),
        (args.line_number, "--line-number: lines are not counted"),
        (args.save.is_some(), "--save: merging needs to know how many records there were"),
        (args.duration.is_some(), "--duration: a seek that is cut short has fewer than N records"),
        (args.files.iter().filter(|file| *file == "-").count() > 1, "standard input named twice: it can be read only once"),
    ]).or(args.records.format.seek_obstacle());
    Ok(match (args.method.unwrap_or(Method::Auto), obstacle) {
        (Method::Seek, Some(obstacle)) => bail!("--method seek cannot combine with {obstacle}"),
        (Method::Auto, _) if obstacle.is_some() || args.seed.is_some() => Method::Stream,
        (method, _) => method,
    })
}
