//! Reads hashdeep's output, which is detected by its first line.
//!
//! ```text
//! %%%% HASHDEEP-1.0
//! %%%% size,md5,sha256,filename
//! ## Invoked from: /srv
//! 14,5181…,eed2…,app.zip
//! ```
//!
//! The second line names the columns, and may be repeated where files were concatenated. The name
//! is the rest of the line, including any commas.

use bstr::ByteSlice;

use super::{FormatReader, ManifestFormat, first_text, read_lines, size};
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::Claim;
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::syntax::trim;
use crate::engine::formats::manifest::text::Line;

const MARK: &[u8] = b"%%%% HASHDEEP-1.0";
const HEADING: Damage = Damage::Expected("hashdeep's heading, `%%%% size,ALGORITHM,...,filename`");
const ROW: Damage = Damage::Expected("a size, a digest for each of hashdeep's columns, and a name");

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::Hashdeep,
    allows_nul_terminator: false,
    detect: |body, _| trim(first_text(body)) == MARK,
    read,
};

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let mut labels: Option<Vec<&[u8]>> = None;
    read_lines(body, builder, |builder, line| {
        let Some(heading) = trim(line.text).strip_prefix(b"%%%%") else {
            return row(builder, line, labels.as_ref().ok_or(HEADING)?);
        };
        labels = None;
        if trim(line.text) != MARK {
            let columns = trim(heading).strip_prefix(b"size,").ok_or(HEADING)?;
            let columns = columns.strip_suffix(b",filename").ok_or(HEADING)?;
            labels = Some(columns.split_str(",").collect());
        }
        Ok(())
    });
}

fn row(builder: &mut Builder<'_>, line: Line<'_>, labels: &[&[u8]]) -> Result<(), Damage> {
    let mut cells = line.text.splitn_str(labels.len() + 2, ",");
    let size = size(trim(cells.next().ok_or(ROW)?))?;
    let claims = (labels.iter()).map(|label| Claim::labelled(label, cells.next().ok_or(ROW)?));
    let claims: Vec<Claim> = claims.collect::<Result<_, _>>()?;
    let name = cells.next().filter(|name| !name.is_empty()).ok_or(ROW)?;
    builder.push_claims(line, name, Some(size), claims);
    Ok(())
}
