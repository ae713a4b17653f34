//! A plan, once the first lines of an input have given its names a meaning.

use super::column_names::ColumnNames;
use super::fields::columns::Width;
use super::fields::paths::PathSet;
use super::fields::shortcut::Shortcut;
use super::repeats::HeaderRepeats;
use super::{
    FieldName, FieldRequest, FieldSyntax, ReadPlan, ReadPurpose, RecordError, RecordLayout,
};

pub struct Schema {
    /// With the delimiter and the terminator that the input turned out to have.
    pub layout: RecordLayout,
    pub(super) purpose: ReadPurpose,
    pub(super) is_tabular: bool,
    pub(super) joins_lines: bool,
    pub(super) allows_absent: bool,
    pub(super) quotes_are_text: bool,
    /// Whether blanks around a value are removed. `None` if nothing has settled that.
    pub(super) trims: Option<bool>,
    /// The width of a header that has a delimiter.
    pub(super) header_width: Option<Width>,
    /// How many fields a row should have: as many as the header, or else as the first row.
    pub(super) row_width: Option<usize>,
    pub(super) repeats: Option<HeaderRepeats>,
    /// One for each field of a plan that selects.
    pub(super) fields: Vec<FieldList>,
    /// The columns that any field means, from 0, in order and without repeats.
    pub(super) used_columns: Vec<usize>,
    pub(super) masked: Masked,
}

/// What a [`FieldRequest`] turned out to ask for.
pub(super) struct FieldList {
    pub parts: Vec<(FieldName, Field)>,
    /// The list taken as one key, which comes first in a record that has it.
    pub as_one_key: Option<Vec<u8>>,
    pub shortcut: Option<Shortcut>,
}

pub(super) enum Field {
    Whole,
    Column {
        /// From 0.
        index: usize,
        /// Whether blanks around the value are removed. `None` if they are an error.
        trims: Option<bool>,
    },
    /// A JSON path or a logfmt key, which is the field's name.
    Key,
}

/// All the fields of a plan that masks, in the form that finds them in one pass over a record.
pub(super) enum Masked {
    Nothing,
    WholeRecord,
    /// Those of `used_columns`.
    Columns,
    Keys(PathSet),
}

impl Schema {
    /// `header` is the header record, if there is one.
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
            let width = layout.width(schema.counted_text(header));
            schema.header_width = layout.syntax.delimiter().map(|_| width);
            schema.row_width = Some(width.all);
            schema.watch_for(header);
        }
        Ok(schema)
    }

    /// Looks for these names among the rows from now on.
    pub(super) fn watch_for(&mut self, header: &[u8]) {
        if !self.joins_lines && !self.layout.syntax.has_keys() {
            let masked = self.used_columns.first().copied();
            let masked = masked.filter(|_| self.purpose == ReadPurpose::Mask);
            self.repeats = HeaderRepeats::new(self.layout, header, masked);
        }
    }

    /// Whether this is an empty row of a table. In CSV with a single column, `""` is not one.
    #[inline]
    pub fn is_no_record(&self, record: &[u8]) -> bool {
        self.is_tabular
            && self.layout.is_empty_row(record)
            && !(self.row_width == Some(1)
                && self.layout.is_one_empty_value(self.layout.content(record)))
    }

    /// The part of a record's content that has its fields.
    #[inline]
    pub(super) fn fields_text<'a>(&self, content: &'a [u8]) -> &'a [u8] {
        match self.layout.syntax {
            FieldSyntax::Delimited(_) | FieldSyntax::Logfmt => self.counted_text(content),
            _ => content,
        }
    }

    /// The part of a record's content whose fields must be as many as the header's.
    #[inline]
    pub(super) fn counted_text<'a>(&self, content: &'a [u8]) -> &'a [u8] {
        match self.joins_lines {
            true => self.layout.first_line(content),
            false => content,
        }
    }

    fn look_up(&mut self, request: &FieldRequest, names: &ColumnNames) -> Result<(), RecordError> {
        let has_keys = self.layout.syntax.has_keys();
        let listed = match has_keys {
            true => request.parts(),
            false => names.parts_of(request),
        };
        let mut parts = Vec::new();
        for name in listed {
            let field = if name.is_whole_record() {
                Field::Whole
            } else if has_keys {
                Field::Key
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
            as_one_key: (has_keys && parts.len() > 1).then(|| request.name.0.clone()),
            parts,
            shortcut,
        });
        Ok(())
    }

    fn look_up_masked(
        &mut self,
        plan: &ReadPlan,
        names: &ColumnNames,
    ) -> Result<Masked, RecordError> {
        if plan.field_names().any(|name| name.is_whole_record()) {
            return Ok(Masked::WholeRecord);
        } else if self.layout.syntax.has_keys() {
            return Ok(Masked::Keys(PathSet::new(&plan.fields)));
        } else if names.is_cut() {
            let limit = ColumnNames::MOST_COLUMNS;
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
