//! The flags of `hashkit split`, and their help.

use std::ffi::OsString;

use clap::ValueHint;

use crate::cmd::records::RecordArgs;
use crate::cmd::sample::values;

const LONG_ABOUT: &str = "\
Split lines or records at random into parts of exact sizes

Each record goes to at most one part, in input order and byte for byte, and each part gets the \
header. All FILEs are one population, and archives are unpacked. The files of the parts are put in \
place only when all are complete.

Exact sizes take two passes, so a pipe is first copied to a temporary file in TMPDIR. With -k there \
is one pass.

A FILE named *.csv, *.tsv, *.jsonl or *.ndjson needs no format flag. CSV and TSV need -H, \
--no-header or a FIELD by name. A FIELD is a number from 1, a name in the header, a dotted path in \
JSON Lines, a key in logfmt, or 0 for the whole record.";

const AFTER_HELP: &str = "\
Examples:
  Training, validation and test sets:
    hashkit split -H -s 1 data.csv --to 80% train.csv --to 10% valid.csv --to 10% test.csv
  The same shares of every label:
    hashkit split -g label data.csv --to 80% train.csv --to 20% test.csv
  No user in both parts:
    hashkit split -k user.id events.jsonl --to 90% a.jsonl --to 10% b.jsonl
  Exactly 1% of the lines, on standard output:
    hashkit split app.log.gz --to 1% -

Exit status:
  0  Every part was written
  2  Anything else. No file has been replaced, unless the message says so";

#[derive(clap::Args)]
#[command(
    long_about = LONG_ABOUT,
    after_long_help = AFTER_HELP,
    override_usage = "hashkit split [OPTIONS] [FILE]... --to <SHARE> <PATH> [--to <SHARE> <PATH>]...",
    args_override_self = true
)]
pub struct Args {
    /// The inputs. None, or -, is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<OsString>,

    /// Write this share of the records, such as 0.8 or 80%, to PATH. Give it once for each part
    ///
    /// Shares add up to at most 100%, and the remainder is dropped. PATH - is standard output.
    #[arg(long, required = true, num_args = 2, value_names = ["SHARE", "PATH"], value_hint = ValueHint::FilePath, allow_negative_numbers = true)]
    pub to: Vec<OsString>,

    /// Make the split repeatable
    ///
    /// The same seed and records give the same parts from a file, a pipe or an archive, at any
    /// thread count, on any CPU and in every later release.
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: Option<OsString>,

    /// Split the records of each distinct value of FIELD by the same shares. a,b is several fields
    #[arg(short, long, value_name = "FIELD")]
    pub group_by: Vec<OsString>,

    /// Refuse more than N groups, which guards against a FIELD that is unique [default: 10000000]
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub max_groups: Option<u64>,

    /// Decide by a hash of FIELD, so that no value is in two parts. a,b is several fields
    ///
    /// The shares are then of the values, and only approximate. A value goes to the same part in
    /// every file, format and run, and the first part is what sample -p SHARE -k FIELD gives.
    #[arg(short, long, value_name = "FIELD")]
    pub key: Vec<OsString>,

    /// With -k, make an independent split, as for another experiment
    ///
    /// Keys that an earlier sample -k or split -k has chosen need a salt that it did not use. A
    /// split that finds such keys is refused.
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub salt: Option<OsString>,

    /// Report the size of each part, and the flags that repeat this run, on standard error
    #[arg(long)]
    pub stats: bool,

    #[command(flatten)]
    pub records: RecordArgs,
}
