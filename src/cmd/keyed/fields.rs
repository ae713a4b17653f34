//! `--field`: copies records, with a tag in place of each value of some fields.

use anyhow::{anyhow, ensure};

use super::copy;
use crate::cmd::common::{Context, Status};
use crate::cmd::records;
use crate::engine::input::{Content, Input};
use crate::engine::manifest::writer::DigestFormat;
use crate::engine::records::{ReadError, ReadPlan, RecordReader};
use crate::engine::stop::Stop;
use crate::engine::tags::fields::{FieldTags, FieldWriter, UnfitTags};
use crate::engine::tags::{Scheme, Tagger};

pub fn run(
    scheme: &Scheme,
    format: DigestFormat,
    plan: &ReadPlan,
    inputs: &[Input],
    context: &Context,
) -> anyhow::Result<Status> {
    let layout = plan.format.layout;
    ensure!(
        !(layout.has_header && layout.syntax.has_keys()),
        "--field cannot take -H with --jsonl or --logfmt: the first record would be copied in the clear"
    );
    let tags = FieldTags::new(plan, format, scheme.naming()).map_err(|error| match error {
        UnfitTags::Format => {
            anyhow!("--field cannot be combined with --format raw or json: {error}")
        }
        UnfitTags::Delimiter => anyhow!("{error}; add --csv, or choose another --format"),
    })?;
    let tagger = Tagger::new(tags, scheme, context.dispatch, context.threads().get());
    let (progress, stop) = (context.progress(), Stop::never());
    let (mut results, mut owed) = (copy::begin(inputs)?, None);
    let mut reader = RecordReader::new(plan, &tagger, context.threads().get());
    for input in inputs {
        let mut writer = FieldWriter {
            tagger: &tagger,
            out: &mut results.output,
            owed: &mut owed,
        };
        let warn = |warning| records::warn(input, plan, warning);
        let outcome = Content::open(input, &stop, progress.meter())
            .map_err(ReadError::from)
            .and_then(|content| reader.read(&content, &mut writer, &warn));
        if let Err(error) = outcome {
            copy::fail(&mut results, input, plan, error)?;
        }
    }
    Ok(results.finish()?)
}
