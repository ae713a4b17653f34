//! Quotes file names for messages and results, as GNU coreutils does in a UTF-8 locale.
//!
//! A quoted name holds no control character, and pasting it into bash yields the original name. For
//! example, `a b` becomes `'a b'`, and a newline between `a` and `b` becomes `'a'$'\n''b'`.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;

use bstr::ByteSlice;
use unicode_general_category::{GeneralCategory, get_general_category};

use super::bidi;

/// Returns `name` itself if a shell would read it as one plain word, and otherwise a quoted form.
/// Bidirectional controls are escaped too.
pub fn quote(name: &[u8]) -> Cow<'_, str> {
    match name.chars().any(bidi::is_control) {
        true => Cow::Owned(single_quoted(name, |c| {
            is_printable(c) && !bidi::is_control(c)
        })),
        false => quote_result(name),
    }
}

/// Like [`quote`], for result lines on stdout. It leaves bidirectional controls alone, as GNU does
/// and as scripts expect.
pub fn quote_result(name: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(name) {
        Ok(text) if is_plain_word(text) => Cow::Borrowed(text),
        Ok(text) if suits_double_quotes(text) => Cow::Owned(format!("\"{text}\"")),
        _ => Cow::Owned(single_quoted(name, is_printable)),
    }
}

pub fn quote_path(path: &Path) -> Cow<'_, str> {
    quote(path.as_os_str().as_encoded_bytes())
}

fn is_plain_word(text: &str) -> bool {
    // A colon means nothing to the shell, but it ends the name in `name: message`.
    let is_plain = |c| c != ':' && (is_inert(c) || matches!(c, '#' | '~' | '{' | '}'));
    !matches!(text, "" | "{" | "}") && !text.starts_with(['#', '~']) && text.chars().all(is_plain)
}

/// Whether `text` has an apostrophe, and nothing that is special inside double quotes. `"it's"` is
/// easier to read than `'it'\''s'`.
fn suits_double_quotes(text: &str) -> bool {
    let rest = text.strip_prefix(['#', '~']).unwrap_or(text);
    rest.contains('\'') && rest.chars().all(|c| is_inert(c) || matches!(c, ' ' | '\''))
}

/// Whether `c` has no special meaning to the shell, wherever it is in a word.
fn is_inert(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || matches!(c, '%' | '+' | ',' | '-' | '.' | '/' | ':' | '@' | ']' | '_')
        || (!c.is_ascii() && is_printable(c))
}

fn is_printable(c: char) -> bool {
    use GeneralCategory::{Control, LineSeparator, ParagraphSeparator, Unassigned};
    !matches!(
        get_general_category(c),
        Control | LineSeparator | ParagraphSeparator | Unassigned
    )
}

/// Quotes printable text as `'...'`, and each sequence of other bytes as escapes in `$'...'`.
fn single_quoted(name: &[u8], is_printable: fn(char) -> bool) -> String {
    let mut word = QuotedWord {
        text: String::from("'"),
        in_escapes: false,
    };
    for chunk in name.utf8_chunks() {
        for c in chunk.valid().chars() {
            if is_printable(c) {
                word.push_printable(c);
            } else {
                word.push_escaped(c.encode_utf8(&mut [0; 4]).as_bytes());
            }
        }
        word.push_escaped(chunk.invalid());
    }
    word.text + "'"
}

struct QuotedWord {
    text: String,
    /// Whether the quote that is currently open is `$'` rather than `'`.
    in_escapes: bool,
}

impl QuotedWord {
    fn push_printable(&mut self, c: char) {
        match c {
            '\'' => self.text.push_str(r"'\''"),
            _ if self.in_escapes => self.text.extend(['\'', '\'', c]),
            _ => self.text.push(c),
        }
        self.in_escapes = false;
    }

    fn push_escaped(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if !self.in_escapes {
                self.text.push_str("'$'");
                self.in_escapes = true;
            }
            let _infallible = match byte {
                0x07..=0x0d => {
                    let letter = b"abtnvfr"[usize::from(byte - 0x07)];
                    write!(self.text, "\\{}", char::from(letter))
                }
                _ => write!(self.text, "\\{byte:03o}"),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::quote;

    #[test]
    fn plain_words_are_left_alone() {
        for name in ["a.txt", "dir/a-b_c", "café", "a#", "a~", "{a}", "50%", "-"] {
            assert_eq!(quote(name.as_bytes()), name);
        }
    }

    #[test]
    fn other_names_are_quoted_as_gnu_does() {
        let cases: &[(&[u8], &str)] = &[
            (b"", "''"),
            (b"a b", "'a b'"),
            (b"a:b", "'a:b'"),
            (b"#a", "'#a'"),
            ("a\u{202e}b".as_bytes(), r"'a'$'\342\200\256''b'"),
            (b"{", "'{'"),
            (br"a\b", r"'a\b'"),
            (b"it's", "\"it's\""),
            (b"it's $5", r"'it'\''s $5'"),
            (b"a\n\nb", r"'a'$'\n\n''b'"),
            (b"a\n'b", r"'a'$'\n'\''b'"),
            (b"\x1b[2J", r"''$'\033''[2J'"),
            (b"\xe2a\x82", r"''$'\342''a'$'\202'"),
            ("a\u{9b}".as_bytes(), r"'a'$'\302\233'"),
            ("a\u{2028}".as_bytes(), r"'a'$'\342\200\250'"),
        ];
        for &(name, quoted) in cases {
            assert_eq!(quote(name), quoted);
        }
    }
}
