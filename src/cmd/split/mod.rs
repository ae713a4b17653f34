//! `hashkit split`: deals the records of the inputs out to several outputs.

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
use crate::engine::input::Input;
use crate::engine::output::{Claims, Delivery};
use crate::engine::random::Purpose;
use crate::engine::records::FieldSyntax;
use crate::engine::sample::{
    Annotations, FieldRoles, RecordWriter, SampleError, SampleExtractor, Share, Shares, SplitError,
    SplitJob,
};
use crate::engine::stop::Stop;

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
        spool_folder: &std::env::temp_dir(),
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
    let counts = counts.map_err(|error| explained(error, &job))?;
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

/// CSV and TSV, however they are asked for. Other delimiters are for logs and lists.
fn is_table(syntax: FieldSyntax) -> bool {
    matches!(
        syntax,
        FieldSyntax::Csv(_) | FieldSyntax::Delimited(b',' | b';' | b'\t')
    )
}

fn explained(error: SplitError<'_>, job: &SplitJob<'_>) -> anyhow::Error {
    match error {
        SplitError::Unreadable(input, error) => explain::named(input.name(), &error),
        SplitError::NotSpooled(input, error) => anyhow!(
            "{}, while copying it to a temporary file in {} (TMPDIR moves that)",
            explain::named(input.name(), &error),
            quote_path(job.spool_folder)
        ),
        SplitError::InRecords(input, error) => explain::read_error(input, job.plan, error),
        SplitError::Changed(input) => explain::named(
            input.name(),
            &explain::sample_error(SampleError::InputChanged),
        ),
        SplitError::Other(error) => explain::sample_error(error),
    }
}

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

/// `to` has the two values of each `--to`, end to end.
fn parts(to: &[OsString]) -> anyhow::Result<(Shares, Vec<&Path>)> {
    let (mut shares, mut paths) = (Vec::<Share>::new(), Vec::new());
    for [share, path] in to.as_chunks().0 {
        let invalid = |error| anyhow!("--to {}: {error}", quote(share.as_encoded_bytes()));
        shares.push(share.to_string_lossy().parse().map_err(invalid)?);
        paths.push(Path::new(path));
    }
    Ok((Shares::new(&shares)?, paths))
}

/// Opens none until all have been allowed.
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
