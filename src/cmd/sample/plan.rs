//! Turns the flags of `sample` into a validated [`Plan`], or says why they cannot go together. No
//! file is opened here.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{bail, ensure};

use super::args::{Args, MethodArg};
use super::explain;
use crate::cmd::common::Context;
use crate::cmd::common::usage::refuse;
use crate::cmd::records::{OutputArgs, field_list, field_name, last_field, values};
use crate::engine::data::records::{FieldName, ReadPlan};
use crate::engine::data::sample::{
    FieldRoles, KeepRule, Method, MethodRequest, SHAPE_RULE, SampleError, SampleExtractor,
    SampleSettings, SeedUse, Strategy, TimeField, TimeUnit, TimeWindows,
};
use crate::engine::data::writer::Annotations;
use crate::engine::hash::random::Seed;
use crate::engine::io::input::Input;

pub struct Plan {
    pub mode: SampleMode,
    pub inputs: Vec<Input>,
    pub read: ReadPlan,
    pub extractor: SampleExtractor,
    /// The parts of `read` and `extractor` that a saved state stores.
    pub settings: SampleSettings,
    pub is_keyed: bool,
    pub seed: Seed,
    pub max_groups: usize,
    pub duration: Option<Duration>,
    pub output: OutputArgs,
    pub save: Option<PathBuf>,
    pub shuffle: bool,
    pub sorts_groups: bool,
    pub annotations: Annotations,
    pub stats: bool,
}

pub enum SampleMode {
    /// `-n`: one sample, written when the input ends.
    Fixed { size: u64, strategy: Strategy },
    /// `-n --every` without `--time`: a sample for each window of wall-clock time.
    Clock { size: u64, every: Duration },
    /// `-p`: each record is decided on as it arrives.
    Rate { rate: f64, rest: Option<PathBuf> },
    /// `--merge`: the inputs are saved states.
    Merge { size: Option<u64> },
}

impl Plan {
    pub fn new(args: Args, context: &Context) -> anyhow::Result<Self> {
        refuse_conflicts(&args)?;
        let inputs = values::inputs(args.files.clone());
        let annotations = Annotations {
            numbers: args.line_number,
            weight: args.add_weight.clone().map(|name| FieldName(name.into())),
        };
        // With `--merge`, the inputs are states, whose file names do not imply a record format.
        let syntax = args
            .records
            .format
            .syntax(if args.merge { &[] } else { &inputs })?;
        let roles = FieldRoles {
            weight: last_field("-w", &args.weight),
            group: field_list(&args.group_by),
            by_shape: args.by_shape,
            key: values::key(&args.key, args.salt.as_deref(), context.dispatch),
            time: args
                .time
                .as_deref()
                .zip(args.every)
                .map(|(name, length)| TimeField {
                    name: field_name(name),
                    windows: TimeWindows {
                        length,
                        unit: args.time_unit.unwrap_or(TimeUnit::Seconds),
                    },
                    pattern: args.time_format.clone(),
                }),
            is_time_unit_given: args.time_unit.is_some(),
            keep: KeepRule::normalize(args.keep.clone()),
            added_key: annotations.weight.clone().filter(|_| syntax.has_keys()),
        };
        let extractor = SampleExtractor::new(roles.clone());
        let read = match args.merge {
            true => args
                .records
                .plan_for_states(extractor.requests(), context.dispatch)?,
            false => args
                .records
                .plan(extractor.requests(), &inputs, context.dispatch)?,
        };
        let settings = SampleSettings {
            format: read.format.clone(),
            replace: args.replace,
            weight: roles.weight,
            group: roles.group,
            shape_rule: args.by_shape.then_some(SHAPE_RULE),
            time: roles.time,
            keep: roles.keep,
        };
        let mode = mode(&args, &settings, &annotations, &inputs)?;
        settings.spec(args.count.unwrap_or(0)).checked()?;
        if !args.merge {
            settings
                .check_annotations(&annotations)
                .map_err(explain::sample_error)?;
            ensure!(
                !args.sort_groups || settings.weight.is_none() || args.replace,
                SampleError::UnknownGroupSizes
            );
        }
        Ok(Self {
            mode,
            inputs,
            read,
            extractor,
            settings,
            is_keyed: roles.key.is_some(),
            seed: values::random_seed(args.seed.as_deref(), context.dispatch)?,
            max_groups: values::max_groups(args.max_groups),
            duration: args.duration,
            output: args.output,
            save: args.save,
            shuffle: args.shuffle,
            sorts_groups: args.sort_groups,
            annotations,
            stats: args.stats,
        })
    }
}

fn mode(
    args: &Args,
    settings: &SampleSettings,
    annotations: &Annotations,
    inputs: &[Input],
) -> anyhow::Result<SampleMode> {
    let request = MethodRequest {
        method: match args.method {
            None | Some(MethodArg::Auto) => Method::Auto,
            Some(MethodArg::Stream) => Method::Stream,
            Some(MethodArg::Seek) => Method::Seek,
        },
        seed_use: match (&args.seed, args.stats) {
            (Some(_), _) => SeedUse::Given,
            (None, true) => SeedUse::Reported,
            (None, false) => SeedUse::Hidden,
        },
        settings,
        annotations,
        inputs,
        has_windows: args.every.is_some(),
        saves_state: args.save.is_some(),
        has_deadline: args.duration.is_some(),
    };
    Ok(match (args.count, args.rate) {
        (size, _) if args.merge => SampleMode::Merge { size },
        (Some(size), _) => {
            let strategy = (request.strategy()).map_err(explain::seek_obstacle)?;
            match args.every.filter(|_| args.time.is_none()) {
                Some(every) => SampleMode::Clock { size, every },
                None => SampleMode::Fixed { size, strategy },
            }
        }
        (_, Some(rate)) => SampleMode::Rate {
            rate,
            rest: args.rest.clone(),
        },
        (None, None) => bail!("say how much to sample: -n N for a number, or -p RATE for a share"),
    })
}

#[rustfmt::skip]
fn refuse_conflicts(args: &Args) -> anyhow::Result<()> {
    let (rate, key, save) = (args.rate.is_some(), !args.key.is_empty(), args.save.is_some());
    let (weight, group) = (!args.weight.is_empty(), !args.group_by.is_empty());
    let (every, time, add_weight) = (args.every.is_some(), args.time.is_some(), args.add_weight.is_some());
    let reads_fields = weight || group || key || time || !args.keep.is_empty() || add_weight;
    refuse([
        (rate && args.count.is_some(), "-n and -p cannot combine: one fixes the number of records, the other their share"),
        (rate && args.replace, "-r needs -n: -p decides each record once"),
        (rate && weight, "-w needs -n: -p gives every record the same chance"),
        (rate && group, "-g needs -n: -p already takes the same share of every group (to keep whole groups, use -k)"),
        (rate && (args.by_shape || args.sort_groups), "--by-shape and --sort-groups need -n: -p already takes the same share of every kind"),
        (args.sort_groups && !(group || args.by_shape || args.merge), "--sort-groups needs -g or --by-shape, whose groups it sorts"),
        (save && args.sort_groups, "--save and --sort-groups cannot combine: a state has no order (sort when merging)"),
        (rate && (every || time), "--every and --time need -n: -p already takes the same share of every window"),
        (rate && args.shuffle, "--shuffle needs -n: -p writes each record as it arrives"),
        (rate && (save || args.merge), "--save and --merge need -n: samples taken with -p can simply be concatenated"),
        (rate && args.method == Some(MethodArg::Seek), "--method seek needs -n: -p decides on every record"),
        (key && !rate, "-k needs -p: a key's verdict cannot depend on how many others there are (for N of each value, use -g)"),
        (args.rest.is_some() && !rate, "--rest needs -p: with -n, no record is known to be left over until the input ends"),
        (args.rest.as_ref().is_some_and(|rest| rest == "-"), "--rest needs a file: standard output is for the chosen records"),
        (args.salt.is_some() && !key, values::SALT_WITHOUT_KEY),
        (args.salt.as_ref().is_some_and(|salt| salt.is_empty()), values::EMPTY_SALT),
        (key && args.seed.is_some(), values::KEY_WITH_SEED),
        (time && !every, "--time needs --every, which gives the length of a window"),
        (args.time_unit.is_some() && !time, "--time-unit needs --time, whose numbers it describes"),
        (args.time_format.is_some() && !time, "--time-format needs --time, whose times it describes"),
        (args.time_format.is_some() && args.time_unit.is_some(), "--time-format and --time-unit cannot combine: one describes dates, the other plain numbers"),
        (every && !time && (save || args.merge), "with --save or --merge, --every needs --time: windows of the clock are printed as they close"),
        (args.max_groups.is_some() && !(group || args.by_shape || time || args.merge), "--max-groups needs -g, --by-shape or --time, whose groups it limits"),
        (args.records.missing.is_some() && !(reads_fields || args.merge), "--missing needs -w, -g, -k, --time or --keep, which name the field that may be missing"),
        (args.add_weight.as_ref().is_some_and(String::is_empty), "the NAME of --add-weight is empty; was a variable unset?"),
        (save && args.output.file().is_some(), "--save and -o cannot combine: the state is written in place of the sample"),
        (save && args.shuffle, "--save and --shuffle cannot combine: a state has no order (shuffle when merging)"),
        (save && args.line_number, "--save and --line-number cannot combine: a state always has the numbers (ask for them when merging)"),
        (save && add_weight, "--save and --add-weight cannot combine: weights depend on all the states (add them when merging)"),
        (args.merge && args.method == Some(MethodArg::Seek), "--merge and --method seek cannot combine: states are read whole"),
        (args.merge && args.duration.is_some(), "--merge and --duration cannot combine: states are read whole"),
    ])
}
