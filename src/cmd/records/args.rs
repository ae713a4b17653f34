//! The flags that say how an input divides into records and fields.
//!
//! Masking takes [`FormatArgs`] alone. The other commands take [`RecordArgs`], which adds three more
//! flags.

use std::ffi::OsString;
use std::num::NonZeroU64;

use clap::ValueEnum;

use crate::cmd::common::size;
use crate::engine::data::records::RecordStart;

const HEADING: &str = "Records and fields";

// These are separate from `RecordArgs` because the keyed commands have their own `-z`,
// `--max-record` and `--missing`, and never skip a record.
#[derive(clap::Args, Default, PartialEq)]
pub struct FormatArgs {
    /// The first record of each input is a header, which names the fields and is written once
    ///
    /// A FIELD that is given by name implies it. The same header further down, as after cat of
    /// several files, is dropped.
    #[arg(short = 'H', long, help_heading = HEADING)]
    pub header: bool,

    /// The first record is a row like any other
    #[arg(long, conflicts_with = "header", help_heading = HEADING)]
    pub no_header: bool,

    /// Read lines, with fields split at runs of blanks, whatever the files' names
    ///
    /// With no format flag, a name that ends in .csv, .tsv, .jsonl or .ndjson, before any
    /// compression suffix, gives the format. Other names and pipes are read as with this flag,
    /// except by --field.
    #[arg(long, group = "input_format", help_heading = HEADING)]
    pub words: bool,

    /// Split fields at CHAR (\t is a tab), instead of at runs of blanks or, with --csv, at commas
    #[arg(short, long, value_name = "CHAR", value_parser = character, help_heading = HEADING)]
    pub delimiter: Option<u8>,

    /// Split fields at tabs, with no quoting
    #[arg(long, group = "input_format", help_heading = HEADING)]
    pub tsv: bool,

    /// Read CSV, where a quoted field may hold delimiters and line ends
    ///
    /// Without -d, the delimiter is the one that a first line such as sep=; states. Or it is a
    /// semicolon or a tab, if the first row has those and no comma. Otherwise it is a comma.
    #[arg(long, group = "input_format", help_heading = HEADING)]
    pub csv: bool,

    /// With --csv, CHAR makes the next character plain text, as a backslash does in \"
    #[arg(long, value_name = "CHAR", value_parser = character, help_heading = HEADING)]
    pub escape: Option<u8>,

    /// Stray quotes in CSV, and all quotes in TSV or with -d, are plain text, however they look
    #[arg(long, help_heading = HEADING)]
    pub literal_quotes: bool,

    /// Blanks around a delimited field are no part of its value
    ///
    /// That is the default if the first row has a blank after every delimiter.
    #[arg(long, help_heading = HEADING)]
    pub trim: bool,

    /// Blanks around a delimited field are part of its value
    #[arg(long, conflicts_with = "trim", help_heading = HEADING)]
    pub no_trim: bool,

    /// Read JSON Lines, where a FIELD is a path such as user.id or items.0.price
    #[arg(long, group = "input_format", help_heading = HEADING)]
    pub jsonl: bool,

    /// Read key=value pairs, where a FIELD is a key and a value may be in quotes
    #[arg(long, group = "input_format", help_heading = HEADING)]
    pub logfmt: bool,

    /// Take N lines as one record, such as 4 for FASTQ
    #[arg(long, value_name = "N", help_heading = HEADING)]
    pub lines_per_record: Option<NonZeroU64>,

    /// Begin a record at each line that matches REGEX, so that a stack trace stays whole
    ///
    /// The match may be anywhere in the line, so most patterns begin with ^, as in '^\d{4}-' for
    /// a date or '^>' for FASTA.
    #[arg(long, value_name = "REGEX", value_parser = RecordStart::new, allow_hyphen_values = true, help_heading = HEADING)]
    pub record_start: Option<RecordStart>,

    /// The first N lines of each input, such as a title, are no records
    ///
    /// Those of the first input are written once, above the rest. A header follows them.
    #[arg(long, value_name = "N", help_heading = HEADING)]
    pub skip_lines: Option<u64>,

    /// Leading lines that begin with PREFIX, such as ## in VCF, are no records
    ///
    /// Those of the first input are written once, above the rest. A header follows them. Further
    /// down, a line that begins with PREFIX is a record like any other.
    #[arg(long, value_name = "PREFIX", allow_hyphen_values = true, help_heading = HEADING)]
    pub comment: Option<OsString>,
}

#[derive(clap::Args)]
pub struct RecordArgs {
    #[command(flatten)]
    pub format: FormatArgs,

    /// Records end with NUL, as from find -print0
    #[arg(short, long, help_heading = HEADING)]
    pub zero_terminated: bool,

    /// What to do with a record that has no usable FIELD [default: error]
    #[arg(long, value_enum, value_name = "ACTION", help_heading = HEADING)]
    pub missing: Option<Missing>,

    /// Refuse to hold a record longer than this. Records that are passed over may be any length
    #[arg(long, value_name = "SIZE", default_value = "256M", value_parser = size::parse, help_heading = HEADING)]
    pub max_record: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Missing {
    /// Stop, naming the file and line
    Error,
    /// Leave it out, and count it on standard error
    Skip,
}

/// Parses a CHAR value: one ASCII character, or `\t` for a tab.
fn character(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        br"\t" => Ok(b'\t'),
        [b'\n' | b'\r'] => Err("a line end cannot also separate fields"),
        &[byte] => Ok(byte),
        _ => Err(r"expected one ASCII character, or \t for a tab"),
    }
}
