//! A plan, once the first lines of an input have given its names a meaning.

use super::column_names::ColumnNames;
use super::fields::columns::Width;
use super::fields::shortcut::Shortcut;
use super::{FieldName, FieldRequest, FieldSyntax, ReadPlan, RecordError, RecordLayout};

pub struct Schema {
    /// With the delimiter and the terminator that the input turned out to have.
    pub layout: RecordLayout,
    pub(super) is_tabular: bool,
    pub(super) joins_lines: bool,
    /// In CSV with a single column, `""` is a row.
    pub(super) is_one_column: bool,
    /// The width of a header that has a delimiter, or that a strict plan splits at blanks.
    pub(super) header_width: Option<Width>,
    /// One for each field of the plan.
    pub(super) fields: Vec<FieldList>,
}

/// What a [`FieldRequest`] turned out to ask for.
pub(super) struct FieldList {
    pub parts: Vec<(FieldName, Field)>,
    /// The list taken as one key, which comes first in a record that has it.
    pub as_one_key: Option<Vec<u8>>,
    pub shortcut: Option<Shortcut>,
    /// Whether values are told apart by their bytes, as groups and keys are.
    pub is_compared: bool,
}

pub(super) enum Field {
    Whole,
    /// From 0.
    Column(usize),
    /// A JSON path or a logfmt key, which is the field's name.
    Key,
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
            is_tabular: plan.is_tabular(),
            joins_lines: plan.format.joins_lines(),
            is_one_column: false,
            header_width: None,
            fields: Vec::new(),
        };
        let header = header.map(|header| schema.fields_text(layout.content(header)));
        let bounds_rows = match layout.syntax {
            FieldSyntax::Blanks => plan.strict && !schema.joins_lines,
            syntax => syntax.delimiter().is_some(),
        };
        schema.header_width = (header.filter(|_| bounds_rows)).map(|text| layout.width(text));
        schema.is_one_column = schema.header_width.is_some_and(|width| width.all == 1);
        if !plan.fields.is_empty() {
            let names = ColumnNames::of(layout, header.unwrap_or_default());
            for request in &plan.fields {
                let list = schema.look_up(request, &names, plan.strict)?;
                schema.fields.push(list);
            }
        }
        Ok(schema)
    }

    /// Whether this is an empty row of a table.
    #[inline]
    pub fn is_no_record(&self, record: &[u8]) -> bool {
        self.is_tabular
            && self.layout.is_empty_row(record)
            && !(self.is_one_column && self.layout.is_one_empty_value(self.layout.content(record)))
    }

    /// The part of a record's content that has its fields.
    #[inline]
    pub(super) fn fields_text<'a>(&self, content: &'a [u8]) -> &'a [u8] {
        match self.layout.syntax {
            FieldSyntax::Delimited(_) | FieldSyntax::Logfmt if self.joins_lines => {
                self.layout.first_line(content)
            }
            _ => content,
        }
    }

    fn look_up(
        &self,
        request: &FieldRequest,
        names: &ColumnNames,
        repeated: bool,
    ) -> Result<FieldList, RecordError> {
        let has_keys = self.layout.syntax.has_keys();
        let listed = match has_keys {
            true => request.parts(),
            false => names.parts_of(request),
        };
        let mut parts = Vec::new();
        for name in listed {
            if name.is_whole_record() {
                parts.push((name, Field::Whole));
            } else if has_keys {
                parts.push((name, Field::Key));
            } else {
                let columns = names.columns(&name, repeated)?.into_iter();
                parts.extend(columns.map(|column| (name.clone(), Field::Column(column))));
            }
        }
        let shortcut = match parts[..] {
            [(_, Field::Column(column))] if !self.joins_lines => Shortcut::new(self.layout, column),
            _ => None,
        };
        Ok(FieldList {
            as_one_key: (has_keys && parts.len() > 1).then(|| request.name.0.clone()),
            parts,
            shortcut,
            is_compared: request.is_list(),
        })
    }
}
