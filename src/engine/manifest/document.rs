//! Reads a published manifest from end to end, and handles what spans lines: certutil's reports,
//! PowerShell's table headings, wrapped records and PGP envelopes. Every line becomes part of an
//! entry or damage, unless a rule of the grammar says that it is nothing.

use std::io::{self, Read};

use bstr::ByteSlice;

use super::algorithm::Algorithm;
use super::checksum::{Checksum, grouped_hex_len};
use super::clearsign::{Envelope, Part};
use super::damage::Damage;
use super::entries::{Manifest, Origin};
use super::lines::{LineError, Lines};
use super::syntax::{split_word, strip_utf8_mark, trim};
use super::{format_list, forms, gpg};
use crate::engine::hash::Sha2Variant;

/// A file with this many damaged lines before its first entry is no manifest.
const HOPELESS: u64 = 100;
const CERTUTIL_TRAILER: &[u8] = b"CertUtil: -hashfile command completed successfully.";

impl Manifest {
    /// Reads `input`, taking SHA-2 digests that have no label to be `assumed`, if that is given.
    pub fn read(input: impl Read, assumed: Option<Sha2Variant>) -> io::Result<Self> {
        let mut lines = Lines::with_either_terminator(input)?;
        let end_in_nul = lines.end_in_nul();
        let mut reader = Reader {
            assumed,
            ..Reader::default()
        };
        loop {
            let (number, outcome) = match lines.next_line() {
                Ok(None) => return Ok(reader.finish()),
                Ok(Some(line)) if end_in_nul => {
                    (line.number, reader.record(line.number, line.text))
                }
                Ok(Some(line)) => (line.number, reader.line(line.number, line.text)),
                Err(LineError::TooLong { line }) => (line, Err(Damage::TooLong)),
                Err(LineError::Read(error)) => return Err(error),
            };
            if let Err(damage) = outcome {
                reader.close_wrapped();
                reader.manifest.push_damage(number, damage);
            }
            if reader.is_hopeless() {
                reader.close_wrapped();
                return Ok(reader.manifest);
            }
        }
    }
}

#[derive(Default)]
struct Reader {
    manifest: Manifest,
    assumed: Option<Sha2Variant>,
    envelope: Envelope,
    /// The certutil heading that awaits its digest.
    heading: Option<Heading>,
    /// The record that the next line may continue, and the line that opened it.
    wrapped: Option<(u64, Wrapped)>,
    first_text_line: Option<u64>,
    last_line: u64,
}

/// `SHA256 hash of NAME:`.
struct Heading {
    line: u64,
    algorithm: Algorithm,
    name: Vec<u8>,
}

/// A record whose end shows only when a line comes that is no part of it.
enum Wrapped {
    Gpg(gpg::Record),
    FormatList(format_list::Record),
}

impl Reader {
    fn is_hopeless(&self) -> bool {
        let manifest = &self.manifest;
        let mut damage = manifest.damage.iter();
        damage.any(|found| found.damage.ends_reading())
            || (manifest.is_empty() && manifest.damaged_lines >= HOPELESS)
    }

    /// One NUL-ended record. Only programs write these, so each must be an entry.
    fn record(&mut self, number: u64, text: &[u8]) -> Result<(), Damage> {
        let is_entry = |line: &[u8]| forms::parse(line, self.assumed).is_ok();
        // In `SHA256 (a` LF `b) = DIGEST`, the brackets show that the line feed is in the name.
        let opens_tag = |line: &[u8]| {
            let label = line.split_once_str(" (").map(|(label, _)| label);
            label.and_then(Algorithm::from_label).is_some() && !is_entry(line)
        };
        if let Some((first, later)) = text.split_once_str("\n")
            && !opens_tag(first)
            && later.lines().any(is_entry)
        {
            return Err(Damage::MixedTerminators);
        }
        match self.entry(number, text) {
            Err(Damage::NoDigest) if self.manifest.is_empty() => Err(Damage::Binary),
            outcome => outcome,
        }
    }

    fn line(&mut self, number: u64, text: &[u8]) -> Result<(), Damage> {
        self.last_line = number;
        // Files that were joined with `cat` keep their byte-order marks.
        let text = strip_utf8_mark(text);
        match self.envelope.classify(text)? {
            Part::Content(text) => return self.content(number, text),
            Part::Opening => self.open_envelope(),
            Part::Armor => {}
        }
        Ok(())
    }

    fn open_envelope(&mut self) {
        self.heading = None;
        self.wrapped = None;
        self.manifest = Manifest::default();
        self.manifest.is_signed = true;
        if let Some(line) = self.first_text_line {
            self.manifest.push_damage(line, Damage::Unsigned);
        }
    }

    fn content(&mut self, number: u64, text: &[u8]) -> Result<(), Damage> {
        let trimmed = text.trim_ascii();
        if trimmed.is_empty() {
            self.close_wrapped();
            return Ok(());
        }
        self.first_text_line.get_or_insert(number);
        // These two come before comments, because either could hide an entry inside one.
        match memchr::memchr2(0, b'\r', text).map(|position| text[position]) {
            Some(0) => return Err(Damage::Binary),
            Some(_) => return Err(Damage::CarriageReturn.explained_by(text)),
            None => {}
        }
        let is_taken = match &mut self.wrapped {
            Some((_, Wrapped::Gpg(record))) => record.take(text),
            Some((_, Wrapped::FormatList(record))) => record.take(text),
            None => false,
        };
        if is_taken {
            return Ok(());
        }
        self.close_wrapped();
        if let Some(heading) = self.heading.take() {
            return self.certutil_digest(&heading, trimmed);
        }
        self.heading = Heading::parse(number, trimmed);
        if self.heading.is_some() || is_decoration(trimmed) {
            return Ok(());
        }
        let wrapped = format_list::Record::open(text, self.manifest.is_signed)
            .map(Wrapped::FormatList)
            .or_else(|| gpg::Record::open(text, self.assumed).map(Wrapped::Gpg));
        match wrapped {
            Some(wrapped) => self.wrapped = Some((number, wrapped)),
            None => self.entry(number, text)?,
        }
        Ok(())
    }

    fn close_wrapped(&mut self) {
        let (line, claim) = match self.wrapped.take() {
            Some((line, Wrapped::Gpg(record))) => (line, record.close(self.assumed)),
            Some((line, Wrapped::FormatList(record))) => (line, record.close()),
            None => return,
        };
        match claim {
            Ok(claim) => self
                .manifest
                .push(line, &claim.name, &claim.checksum, Origin::Line),
            Err(damage) => self.manifest.push_damage(line, damage),
        }
    }

    fn entry(&mut self, number: u64, text: &[u8]) -> Result<(), Damage> {
        let claim = forms::parse(text, self.assumed).map_err(|damage| damage.explained_by(text))?;
        self.manifest
            .push(number, &claim.name, &claim.checksum, Origin::Line);
        Ok(())
    }

    fn certutil_digest(&mut self, heading: &Heading, text: &[u8]) -> Result<(), Damage> {
        let checksum = Checksum::parse_as(heading.algorithm, text)?;
        // The versions that space the hex all write `hash of file NAME:`.
        let (name, origin) = match heading.name.strip_prefix(b"file ") {
            Some(name) if grouped_hex_len(text).is_some() => (name, Origin::Line),
            Some(_) => (&heading.name[..], Origin::UnclearHeading),
            None => (&heading.name[..], Origin::Line),
        };
        self.manifest.push(heading.line, name, &checksum, origin);
        Ok(())
    }

    fn finish(mut self) -> Manifest {
        self.close_wrapped();
        if let Some(heading) = self.heading {
            self.manifest
                .push_damage(heading.line, Damage::HeadingWithoutDigest);
        }
        if !self.envelope.is_complete() {
            self.manifest
                .push_damage(self.last_line, Damage::SignatureCutOff);
        }
        self.manifest
    }
}

impl Heading {
    fn parse(line: u64, text: &[u8]) -> Option<Self> {
        let (label, rest) = split_word(text.strip_suffix(b":")?)?;
        Some(Self {
            line,
            algorithm: Algorithm::from_label(label)?,
            name: trim(rest.strip_prefix(b"hash of ")?).to_vec(),
        })
    }
}

/// A comment, or a line that a tool prints around its results.
fn is_decoration(text: &[u8]) -> bool {
    let words = || text.fields_with(|c| c == ' ');
    match text[0] {
        b'#' => true,
        b'A' => words().eq([&b"Algorithm"[..], b"Hash", b"Path"]),
        b'-' => words().eq([&b"---------"[..], b"----", b"----"]),
        _ => text == CERTUTIL_TRAILER,
    }
}
