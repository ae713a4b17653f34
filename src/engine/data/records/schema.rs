//! [`Schema`]: a [`ReadPlan`] resolved against the first lines of one input. Field names have
//! become column indices or keys, and the delimiter and the width of the table are known.

use super::column_names::ColumnNames;
use super::fields::columns::Width;
use super::fields::paths::PathSet;
use super::fields::shortcut::Shortcut;
use super::repeats::HeaderRepeats;
use super::{
    FieldName, FieldRequest, FieldSyntax, ReadPlan, ReadPurpose, RecordError, RecordLayout,
};

/// Everything needed to parse and check the rows of one input.
pub struct Schema {
    /// The layout, with the delimiter and terminator detected in this input.
    pub layout: RecordLayout,
    pub(super) purpose: ReadPurpose,
    pub(super) is_tabular: bool,
    pub(super) joins_lines: bool,
    pub(super) allows_absent: bool,
    pub(super) quotes_are_text: bool,
    /// Whether blanks around a value are removed. `None` if neither the flags nor the first row
    /// decide that.
    pub(super) trims: Option<bool>,
    /// The header's width. `None` if there is no header, or the syntax has no delimiter.
    pub(super) header_width: Option<Width>,
    /// How many fields a row should have: as many as the header, or else as the first row.
    pub(super) row_width: Option<usize>,
    pub(super) repeats: Option<HeaderRepeats>,
    /// One entry for each of the plan's fields. Empty when masking, which uses `masked` instead.
    pub(super) fields: Vec<FieldList>,
    /// The 0-based indices of all the columns in use, sorted and without duplicates.
    pub(super) used_columns: Vec<usize>,
    pub(super) masked: Masked,
}

/// A [`FieldRequest`], resolved to one or more fields.
pub(super) struct FieldList {
    pub parts: Vec<(FieldName, Field)>,
    /// The whole list as a single key, such as `a,b`. If a record has this key, it takes priority.
    pub as_one_key: Option<(FieldName, Field)>,
    pub shortcut: Option<Shortcut>,
}

#[derive(Clone, Copy)]
pub(super) enum Field {
    Whole,
    Column {
        /// The 0-based column index.
        index: usize,
        /// Whether blanks around the value are removed. `None` if they are an error.
        trims: Option<bool>,
    },
    /// The field's name is a JSON path or a logfmt key.
    Key {
        /// Whether a JSON array or object is a value too.
        takes_nested: bool,
    },
}

/// The fields to mask, in a form that lets one pass over a record find them all.
pub(super) enum Masked {
    Nothing,
    WholeRecord,
    /// The columns in [`Schema::used_columns`].
    Columns,
    Keys(PathSet),
}

impl Schema {
    /// Resolves the plan's fields against `header`, the whole header record, if the input has one.
    pub(super) fn new(
        plan: &ReadPlan,
        layout: RecordLayout,
        header: Option<&[u8]>,
    ) -> Result<Self, RecordError> {
        let mut schema = Self {
            layout,
            purpose: plan.purpose,
            is_tabular: plan.is_tabular(),
            joins_lines: plan.format.joins_lines(),
            allows_absent: plan.allows_absent,
            quotes_are_text: plan.quotes_are_text,
            trims: (layout.trims || plan.keeps_padding).then_some(layout.trims),
            header_width: None,
            row_width: None,
            repeats: None,
            fields: Vec::new(),
            used_columns: Vec::new(),
            masked: Masked::Nothing,
        };
        let header = header.map(|header| schema.fields_text(layout.content(header)));
        if !plan.fields.is_empty() {
            let names = ColumnNames::of(layout, header.unwrap_or_default());
            match plan.masks() {
                true => schema.masked = schema.look_up_masked(plan, &names)?,
                false => (plan.fields.iter()).try_for_each(|it| schema.look_up(it, &names))?,
            }
            schema.used_columns.sort_unstable();
            schema.used_columns.dedup();
        }
        if let Some(header) = header {
            let width = layout.width(schema.width_text(header));
            schema.header_width = layout.syntax.delimiter().map(|_| width);
            schema.row_width = Some(width.all);
            schema.watch_for_header(header);
        }
        Ok(schema)
    }

    /// Turns on the search for repeats of `header` among the rows. Does nothing for records that
    /// join several lines or have keys.
    pub(super) fn watch_for_header(&mut self, header: &[u8]) {
        if !self.joins_lines && !self.layout.syntax.has_keys() {
            let masked = self.used_columns.first().copied();
            let masked = masked.filter(|_| self.purpose == ReadPurpose::Mask);
            self.repeats = HeaderRepeats::new(self.layout, header, masked);
        }
    }

    /// Whether `record` is an empty row of a table, and so is not offered. In a one-column CSV
    /// file, `""` is a record with an empty value.
    #[inline]
    pub fn is_empty_table_row(&self, record: &[u8]) -> bool {
        self.is_tabular
            && self.layout.is_empty_row(record)
            && !(self.row_width == Some(1)
                && self.layout.is_one_empty_value(self.layout.content(record)))
    }

    /// Returns the part of a record's content that holds its fields. If delimited or logfmt records
    /// join several lines, that is the first line.
    #[inline]
    pub(super) fn fields_text<'a>(&self, content: &'a [u8]) -> &'a [u8] {
        match self.layout.syntax {
            FieldSyntax::Delimited(_) | FieldSyntax::Logfmt => self.width_text(content),
            _ => content,
        }
    }

    /// Returns the part of a record's content whose width is compared with the header's. If records
    /// join several lines, that is the first line.
    #[inline]
    pub(super) fn width_text<'a>(&self, content: &'a [u8]) -> &'a [u8] {
        match self.joins_lines {
            true => self.layout.first_line(content),
            false => content,
        }
    }

    /// Resolves `request`, and adds it to `fields` and `used_columns`.
    fn look_up(&mut self, request: &FieldRequest, names: &ColumnNames) -> Result<(), RecordError> {
        let has_keys = self.layout.syntax.has_keys();
        let listed = match has_keys {
            true => request.parts(),
            false => names.parts_of(request),
        };
        let mut parts = Vec::new();
        let key = Field::Key {
            takes_nested: request.takes_nested,
        };
        for name in listed {
            let field = if name.is_whole_record() {
                Field::Whole
            } else if has_keys {
                key
            } else {
                let index = names.column(&name)?;
                self.used_columns.push(index);
                let trims = self.trims.or((!request.is_compared).then_some(false));
                Field::Column { index, trims }
            };
            parts.push((name, field));
        }
        let shortcut = match parts[..] {
            [(_, Field::Column { index, .. })] if !self.joins_lines => {
                Shortcut::new(self.layout, index)
            }
            _ => None,
        };
        self.fields.push(FieldList {
            as_one_key: (has_keys && parts.len() > 1).then(|| (request.name.clone(), key)),
            parts,
            shortcut,
        });
        Ok(())
    }

    /// Resolves all the fields to mask. A name selects every column that has it, ignoring case.
    fn look_up_masked(
        &mut self,
        plan: &ReadPlan,
        names: &ColumnNames,
    ) -> Result<Masked, RecordError> {
        if plan.field_names().any(|name| name.is_whole_record()) {
            return Ok(Masked::WholeRecord);
        } else if self.layout.syntax.has_keys() {
            return Ok(Masked::Keys(PathSet::new(&plan.fields)));
        } else if names.is_truncated() {
            let limit = ColumnNames::MAX_COLUMNS;
            return Err(RecordError::TooManyColumns { limit });
        }
        for name in plan.fields.iter().flat_map(|list| names.parts_of(list)) {
            match (name.number(), names.in_any_case(&name.0)) {
                (Some(number), _) => self.used_columns.push(number - 1),
                (None, []) => return Err(RecordError::UnknownMaskedField { name }),
                (None, columns) => self.used_columns.extend(columns),
            }
        }
        Ok(Masked::Columns)
    }
}
