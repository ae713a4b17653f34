//! The *shape* of a text, by which `--by-shape` groups records: its fixed words in order, with one
//! `*` for each run of variable parts. Punctuation and blanks only separate words.
//!
//! So `Jan 5 12:00:01 sshd[71]: closed by 10.0.0.7` has the shape `* sshd * closed by * `. [`words`]
//! tells fixed words from variable ones, and [`quotes`] does the same for quoted strings.
//!
//! Saved states hold shapes. Any change to a shape needs a new [`SHAPE_RULE`].

mod quotes;
#[cfg(test)]
mod tests;
mod words;

use self::quotes::{QuoteFinder, is_fixed_text, unescaped};
use self::words::{Token, is_unit, token_at};

/// The version of the rule that this module implements.
pub const SHAPE_RULE: u32 = 1;

const VARIABLE: &[u8; 2] = b"* ";
/// A string that lies within this many others is always variable.
const MAX_DEPTH: u32 = 4;

/// Appends the shape of `text` to `shape`.
pub fn append_shape(text: &[u8], shape: &mut Vec<u8>) {
    append_at_depth(text, 0, shape);
}

fn append_at_depth(text: &[u8], depth: u32, shape: &mut Vec<u8>) {
    let (mut at, mut quotes) = (0, QuoteFinder::default());
    while let Some((token, range)) = token_at(text, at) {
        at = range.end;
        let is_variable = match token {
            Token::Variable => true,
            Token::Skipped => false,
            Token::Word if shape.ends_with(VARIABLE) && is_unit(&text[range.clone()]) => false,
            Token::Word => {
                shape.extend_from_slice(&text[range]);
                shape.push(b' ');
                false
            }
            Token::Quote => match quotes.closing(text, range.start) {
                None => false,
                Some(closing) => {
                    at = closing + 1;
                    let is_fixed =
                        depth < MAX_DEPTH && is_fixed_text(&text[..range.start], &text[at..]);
                    if is_fixed {
                        append_at_depth(&unescaped(&text[range.end..closing]), depth + 1, shape);
                    }
                    !is_fixed
                }
            },
        };
        if is_variable && !shape.ends_with(VARIABLE) {
            shape.extend_from_slice(VARIABLE);
        }
    }
}
