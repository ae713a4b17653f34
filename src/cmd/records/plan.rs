//! Turns the record flags into a [`ReadPlan`], or explains why they cannot be combined.
//!
//! Many of the rules depend on the format, which may come from a file's extension, so clap cannot
//! check them.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroU64;

use anyhow::ensure;

use super::args::{FormatArgs, Missing, RecordArgs};
use super::by_extension::syntax_by_extension;
use crate::cmd::common::report;
use crate::cmd::common::usage::refuse;
use crate::engine::data::records::{
    FieldName, FieldRequest, FieldSyntax, ReadPlan, RecordFormat, RecordLayout,
};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::tables::MARK;
use crate::engine::io::input::Input;

pub fn field_name(text: &OsStr) -> FieldName {
    FieldName(text.as_encoded_bytes().to_vec())
}

/// Joins the values of a repeatable FIELD flag with commas, so that `-g a -g b` means `-g a,b`.
/// Returns `None` if the flag was not given.
pub fn field_list(given: &[OsString]) -> Option<FieldName> {
    (!given.is_empty()).then(|| field_name(&given.join(OsStr::new(","))))
}

/// Returns the value of a flag that takes a single FIELD. If the flag was repeated, the last value
/// counts, and a warning says so.
pub fn last_field(flag: &str, given: &[OsString]) -> Option<FieldName> {
    let (last, earlier) = given.split_last()?;
    let name = field_name(last);
    if !earlier.is_empty() {
        report::message(format_args!(
            "warning: {flag} is given more than once, and only the last, {name}, counts"
        ));
    }
    Some(name)
}

impl RecordArgs {
    pub fn plan(
        &self,
        fields: Vec<FieldRequest>,
        inputs: &[Input],
        dispatch: Dispatch,
    ) -> anyhow::Result<ReadPlan> {
        let plan =
            (self.format).plan(fields, inputs, self.terminator(), self.max_record, dispatch)?;
        Ok(ReadPlan {
            skip_unusable: self.missing == Some(Missing::Skip),
            ..plan
        })
    }

    /// Returns the plan for merging saved states, from the flags exactly as given. A file extension
    /// implies no format and a named field implies no `-H`, because the states record the flags
    /// that they were made with.
    pub fn plan_for_states(
        &self,
        fields: Vec<FieldRequest>,
        dispatch: Dispatch,
    ) -> anyhow::Result<ReadPlan> {
        let format = self
            .format
            .format(self.format.syntax(&[])?, self.terminator())?;
        Ok(ReadPlan::new(
            format,
            fields,
            self.max_record,
            dispatch.best(MARK),
        ))
    }

    /// Returns these flags without any that describe a format.
    pub fn without_format(&self) -> Self {
        Self {
            format: FormatArgs::default(),
            zero_terminated: false,
            ..*self
        }
    }

    fn terminator(&self) -> u8 {
        if self.zero_terminated { 0 } else { b'\n' }
    }
}

impl FormatArgs {
    /// Returns a plan for selecting records, in which an unusable field is an error. With a table,
    /// a FIELD that is given by name implies `-H`.
    pub fn plan(
        &self,
        fields: Vec<FieldRequest>,
        inputs: &[Input],
        terminator: u8,
        max_record: u64,
        dispatch: Dispatch,
    ) -> anyhow::Result<ReadPlan> {
        let syntax = self.syntax(inputs)?;
        let format = self.format(syntax, terminator)?;
        let mut plan = ReadPlan::new(format, fields, max_record, dispatch.best(MARK));
        ensure!(
            !(self.header && syntax.has_keys()),
            "-H cannot combine with JSON Lines or logfmt, which have no header: the first record would be taken for one"
        );
        ensure!(
            plan.fields.iter().all(|it| !it.name.0.is_empty()),
            "a FIELD cannot be empty"
        );
        let name = plan.field_names().find(|name| name.number().is_none());
        if let Some(name) = name.filter(|_| !syntax.has_keys()) {
            ensure!(
                !self.no_header,
                "field {name} is not a number from 1, and with --no-header there are no names"
            );
            plan.format.layout.has_header = true;
        }
        plan.quotes_are_text = self.literal_quotes;
        plan.keeps_padding = self.no_trim;
        Ok(plan)
    }

    /// Returns the field syntax that a flag names, or else the one that the inputs' extensions
    /// imply.
    pub fn syntax(&self, inputs: &[Input]) -> anyhow::Result<FieldSyntax> {
        Ok(match self.delimiter {
            delimiter if self.csv => FieldSyntax::Csv(delimiter.unwrap_or(b',')),
            Some(delimiter) => FieldSyntax::Delimited(delimiter),
            None if self.tsv => FieldSyntax::Delimited(b'\t'),
            None if self.jsonl => FieldSyntax::JsonLines,
            None if self.logfmt => FieldSyntax::Logfmt,
            None if self.words => FieldSyntax::Blanks,
            None => syntax_by_extension(inputs)?,
        })
    }

    fn lines(&self) -> u64 {
        self.lines_per_record.map_or(1, NonZeroU64::get)
    }

    fn format(&self, syntax: FieldSyntax, terminator: u8) -> anyhow::Result<RecordFormat> {
        self.refuse_conflicts(syntax)?;
        Ok(RecordFormat {
            layout: RecordLayout {
                terminator,
                lines_per_record: self.lines(),
                syntax,
                escape: self.escape,
                has_header: self.header,
                trims: self.trim,
            },
            guesses_delimiter: syntax.is_csv() && self.delimiter.is_none(),
            guesses_line_end: true,
            record_start: self.record_start.clone(),
            skip_lines: self.skip_lines.unwrap_or(0),
            comment: (self.comment.as_ref()).map(|prefix| prefix.as_encoded_bytes().to_vec()),
        })
    }

    #[rustfmt::skip]
    fn refuse_conflicts(&self, syntax: FieldSyntax) -> anyhow::Result<()> {
        let (csv, delimiter, record_start) = (syntax.is_csv(), self.delimiter.is_some(), self.record_start.is_some());
        let may_delimit = |byte| self.delimiter.map_or(b",;\t".contains(&byte), |given| given == byte);
        refuse([
            ((self.trim || self.no_trim) && syntax.delimiter().is_none(), "--trim and --no-trim need CSV, TSV or -d"),
            (self.literal_quotes && syntax.has_keys(), "--literal-quotes cannot combine with JSON Lines or logfmt, where a quote always opens or closes a value"),
            (delimiter && self.tsv, "-d and --tsv cannot combine: --tsv is -d with a tab"),
            (delimiter && self.jsonl, "-d and --jsonl cannot combine: JSON has no delimiter"),
            (delimiter && self.logfmt, "-d and --logfmt cannot combine: blanks part the pairs"),
            (delimiter && self.words, "-d and --words cannot combine: blanks part the words"),
            (csv && self.delimiter == Some(b'"'), "with --csv, -d cannot be the quote character"),
            (self.escape.is_some() && !csv, r"--escape needs --csv (for tabs, add -d '\t')"),
            (self.escape == Some(b'"'), "--escape cannot be the quote character: a doubled quote is always read as one"),
            (self.escape.is_some_and(may_delimit), "--escape cannot be the delimiter"),
            (csv && self.lines() > 1, "CSV and --lines-per-record cannot combine: quotes decide where a CSV record ends (--words reads plain lines)"),
            (csv && record_start, "CSV and --record-start cannot combine: quotes decide where a CSV record ends (--words reads plain lines)"),
            (record_start && self.lines() > 1, "--record-start and --lines-per-record cannot combine: each decides where a record ends"),
            (self.record_start.as_ref().is_some_and(|start| start.as_str().is_empty()), "the REGEX of --record-start is empty; was a variable unset?"),
            (self.comment.as_ref().is_some_and(|prefix| prefix.is_empty()), "the PREFIX of --comment is empty; put # in quotes, or the shell drops it"),
        ])
    }
}
