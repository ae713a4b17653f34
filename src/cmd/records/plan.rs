//! Turns the flags for records into a [`ReadPlan`], or says why they cannot go together.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroU64;

use anyhow::bail;

use super::args::{FormatArgs, Missing, RecordArgs};
use crate::cmd::common::report;
use crate::engine::dispatch::Dispatch;
use crate::engine::kernel::tables::MARK;
use crate::engine::records::{
    FieldName, FieldRequest, FieldSyntax, ReadPlan, RecordFormat, RecordLayout,
};

pub fn field_name(text: &OsStr) -> FieldName {
    FieldName(text.as_encoded_bytes().to_vec())
}

/// The FIELD of a flag that takes one. Of several the last counts, and a warning says so.
pub fn last_field(flag: &str, given: &[OsString]) -> Option<FieldName> {
    let (last, earlier) = given.split_last()?;
    let name = field_name(last);
    if !earlier.is_empty() {
        let remedy = match flag {
            "-g" | "-k" => format!("; for several fields, write {flag} a,b"),
            _ => String::new(),
        };
        report::message(format_args!(
            "warning: {flag} is given more than once, and only the last, {name}, counts{remedy}"
        ));
    }
    Some(name)
}

impl RecordArgs {
    pub fn plan(&self, fields: Vec<FieldRequest>, dispatch: Dispatch) -> anyhow::Result<ReadPlan> {
        let plan = self.plan_for_states(fields, dispatch)?;
        check_field_names(&plan)?;
        Ok(plan)
    }

    /// For saved states, which remember the flags that give a name its meaning.
    pub fn plan_for_states(
        &self,
        fields: Vec<FieldRequest>,
        dispatch: Dispatch,
    ) -> anyhow::Result<ReadPlan> {
        let terminator = if self.zero_terminated { 0 } else { b'\n' };
        let format = self.format.format(terminator)?;
        Ok(ReadPlan {
            skip_unusable: self.missing == Some(Missing::Skip),
            ..ReadPlan::new(format, fields, self.max_record, dispatch.best(MARK))
        })
    }
}

impl FormatArgs {
    /// A plan that is strict, and leaves no record out.
    pub fn strict_plan(
        &self,
        fields: Vec<FieldRequest>,
        terminator: u8,
        max_record: u64,
        dispatch: Dispatch,
    ) -> anyhow::Result<ReadPlan> {
        let plan = ReadPlan {
            strict: true,
            ..ReadPlan::new(
                self.format(terminator)?,
                fields,
                max_record,
                dispatch.best(MARK),
            )
        };
        check_field_names(&plan)?;
        Ok(plan)
    }

    /// Why a line that is found at random would not be a record, if it would not.
    #[rustfmt::skip]
    pub fn seek_obstacle(&self) -> Option<&'static str> {
        first_that_holds([
            (self.csv, "--csv: a line found at random may be the middle of a quoted field"),
            (self.lines() > 1, "--lines-per-record: a line found at random may be the middle of a record"),
            (self.record_start.is_some(), "--record-start: a line found at random may be the middle of a record"),
        ])
    }

    fn lines(&self) -> u64 {
        self.lines_per_record.map_or(1, NonZeroU64::get)
    }

    fn format(&self, terminator: u8) -> anyhow::Result<RecordFormat> {
        if let Some(conflict) = self.conflict() {
            bail!(conflict);
        }
        let syntax = match self.delimiter {
            delimiter if self.csv => FieldSyntax::Csv(delimiter.unwrap_or(b',')),
            Some(delimiter) => FieldSyntax::Delimited(delimiter),
            None if self.tsv => FieldSyntax::Delimited(b'\t'),
            None if self.jsonl => FieldSyntax::JsonLines,
            None if self.logfmt => FieldSyntax::Logfmt,
            None => FieldSyntax::Blanks,
        };
        Ok(RecordFormat {
            layout: RecordLayout {
                terminator,
                lines_per_record: self.lines(),
                syntax,
                escape: self.escape,
                has_header: self.header,
            },
            guesses_delimiter: self.csv && self.delimiter.is_none(),
            guesses_line_end: true,
            record_start: self.record_start.clone(),
            skip_lines: self.skip_lines.unwrap_or(0),
            comment: (self.comment.as_ref()).map(|prefix| prefix.as_encoded_bytes().to_vec()),
        })
    }

    #[rustfmt::skip]
    fn conflict(&self) -> Option<&'static str> {
        let formats = [self.csv, self.tsv, self.jsonl].into_iter().filter(|&given| given).count();
        let (delimiter, record_start) = (self.delimiter.is_some(), self.record_start.is_some());
        let may_delimit = |byte| self.delimiter.map_or(b",;\t".contains(&byte), |given| given == byte);
        first_that_holds([
            (formats > 1, "--csv, --tsv and --jsonl cannot combine: the input has one format"),
            (self.logfmt && formats > 0, "--logfmt cannot combine with --csv, --tsv or --jsonl: the input has one format"),
            (delimiter && self.tsv, "-d and --tsv cannot combine: --tsv is -d with a tab"),
            (delimiter && self.jsonl, "-d and --jsonl cannot combine: JSON has no delimiter"),
            (delimiter && self.logfmt, "-d and --logfmt cannot combine: blanks part the pairs"),
            (self.csv && self.delimiter == Some(b'"'), "with --csv, -d cannot be the quote character"),
            (self.escape.is_some() && !self.csv, r"--escape needs --csv (for tabs, add -d '\t')"),
            (self.escape == Some(b'"'), "--escape cannot be the quote character: a doubled quote is always read as one"),
            (self.escape.is_some_and(may_delimit), "--escape cannot be the delimiter"),
            (self.csv && self.lines() > 1, "--csv and --lines-per-record cannot combine: quotes decide where a CSV record ends"),
            (self.csv && record_start, "--csv and --record-start cannot combine: quotes decide where a CSV record ends"),
            (record_start && self.lines() > 1, "--record-start and --lines-per-record cannot combine: each decides where a record ends"),
            (self.record_start.as_ref().is_some_and(|start| start.as_str().is_empty()), "the REGEX of --record-start is empty; was a variable unset?"),
            (self.comment.as_ref().is_some_and(|prefix| prefix.is_empty()), "the PREFIX of --comment is empty; put # in quotes, or the shell drops it"),
        ])
    }
}

pub fn first_that_holds<const N: usize>(rules: [(bool, &'static str); N]) -> Option<&'static str> {
    (rules.into_iter()).find_map(|(holds, text)| holds.then_some(text))
}

fn check_field_names(plan: &ReadPlan) -> anyhow::Result<()> {
    let layout = plan.format.layout;
    let has_names = layout.has_header || layout.syntax.has_keys();
    for request in &plan.fields {
        if request.name.0.is_empty() {
            bail!("a FIELD cannot be empty");
        }
        let mut names = request.parts().into_iter();
        if let Some(name) = names.find(|name| name.number().is_none() && !has_names) {
            bail!(
                "field {name} is not a number from 1; \
                 a name needs -H, and a path needs --jsonl, or a key --logfmt"
            );
        }
    }
    Ok(())
}
