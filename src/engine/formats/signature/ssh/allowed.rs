//! Reads SSH keys, one on each line. A line is that of a `.pub` file or of `allowed_signers`, which
//! `ssh-keygen(1)` describes:
//!
//! ```text
//! TYPE BASE64 [COMMENT]
//! PRINCIPALS [OPTION,OPTION="VALUE"] TYPE BASE64
//! ```
//!
//! A line with an unknown option is passed over, since that option may be a restriction.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use regex::Regex;
use ssh_key::PublicKey;
use ssh_key::public::KeyData;

use crate::engine::formats::signature::{Refusal, UnusableKey};

pub struct AllowedSigner {
    key: KeyData,
    /// The principals, or else the comment.
    name: String,
    /// Whether the key only certifies other keys.
    is_authority: bool,
    namespaces: Option<String>,
    valid_after: Option<Timestamp>,
    valid_before: Option<Timestamp>,
}

impl AllowedSigner {
    /// Whether some line of `text` has the type of an SSH key, and then base64 as such keys start.
    pub fn any_in(text: &str) -> bool {
        text.lines()
            .any(|line| key_position(&fields(line, &[' ', '\t'])).is_some())
    }

    /// Reads each line that is not empty or a comment.
    pub fn all_in(text: &str) -> impl Iterator<Item = Result<Self, UnusableKey>> {
        let lines = (1..).zip(
            text.lines()
                .map(|it| it.trim().trim_start_matches('\u{feff}')),
        );
        let lines = lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#'));
        lines
            .map(|(line, text)| Self::parse(text).map_err(|why| UnusableKey::SshLine { line, why }))
    }

    fn parse(line: &str) -> Result<Self, &'static str> {
        let words = fields(line, &[' ', '\t']);
        let (before, key) = words.split_at(key_position(&words).ok_or("no key")?);
        let parsed = PublicKey::from_openssh(&key[..2].join(" "))
            .map_err(|_| "a key that is damaged, or of an unknown type")?;
        let (name, options) = match before {
            [] => (key[2..].join(" "), ""),
            [first] if is_like_options(first) => (String::new(), *first),
            [principals] => (principals.replace('"', ""), ""),
            [principals, options] => (principals.replace('"', ""), *options),
            _ => return Err("more than principals and options before its key"),
        };
        let mut signer = Self {
            key: parsed.into(),
            name,
            is_authority: false,
            namespaces: None,
            valid_after: None,
            valid_before: None,
        };
        fields(options, &[','])
            .into_iter()
            .try_for_each(|option| signer.set(option))?;
        Ok(signer)
    }

    fn set(&mut self, option: &str) -> Result<(), &'static str> {
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        let value = value.trim_matches('"');
        let time = || parse_time(value).ok_or("a time that is not YYYYMMDD[HHMM[SS]][Z]");
        let is_repeated = match name.to_ascii_lowercase().as_str() {
            "cert-authority" => std::mem::replace(&mut self.is_authority, true),
            "namespaces" => self.namespaces.replace(value.into()).is_some(),
            "valid-after" => self.valid_after.replace(time()?).is_some(),
            "valid-before" => self.valid_before.replace(time()?).is_some(),
            _ => return Err("an unknown option"),
        };
        if is_repeated {
            Err("an option twice")
        } else {
            Ok(())
        }
    }

    pub fn is_for(&self, key: &KeyData) -> bool {
        self.key == *key && !self.is_authority
    }

    /// Returns the signer's name if this line lets the key sign for `namespace` now. A signature has
    /// no time of its own.
    pub fn judge(&self, namespace: &str, fingerprint: &str) -> Result<String, Refusal> {
        let (key, now) = (fingerprint.to_owned(), Timestamp::now());
        if self.valid_before.is_some_and(|end| now > end) {
            Err(Refusal::ExpiredKey { key })
        } else if self.valid_after.is_some_and(|start| now < start) {
            Err(Refusal::EarlyKey { key })
        } else if (self.namespaces.as_ref())
            .is_some_and(|list| !is_in_pattern_list(namespace, list))
        {
            let namespace = namespace.into();
            Err(Refusal::ForbiddenNamespace { key, namespace })
        } else {
            Ok(self.name.clone())
        }
    }
}

/// Whether the word before a key is options or a marker, as in `authorized_keys`, and not principals.
fn is_like_options(word: &str) -> bool {
    let is_authority = word
        .split(',')
        .any(|it| it.eq_ignore_ascii_case("cert-authority"));
    is_authority || word.contains("=\"") || word.starts_with('@')
}

/// Splits `text` at each of `separators` that is outside double quotes, and drops empty fields.
fn fields<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let mut is_quoted = false;
    let is_separator = |character: char| {
        is_quoted ^= character == '"';
        !is_quoted && separators.contains(&character)
    };
    text.split(is_separator)
        .filter(|it| !it.is_empty())
        .collect()
}

/// Returns the index of the word that is a key's type. The key starts with the length of that type,
/// whose three zero bytes are `AAAA` in base64.
fn key_position(words: &[&str]) -> Option<usize> {
    let is_type = |word: &str| {
        ["ssh-", "ecdsa-", "sk-"]
            .iter()
            .any(|it| word.starts_with(it))
    };
    words
        .windows(2)
        .position(|pair| is_type(pair[0]) && pair[1].starts_with("AAAA"))
}

/// Reads a time, which is in the system's zone unless it ends in `Z`.
fn parse_time(text: &str) -> Option<Timestamp> {
    let (digits, zone) = match text.strip_suffix(['Z', 'z']) {
        Some(digits) => (digits, TimeZone::UTC),
        None => (text, TimeZone::system()),
    };
    let digits = Some(digits).filter(|it| matches!(it.len(), 8 | 12 | 14))?;
    let time = DateTime::strptime("%Y%m%d%H%M%S", format!("{digits:0<14}")).ok()?;
    // The last days of the year 9999, which stand for "never", are past the end of a `Timestamp`.
    Some(zone.to_timestamp(time).unwrap_or(Timestamp::MAX))
}

/// Whether `name` matches one of the patterns in `list`, and none of those that start with `!`. In a
/// pattern, `*` is any text and `?` any character.
fn is_in_pattern_list(name: &str, list: &str) -> bool {
    let matches = |pattern: &str| {
        let regex = regex::escape(pattern)
            .replace(r"\*", ".*")
            .replace(r"\?", ".");
        Regex::new(&format!("^(?s:{regex})$")).is_ok_and(|it| it.is_match(name))
    };
    let is_excluded = list
        .split(',')
        .filter_map(|it| it.strip_prefix('!'))
        .any(matches);
    !is_excluded
        && list
            .split(',')
            .filter(|it| !it.starts_with('!'))
            .any(matches)
}
