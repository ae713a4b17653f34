//! Records and their fields. The first three bytes choose the flags and a size of chunk, and the
//! rest is the input, which must read the same in such chunks as it does whole.

use std::sync::LazyLock;

use crate::engine::data::masking::patterns::{AddressKind, PatternScratch, Patterns};
use crate::engine::data::records::{
    Columns, Consumer, Extractor, FieldName, FieldRequest, FieldSyntax, ReadCause, ReadPlan,
    ReadPurpose, RecordError, RecordFormat, RecordLayout, RecordReader, RecordStart, Records, Row,
    RowError, TextScratch,
};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::tables::MARK;
use crate::engine::io::input::ChunkBytes;

const SYNTAXES: [FieldSyntax; 6] = [
    FieldSyntax::Blanks,
    FieldSyntax::Delimited(b'\t'),
    FieldSyntax::Csv(b','),
    FieldSyntax::Csv(b';'),
    FieldSyntax::JsonLines,
    FieldSyntax::Logfmt,
];

static RECORD_START: LazyLock<RecordStart> =
    LazyLock::new(|| RecordStart::new("^[a-z{]").expect("it is a valid pattern"));

static ADDRESSES: LazyLock<Patterns> =
    LazyLock::new(|| Patterns::new(&AddressKind::ALL, Vec::new()));

pub fn check(input: &[u8]) {
    let &[kind, flags, chunking, ref input @ ..] = input else {
        return;
    };
    let plan = plan(kind, flags);
    let whole = read(&plan, input, usize::MAX);
    assert_eq!(read(&plan, input, 1 + usize::from(chunking % 67)), whole);
}

/// Only combinations that the command line allows.
fn plan(kind: u8, flags: u8) -> ReadPlan {
    let flag = |bit: u8| flags >> bit & 1 == 1;
    let syntax = SYNTAXES[usize::from(kind) % SYNTAXES.len()];
    let variant = usize::from(kind) / SYNTAXES.len();
    let layout = RecordLayout {
        terminator: if flag(0) { 0 } else { b'\n' },
        lines_per_record: if flag(1) && !syntax.is_csv() { 2 } else { 1 },
        syntax,
        escape: (flag(1) && syntax.is_csv()).then_some(b'\\'),
        has_header: flag(2),
        trims: false,
    };
    let format = RecordFormat {
        layout,
        guesses_delimiter: syntax == FieldSyntax::Csv(b','),
        guesses_line_end: true,
        record_start: (flag(3) && !flag(1) && !syntax.is_csv()).then(|| RECORD_START.clone()),
        skip_lines: flag(4).into(),
        comment: flag(5).then(|| b"#".to_vec()),
    };
    let names: &[&str] = match layout.has_header || syntax.has_keys() {
        true => &["", "a", "a,b", "*.b", "a.b", "0"],
        false => &["", "1", "2,1", "3", "0"],
    };
    let name = Some(names[variant % names.len()]).filter(|name| !name.is_empty());
    let field = name.map(|name| FieldRequest::list(FieldName(name.into())));
    let marker = Dispatch::detect().best(MARK);
    ReadPlan {
        purpose: match (flag(6), &field) {
            (false, _) => ReadPurpose::Select,
            (true, None) => ReadPurpose::Search,
            (true, Some(_)) => ReadPurpose::Mask,
        },
        skip_unusable: flag(7) && !flag(6),
        ..ReadPlan::new(format, field.into_iter().collect(), 1 << 20, marker)
    }
}

/// All that a caller learns from an input.
#[derive(Debug, Default, PartialEq)]
struct Seen {
    heading: Vec<u8>,
    records: Vec<(u64, Vec<u8>)>,
    values: Vec<Value>,
    error: Option<(Option<u64>, RecordError)>,
}

/// A row's field: decoded, as a weight, and each place that would be masked.
#[derive(Clone, Debug, PartialEq)]
struct Value(Vec<u8>, Option<f64>, Vec<Vec<u8>>);

fn read(plan: &ReadPlan, input: &[u8], chunk_len: usize) -> Seen {
    let mut seen = Seen::default();
    let extractor = FirstField { plan };
    let mut reader = RecordReader::new(plan, &extractor, 1);
    let chunks = input.chunks(chunk_len).map(ChunkBytes::Buffered);
    let outcome = reader.read_chunks(chunks, &mut seen, &|_| {});
    seen.error = outcome.err().map(|error| match error.cause {
        ReadCause::Record(cause) | ReadCause::Consumer(cause) => (error.line, cause),
        ReadCause::Input(cause) => panic!("{cause}"),
    });
    seen
}

struct FirstField<'a> {
    plan: &'a ReadPlan,
}

impl Columns for Vec<Value> {
    fn truncate(&mut self, rows: usize) {
        Vec::truncate(self, rows);
    }
}

impl Extractor for FirstField<'_> {
    type Columns = Vec<Value>;

    fn reads_rows(&self) -> bool {
        !self.plan.fields.is_empty() || self.plan.purpose == ReadPurpose::Search
    }

    fn row(&self, row: &mut Row, values: &mut Vec<Value>) -> Result<(), RowError> {
        let (record, offset, mut written) = (row.record(), row.offset(), Vec::new());
        if self.plan.purpose != ReadPurpose::Select {
            row.spans(|span| {
                written.push(record[span.range.start - offset..span.range.end - offset].to_vec());
            })?;
            let (content, mut scratch) = (row.content(), PatternScratch::default());
            row.layout()
                .each_text(content, &mut TextScratch::default(), |text| {
                    ADDRESSES.find(text.decoded, true, &mut scratch, |found| {
                        written.push(content[text.written(found.range)].to_vec());
                    });
                })?;
            values.push(Value(Vec::new(), None, written));
            return Ok(());
        }
        let weight = row.weight(0).ok();
        assert!(weight.is_none_or(|weight| weight.is_finite() && weight >= 0.0));
        values.push(Value(row.value(0)?.to_vec(), weight, written));
        Ok(())
    }
}

impl Consumer<Vec<Value>> for Seen {
    type Error = RecordError;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), RecordError> {
        self.heading.extend(lines);
        Ok(())
    }

    fn header(&mut self, record: &[u8], _: RecordLayout) -> Result<(), RecordError> {
        self.heading.extend(record);
        Ok(())
    }

    fn offer(&mut self, records: &mut Records, values: &Vec<Value>) -> Result<(), RecordError> {
        for index in 0..records.len() {
            let record = records.get(index)?;
            self.records.push((record.number, record.bytes.to_vec()));
        }
        self.values.extend_from_slice(values);
        Ok(())
    }
}
