//! Turns the record reader's errors and warnings into messages.
//!
//! The engine says what is wrong. This module adds the file and line, and a remedy: the flag or the
//! tool that gets past the problem.

use std::fmt::Display;
use std::path::Path;

use anyhow::anyhow;
use bstr::ByteSlice;

use crate::cmd::common::quote::{quote, quote_path};
use crate::cmd::common::report;
use crate::engine::data::records::{
    Ambiguity, Doubt, FieldName, FieldSyntax, ReadCause, ReadError, ReadPlan, ReadPurpose,
    RecordError, RecordFormat, RecordLayout, RecordWarning, Unusable,
};
use crate::engine::io::input::{Input, InputError};

pub const TOO_MANY_GROUPS_REMEDY: &str = "--max-groups moves the limit";
const ESCAPE_REMEDY: &str = r"if a backslash escapes quotes, give --escape '\'";
const TITLE_REMEDY: &str = "if a title stands above the header, give --skip-lines or --comment";

/// Returns the message `PATH: CAUSE`.
pub fn named(path: &Path, error: &impl Display) -> anyhow::Error {
    anyhow!("{}: {}", quote_path(path), report::cause(error))
}

/// Returns the prefix of a message about `input`: `NAME:` or `NAME: line N:`.
pub fn place(input: &Input, line: Option<u64>) -> String {
    let name = quote_path(input.name());
    line.map_or_else(
        || format!("{name}:"),
        |line| format!("{name}: line {line}:"),
    )
}

/// Turns an error from reading `input` into a message. If the error came from the caller's own
/// record consumer, `consumer` is called with it and its line number to make the message.
pub fn explain<E>(
    input: &Input,
    plan: &ReadPlan,
    error: ReadError<E>,
    consumer: impl FnOnce(E, Option<u64>) -> anyhow::Error,
) -> anyhow::Error {
    let place = place(input, error.line);
    match error.cause {
        ReadCause::Consumer(cause) => consumer(cause, error.line),
        ReadCause::Record(cause) => record_error(input, error.line, plan, &cause),
        ReadCause::Input(InputError::Io(cause)) => anyhow!("{place} {}", report::cause(&cause)),
        ReadCause::Input(cause @ InputError::SavedSample) => {
            anyhow!("{place} {cause}; add --merge to read it with hashkit sample")
        }
        ReadCause::Input(cause) => anyhow!("{place} {cause}"),
    }
}

/// Returns `error` with its location in front, and a remedy after it if one is known.
pub fn record_error(
    input: &Input,
    line: Option<u64>,
    plan: &ReadPlan,
    error: &RecordError,
) -> anyhow::Error {
    let remedy = remedy(error, line, plan).map(|remedy| format!("; {remedy}"));
    anyhow!(
        "{} {error}{}",
        place(input, line),
        remedy.unwrap_or_default()
    )
}

fn remedy(error: &RecordError, line: Option<u64>, plan: &ReadPlan) -> Option<String> {
    let layout = plan.format.layout;
    let may_escape = layout.syntax.is_csv() && layout.escape.is_none();
    Some(match error {
        RecordError::RecordTooLong { .. } if plan.format.record_start.is_some() => {
            "check that --record-start matches, or move the limit with --max-record".into()
        }
        RecordError::RecordTooLong { .. } | RecordError::PreambleTooLong { .. } => {
            "--max-record moves the limit".into()
        }
        RecordError::UnclosedQuote | RecordError::StrayQuote if may_escape => ESCAPE_REMEDY.into(),
        RecordError::Ambiguous(ambiguity) => ambiguity_remedy(*ambiguity, plan),
        RecordError::NulInFirstLine => {
            "if the input is UTF-16, convert it with iconv -f UTF-16LE -t UTF-8; if its records end in NUL, give -z".into()
        }
        RecordError::UnmarkedUtf16 => "if the input is UTF-16, convert it with iconv -f UTF-16LE -t UTF-8".into(),
        RecordError::OtherTerminator if layout.terminator == 0 => "if lines end in it, leave out -z".into(),
        RecordError::OtherTerminator => r"convert the line ends with tr '\r\0' '\n'".into(),
        RecordError::ControlInKey => r"remove them first, as with sed 's/\x1b\[[0-9;]*m//g; s/\x00//g'".into(),
        RecordError::UnfitDelimiter => "choose another --format".into(),
        RecordError::NoRecordStart => "check the REGEX of --record-start".into(),
        RecordError::MixedInputs => "save the inputs alike, or if a delimiter was guessed wrongly, give -d".into(),
        RecordError::HeaderChanged => "give every shard the same columns in the same order".into(),
        RecordError::BrokenJson(_) if !plan.masks() => "--words searches the lines as plain text".into(),
        RecordError::UnknownMaskedField { .. } => format!(
            "check the name and the format, and {TITLE_REMEDY} (the row is not shown, since it may be data)"
        ),
        RecordError::MixedLineEnds | RecordError::LateCarriageReturns => {
            r"convert them with tr '\r' '\n'".into()
        }
        RecordError::UnknownField { names, .. } if names.first().is_some_and(|it| it.bytes().starts_with(b"{")) => {
            "for JSON Lines, give --jsonl".into()
        }
        RecordError::UnknownField { names, .. } if names.iter().any(|it| it.bytes().contains(&b'=')) => {
            "for key=value pairs, give --logfmt".into()
        }
        RecordError::UnknownField { names, .. } => {
            let filled = names.iter().filter(|name| !name.bytes().is_empty());
            match filled.count() {
                ..=1 => format!(
                    "if those are several names, give their delimiter with -d, --csv or --tsv; \
                     {TITLE_REMEDY}"
                ),
                // Empty names or names with spaces suggest a title row: a title is padded with
                // empty fields, or is prose that a comma has split.
                count
                    if count < names.len()
                        || names.iter().any(|name| name.bytes().contains(&b' ')) =>
                {
                    TITLE_REMEDY.into()
                }
                _ => return None,
            }
        }
        RecordError::AmbiguousField { .. } => "give the number instead".into(),
        RecordError::NumberAsName { column, .. } => format!("give {column} for that column"),
        RecordError::UnusableField { name, why } => return field_remedy(name, why, line, plan),
        _ => return None,
    })
}

fn field_remedy(
    name: &FieldName,
    why: &Unusable,
    line: Option<u64>,
    plan: &ReadPlan,
) -> Option<String> {
    let layout = plan.format.layout;
    let skip = "--missing skip leaves such records out";
    if (why, layout.syntax) == (&Unusable::Absent, FieldSyntax::JsonLines)
        && let Some(path) = dotted_path(name)
    {
        return Some(format!("a path is written as {path}"));
    }
    Some(match why {
        Unusable::Absent if plan.masks() && layout.syntax.has_keys() => {
            "--missing keep passes such records".into()
        }
        _ if plan.masks() => return None,
        Unusable::Padded => "give --trim or --no-trim".into(),
        Unusable::Unreadable { .. }
            if line == Some(1) && !layout.has_header && !layout.syntax.has_keys() =>
        {
            format!("{skip}, and -H a header")
        }
        Unusable::Unreadable { value, .. } if value.bytes().contains_str(",") => {
            format!("a number has a decimal point, and no commas; {skip}")
        }
        _ => skip.into(),
    })
}

/// If `name` is in jq's syntax, returns the same path in ours: `u.id` for `.u.id`, and `u.0` for
/// `u[0]`.
fn dotted_path(name: &FieldName) -> Option<FieldName> {
    let steps = name.0.split(|byte| b".[]\"".contains(byte));
    let steps: Vec<_> = steps.filter(|step| !step.is_empty()).collect();
    let path = FieldName(steps.join(&b'.'));
    (path != *name && !steps.is_empty()).then_some(path)
}

/// Returns advice for input that can be read in more than one way: the flag that selects each way.
fn ambiguity_remedy(ambiguity: Ambiguity, plan: &ReadPlan) -> String {
    let remedy = match ambiguity {
        Ambiguity::RecordEnd | Ambiguity::FieldEnds => quotes_remedy(plan.format.layout),
        Ambiguity::Width { .. } if plan.format.layout.syntax == FieldSyntax::Blanks => {
            "--words splits at every blank, so name the delimiter with -d, --csv or --tsv".into()
        }
        Ambiguity::Width { .. } if plan.masks() => {
            "repair the row, or mask by pattern with --match; if a title stands above the table, give --skip-lines or --comment".into()
        }
        Ambiguity::Width { .. } => {
            "if extra fields do no harm, give --skip-lines 1 --no-header in place of -H, and columns by number".into()
        }
        Ambiguity::Title { .. } => {
            format!("{TITLE_REMEDY}; if it is the header all the same, give --skip-lines 1 --no-header in place of -H")
        }
        Ambiguity::CommentedHeader => {
            "if the comment is the header, give a --comment PREFIX that it lacks; if not, count the comments with --skip-lines".into()
        }
        Ambiguity::Delimiter(byte) => format!("give --csv -d ',' or --csv -d {}", character(byte)),
        Ambiguity::OverruledDelimiter(byte) => {
            format!("give -d {}, or pass over the line with --skip-lines 1", character(byte))
        }
        Ambiguity::PaddedValue => "--trim gives it the tag of the bare value, and --no-trim that of all of it".into(),
        Ambiguity::RepeatedName => "if it is a value, give --skip-lines 1 --no-header in place of -H; if not, give the shards as files of their own".into(),
        Ambiguity::TabsInHeader => "give --tsv, or --skip-lines 1 and words by number".into(),
        Ambiguity::NotJsonLines => r"pass an array through jq -c '.[]', or give --record-start '^\{' for indented records, --comment for comments, or --words for plain lines".into(),
        Ambiguity::InnerReturn => r"if it is one, convert them with tr '\r' '\n'; if not, pass over the line with --skip-lines 1".into(),
    };
    match ambiguity.is_skippable() && plan.purpose == ReadPurpose::Select {
        true => format!("{remedy}; --missing skip leaves such rows out"),
        false => remedy,
    }
}

fn quotes_remedy(layout: RecordLayout) -> String {
    match layout.syntax {
        FieldSyntax::Logfmt => r#"a value with blanks or quotes belongs in double quotes, with each quote written as \""#.into(),
        FieldSyntax::Csv(_) if layout.escape.is_none() => {
            format!("{ESCAPE_REMEDY}, and if stray quotes are plain text, --literal-quotes")
        }
        FieldSyntax::Csv(_) => "if stray quotes are plain text, give --literal-quotes".into(),
        syntax => format!(
            "to read quotes, give --csv -d {}, and if they are plain text, --literal-quotes",
            character(syntax.delimiter().unwrap_or(b' '))
        ),
    }
}

pub fn warn(input: &Input, plan: &ReadPlan, warning: RecordWarning) {
    let place = place(input, Some(warning.line));
    let remedy = doubt_remedy(warning.doubt, plan);
    report::message(format_args!("warning: {place} {}; {remedy}", warning.doubt));
}

fn doubt_remedy(doubt: Doubt, plan: &ReadPlan) -> String {
    match doubt {
        Doubt::Quoting => quotes_remedy(plan.format.layout),
        Doubt::NarrowHeader { .. } => TITLE_REMEDY.into(),
        Doubt::OverruledDelimiter(byte) => {
            format!("if that is the delimiter, give -d {}", character(byte))
        }
        Doubt::TinyWeight => "scale the weights up".into(),
    }
}

/// Returns the command-line flags that would select `format`.
pub fn flag_list(format: &RecordFormat) -> Vec<String> {
    let layout = format.layout;
    let switch = |given: bool, flag: &str| given.then(|| flag.to_owned());
    let syntax = match layout.syntax {
        FieldSyntax::Blanks => None,
        FieldSyntax::Delimited(b'\t') => Some("--tsv".into()),
        FieldSyntax::Delimited(byte) => Some(format!("-d {}", character(byte))),
        FieldSyntax::Csv(b',') => Some("--csv".into()),
        FieldSyntax::Csv(byte) => Some(format!("--csv -d {}", character(byte))),
        FieldSyntax::JsonLines => Some("--jsonl".into()),
        FieldSyntax::Logfmt => Some("--logfmt".into()),
    };
    let (lines, skipped) = (layout.lines_per_record, format.skip_lines);
    let start = format
        .record_start
        .as_ref()
        .map(|start| start.as_str().as_bytes());
    let flags = [
        switch(layout.has_header, "-H"),
        syntax,
        (layout.escape).map(|byte| format!("--escape {}", character(byte))),
        switch(layout.trims, "--trim"),
        switch(layout.terminator == 0, "-z"),
        (lines > 1).then(|| format!("--lines-per-record {lines}")),
        start.map(|pattern| format!("--record-start {}", quote(pattern))),
        (skipped > 0).then(|| format!("--skip-lines {skipped}")),
        (format.comment.as_ref()).map(|prefix| format!("--comment {}", quote(prefix))),
    ];
    flags.into_iter().flatten().collect()
}

/// Returns `byte` as the user would type it for a CHAR value, such as `'\t'`.
fn character(byte: u8) -> String {
    match byte {
        b'\\' => r"'\'".into(),
        _ => format!("'{}'", byte.escape_ascii()),
    }
}
