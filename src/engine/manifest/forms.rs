//! The forms that one line of a published manifest can take. Forms that span several lines are
//! in [`super::formats`].

use bstr::ByteSlice;

use super::checksum::{Checksum, computable_label, grouped_hex_len};
use super::damage::Damage;
use super::entry::{Claim, Draft};
use super::syntax::{
    Escapes, Tagged, is_blank, split_word, strip_mode_marker, trim, trim_end, trim_start,
};
use crate::engine::hash::Computable;

/// One way to read a line, with the name still escaped.
type Reading<'a> = Result<(&'a [u8], Checksum), Damage>;

/// Reads a line that is neither empty nor a comment. See [`Checksum::parse`] for `assumed`.
pub fn parse(line: &[u8], assumed: Option<Computable>) -> Result<Draft<'_>, Damage> {
    let (escapes, line) = Escapes::split(line);
    let (name, checksum) = read(line, assumed)?;
    let name = if name == b"-" { b"" } else { name };
    let name = escapes.decode(name).ok_or(Damage::UnknownEscape)?;
    Ok(Draft::new(name, Claim::Digest(checksum)))
}

fn read(line: &[u8], assumed: Option<Computable>) -> Reading<'_> {
    let damage = match digest_first(line, assumed) {
        Ok((name, _)) if is_ambiguous(line, name, assumed) => return Err(Damage::TwoDigests),
        Ok(reading) => return Ok(reading),
        Err(damage) => damage,
    };
    tagged(line, assumed)
        .or_else(|| label_first(line))
        .unwrap_or_else(|| match name_first(line, assumed) {
            // The line begins with most of a digest, so that is where its fault lies.
            Err(_) if damage != Damage::NoDigest => Err(damage),
            reading => reading,
        })
}

/// Whether a line read as `DIGEST name` could as well be `name DIGEST`. A file that is named after
/// its own digest reads the same both ways.
fn is_ambiguous(line: &[u8], name: &[u8], assumed: Option<Computable>) -> bool {
    let first_word = split_word(line).map_or(line, |(word, _)| word);
    let last_checksum = |(_, word): (_, &[u8])| {
        if word.len() <= 16 && word.iter().all(u8::is_ascii_hexdigit) {
            return name_first(line, assumed).ok().map(|(_, grouped)| grouped);
        }
        Checksum::parse(word, assumed).ok()
    };
    !name.is_empty()
        && name != first_word
        && split_last_word(line)
            .and_then(last_checksum)
            .is_some_and(|checksum| checksum.algorithm.is_trusted())
}

/// `DIGEST`, `DIGEST name`, `DIGEST  name` and `DIGEST *name`.
fn digest_first(line: &[u8], assumed: Option<Computable>) -> Reading<'_> {
    let (digest, rest) = split_digest(line);
    let checksum = Checksum::parse(digest, assumed)?;
    Ok((strip_mode_marker(rest).unwrap_or(rest), checksum))
}

/// `SHA256 (name) = DIGEST` and OpenSSL's `SHA2-256(name)= DIGEST`.
fn tagged(line: &[u8], assumed: Option<Computable>) -> Option<Reading<'_>> {
    let tagged = Tagged::split(line)?;
    let (label, digest) = (trim_end(tagged.label), trim_end(tagged.digest));
    let checksum = match computable_label(label) {
        Some(algorithm) => Checksum::parse_as(algorithm, digest),
        None if label.is_empty() => Checksum::parse(digest, assumed),
        None if is_label(label) => Err(Damage::UnknownAlgorithm(label.as_bstr().to_string())),
        None => return None,
    };
    let is_openssl_stdin = tagged.name == b"stdin" && label == tagged.label;
    let name = if is_openssl_stdin { b"" } else { tagged.name };
    Some(checksum.map(|checksum| (name, checksum)))
}

pub fn is_label(word: &[u8]) -> bool {
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_/".contains(byte);
    word.len() <= 32 && word.iter().all(is_allowed)
}

/// `SHA256: DIGEST`, and `SHA256  DIGEST  name` in columns of any width, as PowerShell has them.
fn label_first(line: &[u8]) -> Option<Reading<'_>> {
    let (label, rest) = split_word(line)?;
    let algorithm = computable_label(label.strip_suffix(b":").unwrap_or(label))?;
    let (digest, name) = split_digest(trim_start(rest));
    let is_shortened = |cell: &[u8]| cell.ends_with(b"...") || cell.ends_with("…".as_bytes());
    if is_shortened(digest) || is_shortened(trim(name)) {
        return Some(Err(Damage::ShortenedRow));
    }
    Some(Checksum::parse_as(algorithm, digest).map(|checksum| (trim(name), checksum)))
}

/// `name DIGEST`, `name: DIGEST` and `name = DIGEST`.
fn name_first(line: &[u8], assumed: Option<Computable>) -> Reading<'_> {
    // Spaced hex needs a plainer boundary than a space, or its first groups could pass for a name.
    let before_groups = ["  ", "\t", ": ", " = "].into_iter().find_map(|boundary| {
        let (name, digest) = trim_end(line).rsplit_once_str(boundary)?;
        (grouped_hex_len(digest) == Some(digest.len())).then_some((name, digest))
    });
    let (name, digest) = before_groups
        .or_else(|| split_last_word(line))
        .ok_or(Damage::NoDigest)?;
    let name = trim_end(name);
    let bare = name.strip_suffix(b":").or_else(|| name.strip_suffix(b" ="));
    Ok((
        bare.map_or(name, trim_end),
        Checksum::parse(digest, assumed)?,
    ))
}

/// Splits after the first word, or after the spaced hex that `line` begins with.
fn split_digest(line: &[u8]) -> (&[u8], &[u8]) {
    let groups = grouped_hex_len(line).unwrap_or(0);
    match split_word(&line[groups..]) {
        Some((tail, rest)) => (&line[..groups + tail.len()], rest),
        None => (line, b""),
    }
}

fn split_last_word(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let line = trim_end(line);
    let blank = line.iter().rposition(|&byte| is_blank(byte))?;
    Some((&line[..blank], &line[blank + 1..]))
}
