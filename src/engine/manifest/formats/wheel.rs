//! The `RECORD` of a Python wheel, or of an installed package: CSV of path, digest and size.
//!
//! ```text
//! app/__init__.py,sha256=7tJX…,14
//! app-1.0.dist-info/RECORD,,
//! ```
//!
//! The mark is such a row first, a digest in some row, and no line that is an entry of a list.
//! The digest and the size may be empty. `RECORD`, `RECORD.jws` and `RECORD.p7s` need none, at the
//! top or in the package's own `.dist-info` folder. There are no comments.

use bstr::ByteSlice;
use csv_core::ReadRecordResult;

use super::list::forms;
use super::{FormatReader, ManifestFormat, size};
use crate::engine::manifest::builder::Builder;
use crate::engine::manifest::damage::Damage;
use crate::engine::manifest::entry::{Claim, Draft};
use crate::engine::manifest::envelope::Body;
use crate::engine::manifest::lines::MAX_LINE;
use crate::engine::manifest::syntax::trim;
use crate::engine::manifest::text::Line;

const ROW: Damage = Damage::Unlike("a row of a wheel's RECORD: `PATH,ALGORITHM=DIGEST,SIZE`");

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::WheelRecord,
    takes_nul: false,
    is_marked,
    read,
};

fn is_marked(body: Body<'_>, _: &Builder<'_>) -> bool {
    let mut lines = body.significant().map(|line| line.text.trim_ascii());
    let first = lines.clone().next().unwrap_or_default();
    (first.starts_with(b"\"") || first.ends_with(b",,") || has_digest(first))
        && lines.clone().any(has_digest)
        && lines.all(|line| forms::parse(line, None).is_err())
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
    /// The row so far, which goes on to the next line inside quotes, and the line that began it.
    row: Vec<u8>,
    first_line: u64,
    is_in_quotes: bool,
    /// The folder of the first `RECORD` that was listed with no digest.
    own_folder: Option<Vec<u8>>,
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
            Damage::Unlike("a quote to close this row's path"),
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

    fn is_own(&mut self, path: &[u8]) -> bool {
        let path = path.replace("\\", "/");
        let (folder, name) = path.rsplit_once_str("/").unwrap_or((b"", &path));
        matches!(name, b"RECORD" | b"RECORD.jws" | b"RECORD.p7s")
            && (folder.is_empty() || (folder.ends_with(b".dist-info") && !folder.contains(&b'/')))
            && self.own_folder.get_or_insert_with(|| folder.to_vec()) == folder
    }
}
