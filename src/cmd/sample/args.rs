//! The flags of `hashkit sample`, and their help.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{ValueEnum, ValueHint};

use crate::cmd::common::values::one_of;
use crate::cmd::records::{OutputArgs, RecordArgs, values};
use crate::engine::data::sample::{KeepRule, TimePattern, TimeUnit};

const LONG_ABOUT: &str = "\
Take an exact random sample of lines or records

All FILEs are one population, and archives are unpacked. Records come out in input order, \
byte for byte. On SIGINT or SIGTERM the sample of what has been read is printed.

A FILE named *.csv, *.tsv, *.jsonl or *.ndjson needs no format flag. A FIELD is a number from 1, a \
name in the header, a dotted path in JSON Lines, a key in logfmt, or 0 for the whole record. -g, -k and --time take several, as in a,b.";

const AFTER_HELP: &str = "\
Examples:
  100 lines, every subset equally likely:
    hashkit sample -n 100 app.log.gz
  The same 100 rows every time, and the header:
    hashkit sample -n 100 -s 42 -H a.csv
  5 requests for each status, weighted by size:
    hashkit sample -n 5 -g 9 -w 10 access.log
  One line of each kind and how many there were, the commonest first:
    hashkit sample -n 1 --by-shape --sort-groups --add-weight count app.log
  Every event of 1% of the users:
    hashkit sample -p 1% -k user.id events.jsonl
  Every error and 1% of the rest, with weights that scale counts back up:
    hashkit sample -p 1% --logfmt --keep level=error --add-weight w app.log
  20 lines from every ten seconds of a live log:
    tail -F app.log | hashkit sample -n 20 --every 10s
  20 requests from each hour of an old one:
    hashkit sample -n 20 --every 1h --time 4 access.log
  Sample the shards apart, then merge them exactly:
    hashkit sample -n 100 --save a.state a.log
    hashkit sample -n 100 --merge *.state

Exit status:
  0  The sample was written
  2  Anything else. An input that cannot be opened is left out; a fault within one ends the run
After SIGINT or SIGTERM, the process ends by that signal.";

#[derive(clap::Args)]
#[command(
    long_about = LONG_ABOUT,
    after_long_help = AFTER_HELP,
    override_usage = "hashkit sample [OPTIONS] (-n <N> | -p <RATE>) [FILE]...",
    args_override_self = true
)]
pub struct Args {
    /// The inputs, or with --merge the saved states. None, or -, is standard input
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<OsString>,

    /// Choose exactly N records, or all if there are fewer
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    pub count: Option<u64>,

    /// Choose each record with this probability, such as 0.01 or 1%
    ///
    /// Records are written as they arrive, so this suits live input and samples too large to hold.
    #[arg(short = 'p', long, value_parser = values::probability, allow_negative_numbers = true)]
    pub rate: Option<f64>,

    /// Make the sample repeatable
    ///
    /// The same seed and records give the same sample from a file, a pipe or an archive, at any
    /// thread count, on any CPU and in every later release.
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: Option<OsString>,

    #[command(flatten)]
    pub output: OutputArgs,

    /// Draw with replacement, as a bootstrap needs: a record may come more than once
    #[arg(short, long, help_heading = "With -n")]
    pub replace: bool,

    /// Draw in proportion to the number in FIELD
    ///
    /// Zero is never chosen. A negative weight is an error, and so is NaN or an infinity, unless
    /// --missing skip leaves it out. Without -r, each draw is in proportion among the records not yet drawn.
    #[arg(short, long, value_name = "FIELD", help_heading = "With -n")]
    pub weight: Vec<OsString>,

    /// Choose N records for each distinct value of FIELD, so that rare kinds are not missed
    #[arg(short, long, value_name = "FIELD", help_heading = "With -n")]
    pub group_by: Vec<OsString>,

    /// Choose N records of each kind: the same text, but for numbers, ids, paths and the like
    ///
    /// Addresses, dates and quoted strings do not count either, except for the keys, the level and
    /// the message of a structured log. With -g, only those fields are compared.
    #[arg(long, help_heading = "With -n")]
    pub by_shape: bool,

    /// Print the sample group by group, starting with the group that had the most records
    ///
    /// Time windows stay in order, and the groups are sorted within each.
    #[arg(long, help_heading = "With -n")]
    pub sort_groups: bool,

    /// Refuse more than N groups, which guards against a FIELD that is unique [default: 10000000]
    #[arg(long, value_name = "N", value_parser = values::count, help_heading = "With -n")]
    pub max_groups: Option<u64>,

    /// Choose N records for each window of this length, such as 10s or 1h
    ///
    /// Without --time, windows follow the clock from the start of the run. Each is printed as it
    /// closes, and only the open one is held in memory.
    #[arg(long, value_name = "TIME", value_parser = values::window_length, help_heading = "With -n")]
    pub every: Option<Duration>,

    /// With --every, the time in FIELD decides a record's window, in any order of arrival
    ///
    /// It is RFC 3339 (also with blanks for the T), the form of syslog, klog, Apache or nginx, or
    /// seconds since 1970. a,b joins a date and a time of day. A time with no zone is UTC, one with
    /// no year is in 2000, and a zone name other than UTC, GMT or Z is an error. Windows are
    /// counted from 1970 in UTC, and all are printed when the input ends.
    #[arg(long, value_name = "FIELD", help_heading = "With -n")]
    pub time: Option<OsString>,

    /// Read the field of --time with this strftime pattern, such as '%d.%m.%Y %H:%M'
    ///
    /// AM or PM and a zone after it are read too, unless PATTERN ends in a blank.
    #[arg(long, value_name = "PATTERN", value_parser = TimePattern::new, help_heading = "With -n")]
    pub time_format: Option<TimePattern>,

    /// What a number in the field of --time counts [default: s]
    ///
    /// Without this flag a number below 10^8 is an error, since it is more likely a date such as
    /// 20260131 than a time near 1970.
    #[arg(long, value_name = "UNIT", value_parser = time_unit(), help_heading = "With -n")]
    pub time_unit: Option<TimeUnit>,

    /// Print the sample in random order
    #[arg(long, help_heading = "With -n")]
    pub shuffle: bool,

    /// Read everything, or probe plain files at random offsets [default: auto]
    #[arg(long, value_enum, help_heading = "With -n")]
    pub method: Option<MethodArg>,

    /// Write the sample to STATE instead of printing it, to be merged with others later
    ///
    /// The file appears whole or not at all, and replaces only a state or an empty file. With -,
    /// the state goes to standard output.
    #[arg(long, value_name = "STATE", value_hint = ValueHint::FilePath, help_heading = "With -n")]
    pub save: Option<PathBuf>,

    /// Read saved states, and give an exact sample of the union of their inputs
    ///
    /// Each state needs a seed of its own, or none. N defaults to that of the first state. The
    /// states remember how their records were read; such flags, if given again, must agree.
    #[arg(long, help_heading = "With -n")]
    pub merge: bool,

    /// Decide by a hash of FIELD, so that records with one value are all kept or all dropped
    ///
    /// A value gets the same verdict in every file, format and run, and the 1% lie within the 5%.
    #[arg(short, long, value_name = "FIELD", help_heading = "With -p")]
    pub key: Vec<OsString>,

    /// With -k, choose an independent set of values, as for another experiment
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        help_heading = "With -p"
    )]
    pub salt: Option<OsString>,

    /// Write the header and the records that were not chosen to FILE
    ///
    /// FILE is written as the records arrive, and compressed as for -o. For parts of exact sizes,
    /// or more than two, see hashkit split.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "With -p")]
    pub rest: Option<PathBuf>,

    /// Always write the records that match FIELD=VALUE or FIELD~REGEX. Repeatable
    ///
    /// They come out in their place, and are outside the population: they do not count towards N,
    /// and never go to --rest. A record without FIELD does not match, and if no record has it there
    /// is a warning.
    #[arg(long, value_name = "RULE", value_parser = keep_rule())]
    pub keep: Vec<KeepRule>,

    /// Add a last field, NAME, that says how many records of the input each one stands for
    ///
    /// Sums weighted by it are unbiased. With -n it is the group's population over its sample size,
    /// with -p 1/RATE, in --rest 1/(1-RATE), with -r -w the total weight over N times the record's,
    /// and for a kept record 1. -w without -r has no such weight.
    #[arg(long, value_name = "NAME")]
    pub add_weight: Option<String>,

    #[command(flatten)]
    pub records: RecordArgs,

    /// Put each record's number and a tab before it, to find it again in the input
    ///
    /// Numbers run from 1 through all inputs, and count headers and empty rows. The header gets
    /// the word "line" instead.
    #[arg(long)]
    pub line_number: bool,

    /// Stop reading after this long, such as 30s or 5m, even if the input is silent
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    pub duration: Option<Duration>,

    /// Report the counts, the method, and the flags that repeat this run, on standard error
    #[arg(long)]
    pub stats: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum MethodArg {
    /// Seek where that is possible and cheaper, and there is no --seed
    Auto,
    /// Read every byte
    Stream,
    /// Seek, and stream only if that takes too many probes. A seed gives another sample than
    /// when streaming
    Seek,
}

const TIME_UNITS: [TimeUnit; 4] = [
    TimeUnit::Seconds,
    TimeUnit::Milliseconds,
    TimeUnit::Microseconds,
    TimeUnit::Nanoseconds,
];

pub fn time_unit_name(unit: TimeUnit) -> &'static str {
    match unit {
        TimeUnit::Seconds => "s",
        TimeUnit::Milliseconds => "ms",
        TimeUnit::Microseconds => "us",
        TimeUnit::Nanoseconds => "ns",
    }
}

fn time_unit() -> impl TypedValueParser<Value = TimeUnit> {
    one_of(TIME_UNITS, time_unit_name)
}

fn keep_rule() -> impl TypedValueParser<Value = KeepRule> {
    OsStringValueParser::new().try_map(|text| KeepRule::new(text.as_encoded_bytes()))
}
