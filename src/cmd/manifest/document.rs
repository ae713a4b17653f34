//! Reads a published manifest from end to end, and handles what spans lines: certutil's reports,
//! PowerShell's table headings and PGP envelopes. Every line becomes an entry or damage, unless a
//! rule of the grammar says that it is nothing.

use std::io::{self, Read};

use bstr::ByteSlice;

use super::algorithm::Algorithm;
use super::checksum::{Checksum, grouped_hex_len};
use super::clearsign::{Envelope, Part};
use super::damage::Damage;
use super::entries::{Manifest, Origin};
use super::forms;
use super::lines::{LineError, Lines};
use super::syntax::{split_word, strip_utf8_mark, trim};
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
                let is_fatal = damage.ends_reading();
                let manifest = &mut reader.manifest;
                manifest.push_damage(number, damage);
                if is_fatal || (manifest.is_empty() && manifest.damaged_lines >= HOPELESS) {
                    return Ok(reader.manifest);
                }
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
    first_text_line: Option<u64>,
    last_line: u64,
}

/// `SHA256 hash of NAME:`.
struct Heading {
    line: u64,
    algorithm: Algorithm,
    name: Vec<u8>,
}

impl Reader {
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
        self.manifest = Manifest::default();
        self.manifest.is_signed = true;
        if let Some(line) = self.first_text_line {
            self.manifest.push_damage(line, Damage::Unsigned);
        }
    }

    fn content(&mut self, number: u64, text: &[u8]) -> Result<(), Damage> {
        let trimmed = text.trim_ascii();
        if trimmed.is_empty() {
            return Ok(());
        }
        self.first_text_line.get_or_insert(number);
        // These two come before comments, because either could hide an entry inside one.
        match memchr::memchr2(0, b'\r', text).map(|position| text[position]) {
            Some(0) => return Err(Damage::Binary),
            Some(_) => return Err(Damage::CarriageReturn.explained_by(text)),
            None => {}
        }
        if let Some(heading) = self.heading.take() {
            return self.certutil_digest(&heading, trimmed);
        }
        self.heading = Heading::parse(number, trimmed);
        if self.heading.is_some() || is_decoration(trimmed) {
            return Ok(());
        }
        self.entry(number, text)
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
