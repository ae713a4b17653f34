//! Reads `.gitignore` files as git does.
//!
//! The `ignore` crate does the matching, but its syntax differs from git's in some corners, so each
//! pattern is translated first. A pattern that cannot be translated is an error, since it would
//! hide different files than git hides.

use std::io;
use std::path::Path;

use bstr::ByteSlice;
use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::engine::io::input::Opened;
use crate::engine::io::text::strip_utf8_bom;

pub const NAME: &[u8] = b".gitignore";
const MAX_LEN: usize = 4 << 20;

pub fn builder() -> GitignoreBuilder {
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(false);
    builder
}

/// Returns `Some(true)` if the last rule that matches `path` is a plain one, `Some(false)` if that
/// rule starts with `!`, and `None` if no rule matches.
pub fn verdict(rules: &Gitignore, path: &[u8], is_folder: bool) -> Option<bool> {
    match rules.matched(path.to_path_lossy(), is_folder) {
        Match::Ignore(_) => Some(true),
        Match::Whitelist(_) => Some(false),
        Match::None => None,
    }
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut content = Vec::new();
    let refusal = "larger than the limit of 4 MiB for a .gitignore";
    Opened::seen_regular(path)?.read_bounded(&mut content, MAX_LEN, refusal)?;
    Ok(content)
}

pub fn parse(content: &[u8]) -> io::Result<Gitignore> {
    let content = strip_utf8_bom(content);
    let mut builder = builder();
    for (number, line) in (1..).zip(content.split_str("\n")) {
        if line.starts_with(b"#") {
            continue;
        }
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let glob = str::from_utf8(line)
            .map_err(|_| "is not UTF-8")
            .and_then(as_git_reads_it);
        let glob = glob.map_err(|why| {
            io::Error::other(format!(
                "line {number}: the pattern {why}, so it cannot be matched as git would"
            ))
        })?;
        // To git, a malformed pattern is one that matches nothing.
        let _ = builder.add_line(None, &glob);
    }
    builder
        .build()
        .map_err(|_| io::Error::other("it has more patterns, or longer ones, than can be matched"))
}

/// Translates `line` into a pattern that means to the `ignore` crate what `line` means to git, or
/// returns the reason why it cannot. The result is empty if the pattern can match nothing.
fn as_git_reads_it(line: &str) -> Result<String, &'static str> {
    let (negation, pattern) = line.split_at(usize::from(line.starts_with('!')));
    let stem = pattern.trim_end_matches(' ');
    let is_anchored = stem.strip_suffix('/').unwrap_or(stem).contains('/');
    let mut glob = String::with_capacity(pattern.len());
    let mut rest = pattern;
    while let Some(character) = rest.chars().next() {
        let len = match character {
            '/' if rest.starts_with("//") => return Ok(String::new()),
            '\0' => return Err("holds a NUL"),
            '\\' if rest.starts_with("\\/") => return Err("has a backslash before a slash"),
            '\\' => 1 + rest[1..].chars().next().map_or(0, char::len_utf8),
            '[' => match class_len(rest)? {
                Some(len) => len,
                None => return Ok(String::new()),
            },
            '*' => rest.len() - rest.trim_start_matches('*').len(),
            other => other.len_utf8(),
        };
        let (token, after) = rest.split_at(len);
        let starts_name = glob.is_empty() || glob.ends_with('/');
        let ends_name = matches!(after.trim_end_matches(' ').as_bytes(), [] | [b'/', ..]);
        match token.as_bytes() {
            // Two or more stars in a row match across directories if they are a whole path
            // component. Otherwise they mean the same as one star.
            [b'*', b'*', ..] if is_anchored && starts_name && ends_name => glob.push_str("**"),
            // Versions of git disagree on this.
            [b'*', b'*', ..] if is_anchored && after.starts_with('/') => {
                return Err("has ** between part of a name and a slash");
            }
            [b'*', b'*', ..] => glob.push('*'),
            // The crate would read `{a,b}` as alternatives, but to git braces are literal.
            b"{" | b"}" => glob.extend(["\\", token]),
            // The crate lets a negated class such as `[!a]` match a slash, so add `/` to the class.
            // It goes last, except that a trailing `-` must stay last to be literal.
            [b'[', b'!' | b'^', ..] => {
                let end = token.len() - if token.ends_with("-]") { 2 } else { 1 };
                glob.extend([&token[..end], "/", &token[end..]]);
            }
            _ => glob.push_str(token),
        }
        rest = after;
    }
    // A slash anchors a pattern to its directory. One that was added to a class above must not.
    let any_depth = if !is_anchored && pattern.contains('[') {
        "**/"
    } else {
        ""
    };
    Ok(format!("{negation}{any_depth}{glob}"))
}

/// Returns the length of the `[...]` class at the start of `text`, or `None` if it is never closed.
fn class_len(text: &str) -> Result<Option<usize>, &'static str> {
    /// The supported `[:name:]` classes. The others match a slash, or whitespace that git's do not.
    const NAMED: [&str; 8] = [
        "alnum", "alpha", "blank", "cntrl", "digit", "lower", "upper", "xdigit",
    ];
    const UNCLEAR_RANGE: &str =
        "has a range within [...] that is backwards, chained, not ASCII, or takes in a slash";

    let bytes = text.as_bytes();
    let start = 1 + usize::from(matches!(bytes.get(1), Some(b'!' | b'^')));
    let mut position = start;
    loop {
        position += match bytes[position.min(bytes.len())..] {
            [] => return Ok(None),
            [b']', ..] if position > start => return Ok(Some(position + 1)),
            [b'\\' | b'/', ..] | [_, b'-', b'\\', ..] => {
                return Err("has a backslash or a slash within [...]");
            }
            [b'[', b':', ref rest @ ..] => {
                let is_named = |name: &&&str| {
                    rest.strip_prefix(name.as_bytes())
                        .is_some_and(|it| it.starts_with(b":]") && !it.starts_with(b":]-"))
                };
                NAMED
                    .iter()
                    .find(is_named)
                    .ok_or("has a [:class:] other than those of letters, digits and blanks")?
                    .len()
                    + 4
            }
            [low, b'-', high, ref rest @ ..] if high != b']' => {
                let is_chained = matches!(rest, [b'-', next, ..] if *next != b']');
                if low > high || !high.is_ascii() || (low..=high).contains(&b'/') || is_chained {
                    return Err(UNCLEAR_RANGE);
                }
                3
            }
            _ => 1,
        };
    }
}
