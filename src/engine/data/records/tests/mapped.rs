//! Mapped chunks whose lines are counted in place. That needs a consumer that wants few records.

use super::*;
use crate::engine::data::records::batch::RecordsContext;
use crate::engine::data::records::parser::{Parsed, Parser};

/// Takes every 40th record, and fails on the one numbered `fails_at`.
#[derive(Default)]
struct Sparse {
    offered: usize,
    taken: Vec<(u64, String)>,
    fails_at: u64,
}

impl Consumer<()> for Sparse {
    type Error = RecordError;

    fn preamble(&mut self, _: &[u8]) -> Result<(), RecordError> {
        unreachable!("the plan has no preamble")
    }

    fn header(&mut self, _: &[u8], _: RecordLayout) -> Result<(), RecordError> {
        unreachable!("the plan has no header")
    }

    fn offer(&mut self, records: &mut Records, _: &()) -> Result<(), RecordError> {
        for index in (0..records.len()).filter(|index| (self.offered + index) % 40 == 39) {
            let record = records.get(index)?;
            if record.number == self.fails_at {
                return Err(RecordError::OutOfMemory);
            }
            self.taken.push((record.number, text(record.bytes)));
        }
        self.offered += records.len();
        Ok(())
    }
}

#[test]
fn lines_counted_in_place_keep_their_bytes_numbers_and_error_lines() {
    let line = |number: usize| match number % 1000 {
        0 => "long".repeat(5000) + "\n",
        _ if number.is_multiple_of(7) => "\n".to_owned(),
        _ => format!("line {number}\r\n"),
    };
    let input: String = (1..=5010).map(line).collect();
    let plan = plan(format(FieldSyntax::Blanks, false), &[]);
    for size in [7, 100, 1000, 4096, 30_000] {
        let read = |fails_at: u64| {
            let chunks = input.as_bytes().chunks(size);
            let chunks = chunks.map(|chunk| ChunkBytes::Mapped(chunk.into()));
            let mut sparse = Sparse {
                fails_at,
                ..Sparse::default()
            };
            let outcome =
                RecordReader::new(&plan, &(), 1).read_chunks(chunks, &mut sparse, &|_| {});
            (sparse, outcome.err().and_then(|error| error.line))
        };
        let (sparse, error_line) = read(0);
        let expected = (40..=5010)
            .step_by(40)
            .map(|number| (number as u64, line(number)));
        assert!(sparse.taken.into_iter().eq(expected), "chunks of {size}");
        assert_eq!((sparse.offered, error_line), (5010, None));
        assert_eq!(read(4520).1, Some(4520), "chunks of {size}");
    }
}

#[test]
fn a_line_that_changed_after_it_was_counted_is_an_error() {
    let plan = plan(format(FieldSyntax::Blanks, false), &[]);
    let layout = plan.format.layout;
    let parser = Parser::new(&plan, &(), Schema::new(&plan, layout, None).unwrap());
    let mut parsed = Parsed::default();
    let lines = parser.count_mapped(b"a\nbb\ncc\nd".into(), &mut parsed);
    assert_eq!(lines, Some(2..8));
    for (now, expected) in [
        ("BB\ncc\n", Ok("BB\n".to_owned())),
        ("bbbcc\n", Err(RecordError::ChangedWhileRead)),
        ("b\n\ncc\n", Err(RecordError::ChangedWhileRead)),
    ] {
        let context = RecordsContext {
            layout,
            before: 0,
            limit: 100,
            gained_terminator: false,
        };
        let mut records = Records::new(&parsed.batch, ChunkBytes::Mapped(now.into()), context);
        assert_eq!(records.get(0).map(|record| text(record.bytes)), expected);
    }
}
