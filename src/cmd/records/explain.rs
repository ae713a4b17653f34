//! Words what the reader found for the user: where it was, and which flag or tool gets past it.

use anyhow::anyhow;
use bstr::ByteSlice;

use crate::cmd::common::quote::{quote, quote_path};
use crate::cmd::common::report;
use crate::engine::input::{Input, InputError};
use crate::engine::records::{
    Doubt, FieldName, FieldSyntax, ReadCause, ReadError, ReadPlan, RecordError, RecordFormat,
    RecordWarning, Unusable,
};

const ESCAPE_REMEDY: &str = r"if a backslash escapes quotes, give --escape '\'";
const TITLE_REMEDY: &str = "if a title stands above the header, give --skip-lines or --comment";

/// How a message about `input` begins: `NAME:` or `NAME: line N:`.
pub fn place(input: &Input, line: Option<u64>) -> String {
    let name = quote_path(input.name());
    line.map_or_else(
        || format!("{name}:"),
        |line| format!("{name}: line {line}:"),
    )
}

/// `consumer` words the caller's own errors, and is told their line.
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
        RecordError::UnclosedQuote | RecordError::StrayQuote | RecordError::DoubtfulQuoting
            if may_escape =>
        {
            ESCAPE_REMEDY.into()
        }
        RecordError::DoubtfulQuoting if !layout.syntax.has_keys() && !layout.syntax.is_csv() => {
            read_quotes(layout.syntax)
        }
        RecordError::WideRow { .. } if layout.syntax == FieldSyntax::Blanks => {
            "fields are split at every blank, unless -d, --csv or --tsv names the delimiter".into()
        }
        RecordError::WideRow { .. } => TITLE_REMEDY.into(),
        RecordError::Doubted(doubt) => doubt_remedy(*doubt, plan),
        RecordError::MixedLineEnds | RecordError::LateCarriageReturns => {
            r"convert them with tr '\r' '\n'".into()
        }
        RecordError::UnknownField { names, .. } => {
            let filled = names.iter().filter(|name| !name.bytes().is_empty());
            match filled.count() {
                ..=1 => format!(
                    "if those are several names, give their delimiter with -d, --csv or --tsv; \
                     {TITLE_REMEDY}"
                ),
                // A title is padded with empty fields, or has a comma in its prose.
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
        _ if plan.strict => return None,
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

/// The path that `name` means, if it is written for jq, as `.u.id` and `u[0]` are.
fn dotted_path(name: &FieldName) -> Option<FieldName> {
    let steps = name.0.split(|byte| b".[]\"".contains(byte));
    let steps: Vec<_> = steps.filter(|step| !step.is_empty()).collect();
    let path = FieldName(steps.join(&b'.'));
    (path != *name && !steps.is_empty()).then_some(path)
}

fn read_quotes(syntax: FieldSyntax) -> String {
    let delimiter = syntax.delimiter().unwrap_or(b' ');
    format!("to read quotes, give --csv -d {}", character(delimiter))
}

pub fn warn(input: &Input, plan: &ReadPlan, warning: RecordWarning) {
    let place = place(input, Some(warning.line));
    let remedy = doubt_remedy(warning.doubt, plan);
    report::message(format_args!("warning: {place} {}; {remedy}", warning.doubt));
}

fn doubt_remedy(doubt: Doubt, plan: &ReadPlan) -> String {
    let layout = plan.format.layout;
    match doubt {
        Doubt::Quoting if layout.syntax == FieldSyntax::Logfmt => {
            r#"a value with quotes belongs in quotes, with each written as \""#.into()
        }
        Doubt::Quoting if layout.syntax.is_csv() && layout.escape.is_none() => {
            format!("{ESCAPE_REMEDY}, and if quotes are plain text, -d without --csv")
        }
        Doubt::Quoting => "a field with quotes belongs in quotes, with each doubled".into(),
        Doubt::NarrowHeader { .. } => TITLE_REMEDY.into(),
        Doubt::OtherDelimiter(byte) | Doubt::OverruledDelimiter(byte) => {
            format!("if that is the delimiter, give -d {}", character(byte))
        }
        Doubt::CommentedHeader => "if that is the header, give a PREFIX that it lacks, or leave out -H".into(),
        Doubt::UnreadQuotes => read_quotes(layout.syntax),
        Doubt::PaddedValue => "if they are padding, remove them first".into(),
        Doubt::NotJsonLines => r"pass an array through jq -c '.[]', or give --record-start '^\{' for indented records, or --comment for comments".into(),
        Doubt::InnerReturn => r"if it is one, convert them with tr '\r' '\n'".into(),
        Doubt::MixedInputs => "save the inputs alike".into(),
        Doubt::TinyWeight => "scale the weights up".into(),
    }
}

/// The flags that ask for `format`.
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
        switch(layout.terminator == 0, "-z"),
        (lines > 1).then(|| format!("--lines-per-record {lines}")),
        start.map(|pattern| format!("--record-start {}", quote(pattern))),
        (skipped > 0).then(|| format!("--skip-lines {skipped}")),
        (format.comment.as_ref()).map(|prefix| format!("--comment {}", quote(prefix))),
    ];
    flags.into_iter().flatten().collect()
}

/// A CHAR as it is typed.
fn character(byte: u8) -> String {
    match byte {
        b'\\' => r"'\'".into(),
        _ => format!("'{}'", byte.escape_ascii()),
    }
}
