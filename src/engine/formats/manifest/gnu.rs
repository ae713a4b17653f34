//! Parses the lines that `-c` reads, for one known algorithm. The grammar is that of GNU
//! `sha256sum -c`, quirks included, with hashkit's lines for symlinks added. A line is either
//! `DIGEST  name`, or BSD-style ("tagged"), as `--tag` writes it: `SHA256 (name) = DIGEST`.

use std::borrow::Cow;

use super::entry::{Claim, Draft};
use super::syntax::{Escapes, TaggedLine, split_word, strip_mode_marker};
use super::{link_line, near_miss};
use crate::engine::hash::{Algorithm, Digest};

/// A function that decodes the text of a digest.
pub type Decode<'a> = &'a dyn Fn(&[u8]) -> Option<Digest>;

pub enum GnuLine<'a> {
    /// An empty line or a comment.
    Ignored,
    /// A line outside the grammar that was not meant as an entry, such as prose or another
    /// algorithm's entry.
    Malformed,
    /// A line that was clearly meant as an entry, but cannot be parsed.
    Damaged,
    Link {
        name: Vec<u8>,
        target: Vec<u8>,
    },
    Entry {
        name: Cow<'a, [u8]>,
        digest: Digest,
    },
}

/// The separator in a line that starts with its digest.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    /// A blank, then a space or `*`.
    Gnu,
    /// One blank, as `sha256 -r` writes on BSD.
    Reversed,
}

pub struct GnuParser<'d> {
    labels: Vec<String>,
    digest_len: usize,
    decode: Decode<'d>,
    /// The separator of the first line that starts with its digest, which all later ones must use.
    /// If the two kinds could mix, a name that begins with a space could be mistaken for another
    /// name.
    separator: Option<Separator>,
}

impl<'d> GnuParser<'d> {
    /// Creates a parser for the algorithm that `--tag` lines call `label`.
    pub fn new(label: &str, digest_len: usize, decode: Decode<'d>) -> Self {
        // OpenSSL writes `SHA2-256`, also after `HMAC-`.
        let openssl_label = label.split_once("SHA").and_then(|(prefix, size)| {
            let hash = format!("SHA2-{size}");
            Algorithm::from_label(hash.as_bytes()).map(|_| format!("{prefix}{hash}"))
        });
        Self {
            labels: [label.to_owned()]
                .into_iter()
                .chain(openssl_label)
                .collect(),
            digest_len,
            decode,
            separator: None,
        }
    }

    pub fn parse<'a>(&mut self, line: &'a [u8]) -> GnuLine<'a> {
        match link_line::parse(line) {
            Some(Ok(Draft {
                name,
                claim: Claim::Link(target),
                ..
            })) => GnuLine::Link {
                name: name.into_owned(),
                target,
            },
            Some(_) => GnuLine::Damaged,
            None if matches!(line, [] | [b'#', ..]) => GnuLine::Ignored,
            None => self.entry(line).unwrap_or_else(|| {
                match near_miss::is_damaged_entry(line, &self.labels[0], 2 * self.digest_len) {
                    true => GnuLine::Damaged,
                    false => GnuLine::Malformed,
                }
            }),
        }
    }

    fn entry<'a>(&mut self, line: &'a [u8]) -> Option<GnuLine<'a>> {
        if line.contains(&0) {
            return None;
        }
        let (escapes, line) = Escapes::split(line);
        let (name, digest) = self.untagged(line).or_else(|| self.tagged(line))?;
        let name = escapes.decode(name)?;
        Some(GnuLine::Entry { name, digest })
    }

    /// Parses a BSD-style line: `LABEL (name) = DIGEST`.
    fn tagged<'a>(&self, line: &'a [u8]) -> Option<(&'a [u8], Digest)> {
        let tagged = TaggedLine::split(line)?;
        let label = tagged.label.strip_suffix(b" ").unwrap_or(tagged.label);
        self.labels.iter().find(|ours| ours.as_bytes() == label)?;
        Some((tagged.name, self.digest(tagged.digest)?))
    }

    /// Parses a line that starts with its digest.
    fn untagged<'a>(&mut self, line: &'a [u8]) -> Option<(&'a [u8], Digest)> {
        let (digest, rest) = split_word(line).filter(|(_, rest)| !rest.is_empty())?;
        let digest = self.digest(digest)?;
        let marked_name = strip_mode_marker(rest).filter(|name| !name.is_empty());
        let found = marked_name.map_or(Separator::Reversed, |_| Separator::Gnu);
        match self.separator.get_or_insert(found) {
            Separator::Gnu => Some((marked_name?, digest)),
            Separator::Reversed => Some((rest, digest)),
        }
    }

    fn digest(&self, text: &[u8]) -> Option<Digest> {
        (self.decode)(text).filter(|digest| digest.len() == self.digest_len)
    }
}
