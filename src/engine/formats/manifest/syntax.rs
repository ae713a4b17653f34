//! The small pieces of syntax that the readers and the writer share: blanks (spaces and tabs),
//! words, BSD-style `--tag` lines, and GNU's escapes in file names. Nothing here parses a digest.

use std::borrow::Cow;

use bstr::ByteSlice;

pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// How many blanks `text` begins with.
pub fn indentation(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| is_blank(byte)).count()
}

pub fn trim_start(text: &[u8]) -> &[u8] {
    &text[indentation(text)..]
}

pub fn trim_end(text: &[u8]) -> &[u8] {
    let blanks = text.iter().rev().take_while(|&&byte| is_blank(byte));
    &text[..text.len() - blanks.count()]
}

pub fn trim(text: &[u8]) -> &[u8] {
    trim_end(trim_start(text))
}

/// Splits at the first blank, which belongs to neither part.
pub fn split_word(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let blank = memchr::memchr2(b' ', b'\t', text)?;
    Some((&text[..blank], &text[blank + 1..]))
}

/// Splits at the last blank before the last word. That blank belongs to neither part.
pub fn split_last_word(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let line = trim_end(line);
    let blank = memchr::memrchr2(b' ', b'\t', line)?;
    Some((&line[..blank], &line[blank + 1..]))
}

/// Whether PowerShell truncated this cell to fit its table.
pub fn is_shortened(cell: &[u8]) -> bool {
    cell.ends_with(b"...") || cell.ends_with("…".as_bytes())
}

/// Whether `path` is absolute or has a `..` component, with `/` or `\` as the separator.
pub fn escapes_its_directory(path: &[u8]) -> bool {
    matches!(path, [b'/' | b'\\', ..])
        || path
            .split(|byte| b"/\\".contains(byte))
            .any(|name| name == b"..")
}

pub fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let pieces = text.split(|&byte| is_blank(byte));
    pieces.filter(|word| !word.is_empty())
}

/// Whether `word` could be the name of an algorithm. Such a word is safe to print in a message.
pub fn is_label(word: &[u8]) -> bool {
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_/".contains(byte);
    (1..=32).contains(&word.len()) && word.iter().all(is_allowed)
}

/// Whether `word` has the look of a CRC or an xxHash of 32 or 64 bits, in hex.
pub fn is_short_hex(word: &[u8]) -> bool {
    matches!(word.len(), 8 | 16) && word.iter().all(u8::is_ascii_hexdigit)
}

/// Removes the space or `*` that GNU writes before a name to record text or binary mode.
pub fn strip_mode_marker(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b" ").or_else(|| text.strip_prefix(b"*"))
}

/// The parts of a BSD-style line, as `--tag` writes it: `LABEL (name) = digest`.
pub struct TaggedLine<'a> {
    /// All that precedes the first `(`, blanks included.
    pub label: &'a [u8],
    pub name: &'a [u8],
    pub digest: &'a [u8],
}

impl<'a> TaggedLine<'a> {
    /// Splits `line` into its parts, without validating them. The name extends to the last `)`, so
    /// it may contain parentheses.
    pub fn split(line: &'a [u8]) -> Option<Self> {
        let (label, rest) = line.split_once_str("(")?;
        let (name, rest) = rest.rsplit_once_str(")")?;
        let digest = trim_start(trim_start(rest).strip_prefix(b"=")?);
        Some(Self {
            label,
            name,
            digest,
        })
    }
}

/// Whether a line began with the backslash that turns on `\\`, `\n` and `\r` in its name.
#[derive(Clone, Copy)]
pub enum Escapes {
    Off,
    On,
}

impl Escapes {
    /// Removes the indentation and any backslash from the start of `line`, and returns whether
    /// there was a backslash, with the rest of the line.
    pub fn split(line: &[u8]) -> (Self, &[u8]) {
        match trim_start(line) {
            [b'\\', rest @ ..] => (Self::On, rest),
            rest => (Self::Off, rest),
        }
    }

    /// Returns the unescaped name, or `None` if `written` contains an unknown escape.
    pub fn decode(self, written: &[u8]) -> Option<Cow<'_, [u8]>> {
        if let Self::Off = self {
            return Some(Cow::Borrowed(written));
        }
        let mut name = Vec::with_capacity(written.len());
        let mut bytes = written.iter().copied();
        while let Some(byte) = bytes.next() {
            name.push(match byte {
                b'\\' => match bytes.next()? {
                    b'\\' => b'\\',
                    b'n' => b'\n',
                    b'r' => b'\r',
                    _ => return None,
                },
                _ => byte,
            });
        }
        Some(Cow::Owned(name))
    }
}

/// Returns the escaped form of `name`, or `None` if it needs no escapes.
pub fn escape(name: &[u8]) -> Option<Vec<u8>> {
    memchr::memchr3(b'\\', b'\n', b'\r', name)?;
    let name = name.replace("\\", r"\\");
    Some(name.replace("\n", r"\n").replace("\r", r"\r"))
}

/// Whether JSON has an array named `assets`, as a GitHub release does.
pub fn has_release_assets(json: &[u8]) -> bool {
    const KEY: &str = "\"assets\"";
    memchr::memmem::find_iter(json, KEY).any(|start| {
        let value = json[start + KEY.len()..]
            .trim_ascii_start()
            .strip_prefix(b":");
        value.is_some_and(|it| it.trim_ascii_start().starts_with(b"["))
    })
}

/// Returns the rest of `name` after the directory `prefix`, if it lies under that. Whole components
/// are compared, and `.` is ignored. The name may be from Windows, so `\` is a separator too.
pub fn below<'n>(prefix: &[u8], name: &'n [u8]) -> Option<&'n [u8]> {
    let is_separator = |byte: &u8| b"/\\".contains(byte);
    let trimmed = |mut rest: &'n [u8]| {
        while let [b'/' | b'\\', after @ ..] | [b'.', b'/' | b'\\', after @ ..] = rest {
            rest = after;
        }
        rest
    };
    let mut rest = trimmed(name);
    for component in prefix
        .split(is_separator)
        .filter(|it| !matches!(*it, b"" | b"."))
    {
        let after = rest.strip_prefix(component)?;
        rest = trimmed(after.first().is_some_and(is_separator).then_some(after)?);
    }
    (!rest.is_empty()).then_some(rest)
}
