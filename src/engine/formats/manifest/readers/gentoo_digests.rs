//! Reads Gentoo's `DIGESTS`: a list in which comments name the algorithms. It is detected by such a
//! comment.
//!
//! ```text
//! # BLAKE2B HASH
//! 8f9f…  app.zip
//! ```
//!
//! The comment starts a section, which lasts until the next such comment. Its algorithm applies to
//! each unlabelled digest in the section that has a valid length for it, and the same length as the
//! first. If the section has other lines but no such digest, it also ends at any comment that
//! follows a blank line.
//!
//! `CHECKSUMS`, `DIGESTS` and similar words may replace `HASH`, in upper or lower case.

use super::list::{ListReader, forms};
use super::{FormatReader, ManifestFormat, is_comment};
use crate::engine::formats::manifest::assumed::Assumed;
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::checksum::decode_hex;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::syntax::{Escapes, trim, words};
use crate::engine::hash::Algorithm;

const NOUNS: [&str; 8] = [
    "hash",
    "hashes",
    "checksum",
    "checksums",
    "digest",
    "digests",
    "sum",
    "sums",
];

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::GentooDigests,
    allows_nul_terminator: false,
    detect,
    read,
};

struct Section {
    algorithm: Algorithm,
    digest_len: Option<usize>,
}

fn detect(mut body: Body<'_>, builder: &Builder<'_>) -> bool {
    // If the comment names the algorithm that a digest would be taken for anyway, as
    // `# SHA256 HASH` does, the document is read as a plain list.
    let changes_the_algorithm = |named| !builder.options.assumed.covers(named);
    builder.text.content().contains(&b'#')
        && body.any(|line| {
            heading(line.text)
                .and_then(Algorithm::from_label)
                .is_some_and(changes_the_algorithm)
        })
}

/// Returns the label in `# LABEL HASH`.
fn heading(text: &[u8]) -> Option<&[u8]> {
    let comment = trim(text).strip_prefix(b"#")?;
    let mut words = words(comment.strip_suffix(b":").unwrap_or(comment));
    let (label, noun) = (words.next()?, words.next()?);
    let is_noun = NOUNS
        .iter()
        .any(|known| noun.eq_ignore_ascii_case(known.as_bytes()));
    (is_noun && words.next().is_none()).then_some(label)
}

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let mut list = ListReader::new(body.clone());
    let (mut section, mut follows_blank, mut has_content) = (None, false, false);
    builder.read_each(body, |builder, line| {
        let is_blank = line.text.trim_ascii().is_empty();
        if let Some(label) = heading(line.text) {
            has_content = false;
            section = Algorithm::from_label(label).map(|algorithm| Section {
                algorithm,
                digest_len: None,
            });
        } else if has_content && follows_blank && is_comment(&line) {
            section.take_if(|section: &mut Section| section.digest_len.is_none());
        } else {
            has_content |= !is_blank;
        }
        follows_blank = is_blank;
        match section
            .as_mut()
            .and_then(|section| section.entry(line.text))
        {
            Some(draft) => list.push(builder, line, draft),
            None => list.line(builder, line)?,
        }
        Ok(())
    });
    list.finish(builder);
}

impl Section {
    fn entry<'a>(&mut self, text: &'a [u8]) -> Option<Draft<'a>> {
        Damage::check_controls(text).ok()?;
        let hex = words(Escapes::split(text).1).next()?;
        let len = decode_hex(hex)?.len();
        // These algorithms have a variable output length, which their label often does not show.
        let has_any_len = matches!(
            self.algorithm,
            Algorithm::Blake2b | Algorithm::Blake2s | Algorithm::Blake3
        );
        let fits = has_any_len || len == self.algorithm.digest_len();
        if !fits || *self.digest_len.get_or_insert(len) != len {
            return None;
        }
        let claim = Claim::labelled(self.algorithm.label().as_bytes(), hex).ok()?;
        let as_list = forms::parse(text, Assumed::Preferred(self.algorithm)).ok()?;
        Some(Draft::new(as_list.name, claim))
    }
}
