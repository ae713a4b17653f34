//! Decides whether a line that `-c` cannot parse is a damaged entry, or was never meant as one. A
//! damaged entry fails the check, since its file would otherwise go unchecked. Prose and the
//! entries of other algorithms do not.

use bstr::ByteSlice;

use super::checksum::{decode_hex, is_hex};
use super::damage::is_heading;
use super::syntax::{Escapes, TaggedLine, is_label, split_word, strip_mode_marker, trim, words};
use crate::engine::hash::Algorithm;

/// A digest that has lost or gained this many digits is still recognised as one.
const SLACK: usize = 2;
/// A first word of at least this many hex digits is a digest, whatever it has lost. A 64-bit
/// checksum is shorter.
const MIN_REMNANT: usize = 17;

/// Returns the name in a line that starts with a blank. A script leaves such a line if it writes
/// `"$DIGEST  name"` or `"$DIGEST *name"` with the variable unset.
pub fn name_without_digest(line: &[u8]) -> Option<&[u8]> {
    let rest = line
        .strip_prefix(b" ")
        .or_else(|| line.strip_prefix(b"\t"))?;
    Some(trim(strip_mode_marker(rest).unwrap_or(rest))).filter(|name| !name.is_empty())
}

/// Whether `line`, which `-c` cannot parse, was meant as an entry for the algorithm called `label`,
/// whose digests have `digits` hex digits. This is false for comments, prose and the entries of
/// other algorithms.
pub fn is_damaged_entry(line: &[u8], label: &str, digits: usize) -> bool {
    let line = Escapes::split(line).1;
    if matches!(line, [b'#' | b';', ..]) {
        return false;
    }
    let is_near = |len: usize| len.abs_diff(digits) <= SLACK;
    // A mistyped digit splits the hex in two, so a word that is nearly all hex counts too.
    let is_mistyped = |word: &[u8]| {
        is_near(word.len()) && is_near(word.iter().filter(|it| it.is_ascii_hexdigit()).count())
    };
    let has_digest = line
        .split(|byte| !byte.is_ascii_hexdigit())
        .any(|run| is_near(run.len()))
        || words(line).any(is_mistyped);

    let first_word = split_word(line).map_or(line, |(word, _)| word);
    let line_label = line
        .split_once_str("(")
        .map(|(line_label, _)| trim(line_label))
        .filter(|line_label| is_label(line_label));
    let leading = first_word
        .split(|byte| b":=".contains(byte))
        .next()
        .unwrap_or_default();
    let ours = Algorithm::from_label(label.as_bytes());
    match (
        line_label,
        Algorithm::from_label(line_label.unwrap_or(leading)),
    ) {
        (_, Some(named)) if Some(named) != ours => false,
        (Some(_), Some(_)) => has_digest || !is_prose_in_brackets(line),
        (Some(line_label), None)
            if TaggedLine::split(line).is_some() && !is_mistyped(line_label) =>
        {
            has_digest && is_one_edit_apart(line_label, label.as_bytes())
        }
        _ if is_other_digest(first_word, digits) => false,
        _ => has_digest || (first_word.len() >= MIN_REMNANT && is_hex(first_word)),
    }
}

/// Whether `line`, which ends a list with no newline, is what is left of an entry that was cut short
/// within its digest.
pub fn is_cut_digest(line: &[u8]) -> bool {
    is_hex(Escapes::split(line).1)
}

/// Whether `line` is a heading such as `SHA256 (recommended)` or `SHA256 (see below):`, and not a
/// truncated BSD-style line such as `SHA256 (app.z`.
fn is_prose_in_brackets(line: &[u8]) -> bool {
    line.contains(&b')') && is_heading(line)
}

/// Whether `word` is a whole digest with another algorithm's length. If so, the rest of the line is
/// a file name, even if it looks like a digest of the wanted length.
fn is_other_digest(word: &[u8], digits: usize) -> bool {
    word.len() != digits
        && decode_hex(word).is_some_and(|it| Algorithm::from_digest_len(it.len()).is_some())
}

fn is_one_edit_apart(one: &[u8], other: &[u8]) -> bool {
    let same = |(a, b): &(&u8, &u8)| a == b;
    let prefix = one.iter().zip(other).take_while(same).count();
    let suffix = one
        .iter()
        .rev()
        .zip(other.iter().rev())
        .take_while(same)
        .count();
    one.len().abs_diff(other.len()) <= 1 && prefix + suffix + 1 >= one.len().max(other.len())
}
