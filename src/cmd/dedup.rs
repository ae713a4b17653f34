//! `hashkit dedup`: its flags, the formats of its inputs, and the call to the engine's [`dedup`].

use std::ffi::OsString;

use anyhow::{Context as _, bail, ensure};
use clap::ValueHint;

use super::common::quote::quote_path;
use super::common::{Context, Status, report};
use super::records::passes::{Passes, require_header_flag};
use super::records::{OutputArgs, RecordArgs, field_list, first_that_holds, is_named_for_a_format};
use super::sample::{summary, values};
use crate::engine::data::dedup::{ExcludedKeys, KeyExtractor, dedup};
use crate::engine::data::records::ReadPlan;
use crate::engine::data::writer::{Annotations, RecordWriter};
use crate::engine::io::input::Input;
use crate::engine::io::output::Claims;
use crate::engine::sys::stop::Stop;

const LONG_ABOUT: &str = "\
Keep the first of each line or record, without sorting

Records are written as they arrive, byte for byte, below the header. All FILEs are one input, and \
archives are unpacked. Only a 128-bit hash of each key is held, which takes at most 40 bytes however \
long the records are.

A FILE named *.csv, *.tsv, *.jsonl or *.ndjson needs no format flag. A FIELD is a number from 1, a \
name in the header, a dotted path in JSON Lines, a key in logfmt, or 0 for the whole record.";

const AFTER_HELP: &str = "\
Examples:
  Each line once, in the order of its first appearance:
    hashkit dedup urls.txt
  The first row of each customer and day:
    hashkit dedup -k customer,day orders.csv
  Each text once, and none that is in the test set:
    hashkit dedup -k text shard-*.jsonl.gz --against test.jsonl -o train.jsonl.gz

Exit status:
  0  Every input was read, and the output is complete
  2  Anything else. The FILE of -o has not been replaced";

#[derive(clap::Args)]
#[command(long_about = LONG_ABOUT, after_long_help = AFTER_HELP, args_override_self = true)]
pub struct Args {
    /// The inputs. None, or -, is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<OsString>,

    /// Compare the value of FIELD instead of the whole record. a,b is several fields
    ///
    /// Quotes and escapes are decoded first. A JSON array or object is compared as it is written,
    /// but without the blanks between its tokens.
    #[arg(short, long, value_name = "FIELD")]
    key: Vec<OsString>,

    /// Also drop every record whose key is in FILE, as in a test set. Give it once for each file
    ///
    /// FILE is read first, with the same flags. With -k it may have another format, if its name
    /// says so. CSV and TSV then need -H, --no-header or a FIELD by name.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    against: Vec<OsString>,

    #[command(flatten)]
    output: OutputArgs,

    /// Report how many records were written, and why the others were not, on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    records: RecordArgs,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let files = values::inputs(args.files.clone());
    let against: Vec<Input> = (args.against.iter().cloned().map(Input::from_operand)).collect();
    if let Some(conflict) = conflict(&args, &files, &against) {
        bail!(conflict);
    }
    let extractor = KeyExtractor::new(field_list(&args.key), context.dispatch)
        .context("cannot get a random key")?;
    let plan_for = |own: &[Input], others: &[Input]| -> anyhow::Result<ReadPlan> {
        let names = names_for_format(own, others);
        let plan = (args.records).plan(extractor.requests(), &names, context.dispatch)?;
        if !against.is_empty() {
            require_header_flag(&args.records, &plan, "drop the header, or keep a wrong row")?;
        }
        Ok(plan)
    };
    let plan = plan_for(&files, &against)?;
    let mut exclusions = Vec::new();
    for file in against.chunks(1) {
        let theirs = plan_for(file, &[&files[..], &against].concat())?;
        ensure!(
            !extractor.takes_whole_records() || theirs.format == plan.format,
            "{}: its name suggests another format than the input's, so no whole record could match; \
             give -k, or the format that they share",
            quote_path(file[0].name())
        );
        exclusions.push((file, theirs));
    }
    let mut claims = Claims::new(files.iter().chain(&against));
    let output = (args.output).open(&mut claims, &Stop::never(), &context.compression_pool())?;
    let mut writer = RecordWriter::new(output, Annotations::default());

    let passes = Passes::start(context);
    let (mut excluded, mut skipped_against) = (ExcludedKeys::new(&plan), 0);
    for (file, plan) in &exclusions {
        let read = passes.run(file, plan, |inputs| excluded.read(&inputs, &extractor))?;
        skipped_against += read.skipped;
    }
    let outcome = passes.run(&files, &plan, |inputs| {
        dedup(&inputs, &extractor, excluded, &mut writer)
    });
    drop(passes);
    // As in any filter, the records before a bad one are still written.
    let counts = outcome.inspect_err(|_| _ = writer.flush())?;
    let written = writer.written();
    writer.into_output().finish()?;

    summary::report_skipped(counts.read.skipped + skipped_against);
    if args.stats {
        let (offered, skipped) = (counts.read.offered, counts.read.skipped);
        report::line(format_args!(
            "records read: {}\nrecords written: {written}\nduplicates: {}\n\
             records excluded: {}\nrecords skipped: {skipped}",
            offered + skipped,
            offered - written - counts.excluded,
            counts.excluded,
        ));
    }
    Ok(Status::Success)
}

/// Returns the inputs whose names decide the format of `own`. Those are `own` themselves, unless
/// their names say nothing, as a pipe's does. Then they are the `others` whose names do.
fn names_for_format(own: &[Input], others: &[Input]) -> Vec<Input> {
    match own.iter().any(is_named_for_a_format) {
        true => own.to_vec(),
        false => (others
            .iter()
            .filter(|it| is_named_for_a_format(it))
            .cloned())
        .collect(),
    }
}

/// Returns the message for the first combination of flags that is not allowed.
#[rustfmt::skip]
fn conflict(args: &Args, files: &[Input], against: &[Input]) -> Option<&'static str> {
    let reads_stdin = |inputs: &[Input]| inputs.iter().any(Input::is_stdin);
    first_that_holds([
        (reads_stdin(files) && reads_stdin(against), "the input and --against cannot both be standard input"),
        (args.records.missing.is_some() && args.key.is_empty(), "--missing needs -k, which names the field that may be missing"),
    ])
}
