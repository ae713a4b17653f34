//! Reads Gentoo's `Manifest`, for one package or a whole repository (GLEP 74).
//!
//! ```text
//! DIST app.zip 14 BLAKE2B 8f9f… SHA512 9ee6…
//! ```
//!
//! It is detected if the first line starts with one of the format's keywords, such as `DIST`, and
//! some line has the shape above.
//!
//! - `AUX` paths are relative to `files/`.
//! - A path may contain the escapes `\xHH`, `\uHHHH` and `\UHHHHHHHH`. It may not be absolute,
//!   contain `..`, or be under a path that `IGNORE` names.
//! - `TIMESTAMP` and `OPTIONAL` lines are skipped.
//! - `IGNORE` produces a [`Directive`]. So does `MANIFEST`, in addition to the entries for that
//!   file.

use std::borrow::Cow;

use bstr::ByteSlice;
use foldhash::HashSet;

use super::{FormatReader, ManifestFormat, first_text, read_lines, size};
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Directive};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::syntax::{escapes_its_directory, words};

const FILE_KEYWORDS: [&[u8]; 6] = [b"DIST", b"EBUILD", b"AUX", b"MISC", b"DATA", b"MANIFEST"];
const OTHER_KEYWORDS: [&[u8]; 3] = [b"TIMESTAMP", b"IGNORE", b"OPTIONAL"];
const LINE: Damage =
    Damage::Expected("a Gentoo Manifest line: `TAG PATH SIZE ALGORITHM DIGEST ...`");
const PATH: Damage = Damage::Expected("a path below the Manifest's own folder");

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::GentooManifest,
    allows_nul_terminator: false,
    detect,
    read,
};

struct FileLine<'a> {
    keyword: &'a [u8],
    path: Cow<'a, [u8]>,
    size: u64,
    claims: Vec<Claim>,
}

fn detect(mut body: Body<'_>, _: &Builder<'_>) -> bool {
    let keyword = words(first_text(body.clone())).next().unwrap_or_default();
    (FILE_KEYWORDS.contains(&keyword) || OTHER_KEYWORDS.contains(&keyword))
        && body.any(|line| FileLine::parse(line.text).is_ok_and(|file| !file.claims.is_empty()))
}

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let mut ignored: HashSet<Vec<u8>> = HashSet::default();
    read_lines(body, builder, |builder, line| {
        let mut words = words(line.text);
        if let (Some(keyword), Some(value), None) = (words.next(), words.next(), words.next())
            && OTHER_KEYWORDS.contains(&keyword)
        {
            builder.skipped_lines.push(line.number);
            if keyword == b"IGNORE" {
                let path = unescape(value)
                    .filter(|path| !escapes_its_directory(path))
                    .ok_or(PATH)?;
                ignored.insert(path.strip_suffix(b"/").unwrap_or(&path).to_vec());
            }
            return Ok(());
        }
        let file = FileLine::parse(line.text)?;
        if escapes_its_directory(&file.path) {
            return Err(PATH);
        }
        builder.push_claims(line, &file.path, Some(file.size), file.claims);
        if file.keyword == b"MANIFEST" {
            let (line, name) = (line.number, file.path.into_owned());
            builder
                .directives
                .push(Directive::SubManifest { line, name });
        }
        Ok(())
    });
    let lens: HashSet<usize> = ignored.iter().map(Vec::len).collect();
    builder.retain(|entry| {
        let mut ends = entry.name.find_iter("/").chain([entry.name.len()]);
        match ends.any(|end| lens.contains(&end) && ignored.contains(&entry.name[..end])) {
            true => Err(Damage::Expected("no entry for a path that IGNORE covers")),
            false => Ok(()),
        }
    });
    builder
        .directives
        .extend(ignored.into_iter().map(Directive::Ignore));
}

impl<'a> FileLine<'a> {
    fn parse(text: &'a [u8]) -> Result<Self, Damage> {
        let mut words = words(text);
        let keyword = words
            .next()
            .filter(|keyword| FILE_KEYWORDS.contains(keyword))
            .ok_or(LINE)?;
        let mut path = words.next().and_then(unescape).ok_or(LINE)?;
        if keyword == b"AUX" {
            path = [b"files/", &path[..]].concat().into();
        }
        let size = size(words.next().ok_or(LINE)?)?;
        let mut claims = Vec::new();
        while let Some(label) = words.next() {
            claims.push(Claim::labelled(label, words.next().ok_or(LINE)?)?);
        }
        Ok(Self {
            keyword,
            path,
            size,
            claims,
        })
    }
}

fn unescape(written: &[u8]) -> Option<Cow<'_, [u8]>> {
    let mut pieces = written.split_str("\\");
    let mut path = Cow::Borrowed(pieces.next()?);
    for piece in pieces {
        let width = [(b'x', 2), (b'u', 4), (b'U', 8)];
        let (_, width) = width
            .into_iter()
            .find(|(letter, _)| piece.first() == Some(letter))?;
        let (digits, rest) = piece[1..].split_at_checked(width)?;
        let add = |code: u32, &digit: &u8| Some(code << 4 | char::from(digit).to_digit(16)?);
        let character = char::from_u32(digits.iter().try_fold(0, add)?)?;
        path.to_mut()
            .extend(character.encode_utf8(&mut [0; 4]).bytes());
        path.to_mut().extend(rest);
    }
    Some(path)
}
