//! Finds and escapes Unicode's bidirectional control characters.
//!
//! A file name that holds one can make a terminal display its line in another order, so that a
//! failed check looks like a passed one.

use std::io::Write;

use bstr::ByteSlice;

/// Whether `c` has the Unicode property `Bidi_Control`.
pub fn is_control(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Replaces each bidirectional control in `text[start..]` with `\uXXXX`. Inside a JSON string that
/// escape means the same character, so JSON output keeps its value.
pub fn escape_from(text: &mut Vec<u8>, start: usize) {
    if !text[start..].chars().any(is_control) {
        return;
    }
    let original = text.split_off(start);
    for (from, to, c) in original.char_indices() {
        match is_control(c) {
            true => _ = write!(text, "\\u{:04x}", u32::from(c)),
            false => text.extend(&original[from..to]),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_controls_change() {
        let mut text = [
            "\u{202e}|א\u{61c}".as_bytes(),
            b"\xe2\xff",
            "\u{2069}".as_bytes(),
        ]
        .concat();
        super::escape_from(&mut text, 3);
        assert_eq!(
            text,
            ["\u{202e}|א\\u061c".as_bytes(), b"\xe2\xff\\u2069"].concat()
        );
    }
}
