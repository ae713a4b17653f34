//! Reads `.gitignore` files as git does, for the `ignore` crate to match.

use std::io;
use std::path::Path;

use bstr::ByteSlice;
use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::engine::input::Opened;
use crate::engine::text::strip_utf8_mark;

pub const NAME: &[u8] = b".gitignore";
const MAX_LEN: usize = 4 << 20;

pub fn builder() -> GitignoreBuilder {
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(false);
    builder
}

/// Whether the last rule to match `path` is a plain one, and not one with `!`.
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
    let content = strip_utf8_mark(content);
    let mut builder = builder();
    for (number, line) in (1..).zip(content.split_str("\n")) {
        if line.starts_with(b"#") {
            continue;
        }
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let pattern = str::from_utf8(line)
            .map_err(|_| io::Error::other(format!("line {number}: the pattern is not UTF-8")))?;
        // To git, a malformed pattern is one that matches nothing.
        let _ = builder.add_line(None, &as_git_reads_it(pattern));
    }
    builder.build().map_err(io::Error::other)
}

/// The crate takes `{a,b}` for alternatives, where git takes it literally.
fn as_git_reads_it(pattern: &str) -> String {
    let mut glob = String::with_capacity(pattern.len());
    let (mut is_escaped, mut in_class) = (false, false);
    for character in pattern.chars() {
        match character {
            _ if is_escaped => {}
            '[' => in_class = true,
            ']' if !glob.ends_with('[') => in_class = false,
            '{' | '}' if !in_class => glob.push('\\'),
            _ => {}
        }
        is_escaped = character == '\\' && !is_escaped;
        glob.push(character);
    }
    glob
}
