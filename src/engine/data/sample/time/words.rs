//! Small scanning functions that find where the words of a timestamp begin and end. A blank is a
//! space or a tab.

/// Returns `text` without its leading blanks. A newline is not skipped, since no timestamp spans
/// lines.
pub fn after_blanks(text: &[u8]) -> &[u8] {
    split_while(text, |byte| matches!(byte, b' ' | b'\t')).1
}

/// Splits `text` before the first byte for which `belong` is false.
pub fn split_while(text: &[u8], belong: impl Fn(u8) -> bool) -> (&[u8], &[u8]) {
    let end = text.iter().position(|&byte| !belong(byte));
    text.split_at(end.unwrap_or(text.len()))
}

/// Splits off the leading digits of `text`, with any `separators` among them. A trailing separator
/// stays in the rest, as the comma of `09:30:00, Info` does.
#[inline]
pub fn split_digits<'a, const N: usize>(
    text: &'a [u8],
    separators: &[u8; N],
) -> (&'a [u8], &'a [u8]) {
    let belongs = |byte: u8| {
        byte.is_ascii_digit() || separators.iter().fold(false, |any, &it| any | (it == byte))
    };
    let last_digit = (split_while(text, belongs).0.iter()).rposition(u8::is_ascii_digit);
    text.split_at(last_digit.map_or(0, |last| last + 1))
}

/// Skips closing punctuation at the start of `rest`, and returns what follows. Returns `None` if
/// `rest` starts in the middle of a word. After `]` or `|`, the next part of a log line may follow
/// with no blank.
pub fn after_end_of_word(rest: &[u8]) -> Option<&[u8]> {
    let (closing, after) = split_while(rest, |byte| {
        matches!(byte, b']' | b'|' | b',' | b':' | b';')
    });
    let is_closed = closing.iter().any(|byte| matches!(byte, b']' | b'|'));
    (is_closed || after.first().is_none_or(u8::is_ascii_whitespace)).then_some(after)
}

pub fn ends_word(rest: &[u8]) -> bool {
    after_end_of_word(rest).is_some()
}

/// Returns whether a name such as `PM` or `PST` ends just before `rest`. This is looser than
/// [`ends_word`]: the zone in `PST,"a"` must not be overlooked, though no blank follows it. In
/// `PM2` and `pm-host` the name does not end.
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
