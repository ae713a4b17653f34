use proptest::prelude::*;

use super::*;
use crate::engine::random::fit::seeded_cases;
use crate::engine::records::Splitter;

fn columns(format: Format, content: &[u8]) -> Vec<Vec<u8>> {
    let layout = Layout::of(format);
    (0..)
        .map_while(|index| Some(layout.column(content, index, &mut Vec::new())?.to_vec()))
        .collect()
}

/// The records of `input` as csv-core reads them.
fn reference_csv(mut input: &[u8]) -> Vec<Vec<Vec<u8>>> {
    let mut reader = csv_core::Reader::new();
    let (mut records, mut fields, mut output) = (Vec::new(), Vec::new(), [0; 512]);
    while !input.is_empty() {
        let (result, read, written) = reader.read_field(input, &mut output);
        input = &input[read..];
        if let csv_core::ReadFieldResult::Field { record_end } = result {
            fields.push(output[..written].to_vec());
            if record_end {
                records.push(std::mem::take(&mut fields));
            }
        }
    }
    records
}

proptest! {
    #![proptest_config(seeded_cases(500))]

    #[test]
    fn plain_fields_agree_with_the_standard_library(line in "([a-cé]{0,70}[ \t]{0,3}){0,8}") {
        let owned = |field: &str| field.as_bytes().to_vec();
        let words: Vec<_> = line.split_ascii_whitespace().map(owned).collect();
        let cells: Vec<_> = line.split('\t').map(owned).collect();
        prop_assert_eq!(&columns(Format::Blanks, line.as_bytes()), &words);
        prop_assert_eq!(&columns(Format::Delimited(b'\t'), line.as_bytes()), &cells);
    }

    #[test]
    fn csv_agrees_with_csv_core(input in "[ab,\"\n]{0,200}") {
        let format = Format::Csv(b',');
        let mut splitter = Splitter::new(Layout::of(format));
        let (mut records, mut rest) = (Vec::new(), input.as_bytes());
        while let Some(length) = splitter.find_end(rest) {
            if length > 1 {
                records.push(columns(format, &rest[..length - 1]));
            }
            rest = &rest[length..];
        }
        // csv-core reads on past a stray quote, so only the records before one are compared.
        let refused = splitter.broken_at().map_or(0, |_| rest.len());
        prop_assert_eq!(records, reference_csv(&input.as_bytes()[..input.len() - refused]));
    }
}
