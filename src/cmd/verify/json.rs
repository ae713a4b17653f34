//! Writes a finding of `verify` as one JSON object, for `--json`.

use serde_json::Value;

use super::messages::{self, status_word};
use crate::engine::files::verify::{Finding, Outcome};
use crate::engine::formats::manifest::json;

pub fn push_finding(line: &mut Vec<u8>, finding: &Finding) {
    let Finding {
        name,
        expected,
        link,
        outcome,
        ..
    } = finding;
    let (expected_count, actual_count) = finding.part_counts();
    let actual = match outcome {
        Outcome::Ok(actual) => Some(*actual),
        Outcome::Failed(mismatch) => mismatch.actual,
        Outcome::Moved { .. } | Outcome::Mentioned { .. } => expected.map(|it| it.digest),
        _ => None,
    };
    let mut fields: Vec<(&str, Value)> = vec![
        ("status", status_word(outcome).to_ascii_lowercase().into()),
        ("algorithm", expected.map(|it| it.algorithm.name()).into()),
        (
            "expected",
            expected
                .map(|it| messages::digest_of_parts(it.digest, expected_count))
                .into(),
        ),
        (
            "actual",
            actual
                .map(|it| messages::digest_of_parts(it, actual_count))
                .into(),
        ),
    ];
    let bytes_field = |key: json::BytesKey, value: &[u8]| {
        let (key, text) = key.pair(value);
        (key, Value::from(text))
    };
    fields.extend(
        link.as_deref()
            .map(|target| bytes_field(json::LINK, target)),
    );
    let part_len = finding.parts.and_then(|it| it.part_len);
    fields.extend(part_len.map(|len| ("part_size", len.get().into())));
    match outcome {
        Outcome::Mentioned { line } => fields.push(("line", (*line).into())),
        Outcome::Signed(signers) => {
            fields.push(("signers", signers.iter().map(ToString::to_string).collect()));
        }
        Outcome::NotSigned(failure) => {
            fields.push(("reason", messages::not_authentic(failure).into()))
        }
        Outcome::Invalid(fault) => fields.push(("reason", fault.to_string().into())),
        Outcome::Moved { from, .. } => fields.push(bytes_field(json::FROM, from)),
        Outcome::LinkFailed(Some(actual)) => fields.push(bytes_field(json::ACTUAL_LINK, actual)),
        Outcome::Error(problem) => fields.push(("error", messages::problem(problem).into())),
        Outcome::Failed(mismatch) => {
            fields.extend(mismatch.cause.map(|cause| ("cause", cause.name().into())));
            if let Some((listed, actual)) = mismatch.sizes {
                fields.extend([
                    ("expected_size", listed.into()),
                    ("actual_size", actual.into()),
                ]);
            }
            if let Some(ranges) = &mismatch.damaged_ranges {
                let pairs = ranges.iter().map(|it| Value::from([it.start, it.end]));
                fields.push(("damaged_ranges", pairs.collect()));
            }
        }
        _ => {}
    }
    json::push_object(line, json::PATH, name, &fields);
    line.push(b'\n');
}
