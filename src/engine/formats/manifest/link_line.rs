//! Writes and parses the manifest line for a symlink: `#hashkit-link "NAME" "TARGET"`. Other tools
//! take it for a comment. Within the quotes, control characters, `"`, `\` and bytes that are not
//! UTF-8 are written as `\xHH`.

use std::io::Write;

use super::damage::Damage;
use super::entry::{Claim, Draft};

/// Comments with this prefix are reserved for hashkit. An unknown one may be an entry that a later
/// version wrote, so it is reported as damage and never skipped.
const RESERVED: &[u8] = b"#hashkit-";
const MARK: &[u8] = b"#hashkit-link";

/// Appends the line without its terminator.
pub fn push(line: &mut Vec<u8>, name: &[u8], target: &[u8]) {
    line.extend_from_slice(MARK);
    for text in [name, target] {
        line.extend_from_slice(b" \"");
        push_escaped(line, text);
        line.push(b'"');
    }
}

fn push_escaped(line: &mut Vec<u8>, text: &[u8]) {
    let escape = |line: &mut Vec<u8>, bytes: &[u8]| {
        for byte in bytes {
            write!(line, "\\x{byte:02x}").expect("memory can always be written to");
        }
    };
    for chunk in text.utf8_chunks() {
        for character in chunk.valid().chars() {
            let mut buffer = [0; 4];
            let bytes = character.encode_utf8(&mut buffer).as_bytes();
            match character.is_control() || matches!(character, '"' | '\\') {
                true => escape(line, bytes),
                false => line.extend_from_slice(bytes),
            }
        }
        escape(line, chunk.invalid());
    }
}

/// Parses a line that starts with `#hashkit-`. Returns `None` for any other line.
pub fn parse(line: &[u8]) -> Option<Result<Draft<'static>, Damage>> {
    let line = Some(line.trim_ascii()).filter(|line| line.starts_with(RESERVED))?;
    let Some(fields) = line.strip_prefix(MARK) else {
        return Some(Err(Damage::UnknownDirective));
    };
    let entry = || {
        let (name, rest) = quoted(fields)?;
        let (target, rest) = quoted(rest)?;
        rest.is_empty()
            .then(|| Draft::new(name, Claim::Link(target)))
    };
    Some(entry().ok_or(Damage::MalformedLink))
}

/// Decodes the ` "TEXT"` at the start of `fields`, and returns the text and the rest of `fields`.
/// The text is a path, so it may not be empty or contain a NUL.
fn quoted(fields: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let mut rest = fields.strip_prefix(b" \"")?;
    let mut text = Vec::new();
    loop {
        let (byte, after) = match rest {
            [b'"', after @ ..] if !text.is_empty() && !text.contains(&0) => {
                return Some((text, after));
            }
            [b'\\', b'x', high, low, after @ ..] => {
                let [byte] = const_hex::decode_to_array([*high, *low]).ok()?;
                (byte, after)
            }
            [] | [b'"' | b'\\' | 0..=0x1f | 0x7f, ..] => return None,
            [byte, after @ ..] => (*byte, after),
        };
        text.push(byte);
        rest = after;
    }
}
