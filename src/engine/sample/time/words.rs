//! Finds where the words of a time begin and end.

/// Without the spaces and tabs at its start. A line end stays, since no time runs over one.
pub fn after_blanks(text: &[u8]) -> &[u8] {
    split_run(text, |byte| matches!(byte, b' ' | b'\t')).1
}

/// The bytes at the start of `text` that all `belong`, and the rest.
pub fn split_run(text: &[u8], belong: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    let end = text.iter().position(|&byte| !belong(byte));
    text.split_at(end.unwrap_or(text.len()))
}

/// As [`split_run`] for digits with `separators` among them. A separator at the end is left in the
/// rest, as the comma of `09:30:00, Info` is.
#[inline]
pub fn split_digits<'a, const N: usize>(
    text: &'a [u8],
    separators: &[u8; N],
) -> (&'a [u8], &'a [u8]) {
    let belongs = |byte: u8| {
        byte.is_ascii_digit() || separators.iter().fold(false, |any, &it| any | (it == byte))
    };
    let last_digit = (split_run(text, belongs).0.iter()).rposition(u8::is_ascii_digit);
    text.split_at(last_digit.map_or(0, |last| last + 1))
}

/// What follows the closing punctuation at the start of `rest`, or `None` if `rest` starts in the
/// middle of a word. After `]` or `|`, the next part of a log line may follow with no blank.
pub fn after_end_of_word(rest: &[u8]) -> Option<&[u8]> {
    let (closing, after) = split_run(rest, |byte| {
        matches!(byte, b']' | b'|' | b',' | b':' | b';')
    });
    let is_closed = closing.iter().any(|byte| matches!(byte, b']' | b'|'));
    (is_closed || after.first().is_none_or(u8::is_ascii_whitespace)).then_some(after)
}

pub fn ends_word(rest: &[u8]) -> bool {
    after_end_of_word(rest).is_some()
}

/// Whether a name such as `PM` or `PST` ends before `rest`. In `PST,"a"` it does, and so must not be
/// overlooked, though its word goes on. In `PM2` and `pm-host` it does not.
pub fn ends_name(rest: &[u8]) -> bool {
    !(rest.first()).is_some_and(|byte| byte.is_ascii_alphanumeric() || b"_-./=".contains(byte))
        || ends_word(&rest[1..]) && rest[0] == b'.'
}

pub fn without_bracket(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"[").unwrap_or(text)
}

pub fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())]
}
