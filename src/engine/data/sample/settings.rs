//! The settings of a fixed sample: how its records were read, weighted and grouped.
//!
//! A saved state stores them, because two samples can be merged only if their settings are equal.
//! The size and the seed are not among them, since those may differ between the states of a merge.

use std::time::Duration;

use super::{KeepRule, ReservoirSpec, SampleError, TimePattern, TimeUnit, TimeWindows};
use crate::engine::data::records::{
    FieldName, FieldSyntax, RecordFormat, RecordLayout, RecordStart,
};
use crate::engine::data::writer::Annotations;

/// The field that holds each record's time, and how that time is mapped to a window.
#[derive(Clone, Debug, PartialEq)]
pub struct TimeField {
    pub name: FieldName,
    pub windows: TimeWindows,
    pub pattern: Option<TimePattern>,
}

/// Everything that two samples must have in common to be merged, apart from their header rows.
#[derive(Clone, Debug, PartialEq)]
pub struct SampleSettings {
    pub format: RecordFormat,
    pub replace: bool,
    pub weight: Option<FieldName>,
    pub group: Option<FieldName>,
    /// The version of the rule for shapes, if the records are grouped by shape.
    pub shape_rule: Option<u32>,
    pub time: Option<TimeField>,
    /// Sorted, with no repeats.
    pub keep: Vec<KeepRule>,
}

/// One way in which [`SampleSettings`] differ from those of a plain uniform sample of lines.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Replace,
    Weight(FieldName),
    Group(FieldName),
    Shape,
    WindowLength(Duration),
    TimeField(FieldName),
    TimePattern(TimePattern),
    TimeUnit(TimeUnit),
    Keep(KeepRule),
    Header,
    Syntax(FieldSyntax),
    Escape(u8),
    Trim,
    NulTerminated,
    LinesPerRecord(u64),
    RecordStart(RecordStart),
    SkipLines(u64),
    Comment(Vec<u8>),
}

impl SampleSettings {
    /// Whether the records are grouped by a field's value or by shape. Time windows do not count.
    pub fn has_groups(&self) -> bool {
        self.group.is_some() || self.shape_rule.is_some()
    }

    /// Lists the settings that are not at their defaults. Lines that end in CR are not among them,
    /// since that is detected and cannot be asked for.
    pub fn non_default(&self) -> Vec<Setting> {
        let Self {
            format,
            replace,
            weight,
            group,
            shape_rule,
            time,
            keep,
        } = self.clone();
        let layout = format.layout;
        let mut all = vec![
            replace.then_some(Setting::Replace),
            weight.map(Setting::Weight),
            group.map(Setting::Group),
            shape_rule.map(|_| Setting::Shape),
        ];
        if let Some(TimeField {
            name,
            windows,
            pattern,
        }) = time
        {
            all.extend([
                Some(Setting::WindowLength(windows.length)),
                Some(Setting::TimeField(name)),
                pattern.map(Setting::TimePattern),
                (windows.unit != TimeUnit::Seconds).then_some(Setting::TimeUnit(windows.unit)),
            ]);
        }
        all.extend(keep.into_iter().map(Setting::Keep).map(Some));
        let (lines, skipped) = (layout.lines_per_record, format.skip_lines);
        all.extend([
            layout.has_header.then_some(Setting::Header),
            (layout.syntax != FieldSyntax::Blanks).then_some(Setting::Syntax(layout.syntax)),
            layout.escape.map(Setting::Escape),
            layout.trims.then_some(Setting::Trim),
            (layout.terminator == 0).then_some(Setting::NulTerminated),
            (lines > 1).then_some(Setting::LinesPerRecord(lines)),
            format.record_start.map(Setting::RecordStart),
            (skipped > 0).then_some(Setting::SkipLines(skipped)),
            format.comment.map(Setting::Comment),
        ]);
        all.into_iter().flatten().collect()
    }

    /// Returns the first setting that is asked for here and that `saved` does not have. Defaults
    /// ask for nothing: `-r` agrees with a state saved with `-r -g 2`, but `-g 3` does not.
    pub(super) fn first_missing_from(&self, saved: &Self) -> Option<Setting> {
        let requested = self.resolved_by(saved.format.layout).non_default();
        let saved = saved.non_default();
        requested.into_iter().find(|it| !saved.contains(it))
    }

    /// Checks that a sample with these settings can be written with `annotations`.
    pub fn check_annotations(&self, annotations: &Annotations) -> Result<(), SampleError> {
        if annotations.weight.is_some() && self.weight.is_some() && !self.replace {
            return Err(SampleError::UnknownChances);
        }
        Ok(annotations.check(self.format.layout, None)?)
    }

    /// Returns the kind of reservoir that draws `size` records under these settings.
    pub fn spec(&self, size: u64) -> ReservoirSpec {
        ReservoirSpec {
            size,
            replace: self.replace,
            weighted: self.weight.is_some(),
        }
    }

    /// Returns these settings with the layout that the input turned out to have, so that neither
    /// the delimiter nor the line ending is left to be guessed.
    pub fn with_layout(&self, layout: RecordLayout) -> Self {
        let mut found = self.clone();
        found.format.layout = layout;
        (
            found.format.guesses_delimiter,
            found.format.guesses_line_end,
        ) = (false, false);
        found
    }

    /// Returns these settings as they would be after reading an input whose layout was `found`.
    /// Only what the reader can detect is taken from `found`: CR line endings, a CSV delimiter that
    /// was not given, quoting in a delimited table, and trimming.
    pub fn resolved_by(&self, found: RecordLayout) -> Self {
        let mut layout = self.format.layout;
        if (layout.terminator, found.terminator) == (b'\n', b'\r') {
            layout.terminator = found.terminator;
        }
        let is_open = match (layout.syntax, found.syntax) {
            (FieldSyntax::Csv(_), FieldSyntax::Csv(_)) => self.format.guesses_delimiter,
            (FieldSyntax::Delimited(ours), FieldSyntax::Csv(theirs)) => ours == theirs,
            _ => false,
        };
        if is_open {
            layout.syntax = found.syntax;
        }
        layout.trims |= found.trims;
        self.with_layout(layout)
    }
}
