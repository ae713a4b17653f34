//! Reads the `RECORD` of a Python wheel or an installed package: CSV of path, digest and size.
//!
//! ```text
//! app/__init__.py,sha256=7tJX…,14
//! app-1.0.dist-info/RECORD,,
//! ```
//!
//! It is detected if the first line is such a row, some row has a digest, and no line parses as an
//! entry of a plain list. The digest and the size may be empty. `RECORD`, `RECORD.jws` and
//! `RECORD.p7s` need no digest if they are at the top level or in the package's own `.dist-info`
//! directory. The format has no comments.

use bstr::ByteSlice;
use csv_core::ReadRecordResult;

use super::list::forms;
use super::{FormatReader, ManifestFormat, size};
use crate::engine::formats::manifest::assumed::Assumed;
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::lines::MAX_LINE;
use crate::engine::formats::manifest::syntax::trim;
use crate::engine::formats::manifest::text::Line;

const ROW: Damage = Damage::Expected("a row of a wheel's RECORD: `PATH,ALGORITHM=DIGEST,SIZE`");

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::WheelRecord,
    allows_nul_terminator: false,
    detect,
    read,
};

fn detect(body: Body<'_>, _: &Builder<'_>) -> bool {
    let mut lines = body.significant().map(|line| line.text.trim_ascii());
    let first = lines.clone().next().unwrap_or_default();
    (first.starts_with(b"\"") || first.ends_with(b",,") || has_digest(first))
        && lines.clone().any(has_digest)
        && lines.all(|line| forms::parse(line, Assumed::ByLength).is_err())
}

fn has_digest(row: &[u8]) -> bool {
    let mut before_size = row.rsplitn_str(3, ",").skip(1);
    let digest = before_size
        .next()
        .map(|cell| cell.trim_with(|c| matches!(c, '"' | ' ')));
    digest.is_some_and(|digest| claim(digest).is_ok()) && before_size.next().is_some()
}

fn claim(cell: &[u8]) -> Result<Claim, Damage> {
    let (label, digest) = cell.split_once_str("=").ok_or(ROW)?;
    Claim::labelled(label, digest)
}

#[derive(Default)]
struct WheelRowReader {
    csv: csv_core::Reader,
    /// The current row so far. A quoted path can contain a newline, so a row can span lines.
    row: Vec<u8>,
    first_line: u64,
    is_in_quotes: bool,
    /// The directory of the first `RECORD` that was listed with no digest.
    own_directory: Option<Vec<u8>>,
}

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let mut reader = WheelRowReader {
        csv: csv_core::Reader::new(),
        ..WheelRowReader::default()
    };
    builder.read_each(body, |builder, line| reader.line(builder, line));
    if reader.is_in_quotes {
        builder.push_damage(
            reader.first_line,
            Damage::Expected("a quote to close this row's path"),
        );
    }
}

impl WheelRowReader {
    fn line(&mut self, builder: &mut Builder<'_>, line: Line<'_>) -> Result<(), Damage> {
        if !self.is_in_quotes {
            self.row.clear();
            self.first_line = line.number;
        }
        self.row.extend_from_slice(line.text);
        self.is_in_quotes ^= line.text.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        if self.is_in_quotes {
            self.row.extend_from_slice(line.end);
            return (self.row.len() <= MAX_LINE)
                .then_some(())
                .ok_or(Damage::TooLong);
        }
        // pip on Windows once ended its rows in CR CR LF.
        self.row.truncate(self.row.trim_ascii_end().len());
        if self.row.is_empty() {
            return Ok(());
        }
        let [path, digest, len] = self.cells().ok_or(ROW)?;
        let claim = match trim(&digest) {
            b"" if self.is_own(&path) => Claim::Exempt,
            b"" => Claim::NoDigest,
            digest => claim(digest)?,
        };
        let len = Some(trim(&len)).filter(|len| !len.is_empty()).map(size);
        let draft = Draft::new(path, claim).sized(len.transpose()?);
        builder.push(Line::numbered(self.first_line), draft);
        Ok(())
    }

    /// Parses the current row as CSV. Returns `None` unless it has three cells and a path.
    fn cells(&mut self) -> Option<[Vec<u8>; 3]> {
        self.row.push(b'\n');
        let (mut text, mut ends) = (vec![0; self.row.len()], [0; 4]);
        self.csv.reset();
        let (result, taken, _, count) = self.csv.read_record(&self.row, &mut text, &mut ends);
        let is_whole = result == ReadRecordResult::Record && taken == self.row.len();
        let [path, digest, len, _] = ends;
        (is_whole && count == 3 && path > 0)
            .then(|| [0..path, path..digest, digest..len].map(|cell| text[cell].to_vec()))
    }

    /// Whether `path` is this `RECORD` or one of its signatures.
    fn is_own(&mut self, path: &[u8]) -> bool {
        let path = path.replace("\\", "/");
        let (directory, name) = path.rsplit_once_str("/").unwrap_or((b"", &path));
        matches!(name, b"RECORD" | b"RECORD.jws" | b"RECORD.p7s")
            && (directory.is_empty()
                || (directory.ends_with(b".dist-info") && !directory.contains(&b'/')))
            && self.own_directory.get_or_insert_with(|| directory.to_vec()) == directory
    }
}
