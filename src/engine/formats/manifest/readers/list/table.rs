//! Parses the table that PowerShell prints for `Get-FileHash`, with whichever columns
//! `Select-Object` chose, in any order.
//!
//! ```text
//! Name    Length Hash
//! ----    ------ ----
//! app.zip     14 98EA6E4F216F2FB4B69FFF9B3A44842C38686CA685F3F55DC48C5D3FB1107BE4
//! ```
//!
//! A table starts with a header row that has a `Hash` column, and a row with a dash under each
//! letter. It ends at a blank line.
//!
//! Cells of directories and of ignored columns are found by their position in the line. Of the
//! remaining words, the digest and the algorithm are one each, and the rest are the name.

use std::ops::Range;

use bstr::ByteSlice;

use crate::engine::formats::manifest::assumed::Assumed;
use crate::engine::formats::manifest::checksum::Checksum;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::syntax::{is_shortened, words};

/// The headings of a column of file names, in order of preference.
const NAME_HEADINGS: [&str; 6] = [
    "path",
    "fullname",
    "relativepath",
    "filename",
    "name",
    "file",
];
const DIRECTORY_HEADINGS: [&str; 3] = ["directoryname", "directory", "folder"];
/// The headings of columns to ignore. If a table has none of [`NAME_HEADINGS`], its first column
/// with an unknown heading is taken for the names.
const OTHER_HEADINGS: [&str; 7] = [
    "length",
    "size",
    "mode",
    "extension",
    "creationtime",
    "lastwritetime",
    "lastaccesstime",
];
const MAX_COLUMNS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Algorithm,
    Hash,
    Name,
    Directory,
    Other,
}

impl Role {
    /// Whether its cell is found by counting words, and not by position.
    fn is_counted(self) -> bool {
        matches!(self, Self::Algorithm | Self::Hash | Self::Name)
    }
}

pub struct Table {
    /// The role of each column, and the position in characters at which its heading starts.
    columns: Vec<(Role, usize)>,
}

impl Table {
    /// Starts a table. Returns `None` unless `dashes` underlines `heading` and there is a `Hash`
    /// column.
    pub fn open(heading: &[u8], dashes: &[u8]) -> Option<Self> {
        let is_dashes = |word: &[u8]| word.iter().all(|&byte| byte == b'-');
        let underlines = words(dashes).map(|word| is_dashes(word).then_some(word.len()));
        if !underlines.eq(words(heading).map(|word| Some(word.chars().count()))) {
            return None;
        }
        let titles: Vec<Word> = Word::all_in(heading).take(MAX_COLUMNS).collect();
        let find = |wanted: &str| {
            let is_wanted =
                |it: &Word| heading[it.bytes.clone()].eq_ignore_ascii_case(wanted.as_bytes());
            titles.iter().position(is_wanted)
        };
        let mut columns: Vec<_> = titles
            .iter()
            .map(|it| (Role::Name, it.chars.start))
            .collect();
        columns[find("hash")?].0 = Role::Hash;
        for (role, headings) in [
            (Role::Algorithm, &["algorithm"][..]),
            (Role::Other, &OTHER_HEADINGS),
            (Role::Directory, &DIRECTORY_HEADINGS),
        ] {
            headings
                .iter()
                .copied()
                .filter_map(find)
                .for_each(|column| columns[column].0 = role);
        }
        let first_unknown = columns.iter().position(|&(role, _)| role == Role::Name);
        let name = NAME_HEADINGS.into_iter().find_map(find).or(first_unknown);
        for (column, (role, _)) in columns.iter_mut().enumerate() {
            if *role == Role::Name && Some(column) != name {
                *role = Role::Other;
            }
        }
        Some(Self { columns })
    }

    pub fn row<'a>(&self, line: &'a [u8], assumed: Assumed) -> Result<Draft<'a>, Damage> {
        let words_in = |is_wanted: fn(Role) -> bool| -> Vec<Range<usize>> {
            let words = Word::all_in(line).filter(|word| is_wanted(self.role_at(word)));
            words.map(|word| word.bytes).collect()
        };
        let text_of = |words: &[Range<usize>]| {
            (words.first().zip(words.last()))
                .map_or(&b""[..], |(first, last)| &line[first.start..last.end])
        };
        let (kept, directory) = (
            words_in(Role::is_counted),
            text_of(&words_in(|role| role == Role::Directory)),
        );
        let roles = self
            .columns
            .iter()
            .map(|&(role, _)| role)
            .filter(|&role| role.is_counted());
        let name_words = (kept.len() + 1).checked_sub(roles.clone().count());
        let (mut rest, mut label, mut digest, mut name) = (&kept[..], None, &b""[..], &b""[..]);
        for role in roles {
            let count = if role == Role::Name {
                name_words
            } else {
                Some(1)
            };
            let cell = count
                .and_then(|count| rest.split_off(..count))
                .ok_or(Damage::NoDigest)?;
            let cell = text_of(cell);
            match role {
                _ if is_shortened(cell) || is_shortened(directory) => {
                    return Err(Damage::ShortenedRow);
                }
                Role::Algorithm => label = Some(cell),
                Role::Hash => digest = cell,
                _ => name = cell,
            }
        }
        let claim = match label {
            _ if !rest.is_empty() => return Err(Damage::NoDigest),
            Some(label) => Claim::labelled(label, digest)?,
            None => Claim::Digest(Checksum::parse(digest, assumed)?),
        };
        let is_bare = !name.is_empty() && !name.contains(&b'/') && !name.contains(&b'\\');
        Ok(match is_bare && !directory.is_empty() {
            true => Draft::new([directory, b"/", name].concat(), claim),
            false => Draft::new(name, claim),
        })
    }

    /// Returns the role of the column in which `word` ends. Its start would mislead, since numbers
    /// are aligned to the right and can start before their heading.
    fn role_at(&self, word: &Word) -> Role {
        let later = self
            .columns
            .partition_point(|&(_, start)| start < word.chars.end);
        self.columns[later.saturating_sub(1)].0
    }
}

/// The position of a word in its line, in bytes and in characters.
struct Word {
    bytes: Range<usize>,
    chars: Range<usize>,
}

impl Word {
    fn all_in(line: &[u8]) -> impl Iterator<Item = Self> {
        let (mut bytes, mut chars) = (0..0, 0..0);
        words(line).map(move |word| {
            let start = word.as_ptr().addr() - line.as_ptr().addr();
            let start_char = chars.end + (start - bytes.end);
            bytes = start..start + word.len();
            chars = start_char..start_char + word.chars().count();
            Self {
                bytes: bytes.clone(),
                chars: chars.clone(),
            }
        })
    }
}
