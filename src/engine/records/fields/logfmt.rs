//! The `key=value` pairs of a logfmt record. Words without `=` are no fields.

use std::ops::Range;

use super::columns::BLANKS;
use super::csv::find_unescaped;
use super::json;
use crate::engine::records::Unusable;

/// Gives `visit` each key and the bounds of its value, quotes included. Returns whether a quote
/// stood where it neither opened nor closed a value.
pub fn each_pair(
    text: &[u8],
    mut visit: impl FnMut(&[u8], Range<usize>),
) -> Result<bool, Unusable> {
    let (mut at, mut irregular) = (0, false);
    let until = |from: usize, stop: fn(&u8) -> bool| {
        (text[from..].iter().position(stop)).map_or(text.len(), |length| from + length)
    };
    loop {
        let start = until(at, |byte| !BLANKS.contains(byte));
        if start == text.len() {
            return Ok(irregular);
        }
        let key_end = until(start, |byte| {
            matches!(byte, b'=' | b'"') || BLANKS.contains(byte)
        });
        let is_pair = text.get(key_end) == Some(&b'=');
        let value = if is_pair { key_end + 1 } else { start };
        let is_quoted = text.get(value) == Some(&b'"');
        let bare = match is_quoted {
            true => {
                find_unescaped(text, value + 1, b'"', Some(b'\\')).ok_or(Unusable::OpenQuote)? + 1
            }
            false => value,
        };
        at = until(bare, |byte| BLANKS.contains(byte));
        irregular |= match is_quoted {
            true => at > bare,
            false => text[bare..at].contains(&b'"'),
        };
        if is_pair {
            visit(&text[start..key_end], value..at);
        }
    }
}

/// A quoted value is a JSON string. In one that is not valid as such, as `"C:\dir"`, only a quote
/// and a backslash can be escaped.
pub fn decode<'a>(written: &'a [u8], scratch: &'a mut Vec<u8>) -> &'a [u8] {
    let [b'"', inside @ .., b'"'] = written else {
        return written;
    };
    if !inside.contains(&b'\\') {
        return inside;
    }
    if json::decode(written, scratch).is_err() {
        scratch.clear();
        let mut bytes = inside.iter().copied().peekable();
        while let Some(byte) = bytes.next() {
            let escaped = bytes.next_if(|next| byte == b'\\' && b"\"\\".contains(next));
            scratch.push(escaped.unwrap_or(byte));
        }
    }
    scratch
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(text: &str) -> Result<(String, bool), Unusable> {
        let mut shown = String::new();
        let irregular = each_pair(text.as_bytes(), |key, value| {
            let mut scratch = Vec::new();
            let value = decode(&text.as_bytes()[value], &mut scratch);
            shown += &format!(
                "<{}|{}>",
                str::from_utf8(key).unwrap(),
                str::from_utf8(value).unwrap()
            );
        })?;
        Ok((shown, irregular))
    }

    #[test]
    fn pairs_are_found_among_other_words() {
        for (text, expected, irregular) in [
            ("", "", false),
            (" a=1\tb= c=\"\" d=x=y ", "<a|1><b|><c|><d|x=y>", false),
            (r#"INFO "free a=1" a=2 done"#, "<a|2>", false),
            (
                r#"m="a=1 \"b\"\n\u00e9\\" n=2"#,
                "<m|a=1 \"b\"\né\\><n|2>",
                false,
            ),
            (r#"p="C:\dir \"x\"""#, r#"<p|C:\dir "x">"#, false),
            (r#"size=5" a=1"#, r#"<size|5"><a|1>"#, true),
            (r#"m="a "b" c" a=1"#, r#"<m|a "b><a|1>"#, true),
        ] {
            assert_eq!(pairs(text), Ok((expected.to_owned(), irregular)), "{text}");
        }
        for text in [r#"a=1 m="open"#, r#"m="open\""#, r#"m="\"#] {
            assert_eq!(pairs(text), Err(Unusable::OpenQuote), "{text}");
        }
    }
}
