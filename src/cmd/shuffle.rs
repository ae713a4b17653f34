//! `hashkit shuffle`: its flags, and the call to the engine's [`shuffle`].

use std::ffi::OsString;

use anyhow::ensure;
use clap::ValueHint;

use super::common::{Context, Status, report, size};
use super::records::passes::{Passes, require_header_flag};
use super::records::{OutputArgs, RecordArgs, summary, values};
use crate::engine::data::shuffle::shuffle;
use crate::engine::data::writer::{Annotations, RecordWriter};
use crate::engine::io::output::Claims;
use crate::engine::sys::stop::Stop;

const LONG_ABOUT: &str = "\
Put lines or records in random order, however many there are

Every record is written once, byte for byte, below the header. Every order is equally likely. All \
FILEs are shuffled together, and archives are unpacked. Records that do not fit in --memory wait in \
temporary files in TMPDIR, which vanish however the run ends.

A FILE named *.csv, *.tsv, *.jsonl or *.ndjson needs no format flag. CSV and TSV need -H or \
--no-header.";

const AFTER_HELP: &str = "\
Examples:
  The rows of a table, below its header:
    hashkit shuffle -H data.csv
  Compressed shards into one file, in the same order every time:
    hashkit shuffle -s 1 shard-*.jsonl.gz -o train.jsonl.zst
  More than fits in memory, with the rest on a large disk:
    TMPDIR=/data hashkit shuffle --memory 4G corpus.txt

Exit status:
  0  Every record was written
  2  Anything else. The FILE of -o has not been replaced";

#[derive(clap::Args)]
#[command(
    long_about = LONG_ABOUT,
    after_long_help = AFTER_HELP,
    args_override_self = true,
    mut_arg("missing", |flag| flag.hide(true))
)]
pub struct Args {
    /// The inputs. None, or -, is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<OsString>,

    /// Make the order repeatable
    ///
    /// The same seed and records give the same order from a file, a pipe or an archive, with any
    /// --memory, at any thread count, on any CPU and in every later release.
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<OsString>,

    #[command(flatten)]
    output: OutputArgs,

    /// Hold about this much in memory, and the rest in TMPDIR [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    memory: Option<u64>,

    /// Report the number of records, and the flags that repeat this run, on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    records: RecordArgs,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    ensure!(
        args.records.missing.is_none(),
        "--missing has no meaning here: shuffle reads no field"
    );
    let files = values::inputs(args.files);
    let plan = args.records.plan(Vec::new(), &files, context.dispatch)?;
    require_header_flag(&args.records, &plan, "move the header, or hold a row back")?;
    let seed = values::random_seed(args.seed.as_deref(), context.dispatch)?;
    let pool = context.compression_pool();
    let output = (args.output).open(&mut Claims::new(&files), &Stop::never(), &pool)?;
    let mut writer = RecordWriter::new(output, Annotations::default());
    let memory = values::shuffle_memory(args.memory);

    Passes::start(context).run(&files, &plan, |inputs| {
        shuffle(inputs, &seed, memory, &mut writer)
    })?;
    let written = writer.written();
    writer.into_output().finish()?;
    if args.stats {
        let repeat = summary::repeating_flags(&seed, false);
        report::line(format_args!(
            "records read: {written}\nrepeat with: {repeat}"
        ));
    }
    Ok(Status::Success)
}
