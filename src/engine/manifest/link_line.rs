//! `#hashkit-link "NAME" "TARGET"`: a symbolic link's entry, which other tools take for a comment.

use std::io::Write;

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
