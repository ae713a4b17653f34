//! Parses the output of `gpg --print-md` and `gpg --print-mds`: grouped hex, wrapped at 80 columns.
//!
//! ```text
//! app.zip: SHA256 = 98EA6E4F 216F2FB4 B69FFF9B 3A44842C 38686CA6 85F3F55D C48C5D3F
//!                   B1107BE4
//! ```
//!
//! A record is `name: GROUPS`, `name:` with GROUPS on the next line, or GROUPS alone, where GROUPS
//! is hex in equal groups of 2, 4 or 8 digits, perhaps after `LABEL = `. It continues on each line
//! of such groups that is indented further than its first. Groups that follow without that
//! indentation are ambiguous if they would bring the digest to a valid length.
//!
//! Half of a SHA-512 digest looks just like a SHA-256 digest, so a record is not parsed until the
//! line after it has been seen.

use bstr::ByteSlice;

use super::forms;
use crate::engine::formats::manifest::assumed::Assumed;
use crate::engine::formats::manifest::checksum::{Checksum, computable_label};
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::syntax::{Escapes, indentation, is_blank, trim, trim_end};
use crate::engine::hash::{Algorithm, Digest};

pub struct PrintedDigest {
    /// The record's first line, for its indentation and to explain the error if no digest follows.
    opening: Vec<u8>,
    /// Empty for stdin.
    name: Vec<u8>,
    label: Option<Algorithm>,
    /// `None` while a name on a line of its own awaits its digest.
    groups: Option<Groups>,
    is_ambiguous: bool,
}

/// Groups of `width` hex digits, concatenated.
struct Groups {
    width: usize,
    digits: Vec<u8>,
}

impl PrintedDigest {
    /// Starts a record if `line` is `name: GROUPS`, `name:` or `GROUPS`.
    pub fn open(line: &[u8], assumed: Assumed) -> Option<Self> {
        let (escapes, text) = Escapes::split(trim_end(line));
        // Most lines are in other forms, and their last word is enough to reject them quickly.
        let last_word = &text[memchr::memrchr2(b' ', b'\t', text).map_or(0, |at| at + 1)..];
        if !text.ends_with(b":") && !is_group(last_word) {
            return None;
        }
        let (head, value) = text.split_at(text.rfind_byte(b':').map_or(0, |colon| colon + 1));
        let (label, groups) = match value {
            [] => (None, None),
            [first, ..] if !head.is_empty() && !is_blank(*first) => return None,
            _ => labelled_groups(value).map(|(label, groups)| (label, Some(groups)))?,
        };
        // In `DIGEST  notes: 10 30`, all that follows the digest is a name.
        if forms::parse_any(head, assumed).is_ok() {
            return None;
        }
        let name = trim_end(head.strip_suffix(b":").unwrap_or(head));
        // Nothing writes a CRC in groups, so `crc32` is the name of a file.
        let is_written_in_groups = |it: &Algorithm| it.is_trusted() || it.is_meant_by_bare_digest();
        let (name, label) = match computable_label(name).filter(is_written_in_groups) {
            Some(algorithm) if label.is_none() => (&b""[..], Some(algorithm)),
            _ if name == b"-" => (&b""[..], label),
            _ => (name, label),
        };
        Some(Self {
            opening: line.to_vec(),
            name: escapes.decode(name)?.into_owned(),
            label,
            groups,
            is_ambiguous: false,
        })
    }

    /// Whether the record has fewer digits than the shortest digest.
    pub fn is_short(&self) -> bool {
        self.groups
            .as_ref()
            .is_none_or(|groups| groups.digits.len() < 32)
    }

    /// Adds `line` to the record if it belongs there, and returns whether it did.
    pub fn take(&mut self, line: &[u8]) -> bool {
        let Some(groups) = &mut self.groups else {
            return self.take_first_groups(line);
        };
        let Some(more) = Groups::parse(trim(line)).filter(|more| more.width == groups.width) else {
            return false;
        };
        if groups.digits.len() > 2 * Digest::MAX_LEN {
            return false;
        }
        if indentation(line) <= indentation(&self.opening) {
            // This is a digest of its own, or the rest of this one with its indentation lost.
            let joined = (groups.digits.len() + more.digits.len()) / 2;
            let fits = match self.label {
                Some(algorithm) => algorithm.digest_len() == joined,
                None => Algorithm::from_digest_len(joined).is_some(),
            };
            if !fits {
                return false;
            }
            self.is_ambiguous = true;
        }
        groups.digits.extend(more.digits);
        true
    }

    fn take_first_groups(&mut self, line: &[u8]) -> bool {
        match labelled_groups(line) {
            Some((label, groups)) if label.is_none() || self.label.is_none() => {
                self.label = self.label.or(label);
                self.groups = Some(groups);
                true
            }
            _ => false,
        }
    }

    pub fn close(self, assumed: Assumed) -> Result<Draft<'static>, Damage> {
        let Some(Groups { digits, .. }) = self.groups else {
            let damage = forms::parse(&self.opening, assumed).err();
            return Err(damage
                .unwrap_or(Damage::NoDigest)
                .explained_by(&self.opening));
        };
        if self.is_ambiguous {
            return Err(Damage::UnindentedGroups);
        }
        let checksum = match self.label {
            Some(algorithm) => Checksum::parse_as(algorithm, &digits),
            None => Checksum::parse(&digits, assumed),
        };
        let checksum = checksum.map_err(|damage| damage.explained_by(&self.opening))?;
        Ok(Draft::new(self.name, Claim::Digest(checksum)))
    }
}

/// `GROUPS` or `LABEL = GROUPS`, with at least two groups.
fn labelled_groups(text: &[u8]) -> Option<(Option<Algorithm>, Groups)> {
    let (label, text) = match trim(text).split_once_str(" = ") {
        Some((b"RMD160", rest)) => (Some(Algorithm::Ripemd160), rest),
        Some((label, rest)) => (Some(computable_label(label)?), rest),
        None => (None, trim(text)),
    };
    let groups = Groups::parse(text)?;
    (groups.digits.len() > groups.width).then_some((label, groups))
}

impl Groups {
    fn parse(text: &[u8]) -> Option<Self> {
        let mut words = text.split(|&byte| byte == b' ').peekable();
        let width = words.peek()?.len();
        let mut digits = Vec::new();
        for word in words {
            // gpg doubles the space in the middle of a digest of 128 or 160 bits.
            let is_middle = word.is_empty() && matches!((width, digits.len()), (2, 16) | (4, 20));
            if !(is_middle || (word.len() == width && is_group(word))) {
                return None;
            }
            digits.extend_from_slice(word);
        }
        Some(Self { width, digits })
    }
}

fn is_group(word: &[u8]) -> bool {
    matches!(word.len(), 2 | 4 | 8) && word.iter().all(u8::is_ascii_hexdigit)
}
