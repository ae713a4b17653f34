//! Picks the record format from the inputs' file extensions, when no flag names one. Compression
//! suffixes are ignored, so `a.csv.gz` is CSV.

use std::path::Path;

use anyhow::bail;

use crate::cmd::common::quote::quote_path;
use crate::engine::data::records::FieldSyntax;
use crate::engine::io::compression::CompressionFormat;
use crate::engine::io::input::Input;

/// Returns the field syntax that the inputs' extensions imply, or fails if they disagree.
pub fn syntax_by_extension(inputs: &[Input]) -> anyhow::Result<FieldSyntax> {
    let Some(first) = inputs.first().map(Input::name) else {
        return Ok(FieldSyntax::Blanks);
    };
    match inputs
        .iter()
        .map(Input::name)
        .find(|other| syntax(other) != syntax(first))
    {
        Some(other) => bail!(
            "the names {} and {} suggest different formats; give the one that they share with \
             --csv, --tsv, --jsonl, --logfmt or --words",
            quote_path(first),
            quote_path(other)
        ),
        None => Ok(syntax(first)),
    }
}

pub fn syntax_by_name(input: &Input) -> FieldSyntax {
    syntax(input.name())
}

fn syntax(path: &Path) -> FieldSyntax {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_ascii_lowercase();
    let mut suffixes = name.split('.').skip(1).collect::<Vec<_>>().into_iter();
    match suffixes.rfind(|suffix| CompressionFormat::of_extension(suffix).is_none()) {
        Some("csv") => FieldSyntax::Csv(b','),
        Some("tsv") => FieldSyntax::Delimited(b'\t'),
        Some("jsonl" | "ndjson") => FieldSyntax::JsonLines,
        _ => FieldSyntax::Blanks,
    }
}
