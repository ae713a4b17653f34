//! Parses the text files of a BagIt bag (RFC 8493) that are not manifests: the declaration in
//! `bagit.txt`, the metadata in `bag-info.txt`, and `fetch.txt`.
//!
//! BagIt calls these and the manifests "tag files". The declaration gives the encoding of the others.

use std::io;
use std::path::Path;

use bstr::ByteSlice;
use encoding_rs::{Encoding, UTF_8};

use super::checksum::is_hex;
use super::readers::{decode_bag_path, is_named_as_in_bag};
use super::syntax::words;
use crate::engine::io::input::Opened;
use crate::engine::io::text::{UTF8_BOM, decode_text, has_utf16_bom, strip_utf8_bom};

pub const DECLARATION: &str = "bagit.txt";

const MAX_LEN: usize = 64 << 10;
const VERSION_LABEL: &[u8] = b"BagIt-Version";
const ENCODING_LABEL: &[u8] = b"Tag-File-Character-Encoding";

#[derive(Clone)]
pub struct BagDeclaration {
    encoding: &'static Encoding,
    /// The major and minor version. 1.0 is assumed if there is none.
    pub version: (u32, u32),
    /// What is wrong with the file, if anything. It can still be used.
    pub fault: Option<BagFault>,
}

/// Why a bag cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum BagError {
    #[error("bagit.txt: {0}")]
    Unreadable(#[from] io::Error),
    #[error("bagit.txt declares the encoding {0:?}, which hashkit does not know")]
    UnknownEncoding(String),
    #[error("it is not valid {0}, which bagit.txt declares")]
    Undecodable(&'static str),
}

/// A way in which one file makes a bag invalid.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BagFault {
    #[error("it starts with a byte-order mark, which a bag's declaration must not have")]
    ByteOrderMark,
    #[error(
        "it must be the two lines `BagIt-Version: M.N` and `Tag-File-Character-Encoding: NAME`"
    )]
    Declaration,
    #[error("line {0} is not `Label: value`")]
    Metadata(usize),
    #[error("Payload-Oxum must be given once at most, as BYTES.FILES")]
    OxumForm,
    #[error("Payload-Oxum gives {} bytes in {} files, but the payload has {} bytes in {}", listed.0, listed.1, found.0, found.1)]
    Oxum { listed: Oxum, found: Oxum },
    #[error("line {0} is not `URL LENGTH PATH`")]
    Fetch(usize),
    #[error("line {0} names a file that is not in every payload manifest")]
    FetchUnlisted(usize),
    #[error("line {0} is not `CHECKSUM PATH`, with the checksum in hex")]
    ManifestLine(u64),
    #[error("line {0} has no digest by the algorithm that this manifest is named after")]
    OtherAlgorithm(u64),
    #[error("it is not listed in {0}")]
    NotListedIn(String),
    #[error("it is listed more than once in {0}")]
    ListedTwiceIn(String),
    #[error("a tag manifest must not be listed, but {0} lists it")]
    TagManifestIn(String),
    #[error("it leads out of the bag through a link, and so was not read")]
    LeavesBag,
}

/// The number of bytes in a payload, and the number of files.
pub type Oxum = (u64, u64);

impl BagDeclaration {
    /// Reads the `bagit.txt` in the directory of `manifest`. Returns `None` if there is none, or if
    /// `manifest` is not named like a BagIt manifest.
    pub fn beside(manifest: &Path) -> Result<Option<Self>, BagError> {
        let path = manifest.with_file_name(DECLARATION);
        let is_in_bag = is_named_as_in_bag(manifest) && path.exists();
        is_in_bag.then(|| Self::read(&path)).transpose()
    }

    pub fn read(path: &Path) -> Result<Self, BagError> {
        let mut bytes = Vec::new();
        Opened::regular(path)?.read_bounded(&mut bytes, MAX_LEN, "larger than 64 KiB")?;
        let text = decode_text(&bytes);
        let fields: Vec<_> = lines(&text).map(|(_, line)| field(line, false)).collect();
        let find = |label: &[u8]| {
            let mut fields = fields.iter().enumerate();
            fields.find_map(|(position, it)| {
                it.filter(|it| it.0.eq_ignore_ascii_case(label))
                    .map(|it| (position, it.1))
            })
        };
        let version =
            find(VERSION_LABEL).and_then(|(position, value)| Some((position, dotted(value)?)));
        let label = find(ENCODING_LABEL);
        let fault = match (version, label) {
            _ if bytes.starts_with(UTF8_BOM) || has_utf16_bom(&bytes) => {
                Some(BagFault::ByteOrderMark)
            }
            (Some((0, version)), Some((1, _)))
                if fields.len() == 2
                    && lines(&text).all(|(_, line)| field(line, version >= (1, 0)).is_some()) =>
            {
                None
            }
            _ => Some(BagFault::Declaration),
        };
        let label = label.map_or(&b"UTF-8"[..], |(_, label)| label);
        Ok(Self {
            encoding: Encoding::for_label_no_replacement(label)
                .ok_or_else(|| BagError::UnknownEncoding(label.as_bstr().to_string()))?,
            version: version.map_or((1, 0), |(_, version)| version),
            fault,
        })
    }

    /// Whether the bag has version 1.0. Before that, a file had to be in only one manifest and could
    /// be in it twice, and a label could have blanks around it.
    pub fn is_strict(&self) -> bool {
        self.version >= (1, 0)
    }

    /// Converts a tag file to UTF-8, the encoding of file names on disk, and fails if it is not
    /// valid in the declared encoding. If that is UTF-8, the bytes are returned unchanged and
    /// unchecked.
    pub fn decode(&self, text: Vec<u8>) -> Result<Vec<u8>, BagError> {
        if self.encoding == UTF_8 {
            return Ok(text);
        }
        match self.encoding.decode(&text) {
            (text, _, false) => Ok(text.into_owned().into_bytes()),
            (_, encoding, true) => Err(BagError::Undecodable(encoding.name())),
        }
    }
}

/// Whether a line of a manifest starts with a checksum in hex, or is blank or a comment. The manifest
/// parser also reads other forms, which a bag may not have.
pub fn is_manifest_line(line: &[u8]) -> bool {
    words(line)
        .next()
        .is_none_or(|word| is_hex(word) || word.starts_with(b"#"))
}

/// Checks the form of `bag-info.txt`, and returns its `Payload-Oxum` if it has one.
pub fn payload_oxum(text: &[u8], is_strict: bool) -> Result<Option<Oxum>, BagFault> {
    let mut fields: Vec<(&[u8], Vec<u8>)> = Vec::new();
    for (number, line) in lines(text) {
        match (fields.last_mut(), field(line, is_strict)) {
            (Some((_, value)), _) if matches!(line[0], b' ' | b'\t') => {
                value.extend(line.trim_ascii())
            }
            (_, Some((label, value))) => fields.push((label, value.into())),
            (_, None) => return Err(BagFault::Metadata(number)),
        }
    }
    fields.retain(|(label, _)| label.eq_ignore_ascii_case(b"Payload-Oxum"));
    match &fields[..] {
        [] => Ok(None),
        [(_, value)] => dotted(value).map(Some).ok_or(BagFault::OxumForm),
        _ => Err(BagFault::OxumForm),
    }
}

/// Yields the number of each line of `fetch.txt`, with its path both decoded and as it is written.
/// Not every writer escapes `%`, so either may be meant.
pub fn fetch_paths(text: &[u8]) -> impl Iterator<Item = Result<(usize, [Vec<u8>; 2]), BagFault>> {
    fn path_of(line: &[u8]) -> Option<&[u8]> {
        let (url, rest) = line.split_at(line.find_byteset(" \t")?);
        let rest = rest.trim_ascii_start();
        let (len, path) = rest.split_at(rest.find_byteset(" \t")?);
        let scheme = url.split_once_str(":")?.0;
        let is_scheme = scheme.first().is_some_and(u8::is_ascii_alphabetic)
            && (scheme.iter()).all(|it| it.is_ascii_alphanumeric() || b"+-.".contains(it));
        let is_len = len == b"-" || len.iter().all(u8::is_ascii_digit);
        Some(path.trim_ascii_start()).filter(|path| is_scheme && is_len && !path.is_empty())
    }
    lines(text).map(|(number, line)| {
        let path = path_of(line).ok_or(BagFault::Fetch(number))?;
        let decoded = decode_bag_path(path, true).unwrap_or_else(|| path.into());
        Ok((number, [decoded, path.into()]))
    })
}

/// Yields the lines that are not blank, with their numbers. A line may end in LF, CRLF or CR.
fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = strip_utf8_bom(text)
        .lines()
        .flat_map(|line| line.split_str("\r"));
    (1..)
        .zip(lines)
        .filter(|(_, line)| !line.trim_ascii().is_empty())
}

/// Splits `Label: value`. If `is_strict`, the label may have no blanks around it.
fn field(line: &[u8], is_strict: bool) -> Option<(&[u8], &[u8])> {
    let (written, value) = line.split_once_str(":")?;
    let label = written.trim_ascii();
    (!label.is_empty() && (label == written || !is_strict)).then_some((label, value.trim_ascii()))
}

/// Parses two whole numbers with a dot between them.
fn dotted<T: std::str::FromStr>(text: &[u8]) -> Option<(T, T)> {
    let (first, second) = text
        .to_str()
        .ok()
        .filter(|it| !it.contains('+'))?
        .split_once('.')?;
    first.parse().ok().zip(second.parse().ok())
}
