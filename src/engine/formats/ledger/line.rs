//! Writes and parses one line of a ledger. Lines here have no newline.
//!
//! Each line ends in a `crc` field: the CRC-32 of the bytes before that field. So a line that is
//! torn, or has itself been hit by rot, is never taken for a record with other values. An intact line
//! is exactly as it was written, so its fields are read in their fixed order, which takes a fraction
//! of the time of a JSON parser.

use std::borrow::Cow;

use bstr::ByteSlice;
use jiff::Timestamp;
use jiff::fmt::temporal::{DateTimeParser, DateTimePrinter};

use super::record::{Cause, Digests, FileStatus, Record, Sighting, Stamp};
use crate::engine::formats::manifest::{decode_hex, json};
use crate::engine::hash::Algorithm;

pub const VERSION: u64 = 1;

const VERSION_KEY: &str = "hashkit_ledger";
const BLANK_SEAL: [u8; 18] = *br#","crc":"00000000"}"#;
/// Always nine decimals, so that the texts sort as the times do.
const TIME_PRINTER: DateTimePrinter = DateTimePrinter::new().precision(Some(9));

/// Returns the first line of a ledger whose names start from `folder`.
pub fn header(folder: &[u8]) -> Vec<u8> {
    let mut line = Vec::new();
    json::push_object(&mut line, json::FOLDER, folder, &[(VERSION_KEY, VERSION)]);
    line.pop();
    sealed(line)
}

/// Returns the version that `line` gives, if it is a header.
pub fn version_of(line: &[u8]) -> Option<u64> {
    serde_json::from_slice::<serde_json::Value>(line).ok()?[VERSION_KEY].as_u64()
}

/// Whether `line` could be a header that is damaged or cut short.
pub fn may_start_a_header(line: &[u8]) -> bool {
    const START: &[u8] = br#"{"folder"#;
    let is_cut = START.starts_with(line) || (line.starts_with(START) && !line.ends_with(b"}"));
    is_cut || (line.starts_with(b"{") && line.contains_str(VERSION_KEY))
}

pub fn format(name: &[u8], record: &Record) -> Vec<u8> {
    let mut line = Writer(Vec::with_capacity(name.len() + 256));
    json::push_object(
        &mut line.0,
        json::PATH,
        name,
        &[("status", record.status.name())],
    );
    line.0.pop();
    if let Some(cause) = record.cause {
        line.string("cause", |text| text.extend(cause.name().bytes()));
    }
    if let Some(matched) = &record.matched {
        line.sighting(matched, "matched");
    }
    line.time("failed", record.failed);
    if let Some(latest) = &record.latest {
        line.key("latest").push(b'{');
        line.sighting(latest, "read");
        line.time("changed", latest.changed);
        line.0.push(b'}');
    }
    sealed(line.0)
}

/// Returns the record on an intact line, or `None` if it has none that this version knows.
pub fn parse(line: &[u8]) -> Option<Record> {
    // Within a string each quote is escaped, so the name cannot contain this.
    const BEFORE_STATUS: &[u8] = br#"","status":"#;
    let start = memchr::memchr_iter(b'"', line)
        .skip(3)
        .find(|&at| line[at..].starts_with(BEFORE_STATUS))?;
    let mut fields = Reader(&line[start + 1..]);
    let is_named = |text: &[u8], name: &str| text == name.as_bytes();
    let status = fields.string("status")?;
    let cause = fields.string("cause");
    let record = Record {
        status: FileStatus::ALL
            .into_iter()
            .find(|it| is_named(status, it.name()))?,
        cause: cause.and_then(|text| Cause::ALL.into_iter().find(|it| is_named(text, it.name()))),
        matched: fields.sighting("matched"),
        failed: fields.time("failed"),
        latest: fields.object("latest", |latest| {
            let sighting = latest.sighting("read")?;
            let changed = latest.time("changed");
            Some(Sighting {
                changed,
                ..sighting
            })
        }),
    };
    (fields.0.len() == BLANK_SEAL.len()).then_some(record)
}

pub fn name_of(line: &[u8]) -> Option<Cow<'_, [u8]>> {
    json::PATH.subject_of(line)
}

/// Whether the record on `line` has a [`Record::latest`]. That field comes last and is the only
/// object, so this needs no parsing.
pub fn has_latest(line: &[u8]) -> bool {
    line[..line.len() - BLANK_SEAL.len()].ends_with(b"}")
}

pub fn is_intact(line: &[u8]) -> bool {
    let (body, found) = line.split_at(line.len().saturating_sub(BLANK_SEAL.len()));
    found == seal(body)
}

/// Closes a JSON object with its CRC.
fn sealed(mut body: Vec<u8>) -> Vec<u8> {
    body.extend_from_slice(&seal(&body));
    body
}

fn seal(body: &[u8]) -> [u8; BLANK_SEAL.len()] {
    let (mut crc, mut seal) = (flate2::Crc::new(), BLANK_SEAL);
    crc.update(body);
    const_hex::encode_to_slice(crc.sum().to_be_bytes(), &mut seal[8..16])
        .expect("it has eight digits");
    seal
}

/// Appends fields to an open object. None of their values needs escaping.
struct Writer(Vec<u8>);

impl Writer {
    #[inline]
    fn key(&mut self, key: &str) -> &mut Vec<u8> {
        let opening: &[u8] = if self.0.ends_with(b"{") {
            b"\""
        } else {
            b",\""
        };
        for piece in [opening, key.as_bytes(), b"\":"] {
            self.0.extend_from_slice(piece);
        }
        &mut self.0
    }

    #[inline]
    fn string(&mut self, key: &str, push: impl FnOnce(&mut Vec<u8>)) {
        self.key(key).push(b'"');
        push(&mut self.0);
        self.0.push(b'"');
    }

    fn time(&mut self, key: &str, time: Option<Timestamp>) {
        if let Some(time) = time {
            self.string(key, |text| {
                TIME_PRINTER
                    .print_timestamp(&time, text)
                    .expect("it is written to memory")
            });
        }
    }

    fn sighting(&mut self, sighting: &Sighting, time_key: &str) {
        self.string("digest", |text| {
            for (algorithm, digest) in &sighting.digests {
                for piece in [algorithm.name(), ":", &const_hex::encode(digest), " "] {
                    text.extend_from_slice(piece.as_bytes());
                }
            }
            text.pop_if(|last| *last == b' ');
        });
        self.key("size")
            .extend_from_slice(itoa::Buffer::new().format(sighting.stamp.size).as_bytes());
        self.time("modified", Some(sighting.stamp.modified));
        self.time(time_key, Some(sighting.time));
    }
}

/// The rest of a line. Each method takes the next field if it has the given key.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    fn key(&mut self, key: &str) -> Option<()> {
        let [b',' | b'{', b'"', rest @ ..] = self.0 else {
            return None;
        };
        self.0 = rest.strip_prefix(key.as_bytes())?.strip_prefix(b"\":")?;
        Some(())
    }

    #[inline]
    fn string(&mut self, key: &str) -> Option<&'a [u8]> {
        self.key(key)?;
        let inside = self.0.strip_prefix(b"\"")?;
        let (text, rest) = inside.split_at(memchr::memchr(b'"', inside)?);
        self.0 = &rest[1..];
        Some(text)
    }

    fn number(&mut self, key: &str) -> Option<u64> {
        self.key(key)?;
        let digits;
        (digits, self.0) = self
            .0
            .split_at(self.0.iter().position(|it| !it.is_ascii_digit())?);
        digits.to_str().ok()?.parse().ok()
    }

    fn time(&mut self, key: &str) -> Option<Timestamp> {
        DateTimeParser::new()
            .parse_timestamp(self.string(key)?)
            .ok()
    }

    fn object<T>(&mut self, key: &str, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.key(key)?;
        let value = read(self)?;
        self.0 = self.0.strip_prefix(b"}")?;
        Some(value)
    }

    fn sighting(&mut self, time_key: &str) -> Option<Sighting> {
        let mut digests = Digests::new();
        let mut list = self.string("digest")?;
        while !list.is_empty() {
            let (name, rest) = list.split_at(memchr::memchr(b':', list)?);
            let algorithm = Algorithm::from_label(name)?.computable()?;
            let (hex, rest) = rest[1..].split_at_checked(2 * algorithm.digest_len())?;
            digests.push((algorithm, decode_hex(hex)?));
            list = rest.trim_ascii_start();
        }
        let (size, modified) = (self.number("size")?, self.time("modified")?);
        Some(Sighting {
            digests,
            stamp: Stamp { size, modified },
            time: self.time(time_key)?,
            changed: None,
        })
    }
}
