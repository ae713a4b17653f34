//! `hashkit split`: validates the flags, opens an output for each part, and runs a [`SplitJob`].
//! The files of the parts are put in place only when all of them are complete.

mod args;
mod parts;

use anyhow::anyhow;

pub use self::args::Args;
use self::parts::Parts;
use super::common::output::Output;
use super::common::quote::quote_path;
use super::common::usage::refuse;
use super::common::{Context, Status, report};
use super::records::passes::{Passes, require_header_flag};
use super::records::{field_list, summary, values};
use crate::engine::data::records::ReadPlan;
use crate::engine::data::sample::{FieldRoles, SampleExtractor};
use crate::engine::data::split::{SplitError, SplitJob, SplitMethod};
use crate::engine::data::writer::RecordWriter;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    refuse_conflicts(&args)?;
    let (parts, is_random) = (Parts::parse(&args)?, is_random(&args));
    let extractor = SampleExtractor::new(FieldRoles {
        group: field_list(&args.group_by),
        key: values::key(&args.key, args.salt.as_deref(), context.dispatch),
        ..FieldRoles::default()
    });
    let inputs = values::inputs(args.files);
    let plan = (args.records).plan(extractor.requests(), &inputs, context.dispatch)?;
    require_header_flag(&args.records, &plan, "put a wrong row in some part")?;
    let seed = values::random_seed(args.seed.as_deref(), context.dispatch)?;
    let mut writers = parts.open(&inputs, &context.compression_pool())?;

    let passes = Passes::start(context);
    let takes = &parts.takes;
    let job = SplitJob {
        inputs: passes.inputs(&inputs, &plan),
        extractor: &extractor,
        shares: &parts.shares,
        method: match (args.key.is_empty(), args.balance) {
            (true, _) => SplitMethod::Exact { takes },
            (false, false) => SplitMethod::ByKey,
            (false, true) => SplitMethod::Balanced,
        },
        max_groups: values::max_groups(args.max_groups),
        seed: &seed,
        shuffle_memory: (args.shuffle).then(|| values::shuffle_memory(args.memory)),
    };
    let counts = (job.run(&mut writers)).map_err(|error| explain(error, &passes, &plan))?;
    drop(passes);

    let sizes: Vec<_> = writers.iter().map(RecordWriter::written).collect();
    Output::finish_all(writers.into_iter().map(RecordWriter::into_output))?;
    summary::report_skipped(counts.skipped);
    if args.stats {
        report::line(format_args!(
            "records read: {}",
            counts.offered + counts.skipped
        ));
        for (path, size) in parts.paths.iter().zip(&sizes) {
            report::line(format_args!("records in {}: {size}", quote_path(path)));
        }
        report::line(format_args!(
            "records dropped: {}\nrecords skipped: {}\nrepeat with: {}",
            counts.offered - sizes.iter().sum::<u64>(),
            counts.skipped,
            summary::repeating_flags(&seed, !is_random)
        ));
    }
    Ok(Status::Success)
}

/// Returns whether the split uses random numbers, and so has a use for a seed.
fn is_random(args: &Args) -> bool {
    args.key.is_empty() || args.balance || args.shuffle
}

fn explain(error: SplitError, passes: &Passes, plan: &ReadPlan) -> anyhow::Error {
    match error {
        SplitError::Pass(error) => passes.explain(error, plan),
        SplitError::TooFewRecords { found, needed } => {
            anyhow!("too few records: the parts need {needed}, and the input has {found}")
        }
        SplitError::FilteredKeys(error) => error.into(),
        SplitError::TooManyToBalance { limit } => anyhow!(
            "--balance can weigh at most {limit} pairs of a group and a part; \
             make fewer parts, or give -g a field with fewer values"
        ),
    }
}

#[rustfmt::skip]
fn refuse_conflicts(args: &Args) -> anyhow::Result<()> {
    let (group, key, take) = (!args.group_by.is_empty(), !args.key.is_empty(), !args.take.is_empty());
    refuse([
        (args.to.is_empty() && args.folds.is_empty() && !take, "say which parts to write: --to SHARE PATH, --take N PATH or --folds N PATTERN"),
        (!args.folds.is_empty() && (take || !args.to.is_empty()), "--folds cannot combine with --to or --take: the folds hold every record"),
        (take && group, "--take and -g cannot combine: a number of records cannot be the same share of every group (give --to a share)"),
        (take && key, "--take and -k cannot combine: whole keys need not add up to N records (give --to a share)"),
        (args.balance && !key, "--balance needs -k, whose values it keeps whole (without -k, the shares are exact already)"),
        (group && key && !args.balance, "-g and -k need --balance: a hash of the key alone cannot keep the shares of each group"),
        (args.salt.is_some() && !key, values::SALT_WITHOUT_KEY),
        (args.salt.is_some() && args.balance, "--salt and --balance cannot combine: no hash decides the parts (for another split, use --seed)"),
        (args.salt.as_ref().is_some_and(|salt| salt.is_empty()), values::EMPTY_SALT),
        (args.seed.is_some() && !is_random(args), values::KEY_WITH_SEED),
        (args.memory.is_some() && !args.shuffle, "--memory needs --shuffle, without which no record is held"),
        (args.max_groups.is_some() && !(group || args.balance), "--max-groups needs -g or --balance, whose groups it limits"),
        (args.records.missing.is_some() && !(group || key), "--missing needs -g or -k, which name the field that may be missing"),
    ])
}
