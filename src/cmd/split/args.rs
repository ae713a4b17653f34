//! The flags of `hashkit split`, and their help.

use std::ffi::OsString;

use clap::{ArgAction, ValueHint};

use crate::cmd::common::size;
use crate::cmd::records::{RecordArgs, values};

const LONG_ABOUT: &str = "\
Split lines or records at random into parts of exact sizes

Each record goes to at most one part, in input order and byte for byte, and each part gets the \
header. All FILEs are one population, and archives are unpacked. A part whose name ends in .gz, \
.zst, .xz or .bz2 is compressed. The files of the parts are put in place only when all are complete.

Exact sizes and --balance take two passes, so a pipe is first copied to a temporary file in TMPDIR. \
With -k alone there is one pass.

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
  Five folds, with the same shares of every label and no user in two:
    hashkit split -k user --balance -g label data.csv --folds 5 'fold{}.csv'
  1,000 records to test on and the rest to train on, shuffled and compressed:
    hashkit split --shuffle all.jsonl --take 1000 test.jsonl --to rest train.jsonl.gz
  Exactly 1% of the lines, on standard output:
    hashkit split app.log.gz --to 1% -

Exit status:
  0  Every part was written
  2  Anything else. No file has been replaced, unless the message says so";

#[derive(clap::Args)]
#[command(
    long_about = LONG_ABOUT,
    after_long_help = AFTER_HELP,
    override_usage = "hashkit split [OPTIONS] [FILE]... (--to <SHARE> <PATH> | --take <N> <PATH>)...\n       \
        hashkit split [OPTIONS] [FILE]... --folds <N> <PATTERN>",
    args_override_self = true
)]
pub struct Args {
    /// The inputs. None, or -, is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<OsString>,

    /// Write this share of the records, such as 0.8 or 80%, to PATH. Give it once for each part
    ///
    /// Shares add up to at most 100%. The SHARE rest is whatever the other parts leave, which is
    /// otherwise dropped. PATH - is standard output.
    #[arg(long, num_args = 2, value_names = ["SHARE", "PATH"], value_hint = ValueHint::FilePath, allow_negative_numbers = true)]
    pub to: Vec<OsString>,

    /// Write exactly N records to PATH. Give it once for each such part
    ///
    /// Too few records is an error. The shares of --to are still of all the records.
    #[arg(long, num_args = 2, value_names = ["N", "PATH"], value_hint = ValueHint::FilePath, allow_negative_numbers = true)]
    pub take: Vec<OsString>,

    /// Write N equal parts, named by PATTERN with each number from 1 in place of {}
    #[arg(long, num_args = 2, value_names = ["N", "PATTERN"], value_hint = ValueHint::FilePath, allow_negative_numbers = true)]
    #[arg(action = ArgAction::Set)]
    pub folds: Vec<OsString>,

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

    /// With -k, choose each value's part so that the shares of the records come out right
    ///
    /// With -g, so do the shares of each group's records, as nearly as whole values of -k allow. A
    /// value's part then depends on the whole input and the seed. --max-groups limits the pairs of a
    /// value and a group.
    #[arg(long)]
    pub balance: bool,

    /// With -k, make an independent split, as for another experiment
    ///
    /// Keys that an earlier sample -k or split -k has chosen need a salt that it did not use. A
    /// split that finds such keys is refused.
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub salt: Option<OsString>,

    /// Put each part in random order, as hashkit shuffle does
    #[arg(long)]
    pub shuffle: bool,

    /// With --shuffle, hold about this much in memory, and the rest in TMPDIR [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    pub memory: Option<u64>,

    /// Report the size of each part, and the flags that repeat this run, on standard error
    #[arg(long)]
    pub stats: bool,

    #[command(flatten)]
    pub records: RecordArgs,
}
