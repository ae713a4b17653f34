//! `hashkit dedup`: its flags, the formats of its inputs, and the call to the engine's [`dedup`].

use std::ffi::OsString;

use anyhow::{Context as _, anyhow, ensure};
use clap::ValueHint;

use super::common::quote::quote_path;
use super::common::usage::refuse;
use super::common::{Context, Status, report};
use super::records::passes::{Passes, require_header_flag};
use super::records::{OutputArgs, RecordArgs, field_list, summary, syntax_by_name, values};
use crate::engine::data::dedup::{ExcludedKeys, KeyExtractor, dedup};
use crate::engine::data::records::{FieldSyntax, ReadPlan};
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
    /// says so. If FILE is JSON Lines and the input is not, or the other way round, the format flags
    /// apply only to the input. With this flag, CSV and TSV need -H, --no-header or a FIELD by name.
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
    refuse_conflicts(&args, &files, &against)?;
    let extractor = KeyExtractor::new(field_list(&args.key), context.dispatch)
        .context("cannot get a random key")?;
    let plan = plan_for(&args, &args.records, &extractor, &files, &against, context)?;
    let (all, mut exclusions) = ([&files[..], &against].concat(), Vec::new());
    for file in against.chunks(1) {
        let name = quote_path(file[0].name());
        let is_apart = !extractor.takes_whole_records() && is_read_by_name_alone(&file[0], &plan);
        let by_name = args.records.without_format();
        let flags = if is_apart { &by_name } else { &args.records };
        let theirs = plan_for(&args, flags, &extractor, file, &all, context)
            .map_err(|error| anyhow!("{name}: {error}"))?;
        ensure!(
            !extractor.takes_whole_records() || theirs.format == plan.format,
            "{name}: its name suggests another format than the input's, so no whole record could \
             match; give -k, or the format that they share"
        );
        exclusions.push((file, theirs));
    }
    let mut claims = Claims::new(files.iter().chain(&against));
    let output = (args.output).open(&mut claims, &Stop::never(), &context.compression_pool())?;
    let mut writer = RecordWriter::new(output, Annotations::default());

    let passes = Passes::start(context);
    let mut excluded = ExcludedKeys::new(&extractor);
    for (file, plan) in &exclusions {
        let read = passes.run(file, plan, |inputs| excluded.read(&inputs, &extractor))?;
        if read.skipped > 0 {
            let (name, skipped) = (quote_path(file[0].name()), summary::records(read.skipped));
            ensure!(
                read.offered > 0,
                "{name}: no record has the key, so nothing would be excluded"
            );
            report::message(format_args!(
                "{name}: skipped {skipped} with no usable field"
            ));
        }
    }
    let outcome = passes.run(&files, &plan, |inputs| {
        dedup(&inputs, &extractor, excluded, &mut writer)
    });
    drop(passes);
    // As in any filter, the records before a bad one are still written.
    let counts = outcome.inspect_err(|_| _ = writer.flush())?;
    let written = writer.written();
    writer.into_output().finish()?;

    summary::report_skipped(counts.read.skipped);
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

/// Returns the plan for reading `own` with `flags`.
///
/// If their names give no format, as a pipe's does not, those of the `others` do. That is not so for
/// a key by number, where a wrong guess would go unnoticed.
fn plan_for(
    args: &Args,
    flags: &RecordArgs,
    extractor: &KeyExtractor,
    own: &[Input],
    others: &[Input],
    context: &Context,
) -> anyhow::Result<ReadPlan> {
    let is_named = |input: &&Input| syntax_by_name(input) != FieldSyntax::Blanks;
    let names: Vec<Input> =
        match extractor.has_numbered_field() || own.iter().any(|it| is_named(&it)) {
            true => own.to_vec(),
            false => others.iter().filter(is_named).cloned().collect(),
        };
    let plan = flags.plan(extractor.requests(), &names, context.dispatch)?;
    if !args.against.is_empty() {
        require_header_flag(flags, &plan, "drop the header, or keep a wrong row")?;
    }
    Ok(plan)
}

/// Whether the name of `file` gives a format to which the flags for the input cannot apply, since
/// just one of the two is JSON Lines.
fn is_read_by_name_alone(file: &Input, input_plan: &ReadPlan) -> bool {
    let (ours, theirs) = (input_plan.format.layout.syntax, syntax_by_name(file));
    theirs != FieldSyntax::Blanks
        && (ours == FieldSyntax::JsonLines) != (theirs == FieldSyntax::JsonLines)
}

#[rustfmt::skip]
fn refuse_conflicts(args: &Args, files: &[Input], against: &[Input]) -> anyhow::Result<()> {
    let reads_stdin = |inputs: &[Input]| inputs.iter().any(Input::is_stdin);
    refuse([
        (reads_stdin(files) && reads_stdin(against), "the input and --against cannot both be standard input"),
        (args.records.missing.is_some() && args.key.is_empty(), "--missing needs -k, which names the field that may be missing"),
    ])
}
