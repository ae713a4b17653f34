//! `hashkit split`: validates the flags, opens an output for each part, and runs a [`SplitJob`].
//! The files of the parts are put in place only when all of them are complete.

mod args;

use std::ffi::OsString;
use std::path::Path;

use anyhow::{anyhow, bail, ensure};

pub use self::args::Args;
use super::common::output::Output;
use super::common::quote::{quote, quote_path};
use super::common::{Context, Status, report};
use super::records::{self, field_list, first_that_holds};
use super::sample::{explain, summary, values};
use crate::engine::data::records::FieldSyntax;
use crate::engine::data::sample::{FieldRoles, SampleExtractor};
use crate::engine::data::share::{Share, Shares};
use crate::engine::data::split::{DealError, SplitError, SplitJob};
use crate::engine::data::writer::{Annotations, RecordWriteError, RecordWriter};
use crate::engine::hash::random::Purpose;
use crate::engine::io::input::Input;
use crate::engine::io::output::{Claims, Delivery};
use crate::engine::sys::stop::Stop;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    if let Some(conflict) = conflict(&args) {
        bail!(conflict);
    }
    let (shares, paths) = parts(&args.to)?;
    let is_keyed = !args.key.is_empty();
    let extractor = SampleExtractor::new(FieldRoles {
        group: field_list(&args.group_by),
        key: values::key(&args.key, args.salt.as_deref(), context.dispatch),
        ..FieldRoles::default()
    });
    let inputs = values::inputs(args.files);
    let plan = args
        .records
        .plan(extractor.requests(), &inputs, context.dispatch)?;
    let layout = plan.format.layout;
    ensure!(
        layout.has_header || args.records.format.no_header || !is_table(layout.syntax),
        "say whether the table has a header, with -H or --no-header: a wrong guess would put a wrong row in some part"
    );
    let seed = values::random_seed(args.seed.as_deref(), context.dispatch)?;
    let mut writers = open_outputs(&paths, &inputs)?;

    let progress = context.progress();
    let job = SplitJob {
        inputs: &inputs,
        plan: &plan,
        extractor: &extractor,
        threads: context.threads().get(),
        allow_mapping: context.allow_mapping,
        spool_directory: &std::env::temp_dir(),
        meter: progress.meter(),
        warn: &|input, warning| records::warn(input, &plan, warning),
    };
    let counts = match is_keyed {
        true => job.by_key(&shares, &mut writers),
        false => {
            let max_groups = values::max_groups(args.max_groups);
            job.exactly(
                &shares,
                max_groups,
                seed.stream(Purpose::Split),
                &mut writers,
            )
        }
    };
    let counts = counts.map_err(|error| split_error(error, &job))?;
    drop(progress);

    let sizes: Vec<_> = writers.iter().map(RecordWriter::written).collect();
    Output::finish_all(writers.into_iter().map(RecordWriter::into_output))?;
    summary::report_skipped(counts.skipped);
    if args.stats {
        report::line(format_args!(
            "records read: {}",
            counts.offered + counts.skipped
        ));
        for (path, size) in paths.iter().zip(&sizes) {
            report::line(format_args!("records in {}: {size}", quote_path(path)));
        }
        report::line(format_args!(
            "records dropped: {}\nrecords skipped: {}\nrepeat with: {}",
            counts.offered - sizes.iter().sum::<u64>(),
            counts.skipped,
            summary::repeating_flags(&seed, is_keyed)
        ));
    }
    Ok(Status::Success)
}

/// Returns whether the syntax is CSV or TSV, including a plain `-d` with a comma, semicolon or tab.
/// Other delimiters are typical of logs and lists, which have no header row.
fn is_table(syntax: FieldSyntax) -> bool {
    matches!(
        syntax,
        FieldSyntax::Csv(_) | FieldSyntax::Delimited(b',' | b';' | b'\t')
    )
}

fn split_error(error: SplitError<'_>, job: &SplitJob<'_>) -> anyhow::Error {
    match error {
        SplitError::Unreadable(input, error) => explain::named(input.name(), &error),
        SplitError::NotSpooled(input, error) => anyhow!(
            "{}, while copying it to a temporary file in {} (TMPDIR moves that)",
            explain::named(input.name(), &error),
            quote_path(job.spool_directory)
        ),
        SplitError::InRecords(input, error) => {
            records::explain(input, job.plan, error, |error, line| match error {
                DealError::Write(_) => deal_error(error),
                DealError::Record(error) => records::record_error(input, line, job.plan, &error),
                _ => anyhow!("{} {}", records::place(input, line), deal_error(error)),
            })
        }
        SplitError::Changed(input) => {
            explain::named(input.name(), &deal_error(DealError::InputChanged))
        }
        SplitError::Other(error) => deal_error(error),
    }
}

/// Adds the remedy to `error`, if there is one.
fn deal_error(error: DealError) -> anyhow::Error {
    let remedy = match error {
        DealError::Write(RecordWriteError::Io(error)) => return error.into(),
        DealError::Write(_) | DealError::Record(_) => return error.into(),
        DealError::TooManyGroups(_) => explain::TOO_MANY_GROUPS_REMEDY,
        DealError::InputChanged => "split a copy, or give -k, which needs one pass",
        DealError::PrefilteredKeys { .. } => "give this split a --salt that no earlier step used",
    };
    anyhow!("{error}; {remedy}")
}

/// Returns the message for the first combination of flags that is not allowed.
#[rustfmt::skip]
fn conflict(args: &Args) -> Option<&'static str> {
    let (group, key) = (!args.group_by.is_empty(), !args.key.is_empty());
    first_that_holds([
        (group && key, "-g and -k cannot combine: a key's part cannot depend on how many others its group has"),
        (args.salt.is_some() && !key, values::SALT_WITHOUT_KEY),
        (args.salt.as_ref().is_some_and(|salt| salt.is_empty()), values::EMPTY_SALT),
        (key && args.seed.is_some(), values::KEY_WITH_SEED),
        (args.max_groups.is_some() && !group, "--max-groups needs -g, whose groups it limits"),
        (args.records.missing.is_some() && !(group || key), "--missing needs -g or -k, which name the field that may be missing"),
    ])
}

/// Parses `to`, which holds the SHARE and the PATH of each `--to` in turn.
fn parts(to: &[OsString]) -> anyhow::Result<(Shares, Vec<&Path>)> {
    let (mut shares, mut paths) = (Vec::<Share>::new(), Vec::new());
    for [share, path] in to.as_chunks().0 {
        let invalid = |error| anyhow!("--to {}: {error}", quote(share.as_encoded_bytes()));
        shares.push(share.to_string_lossy().parse().map_err(invalid)?);
        paths.push(Path::new(path));
    }
    Ok((Shares::new(&shares)?, paths))
}

/// Opens a writer for each path. All paths are checked against the inputs and each other first.
fn open_outputs(paths: &[&Path], inputs: &[Input]) -> anyhow::Result<Vec<RecordWriter<Output>>> {
    let mut claims = Claims::new(inputs);
    let claim = |path: &&Path| {
        claims
            .operand(path)
            .map_err(|error| explain::named(path, &error))
    };
    let destinations: Vec<_> = paths.iter().map(claim).collect::<Result<_, _>>()?;
    let open = |destination| {
        let output = Output::open(destination, Delivery::Atomic, &Stop::never())?;
        Ok(RecordWriter::new(output, Annotations::default()))
    };
    destinations.into_iter().map(open).collect()
}
