//! Reads a plain list of checksums, the format of any document that no other reader detects.
//!
//! A list may freely mix one-line entries ([`forms`], [`several`]) with records that span lines:
//! certutil's reports, PowerShell's [`table`]s and [`format_list`]s, and [`gpg`]'s wrapped digests.
//! Blank lines, comments and the text that those tools print around their results are skipped. But
//! if lines end in NUL, a program wrote them, so every line must be an entry.
//!
//! A file may be called `#1`, so `#1 DIGEST` may be an entry. A line that starts with `#` is taken
//! for one if no blank follows the `#`, it parses as an entry with the name first, and the list has
//! other entries with the name first. For a line that starts with `;`, as the comments of rhash and
//! SFV do, the first two conditions are enough.

mod format_list;
pub mod forms;
mod gpg;
mod several;
mod table;

use bstr::ByteSlice;

use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::checksum::{Checksum, computable_label, grouped_hex_len};
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft, NameOrigin};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::link_line;
use crate::engine::formats::manifest::syntax::{TaggedLine, is_blank, split_word, trim, words};
use crate::engine::formats::manifest::text::Line;
use crate::engine::hash::Algorithm;

const CERTUTIL_TRAILER: &[u8] = b"CertUtil: -hashfile command completed successfully.";

pub fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    if builder.text.terminator == 0 {
        return builder.read_each(body, nul_ended);
    }
    let mut list = ListReader::new(body.clone());
    builder.read_each(body, |builder, line| list.line(builder, line));
    list.finish(builder);
}

/// Parses one NUL-terminated line. A name may contain newlines, but if the text after one parses as
/// an entry, the file mixes terminators and the line is refused.
fn nul_ended(builder: &mut Builder<'_>, line: Line<'_>) -> Result<(), Damage> {
    let is_entry = |line: &[u8]| forms::parse(line, builder.options.assumed).is_ok();
    // In the BSD-style line `SHA256 (a` LF `b) = DIGEST`, the parentheses show that the newline is
    // part of the name.
    let opens_tagged_line = |line: &[u8]| {
        let label = line.split_once_str(" (").map(|(label, _)| label);
        label.and_then(Algorithm::from_label).is_some() && !is_entry(line)
    };
    if let Some((first, later)) = line.text.split_once_str("\n")
        && !opens_tagged_line(first)
        && later.lines().any(is_entry)
    {
        return Err(Damage::MixedTerminators);
    }
    if let Some(link) = link_line::parse(line.text) {
        return link.map(|draft| builder.push(line, draft));
    }
    match entry(builder, line) {
        Err(Damage::NoDigest | Damage::Heading) if builder.entries.is_empty() => {
            Err(Damage::Binary)
        }
        outcome => outcome,
    }
}

fn entry(builder: &mut Builder<'_>, line: Line<'_>) -> Result<(), Damage> {
    let assumed = builder.options.assumed;
    match forms::parse_several(line.text, assumed) {
        Some(drafts) => drafts
            .into_iter()
            .for_each(|draft| builder.push(line, draft)),
        None => builder.push(line, forms::parse_any(line.text, assumed)?),
    }
    Ok(())
}

/// Parses a list one line at a time, and keeps the state of any record that spans lines.
pub struct ListReader<'a> {
    body: Body<'a>,
    /// Whether a line that begins with `#` can be an entry. Finding out takes another pass over the
    /// list, so this is `None` until such a line is seen.
    allows_number_sign_names: Option<bool>,
    /// Whether an entry with the name first has been seen. Only that extra pass uses this.
    has_name_first: bool,
    /// The certutil heading that awaits its digest.
    heading: Option<DigestHeading<'a>>,
    /// The record that the next line may continue, and the line that opened it.
    wrapped: Option<(Line<'a>, Wrapped)>,
    /// The table that is being read, and the line number of its dashes.
    table: Option<(table::Table, u64)>,
    /// A second iterator, to look ahead for the dashes under a possible table heading.
    ahead: Body<'a>,
}

/// The first line of certutil's report in English: `SHA256 hash of NAME:`.
struct DigestHeading<'a> {
    line: Line<'a>,
    algorithm: Algorithm,
    name: &'a [u8],
}

/// A record that spans lines. Its end is known only when a line arrives that does not belong to it.
enum Wrapped {
    Gpg(gpg::PrintedDigest),
    FormatList(format_list::PropertyList),
}

impl<'a> ListReader<'a> {
    pub fn new(body: Body<'a>) -> Self {
        Self {
            ahead: body.clone(),
            table: None,
            body,
            allows_number_sign_names: None,
            has_name_first: false,
            heading: None,
            wrapped: None,
        }
    }

    pub fn line(&mut self, builder: &mut Builder<'_>, line: Line<'a>) -> Result<(), Damage> {
        let is_within_record =
            self.wrapped.is_some() || self.heading.is_some() || self.table.is_some();
        if !is_within_record
            && let Some(algorithm) = forms::canonical_algorithm(line.text, builder.options.assumed)
            && builder.push_canonical(line, algorithm)
        {
            return Ok(());
        }
        let (text, trimmed) = (line.text, line.text.trim_ascii());
        // This comes before comments, because a CR or a NUL could hide an entry inside one.
        let is_sound = Damage::check_controls(text);
        let is_taken = match &mut self.wrapped {
            _ if trimmed.is_empty() || is_sound.is_err() => false,
            Some((_, Wrapped::Gpg(record))) => record.take(text),
            Some((_, Wrapped::FormatList(record))) => record.take(text),
            None => false,
        };
        if is_taken {
            return Ok(());
        }
        self.close_wrapped(builder);
        if trimmed.is_empty() {
            self.table = None;
            return Ok(());
        }
        is_sound?;
        if let Some(heading) = self.heading.take() {
            return heading.complete(builder, trimmed);
        }
        if let Some(link) = link_line::parse(text) {
            return link.map(|draft| builder.push(line, draft));
        }
        if self.read_table(builder, line)? {
            return Ok(());
        }
        self.heading = DigestHeading::parse(line);
        if self.heading.is_some()
            || (is_decoration(trimmed) && !self.is_entry_that_looks_like_comment(builder, line))
        {
            return Ok(());
        }
        let wrapped = format_list::PropertyList::open(text, self.body.is_clearsigned)
            .map(Wrapped::FormatList)
            .or_else(|| gpg::PrintedDigest::open(text, builder.options.assumed).map(Wrapped::Gpg));
        match wrapped {
            Some(wrapped) => self.wrapped = Some((line, wrapped)),
            None => entry(builder, line)?,
        }
        if self.allows_number_sign_names == Some(false)
            && !self.has_name_first
            && self.wrapped.is_none()
        {
            self.has_name_first = forms::is_name_first(text, builder.options.assumed);
        }
        Ok(())
    }

    /// Adds an entry that another format's reader found among the list's lines.
    pub fn push(&mut self, builder: &mut Builder<'_>, line: Line<'_>, draft: Draft<'_>) {
        self.close_wrapped(builder);
        builder.push(line, draft);
    }

    /// Handles `line` if it is a table's heading, its dashes or one of its rows, and returns
    /// whether it was.
    fn read_table(&mut self, builder: &mut Builder<'_>, line: Line<'a>) -> Result<bool, Damage> {
        let assumed = builder.options.assumed;
        if let Some((table, dashes_line)) = &self.table {
            if line.number == *dashes_line {
                return Ok(true);
            }
            // Another tool's line may follow with no blank line between.
            match table.row(line.text, assumed) {
                Ok(draft) if TaggedLine::split(line.text).is_none() => {
                    builder.push(line, draft);
                    return Ok(true);
                }
                Err(Damage::ShortenedRow) => return Err(Damage::ShortenedRow),
                _ => {}
            }
        }
        if !words(line.text).any(|word| word == b"Hash") {
            return Ok(false);
        }
        let dashes = self.ahead.find(|next| next.number > line.number);
        let table =
            dashes.and_then(|it| Some((table::Table::open(line.text, it.text)?, it.number)));
        Ok(table.map(|table| self.table = Some(table)).is_some())
    }

    /// Whether `line` is an entry for a file whose name starts with `#` or `;`. The module's
    /// documentation has the rule.
    fn is_entry_that_looks_like_comment(&mut self, builder: &Builder<'_>, line: Line<'_>) -> bool {
        let assumed = builder.options.assumed;
        let [mark @ (b'#' | b';'), next, ..] = *line.text.trim_ascii() else {
            return false;
        };
        let is_candidate = !is_blank(next)
            && (forms::is_name_first(line.text, assumed)
                || gpg::PrintedDigest::open(line.text, assumed).is_some());
        is_candidate
            && (mark == b';'
                || *self.allows_number_sign_names.get_or_insert_with(|| {
                    let mut trial = Self::new(self.body.clone());
                    trial.allows_number_sign_names = Some(false);
                    let mut scratch = Builder::new(builder.text, builder.options);
                    for line in self.body.clone() {
                        // The main pass reports the damage.
                        let _ = trial.line(&mut scratch, line);
                        scratch.entries.clear();
                        if trial.has_name_first {
                            break;
                        }
                    }
                    trial.close_wrapped(&mut scratch);
                    trial.has_name_first
                }))
    }

    /// Ends the open multi-line record, if any, and adds its entry or its damage.
    fn close_wrapped(&mut self, builder: &mut Builder<'_>) {
        let (line, draft) = match self.wrapped.take() {
            Some((line, Wrapped::Gpg(record))) => {
                // `#Notes:` was a comment after all, as is `#Built: 10 30`.
                if matches!(line.text.trim_ascii(), [b'#' | b';', ..]) && record.is_short() {
                    return;
                }
                let draft = record.close(builder.options.assumed);
                self.has_name_first |= draft.as_ref().is_ok_and(|draft| !draft.name.is_empty());
                (line, draft)
            }
            Some((line, Wrapped::FormatList(record))) => (line, record.close()),
            None => return,
        };
        match draft {
            Ok(draft) => builder.push(line, draft),
            Err(damage) => builder.push_damage(line.number, damage),
        }
    }

    pub fn finish(mut self, builder: &mut Builder<'_>) {
        self.close_wrapped(builder);
        if let Some(heading) = self.heading {
            builder.push_damage(heading.line.number, Damage::HeadingWithoutDigest);
        }
    }
}

impl<'a> DigestHeading<'a> {
    fn parse(line: Line<'a>) -> Option<Self> {
        let (label, rest) = split_word(line.text.trim_ascii().strip_suffix(b":")?)?;
        Some(Self {
            line,
            algorithm: computable_label(label)?,
            name: trim(rest.strip_prefix(b"hash of ")?),
        })
    }

    fn complete(self, builder: &mut Builder<'_>, text: &[u8]) -> Result<(), Damage> {
        let claim = Claim::Digest(Checksum::parse_as(self.algorithm, text)?);
        let mut draft = Draft::new(self.name, claim);
        // Every version of certutil that puts spaces in the hex writes `hash of file NAME:`.
        match self.name.strip_prefix(b"file ") {
            Some(name) if grouped_hex_len(text).is_some() => draft.name = name.into(),
            Some(_) => draft.origin = NameOrigin::UnclearHeading,
            None => {}
        }
        builder.push(self.line, draft);
        Ok(())
    }
}

/// Whether `text` is a comment, or a line that PowerShell or certutil prints around its results.
fn is_decoration(text: &[u8]) -> bool {
    let words = || text.fields_with(|c| c == ' ');
    match text[0] {
        b'#' | b';' => true,
        b'A' => words().eq([&b"Algorithm"[..], b"Hash", b"Path"]),
        b'-' => words().eq([&b"---------"[..], b"----", b"----"]),
        _ => text == CERTUTIL_TRAILER,
    }
}
