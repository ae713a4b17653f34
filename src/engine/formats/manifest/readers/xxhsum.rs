//! Recognises xxhsum's output, whose lines the list reader then parses.
//!
//! ```text
//! d50463dd92503d34  app.zip
//! XXH3_b34d1a3ab2bece70  app.zip
//! XXH32 (app.zip) = d20fe3d3
//! ```
//!
//! A bare digest of 8 or 16 digits could also be what is left of a longer one. So it counts as
//! XXH32 or XXH64 only if every line is like these. A bare XXH128 has the length of MD5, and needs
//! `-a` or a name such as `app.zip.xxh128`.

use bstr::ByteSlice;

use super::is_comment;
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::syntax::{Escapes, is_short_hex};

pub fn wrote(body: Body<'_>) -> bool {
    let mut lines = body.significant().filter(|it| !is_comment(it)).peekable();
    lines.peek().is_some() && lines.all(|line| is_its_line(line.text))
}

fn is_its_line(line: &[u8]) -> bool {
    let (_, text) = Escapes::split(line);
    text.starts_with(b"XXH")
        || (text.split_once_str("  ")).is_some_and(|(hex, _)| is_short_hex(hex))
}
