//! Tests of the whole reader, and their helpers. Most inputs are read at every chunk size, both
//! buffered and mapped, and every reading must give the same result.

mod audit;
mod edits;
mod mapped;
mod oracles;
mod spans;
mod tables;

use std::sync::Mutex;

use super::*;
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::tables::MARK;
use crate::engine::io::input::ChunkBytes;

fn plan(format: RecordFormat, fields: &[&str]) -> ReadPlan {
    let request = |name: &&str| FieldRequest::list(FieldName(name.as_bytes().into())).compared();
    let fields = fields.iter().map(request).collect();
    ReadPlan::new(format, fields, 1 << 20, Dispatch::detect().best(MARK))
}

/// Returns a plan that treats padding and unparsed quotes as part of the value.
fn literal_plan(format: RecordFormat, fields: &[&str]) -> ReadPlan {
    ReadPlan {
        keeps_padding: true,
        quotes_are_text: true,
        ..plan(format, fields)
    }
}

/// Returns the format that a command's flags would produce, with detection turned on.
fn format(syntax: FieldSyntax, has_header: bool) -> RecordFormat {
    RecordFormat {
        guesses_delimiter: syntax == FieldSyntax::Csv(b','),
        guesses_line_end: true,
        ..RecordFormat::of(RecordLayout {
            has_header,
            ..RecordLayout::of(syntax)
        })
    }
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// All that a caller can learn from reading one input.
#[derive(Debug, Default, PartialEq)]
struct Seen {
    preamble: String,
    header: String,
    records: Vec<String>,
    numbers: Vec<u64>,
    /// For each record, what was extracted from it.
    values: Vec<Vec<String>>,
    warnings: Vec<(u64, Doubt)>,
    error: Option<(Option<u64>, RecordError)>,
}

impl Columns for Vec<Vec<String>> {
    fn truncate(&mut self, rows: usize) {
        Vec::truncate(self, rows);
    }
}

/// An extractor that stores the result of a closure for each row.
struct Each<F>(F);

impl<F: Fn(&mut Row) -> Result<Vec<String>, RowError> + Sync> Extractor for Each<F> {
    type Columns = Vec<Vec<String>>;

    fn row(&self, row: &mut Row, columns: &mut Self::Columns) -> Result<(), RowError> {
        self.0(row).map(|values| columns.push(values))
    }
}

trait Values {
    fn rows(&self) -> &[Vec<String>];
}

impl Values for Vec<Vec<String>> {
    fn rows(&self) -> &[Vec<String>] {
        self
    }
}

impl Values for () {
    fn rows(&self) -> &[Vec<String>] {
        &[]
    }
}

impl<C: Values> Consumer<C> for Seen {
    type Error = RecordError;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), RecordError> {
        self.preamble += &text(lines);
        Ok(())
    }

    fn header(&mut self, record: &[u8], _: RecordLayout) -> Result<(), RecordError> {
        self.header += &text(record);
        Ok(())
    }

    fn offer(&mut self, records: &mut Records, columns: &C) -> Result<(), RecordError> {
        for index in 0..records.len() {
            let record = records.get(index)?;
            self.records.push(text(record.bytes));
            self.numbers.push(record.number);
        }
        self.values.extend_from_slice(columns.rows());
        Ok(())
    }
}

fn read_in_chunks<X: Extractor<Columns: Values>>(
    plan: &ReadPlan,
    extractor: &X,
    input: &str,
    size: usize,
) -> Seen {
    let chunks = || input.as_bytes().chunks(size);
    let seen = read_chunks(plan, extractor, chunks().map(ChunkBytes::Buffered));
    let mapped = chunks().map(|chunk| ChunkBytes::Mapped(chunk.into()));
    assert_eq!(read_chunks(plan, extractor, mapped), seen, "mapped");
    seen
}

fn read_chunks<'a, X: Extractor<Columns: Values>>(
    plan: &ReadPlan,
    extractor: &X,
    chunks: impl Iterator<Item = ChunkBytes<'a>>,
) -> Seen {
    let (mut seen, warnings) = (Seen::default(), Mutex::new(Vec::new()));
    let warn = |it: RecordWarning| warnings.lock().unwrap().push((it.line, it.doubt));
    let outcome = RecordReader::new(plan, extractor, 1).read_chunks(chunks, &mut seen, &warn);
    seen.error = outcome.err().map(|error| match error.cause {
        ReadCause::Record(cause) | ReadCause::Consumer(cause) => (error.line, cause),
        ReadCause::Input(cause) => panic!("{cause}"),
    });
    seen.warnings = warnings.into_inner().unwrap();
    seen.warnings
        .sort_by_key(|(line, doubt)| (*line, doubt.to_string()));
    seen
}

/// Reads `input` in chunks of every size, and asserts that the results are equal.
#[track_caller]
fn read_with<X: Extractor<Columns: Values>>(plan: &ReadPlan, extractor: &X, input: &str) -> Seen {
    let whole = read_in_chunks(plan, extractor, input, usize::MAX);
    for size in 1..input.len() {
        let seen = read_in_chunks(plan, extractor, input, size);
        assert_eq!(seen, whole, "{input:?} in chunks of {size}");
    }
    whole
}

/// Extracts the value of each field of the plan.
#[track_caller]
fn read(plan: &ReadPlan, input: &str) -> Seen {
    let count = plan.fields.len();
    let values = |row: &mut Row| (0..count).map(|field| row.value(field).map(text)).collect();
    match count {
        0 => read_with(plan, &(), input),
        _ => read_with(plan, &Each(values), input),
    }
}

/// Encodes `values` as [`Row::value`] encodes a list of fields.
fn joined(values: &[&str]) -> String {
    let prefixed = |value: &&str| text(&(value.len() as u64).to_le_bytes()) + value;
    values.iter().map(prefixed).collect()
}

/// An extractor that needs nothing from the rows.
impl Extractor for () {
    type Columns = ();

    fn reads_rows(&self) -> bool {
        false
    }

    fn row(&self, _: &mut Row, _: &mut ()) -> Result<(), RowError> {
        Ok(())
    }
}
