//! Reads the output of `certutil -hashfile` in any language. The list reader knows only the
//! English.
//!
//! ```text
//! SHA256-Hash von app.zip:
//! eed2…
//! CertUtil: -hashfile-Befehl wurde erfolgreich ausgeführt.
//! ```
//!
//! It is detected by the start of the last line, which is never translated. After a failure, that
//! line has an error code instead of the success message. The first line contains the algorithm and
//! ends in a colon. If it matches none of [`WORDINGS`], as when it is in a legacy code page, the
//! entry names no file.

use bstr::ByteSlice;

use super::list::{ListReader, forms};
use super::{FormatReader, ManifestFormat, is_comment};
use crate::engine::formats::manifest::assumed::Assumed;
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::checksum::Checksum;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::text::Line;
use crate::engine::hash::Algorithm;

const MARK: &[u8] = b"CertUtil: -hashfile";

/// For each translation of the first line: the text before the algorithm, between the algorithm and
/// the name, and after the name. The first that matches is used.
const WORDINGS: [(&str, &str, &str); 14] = [
    ("", " hash of file ", ""),
    ("", " hash of ", ""),
    ("", "-Hash der Datei ", ""),
    ("", "-Hash von ", ""),
    ("Hachage ", " du fichier ", ""),
    ("Hachage ", " de ", ""),
    ("", " hash de ", ""),
    ("Hash ", " de ", ""),
    ("Хэш ", " файла ", ""),
    ("Хэш ", " ", ""),
    ("", " 的 ", " 哈希"),
    ("", " 哈希(文件 ", ")"),
    ("", " ハッシュ (対象 ", ")"),
    ("", " ハッシュ (ファイル ", ")"),
];

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::Certutil,
    allows_nul_terminator: false,
    detect: |mut body, builder| {
        builder.text.content().contains_str(MARK) && body.any(|line| is_trailer(line.text))
    },
    read,
};

fn is_trailer(text: &[u8]) -> bool {
    let is_sound = Damage::check_controls(text).is_ok();
    text.trim_ascii().starts_with(MARK) && !text.contains_str("0x") && is_sound
}

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let mut list = ListReader::new(body.clone());
    let (mut ahead, mut read_up_to) = (body.clone(), 0);
    builder.read_each(body, |builder, line| {
        ahead.next();
        if line.number <= read_up_to {
            return Ok(());
        }
        let Some((draft, last_line)) = report(line, ahead.clone()) else {
            return list.line(builder, line);
        };
        read_up_to = last_line;
        list.push(builder, line, draft?);
        Ok(())
    });
    list.finish(builder);
}

/// Parses the three-line report that begins at `line`, and returns its entry and the number of its
/// last line. Returns `None` if the list reader should handle `line`.
fn report<'a>(line: Line<'a>, ahead: Body<'a>) -> Option<(Result<Draft<'a>, Damage>, u64)> {
    let heading = line.text.trim_ascii().strip_suffix(b":")?;
    Damage::check_controls(heading).ok()?;
    let mut ahead = ahead.significant();
    let (digest, trailer) = (ahead.next()?, ahead.next()?);
    if !is_trailer(trailer.text)
        || is_comment(&line)
        || forms::parse(line.text, Assumed::ByLength).is_ok()
    {
        return None;
    }
    let mut words = heading.split(|byte| !byte.is_ascii_alphanumeric());
    let (label, algorithm) = words.find_map(|word| Some((word, Algorithm::from_label(word)?)))?;
    let (before, after) = heading.split_once_str(label)?;
    if algorithm.computable().is_some() && before.is_empty() && after.starts_with(b" hash of ") {
        return None;
    }
    // French has a space or a no-break space before the colon.
    let after = after
        .strip_suffix("\u{a0}".as_bytes())
        .unwrap_or(after)
        .trim_ascii_end();
    let name = WORDINGS.iter().find_map(|(start, middle, end)| {
        let name = after
            .strip_prefix(middle.as_bytes())?
            .strip_suffix(end.as_bytes());
        name.filter(|_| before == start.as_bytes())
    });
    let checksum = Checksum::parse_as(algorithm, digest.text.trim_ascii());
    let draft =
        checksum.map(|checksum| Draft::new(name.unwrap_or_default(), Claim::Digest(checksum)));
    Some((draft, trailer.number))
}
