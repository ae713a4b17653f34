//! Reads and writes the checkpoints file, version 1, as docs/large-files.md specifies it. Every
//! later release must be able to read what this writes.
//!
//! A header is followed by one record for each input and algorithm. Each record has its own length
//! and CRC-32, so a damaged one can be skipped.

use std::io::{self, Read, Write};
use std::path::Path;

use super::Checkpoints;
use crate::engine::hash::{Digest, Resumable};
use crate::engine::io::input::Opened;

const MAGIC: &[u8] = b"hashkit checkpoints\n";
const VERSION: u32 = 1;
const HEADER_LEN: usize = MAGIC.len() + size_of::<u32>();
/// The largest file that is read or written, which is enough for the checkpoints of 32 TiB.
const MAX_FILE_LEN: u64 = 1 << 30;
/// The segment lengths that a file may use. Shorter segments would multiply the work, and longer
/// ones would locate damage too imprecisely.
const SEGMENT_LENS: [u64; 3] = [1 << 20, 2 << 20, 4 << 20];

/// An input's name, and its checkpoints.
pub type NamedCheckpoints = (Vec<u8>, Checkpoints);

/// The intact records of a checkpoints file.
#[derive(Debug, Default)]
pub struct StoredCheckpoints {
    pub records: Vec<NamedCheckpoints>,
    /// Whether the file also had corrupt or truncated data.
    pub is_damaged: bool,
}

/// Why no part of a checkpoints file can be used.
#[derive(Debug, thiserror::Error)]
pub enum UnusableCheckpoints {
    #[error("it is empty")]
    Empty,
    #[error("it is not a checkpoints file")]
    OtherKind,
    #[error("it has format version {0}, which needs a later release")]
    OtherVersion(u32),
    #[error("it is larger than the limit of {} GiB", MAX_FILE_LEN >> 30)]
    TooLarge,
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

impl UnusableCheckpoints {
    /// Whether the file may be something other than checkpoints. A directory walk must not skip
    /// such a file just because it is named like a checkpoints file.
    pub fn is_foreign(&self) -> bool {
        matches!(self, Self::OtherKind | Self::Unreadable(_))
    }
}

/// Whether the file at `path` is a checkpoints file, usable or not, judging by its header.
pub fn is_at(path: &Path) -> bool {
    let header = || read_header(&mut Opened::regular(path)?);
    !header().is_err_and(|why| why.is_foreign())
}

fn read_header(file: &mut Opened) -> Result<Vec<u8>, UnusableCheckpoints> {
    let mut header = Vec::new();
    file.take(HEADER_LEN as u64).read_to_end(&mut header)?;
    parse(&header)?;
    Ok(header)
}

/// Reads and parses a regular file. If it is not a checkpoints file, only its header is read.
pub fn read(mut file: Opened) -> Result<StoredCheckpoints, UnusableCheckpoints> {
    let mut bytes = read_header(&mut file)?;
    if file.len() > Some(MAX_FILE_LEN) {
        return Err(UnusableCheckpoints::TooLarge);
    }
    file.read_to_end(&mut bytes)?;
    parse(&bytes)
}

/// Parses a checkpoints file. A corrupt record is skipped, and a truncated one ends the parsing.
pub fn parse(bytes: &[u8]) -> Result<StoredCheckpoints, UnusableCheckpoints> {
    let mut fields = match bytes.strip_prefix(MAGIC) {
        Some(rest) => Fields(rest),
        None if bytes.is_empty() => return Err(UnusableCheckpoints::Empty),
        None => return Err(UnusableCheckpoints::OtherKind),
    };
    let mut stored = StoredCheckpoints::default();
    match fields.u32() {
        Some(VERSION) => {}
        Some(other) => return Err(UnusableCheckpoints::OtherVersion(other)),
        None => {
            stored.is_damaged = true;
            return Ok(stored);
        }
    }
    while !fields.0.is_empty() {
        let Some((body, checksum)) = fields.length_prefixed().zip(fields.u32()) else {
            stored.is_damaged = true;
            break;
        };
        match parse_record(body).filter(|_| crc32(body) == checksum) {
            Some(record) => stored.records.push(record),
            None => stored.is_damaged = true,
        }
    }
    Ok(stored)
}

fn parse_record(body: &[u8]) -> Option<NamedCheckpoints> {
    let mut fields = Fields(body);
    let name = fields.length_prefixed()?;
    let algorithm_name = fields.length_prefixed()?;
    let algorithm = Resumable::all().find(|known| known.name().as_bytes() == algorithm_name)?;
    let input_len = fields.u64()?;
    let segment_len = Some(fields.u32()?.into()).filter(|len| SEGMENT_LENS.contains(len))?;
    let digest = Digest::from_bytes(fields.take(algorithm.digest_len())?)?;
    let values_len = input_len / segment_len * algorithm.state_len() as u64;
    (fields.0.len() as u64 == values_len).then(|| {
        let checkpoints = Checkpoints {
            algorithm,
            segment_len,
            input_len,
            digest,
            values: fields.0.to_vec(),
        };
        (name.to_vec(), checkpoints)
    })
}

pub fn write<'a>(
    records: impl Iterator<Item = (&'a [u8], &'a Checkpoints)>,
    output: &mut impl Write,
) -> io::Result<()> {
    output.write_all(MAGIC)?;
    output.write_all(&VERSION.to_le_bytes())?;
    let mut written = HEADER_LEN;
    for (name, checkpoints) in records {
        let body = [
            &length_prefixed(name)[..],
            &length_prefixed(checkpoints.algorithm.name().as_bytes()),
            &checkpoints.input_len.to_le_bytes(),
            &(checkpoints.segment_len as u32).to_le_bytes(),
            &checkpoints.digest,
            &checkpoints.values,
        ]
        .concat();
        let mut record = length_prefixed(&body);
        record.extend(crc32(&body).to_le_bytes());
        written += record.len();
        if written as u64 > MAX_FILE_LEN {
            return Err(io::Error::other(UnusableCheckpoints::TooLarge));
        }
        output.write_all(&record)?;
    }
    Ok(())
}

fn length_prefixed(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}

fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// The fields that are still to be read.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        self.0.split_off(..len)
    }

    fn u32(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.take(4)?.try_into().ok()?))
    }

    fn u64(&mut self) -> Option<u64> {
        Some(u64::from_le_bytes(self.take(8)?.try_into().ok()?))
    }

    /// Reads a 32-bit length, and then that many bytes.
    fn length_prefixed(&mut self) -> Option<&'a [u8]> {
        let len = self.u32()?;
        self.take(len as usize)
    }
}
