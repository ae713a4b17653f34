//! Parses a one-line entry of a list. These forms are tried in order:
//!
//! 1. `DIGEST  name`, `DIGEST *name`, `DIGEST name` or `DIGEST`. If the line also ends with another
//!    SHA-2 digest, it is ambiguous.
//! 2. `SHA256 (name) = DIGEST` or `SHA2-256(name)= DIGEST`.
//! 3. `SHA256  DIGEST  name` or `SHA256: DIGEST`.
//! 4. `name DIGEST`, `name: DIGEST` or `name = DIGEST`.
//!
//! The second form is the BSD-style ("tagged") line that `--tag` writes.
//!
//! A line that fits none is tried again, allowing the labels of algorithms that hashkit cannot
//! compute, any kind of base64 after a prefix, and then base64url or a quoted ETag in the first
//! form. Those come last because such words can be file names too.

use bstr::ByteSlice;

use super::several;
use crate::engine::formats::manifest::assumed::Assumed;
use crate::engine::formats::manifest::checksum::{Checksum, computable_label, grouped_hex_len};
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::syntax::{
    Escapes, TaggedLine, is_label, is_shortened, split_last_word, split_word, strip_mode_marker,
    trim, trim_end, trim_start,
};
use crate::engine::hash::Algorithm;

const SHORTEST_TRUSTED_LEN: usize = Algorithm::Sha224.digest_len();

/// The result of parsing a line in one form: the name, still escaped, and the checksum.
type LineReading<'a> = Result<(&'a [u8], Checksum), Damage>;

/// Reads a line that is neither empty nor a comment. See [`Checksum::parse`] for `assumed`.
pub fn parse_any(line: &[u8], assumed: Assumed) -> Result<Draft<'_>, Damage> {
    let (escapes, text) = Escapes::split(line);
    let loose = || loosely_digest_first(line, assumed);
    let (name, claim) = match read(text, assumed) {
        Ok(reading) => {
            // In `BASE64URL  name`, a name that looks like a weak digest is still the name.
            let stronger = (!reading.1.algorithm.is_trusted()).then(loose).flatten();
            let stronger = stronger.filter(|(_, checksum)| checksum.algorithm.is_trusted());
            let (name, checksum) = stronger.unwrap_or(reading);
            (name, Claim::Digest(checksum))
        }
        Err(damage @ (Damage::TwoDigests | Damage::ShortenedRow)) => return Err(damage),
        Err(damage) => last_resort(text)
            .or_else(|| loose().map(|(name, checksum)| (name, Claim::Digest(checksum))))
            .ok_or_else(|| damage.explained_by(line))?,
    };
    draft(escapes, name, claim)
}

/// Like [`parse_any`], but without the second attempt at words that could be file names.
pub fn parse(line: &[u8], assumed: Assumed) -> Result<Draft<'_>, Damage> {
    let (escapes, line) = Escapes::split(line);
    let (name, checksum) = read(line, assumed)?;
    draft(escapes, name, Claim::Digest(checksum))
}

/// Returns the algorithm if `line` is in the canonical form: lower-case hex, two spaces, and a name
/// with no blank or control character.
///
/// This is a fast path that skips trying the other forms. Nearly every line of a large manifest
/// takes it, and speed matters because one thread parses them all before any file is read.
pub fn canonical_algorithm(line: &[u8], assumed: Assumed) -> Option<Algorithm> {
    let (hex, rest) = line.split_at(memchr::memchr(b' ', line)?);
    let name = rest
        .strip_prefix(b"  ")
        .filter(|name| !matches!(*name, b"" | b"-"))?;
    let algorithm = assumed.algorithm(hex.len() / 2)?;
    // `fold` has no early exit, unlike `all`, so the compiler can vectorise these loops.
    let is_hex = hex
        .iter()
        .fold(hex.len() == 2 * algorithm.digest_len(), |all, byte| {
            all & matches!(byte, b'0'..=b'9' | b'a'..=b'f')
        });
    let is_one_word = name.iter().fold(true, |all, &byte| all & (byte > b' '));
    let may_be_digest = name.len() > SHORTEST_TRUSTED_LEN && !name.contains(&b'.');
    (is_hex && is_one_word && !(may_be_digest && is_ambiguous(line, name, assumed)))
        .then_some(algorithm)
}

/// Returns the entries of a line that ends in [`several`] digests, unless the line also fits one of
/// the first three forms.
pub fn parse_several(line: &[u8], assumed: Assumed) -> Option<Vec<Draft<'_>>> {
    let (escapes, line) = Escapes::split(line);
    let (name, claims) = several::parse(line, assumed)?;
    let is_other_form = digest_first(line, assumed).is_ok()
        || label_first(line, Algorithm::from_label).is_some_and(|reading| reading.is_ok())
        || TaggedLine::split(line).is_some();
    let drafts = claims
        .into_iter()
        .map(|claim| draft(escapes, leading_name(name), claim).ok());
    drafts.collect::<Option<_>>().filter(|_| !is_other_form)
}

/// Whether `line` is an entry in the fourth form.
pub fn is_name_first(line: &[u8], assumed: Assumed) -> bool {
    let (escapes, text) = Escapes::split(line);
    let starts_line = |entry: Draft<'_>| {
        let plain = name_first(text, assumed).ok().map(|(name, _)| name);
        let written = plain.or_else(|| Some(leading_name(split_last_word(text)?.0)));
        written.and_then(|name| escapes.decode(name)) == Some(entry.name)
    };
    parse_any(line, assumed).is_ok_and(starts_line)
}

/// Makes the entry for a name as it was written: still escaped, and `-` for stdin.
pub fn draft(escapes: Escapes, name: &[u8], claim: Claim) -> Result<Draft<'_>, Damage> {
    let name = if name == b"-" { b"" } else { name };
    Ok(Draft::new(
        escapes.decode(name).ok_or(Damage::UnknownEscape)?,
        claim,
    ))
}

fn read(line: &[u8], assumed: Assumed) -> LineReading<'_> {
    let damage = match digest_first(line, assumed) {
        Ok((name, _)) if is_ambiguous(line, name, assumed) => return Err(Damage::TwoDigests),
        Ok(reading) => return Ok(reading),
        Err(damage) => damage,
    };
    tagged(line, assumed)
        .or_else(|| label_first(line, computable_label))
        .unwrap_or_else(|| match name_first(line, assumed) {
            // The line begins with most of a digest, so the error about that one is more useful.
            Err(_) if damage != Damage::NoDigest => Err(damage),
            reading => reading,
        })
}

/// Whether a line that parsed as `DIGEST name` could also be `name DIGEST`. A file that is named
/// after its own digest is not ambiguous, since both readings agree.
fn is_ambiguous(line: &[u8], name: &[u8], assumed: Assumed) -> bool {
    let first_word = || split_word(line).map_or(line, |(word, _)| word);
    let last_checksum = |(_, word): (_, &[u8])| {
        if word.len() <= 16 && word.iter().all(u8::is_ascii_hexdigit) {
            return name_first(line, assumed).ok().map(|(_, grouped)| grouped);
        }
        // In any encoding, the text of a digest is longer than its bytes.
        let is_long_enough = word.len() > SHORTEST_TRUSTED_LEN;
        is_long_enough.then(|| Checksum::parse_strictly(word, assumed).ok())?
    };
    // No tool writes a part digest or a prefix other than SHA-2's after a name, so such a word is
    // the name of a chunk or a blob.
    let is_rival = |Checksum {
                        algorithm,
                        part_count,
                        ..
                    }| {
        algorithm.is_trusted()
            && (algorithm.is_sha2() || assumed.covers(algorithm))
            && part_count.is_none()
    };
    !name.is_empty()
        && split_last_word(line)
            .and_then(last_checksum)
            .is_some_and(is_rival)
        && name != first_word()
}

/// `DIGEST`, `DIGEST name`, `DIGEST  name` and `DIGEST *name`.
fn digest_first(line: &[u8], assumed: Assumed) -> LineReading<'_> {
    let (digest, rest) = split_digest(line);
    let checksum = Checksum::parse_strictly(digest, assumed)?;
    Ok((strip_mode_marker(rest).unwrap_or(rest), checksum))
}

/// Parses the BSD-style `SHA256 (name) = DIGEST`, and OpenSSL's `SHA2-256(name)= DIGEST`.
fn tagged(line: &[u8], assumed: Assumed) -> Option<LineReading<'_>> {
    let tagged = TaggedLine::split(line)?;
    let (label, digest) = (trim_end(tagged.label), trim_end(tagged.digest));
    let checksum = match computable_label(label) {
        Some(algorithm) => Checksum::parse_as(algorithm, digest),
        None if label.is_empty() => Checksum::parse_strictly(digest, assumed),
        None if is_label(label) => Err(Damage::UnknownAlgorithm(label.as_bstr().to_string())),
        None => return None,
    };
    Some(checksum.map(|checksum| (file_of(&tagged), checksum)))
}

/// Returns the file name in `tagged`, which is empty for stdin. OpenSSL writes that as
/// `SHA256(stdin)`, with no space.
fn file_of<'a>(tagged: &TaggedLine<'a>) -> &'a [u8] {
    let is_stdin = tagged.name == b"stdin" && trim_end(tagged.label) == tagged.label;
    if is_stdin { b"" } else { tagged.name }
}

/// `SHA256: DIGEST`, and `SHA256  DIGEST  name` in columns of any width, as PowerShell has them.
fn label_first(line: &[u8], read_label: fn(&[u8]) -> Option<Algorithm>) -> Option<LineReading<'_>> {
    let (label, rest) = split_word(line)?;
    let algorithm = read_label(label.strip_suffix(b":").unwrap_or(label))?;
    let (digest, name) = split_digest(trim_start(rest));
    if is_shortened(digest) || is_shortened(trim(name)) {
        return Some(Err(Damage::ShortenedRow));
    }
    match Checksum::parse_as(algorithm, digest) {
        // `crc32` and `sm3` are names of programs too, which a list may give with the name first.
        Err(_) if !algorithm.is_sha2() && !algorithm.is_meant_by_bare_digest() => None,
        parsed => Some(parsed.map(|checksum| (trim(name), checksum))),
    }
}

/// `name DIGEST`, `name: DIGEST` and `name = DIGEST`.
fn name_first(line: &[u8], assumed: Assumed) -> LineReading<'_> {
    // Grouped hex needs a clearer separator than one space before it, or its first groups could be
    // taken for part of the name.
    let before_groups = ["  ", "\t", ": ", " = "].into_iter().find_map(|boundary| {
        let (name, digest) = trim_end(line).rsplit_once_str(boundary)?;
        (grouped_hex_len(digest) == Some(digest.len())).then_some((name, digest))
    });
    let (name, digest) = before_groups
        .or_else(|| split_last_word(line))
        .ok_or(Damage::NoDigest)?;
    Ok((
        leading_name(name),
        Checksum::parse_strictly(digest, assumed)?,
    ))
}

/// Returns the name, given the text before a digest: that text without a final `:` or ` =`.
fn leading_name(text: &[u8]) -> &[u8] {
    let text = trim_end(text);
    let bare = text.strip_suffix(b":").or_else(|| text.strip_suffix(b" ="));
    bare.map_or(text, trim_end)
}

/// Tries the four forms again, allowing labels and prefixes that could also have been file names.
fn last_resort(line: &[u8]) -> Option<(&[u8], Claim)> {
    let (first, rest) = split_word(line).unwrap_or((line, b""));
    if let Some(checksum) = Checksum::parse_prefixed(first) {
        return Some((
            strip_mode_marker(rest).unwrap_or(rest),
            Claim::Digest(checksum),
        ));
    }
    if let Some(tagged) = TaggedLine::split(line)
        && let Ok(claim) = Claim::labelled(trim_end(tagged.label), trim_end(tagged.digest))
    {
        return Some((file_of(&tagged), claim));
    }
    if let Some(Ok((name, checksum))) = label_first(line, Algorithm::from_label) {
        return Some((name, Claim::Digest(checksum)));
    }
    let (name, last) = split_last_word(line)?;
    Some((
        leading_name(name),
        Claim::Digest(Checksum::parse_prefixed(last)?),
    ))
}

/// Parses `DIGEST  name`, `DIGEST *name` or `DIGEST` with [`Checksum::parse_loosely`]. The line may
/// not be indented, since that is how a name looks when its digest was left out.
fn loosely_digest_first(line: &[u8], assumed: Assumed) -> Option<(&[u8], Checksum)> {
    let text = line.strip_prefix(b"\\").unwrap_or(line);
    let (digest, name) = match split_word(text) {
        Some((digest, rest)) => (digest, strip_mode_marker(rest)?),
        None => (text, &b""[..]),
    };
    Some((name, Checksum::parse_loosely(digest, assumed)?))
}

/// Splits after the first word, or after the spaced hex that `line` begins with.
fn split_digest(line: &[u8]) -> (&[u8], &[u8]) {
    let groups = grouped_hex_len(line).unwrap_or(0);
    match split_word(&line[groups..]) {
        Some((tail, rest)) => (&line[..groups + tail.len()], rest),
        None => (line, b""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcut_takes_only_what_the_forms_read_the_same_way() {
        let (zeros, base64) = ("0".repeat(64), "zZ".repeat(32));
        let digests =
            [8, 16, 32, 40, 56, 63, 64, 65, 96, 128].map(|len| "c4".repeat(64)[..len].to_owned());
        let names = [
            "a",
            "-",
            "",
            " a",
            "*a",
            "a b",
            "a\r",
            "a:",
            "12",
            "\\a",
            "é",
            "(a)=b",
            &zeros,
            &base64,
            &format!("sha256:{zeros}"),
            &format!("{zeros}.txt"),
            &["ab"; 32].join(":"),
        ];
        for (assumed, fitting_lens) in [
            (Assumed::ByLength, 6),
            (Assumed::Given(Algorithm::Blake2b), 8),
            (Assumed::Given(Algorithm::Sha3_256), 3),
            (Assumed::XXHASH, 8),
        ] {
            let mut taken = 0;
            for (digest, name) in digests
                .iter()
                .flat_map(|digest| names.map(|name| (digest, name)))
            {
                let line = format!("{digest}  {name}");
                if let Some(algorithm) = canonical_algorithm(line.as_bytes(), assumed) {
                    let draft = parse_any(line.as_bytes(), assumed).unwrap();
                    assert_eq!(draft.name, name.as_bytes());
                    assert!(matches!(draft.claim, Claim::Digest(it) if it.algorithm == algorithm));
                    taken += 1;
                }
            }
            assert!(taken >= fitting_lens * 8, "{assumed:?}: {taken}");
        }
    }
}
