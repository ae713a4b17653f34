//! Writes and parses one line of a ledger.
//!
//! Each line ends in a `crc` field: the CRC-32 of the bytes before that field. So a line that is
//! torn, or has itself been hit by rot, is never taken for a record with other values.

use std::fmt::{self, Display};
use std::io::Write;
use std::str::FromStr;

use jiff::Timestamp;
use serde::de::{Deserializer, Error as _};
use serde::{Deserialize, Serialize, Serializer};

use super::record::{Cause, Digests, FileStatus, Record, Sighting, Stamp};
use crate::engine::formats::manifest::{decode_hex, json};
use crate::engine::hash::Algorithm;

pub const VERSION: u64 = 1;

const VERSION_KEY: &str = "hashkit_ledger";
const SEAL_LEN: usize = r#","crc":"01234567"}"#.len();

/// Returns the first line of a ledger whose names start from `folder`.
pub fn header(folder: &[u8]) -> Vec<u8> {
    let mut line = Vec::new();
    json::push_object(&mut line, json::FOLDER, folder, &[(VERSION_KEY, VERSION)]);
    sealed(line)
}

/// Returns the version that `line` gives, if it is a header.
pub fn version_of(line: &[u8]) -> Option<u64> {
    serde_json::from_slice::<serde_json::Value>(line).ok()?[VERSION_KEY].as_u64()
}

/// Whether `line` could be a header that is damaged or cut short.
pub fn may_start_a_header(line: &[u8]) -> bool {
    memchr::memmem::find(line, VERSION_KEY.as_bytes()).is_some() && line.starts_with(b"{")
}

pub fn format(name: &[u8], record: &Record) -> Vec<u8> {
    let matched = record.matched.as_ref();
    let fields = Fields {
        status: record.status,
        cause: record.cause,
        digest: matched.map(|it| Text(DigestList(it.digests.clone()))),
        size: matched.map(|it| it.stamp.size),
        modified: matched.map(|it| Time::text(it.stamp.modified)),
        matched: matched.map(|it| Time::text(it.time)),
        failed: record.failed.map(Time::text),
        latest: record.latest.as_ref().map(|it| Latest {
            digest: Text(DigestList(it.digests.clone())),
            size: it.stamp.size,
            modified: Time::text(it.stamp.modified),
            read: Time::text(it.time),
            changed: it.changed.map(Time::text),
        }),
    };
    let mut line = Vec::with_capacity(name.len() + 256);
    json::push_struct(&mut line, json::PATH, name, &fields);
    sealed(line)
}

/// Returns the record on an intact line, or `None` if it has none that this version knows.
pub fn parse(line: &[u8]) -> Option<Record> {
    let fields: Fields = serde_json::from_str(str::from_utf8(line).ok()?).ok()?;
    let sighting =
        |Text(DigestList(digests)), size, Text(Time(modified)), Text(Time(time))| Sighting {
            digests,
            stamp: Stamp { size, modified },
            time,
            changed: None,
        };
    let matched = || {
        Some(sighting(
            fields.digest?,
            fields.size?,
            fields.modified?,
            fields.matched?,
        ))
    };
    Some(Record {
        status: fields.status,
        cause: fields.cause,
        matched: matched(),
        failed: fields.failed.map(|Text(Time(time))| time),
        latest: fields.latest.map(|it| Sighting {
            changed: it.changed.map(|Text(Time(time))| time),
            ..sighting(it.digest, it.size, it.modified, it.read)
        }),
    })
}

pub fn name_of(line: &[u8]) -> Option<Vec<u8>> {
    json::PATH.subject_of(line)
}

/// Whether the record on `line` has a [`Record::latest`]. That field comes last and is the only
/// object, so this needs no parsing.
pub fn has_latest(line: &[u8]) -> bool {
    line[..line.len() - 1 - SEAL_LEN].ends_with(b"}")
}

/// Whether `line`, without its newline, has the right CRC.
pub fn is_intact(line: &[u8]) -> bool {
    let (body, found) = line.split_at(line.len().saturating_sub(SEAL_LEN));
    found == seal(body)
}

/// Adds the CRC to a JSON object, and a newline.
fn sealed(mut object: Vec<u8>) -> Vec<u8> {
    object.pop();
    object.extend(seal(&object));
    object.push(b'\n');
    object
}

fn seal(body: &[u8]) -> [u8; SEAL_LEN] {
    let (mut crc, mut seal) = (flate2::Crc::new(), [0; SEAL_LEN]);
    crc.update(body);
    write!(&mut seal[..], r#","crc":"{:08x}"}}"#, crc.sum()).expect("it has that length");
    seal
}

#[derive(Serialize, Deserialize)]
struct Fields {
    status: FileStatus,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cause>,
    digest: Option<Text<DigestList>>,
    size: Option<u64>,
    modified: Option<Text<Time>>,
    matched: Option<Text<Time>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failed: Option<Text<Time>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    latest: Option<Latest>,
}

#[derive(Serialize, Deserialize)]
struct Latest {
    digest: Text<DigestList>,
    size: u64,
    modified: Text<Time>,
    read: Text<Time>,
    changed: Option<Text<Time>>,
}

/// A value that is a string in JSON.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr> Deserialize<'de> for Text<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parsed = <&str>::deserialize(deserializer)?.parse();
        parsed
            .map(Self)
            .map_err(|_| D::Error::custom("not a valid value"))
    }
}

/// A time in RFC 3339, always in UTC and with nine decimals, so that the texts sort as the times do.
struct Time(Timestamp);

impl Time {
    fn text(time: Timestamp) -> Text<Self> {
        Text(Self(time))
    }
}

impl Display for Time {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.9}", self.0)
    }
}

impl FromStr for Time {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

/// Digests such as `sha256:HEX`, with a space between them.
struct DigestList(Digests);

impl Display for DigestList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, (algorithm, digest)) in self.0.iter().enumerate() {
            let space = if position == 0 { "" } else { " " };
            write!(formatter, "{space}{}:{digest}", algorithm.name())?;
        }
        Ok(())
    }
}

impl FromStr for DigestList {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let parse = |word: &str| {
            let (name, hex) = word.split_once(':')?;
            let algorithm = Algorithm::from_label(name.as_bytes())?.computable()?;
            let digest = decode_hex(hex.as_bytes())?;
            (digest.len() == algorithm.digest_len()).then_some((algorithm, digest))
        };
        let digests: Option<Digests> = text.split(' ').map(parse).collect();
        digests.map(Self).ok_or(())
    }
}
