//! Parses the output of PowerShell's `Get-FileHash | Format-List`: three fields. A long value wraps
//! onto more lines, indented to the column where it starts.
//!
//! ```text
//! Algorithm : SHA256
//! Hash      : 98EA6E4F216F2FB4B69FFF9B3A44842C38686CA685F3F55DC48C5D3FB1107BE4
//! Path      : C:\out\app.zip
//! ```
//!
//! All three fields must be present, in that order.
//!
//! Wrapping can hide whether a path has a space at the break. So a wrapped Path is accepted only if
//! each line but the last ends in exactly one blank, or ends in none and is as wide as the widest
//! line of the record. Clearsigned text loses its trailing blanks, so there the Hash must be
//! wrapped too, to show the true width.

use bstr::ByteSlice;

use super::forms;
use crate::engine::formats::manifest::assumed::Assumed;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::lines::MAX_LINE;
use crate::engine::formats::manifest::syntax::{indentation, is_label, trim, trim_end, trim_start};

pub struct PropertyList {
    label: Vec<u8>,
    /// The column at which the values start.
    column: usize,
    /// Whether the text is clearsigned, and so has lost its trailing blanks.
    is_signed: bool,
    hash: Option<Value>,
    path: Option<Value>,
}

/// A field's value, as one piece for each of its lines.
struct Value {
    pieces: Vec<Vec<u8>>,
    len: usize,
}

impl PropertyList {
    /// Starts a record if `line` is `Algorithm : LABEL`. If a digest is in place of LABEL, the line
    /// is instead an entry for a file named `Algorithm`.
    pub fn open(line: &[u8], is_signed: bool) -> Option<Self> {
        let value = field(line, "Algorithm")?;
        let label = trim(value);
        let is_label = label.len() <= 16 && is_label(label);
        is_label.then(|| Self {
            label: label.to_vec(),
            column: line.len() - value.len(),
            is_signed,
            hash: None,
            path: None,
        })
    }

    /// Adds `line` to the record if it belongs there, and returns whether it did.
    pub fn take(&mut self, line: &[u8]) -> bool {
        if indentation(line) >= self.column && !trim(line).is_empty() {
            let value = self.path.as_mut().or(self.hash.as_mut());
            return value.is_some_and(|value| value.extend(&line[self.column..]));
        }
        let (key, slot) = match (&mut self.hash, &mut self.path) {
            (hash @ None, _) => ("Hash", hash),
            (_, path @ None) => ("Path", path),
            _ => return false,
        };
        *slot = field(line, key).map(Value::new);
        slot.is_some()
    }

    pub fn close(self) -> Result<Draft<'static>, Damage> {
        let (Some(hash), Some(path)) = (&self.hash, &self.path) else {
            return Err(Damage::IncompleteList);
        };
        if hash.len.max(path.len) > MAX_LINE {
            return Err(Damage::TooLong);
        }
        let digits = bstr::concat(hash.pieces.iter().map(|piece| trim(piece)));
        let claim = Claim::labelled(&self.label, &digits)?;
        if !self.joins_in_one_way(hash, path) {
            return Err(Damage::UnclearWrap);
        }
        Ok(Draft::new(path.pieces.concat(), claim))
    }

    /// Whether the wrapped path can be rejoined in only one way: at each break, no blank can have
    /// been lost or added, and the next line is not an entry of its own.
    fn joins_in_one_way(&self, hash: &Value, path: &Value) -> bool {
        let width = |piece: &[u8]| piece.chars().count();
        let pieces = hash.pieces.iter().chain(&path.pieces);
        let full = pieces.map(|piece| width(trim_end(piece))).max();
        // A wrapped digest shows the true width. Otherwise the widest line may be one blank short.
        let is_width_sure = hash.pieces.len() > 1 || !self.is_signed;
        path.pieces.windows(2).all(|pair| {
            let is_clean_break = match pair[0].len() - trim_end(&pair[0]).len() {
                0 => is_width_sure && Some(width(&pair[0])) == full,
                1 => true,
                _ => false,
            };
            is_clean_break && forms::parse(&pair[1], Assumed::ByLength).is_err()
        })
    }
}

impl Value {
    fn new(piece: &[u8]) -> Self {
        Self {
            pieces: vec![piece.to_vec()],
            len: piece.len(),
        }
    }

    /// Appends `piece`. Returns false instead if the value is already longer than [`MAX_LINE`].
    fn extend(&mut self, piece: &[u8]) -> bool {
        let has_room = self.len <= MAX_LINE;
        if has_room {
            self.len += piece.len();
            self.pieces.push(piece.to_vec());
        }
        has_room
    }
}

/// Returns the value in `KEY : value`.
fn field<'a>(line: &'a [u8], key: &str) -> Option<&'a [u8]> {
    let padded = trim_start(line).strip_prefix(key.as_bytes())?;
    match trim_start(padded.strip_prefix(b" ")?) {
        b":" => Some(b""),
        rest => rest.strip_prefix(b": "),
    }
}
