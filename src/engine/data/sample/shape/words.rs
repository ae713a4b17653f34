//! Cuts a text into words, and decides which of them are variable: numbers, ids, addresses, paths
//! and dates.

use std::ops::Range;

use bstr::ByteSlice;

pub enum Token {
    /// A fixed word.
    Word,
    Variable,
    /// A `"` or a `'`, which may open a string.
    Quote,
    /// A colour code, or a word with no letter or digit, such as the `-` of an access log.
    Skipped,
}

// The classes of a byte. A word is made of the first five, with single dots between them.
const HEX_LETTER: u8 = 1;
const OTHER_LETTER: u8 = 2;
const DIGIT: u8 = 4;
const JOINER: u8 = 8;
const AT_SIGN: u8 = 16;
const LETTER: u8 = HEX_LETTER | OTHER_LETTER;
const IN_WORD: u8 = LETTER | DIGIT | JOINER | AT_SIGN;
/// Any other byte that starts a token.
const SPECIAL: u8 = 32;
const ENDS_PATH: u8 = 64;

const ESCAPE: u8 = 0x1b;

static CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'a'..=b'f' | b'A'..=b'F' => HEX_LETTER,
            b'g'..=b'z' | b'G'..=b'Z' => OTHER_LETTER,
            b'0'..=b'9' => DIGIT,
            b'_' | b'-' | b'+' | b'%' => JOINER,
            b'@' => AT_SIGN,
            b'/' | b'\\' | 0x80.. => SPECIAL,
            b'"' | b'\'' | ESCAPE => SPECIAL | ENDS_PATH,
            ..=b' ' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' => ENDS_PATH,
            b'|' | b',' | b';' => ENDS_PATH,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline(always)]
fn class(byte: u8) -> u8 {
    CLASSES[usize::from(byte)]
}

/// Returns where the run of bytes that `belongs` accepts ends, starting at `start`.
#[inline(always)]
fn run_end(text: &[u8], start: usize, belongs: impl Fn(u8) -> bool) -> usize {
    let rest = &text[start..];
    start + (rest.iter().position(|&byte| !belongs(byte))).unwrap_or(rest.len())
}

/// Returns the first token at or after `at`, and its place.
#[inline(always)]
pub fn token_at(text: &[u8], at: usize) -> Option<(Token, Range<usize>)> {
    let start = run_end(text, at, |byte| class(byte) & (IN_WORD | SPECIAL) == 0);
    let (token, end) = match text[start..] {
        [] => return None,
        [b'"' | b'\'', ..] => (Token::Quote, start + 1),
        [ESCAPE, b'[', ..] => {
            let last = run_end(text, start + 2, |it| it.is_ascii_digit() || it == b';');
            (Token::Skipped, text.len().min(last + 1))
        }
        [ESCAPE, ..] => (Token::Skipped, start + 1),
        // Many scripts have no blanks between words, so their letters never join a number.
        [0x80..=0xff, ..] => (Token::Word, run_end(text, start, |it| !it.is_ascii())),
        _ => word_at(text, start),
    };
    Some((token, start..end))
}

/// Reads the word or the path at `start`, and returns it with its end.
#[inline(always)]
fn word_at(text: &[u8], start: usize) -> (Token, usize) {
    let (mut end, mut classes, mut has_dot) = (start, 0, false);
    loop {
        while let Some(found) = text
            .get(end)
            .map(|&it| class(it))
            .filter(|it| it & IN_WORD != 0)
        {
            (end, classes) = (end + 1, classes | found);
        }
        match text[end..] {
            [b'.', next, ..] if class(next) & IN_WORD != 0 => (end, has_dot) = (end + 1, true),
            [b'/' | b'\\', ..] => return (Token::Variable, path_end(text, end)),
            _ => break,
        }
    }
    let word = &text[start..end];
    if word.len() <= 4
        && classes & !(HEX_LETTER | DIGIT) == 0
        && let Some(end) = hex_groups_end(text, end)
    {
        return (Token::Variable, end);
    }
    let token = match classes {
        _ if classes & DIGIT != 0 => Token::Variable,
        _ if classes & LETTER == 0 => Token::Skipped,
        HEX_LETTER if word.len() >= 8 && !has_dot => Token::Variable,
        _ if has_dot && (classes & AT_SIGN != 0 || is_host(word)) => Token::Variable,
        _ if is_part_of_date(word) => Token::Variable,
        _ => Token::Word,
    };
    (token, end)
}

#[inline(always)]
fn path_end(text: &[u8], start: usize) -> usize {
    // Paths are long, so they are passed over with one branch for eight bytes.
    let goes_on =
        |bytes: &&[u8; 8]| bytes.iter().fold(0, |all, &it| all | class(it)) & ENDS_PATH == 0;
    let passed = 8 * text[start..]
        .as_chunks()
        .0
        .iter()
        .take_while(goes_on)
        .count();
    run_end(text, start + passed, |byte| class(byte) & ENDS_PATH == 0)
}

/// If the group of hex digits that ends at `end` begins a MAC or IPv6 address, returns its end.
#[inline(always)]
fn hex_groups_end(text: &[u8], end: usize) -> Option<usize> {
    const LONGEST: usize = 40;
    if text.get(end) != Some(&b':') {
        return None;
    }
    let near = &text[..text.len().min(end + LONGEST)];
    let last = run_end(near, end, |byte| byte == b':' || byte.is_ascii_hexdigit());
    let goes_on = text.get(last).is_some_and(|&it| class(it) & IN_WORD != 0);
    (!goes_on && text[end + 1..last].contains(&b':')).then_some(last)
}

/// Whether the word ends in a generic domain, as `a.example.com` and `example.co.uk` do. Other
/// dotted names are more often classes, files or settings.
fn is_host(word: &[u8]) -> bool {
    let is_generic = |label: &[u8]| matches!(label, b"com" | b"net" | b"org" | b"edu" | b"gov");
    let mut labels = word.rsplit_str(".");
    match [labels.next(), labels.next(), labels.next()] {
        [Some(b"io" | b"local" | b"internal"), ..] => true,
        [Some([_, _]), Some(second), Some(_)] => is_generic(second) || second == b"co",
        [last, ..] => last.is_some_and(is_generic),
    }
}

#[rustfmt::skip]
#[inline(always)]
fn is_part_of_date(word: &[u8]) -> bool {
    matches!(word,
        b"Jan" | b"Feb" | b"Mar" | b"Apr" | b"May" | b"Jun" | b"Jul" | b"Aug" | b"Sep" | b"Oct"
        | b"Nov" | b"Dec" | b"January" | b"February" | b"March" | b"April" | b"June" | b"July"
        | b"August" | b"September" | b"October" | b"November" | b"December"
        | b"Mon" | b"Tue" | b"Wed" | b"Thu" | b"Fri" | b"Sat" | b"Sun" | b"Monday" | b"Tuesday"
        | b"Wednesday" | b"Thursday" | b"Friday" | b"Saturday" | b"Sunday")
}

/// Whether the word, where it follows a number, varies with the size of that number.
#[rustfmt::skip]
#[inline(always)]
pub fn is_unit(word: &[u8]) -> bool {
    matches!(word,
        b"B" | b"kB" | [b'K' | b'M' | b'G' | b'T', b'B'] | [b'K' | b'M' | b'G' | b'T', b'i', b'B']
        | b"s" | b"ms" | b"us" | b"ns" | b"AM" | b"PM")
}
