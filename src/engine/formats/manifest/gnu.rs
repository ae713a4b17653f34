//! Parses the lines that `-c` reads. The grammar is that of GNU `sha256sum -c`, quirks included,
//! with hashkit's lines for symlinks added. A line is either `DIGEST  name`, or BSD-style
//! ("tagged"), as `--tag` writes it: `SHA256 (name) = DIGEST`.
//!
//! Which labels and digests a line may have depends on the command, and is left to a
//! [`DigestSyntax`]: [`OneFunction`] here, or the one in [`super::cksum`].

use std::borrow::Cow;

use super::checksum::decode_hex;
use super::entry::{Claim, Draft};
use super::syntax::{Escapes, TaggedLine, split_word, strip_mode_marker};
use super::{link_line, near_miss};
use crate::engine::hash::{Algorithm, Computable, Digest};

/// The digest in an entry.
pub struct ListedDigest {
    /// `None` means the command's own function.
    pub algorithm: Option<Computable>,
    /// `None` if the text is well formed but encodes no digest, so that no file can match it.
    pub digest: Option<Digest>,
}

/// The labels and digests that a command accepts in its lists.
pub trait DigestSyntax {
    /// Parses the digest of a line that has no label.
    fn untagged(&self, text: &[u8]) -> Option<ListedDigest>;

    /// Parses the label and the digest of a BSD-style line.
    fn tagged(&self, label: &[u8], text: &[u8]) -> Option<ListedDigest>;

    /// Whether `line`, which cannot be parsed, was meant as an entry.
    fn is_damaged_entry(&self, line: &[u8]) -> bool;

    /// Sees each line before it is parsed.
    fn start_line(&mut self, _line: &[u8]) {}

    /// Returns the label for a message about the current line. `None` means that of the command's
    /// own function.
    fn current_label(&self) -> Option<&'static str> {
        None
    }
}

/// The syntax for a command that has one hash function, such as `sha256sum` or `hmac`.
pub struct OneFunction<'d> {
    labels: Vec<String>,
    digest_len: usize,
    decode: &'d dyn Fn(&[u8]) -> Option<Digest>,
}

impl<'d> OneFunction<'d> {
    /// `label` is what `--tag` lines call the function, and `decode` decodes the text of a digest.
    pub fn new(
        label: &str,
        digest_len: usize,
        decode: &'d dyn Fn(&[u8]) -> Option<Digest>,
    ) -> Self {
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
        }
    }
}

impl DigestSyntax for OneFunction<'_> {
    fn untagged(&self, text: &[u8]) -> Option<ListedDigest> {
        let digest = (self.decode)(text).filter(|digest| digest.len() == self.digest_len)?;
        Some(ListedDigest {
            algorithm: None,
            digest: Some(digest),
        })
    }

    fn tagged(&self, label: &[u8], text: &[u8]) -> Option<ListedDigest> {
        self.labels.iter().find(|ours| ours.as_bytes() == label)?;
        self.untagged(text)
    }

    fn is_damaged_entry(&self, line: &[u8]) -> bool {
        near_miss::is_damaged_entry(line, &self.labels[0], 2 * self.digest_len)
    }
}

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
        listed: ListedDigest,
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

pub struct GnuParser<'s> {
    pub syntax: &'s mut dyn DigestSyntax,
    /// The separator of the first line that starts with its digest, which all later ones must use.
    /// If the two kinds could mix, a name that begins with a space could be mistaken for another
    /// name.
    separator: Option<Separator>,
}

impl<'s> GnuParser<'s> {
    pub fn new(syntax: &'s mut dyn DigestSyntax) -> Self {
        let separator = None;
        Self { syntax, separator }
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
            None => self
                .entry(line)
                .unwrap_or_else(|| match self.syntax.is_damaged_entry(line) {
                    true => GnuLine::Damaged,
                    false => GnuLine::Malformed,
                }),
        }
    }

    fn entry<'a>(&mut self, line: &'a [u8]) -> Option<GnuLine<'a>> {
        if line.contains(&0) {
            return None;
        }
        let (escapes, line) = Escapes::split(line);
        self.syntax.start_line(line);
        let (name, listed) = self.untagged(line).or_else(|| self.tagged(line))?;
        let name = escapes.decode(name)?;
        Some(GnuLine::Entry { name, listed })
    }

    /// Parses a BSD-style line: `LABEL (name) = DIGEST`.
    fn tagged<'a>(&self, line: &'a [u8]) -> Option<(&'a [u8], ListedDigest)> {
        let tagged = TaggedLine::split(line)?;
        let label = tagged.label.strip_suffix(b" ").unwrap_or(tagged.label);
        Some((tagged.name, self.syntax.tagged(label, tagged.digest)?))
    }

    /// Parses a line that starts with its digest.
    fn untagged<'a>(&mut self, line: &'a [u8]) -> Option<(&'a [u8], ListedDigest)> {
        let (word, rest) = split_word(line).filter(|(_, rest)| !rest.is_empty())?;
        // A label such as `SHA1` or `SIPHASH-2-4` is also a short digest in base64 or base64url.
        if rest.starts_with(b"(") && decode_hex(word).is_none() && TaggedLine::split(line).is_some()
        {
            return None;
        }
        let digest = self.syntax.untagged(word)?;
        let marked_name = strip_mode_marker(rest).filter(|name| !name.is_empty());
        let found = marked_name.map_or(Separator::Reversed, |_| Separator::Gnu);
        match self.separator.get_or_insert(found) {
            Separator::Gnu => Some((marked_name?, digest)),
            Separator::Reversed => Some((rest, digest)),
        }
    }
}
