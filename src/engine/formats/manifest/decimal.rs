//! Writes the traditional lines of `cksum` and `sum`: a checksum in decimal, the input's size, and
//! its name. They do not say which algorithm made them, so `cksum -c` does not read them.

use super::syntax;
use crate::engine::hash::{Algorithm, Digest};

/// Which of the fields a line has.
#[derive(Clone, Copy, PartialEq)]
pub enum DecimalFields {
    Checksum,
    /// As for stdin, when no file is named.
    ChecksumAndSize,
    All,
}

#[derive(Clone, Copy)]
pub struct DecimalLine {
    pub algorithm: Algorithm,
    pub fields: DecimalFields,
}

/// Returns the number that a line shows for `digest`, which is big-endian.
pub fn value_of(digest: &Digest) -> u64 {
    (digest.iter()).fold(0, |value, &byte| value << 8 | u64::from(byte))
}

impl DecimalLine {
    /// Appends the line for an input of `len` bytes.
    ///
    /// GNU writes the name as it is. So does this, unless the name has a line break, with which it
    /// could forge another line. Such a name is escaped as in the other sum commands' lines.
    pub fn push(self, line: &mut Vec<u8>, name: &[u8], digest: &Digest, len: u64, terminator: u8) {
        let checksum = value_of(digest);
        let (checksum, size) = match self.algorithm {
            Algorithm::BsdSum => (
                format!("{checksum:05}"),
                format!("{:5}", len.div_ceil(1024)),
            ),
            Algorithm::SysvSum => (checksum.to_string(), len.div_ceil(512).to_string()),
            _ => (checksum.to_string(), len.to_string()),
        };
        let breaks_line = self.fields == DecimalFields::All
            && terminator == b'\n'
            && memchr::memchr2(b'\n', b'\r', name).is_some();
        let escaped = breaks_line.then(|| syntax::escape(name)).flatten();
        if escaped.is_some() {
            line.push(b'\\');
        }
        let fields = [
            checksum.as_bytes(),
            size.as_bytes(),
            escaped.as_deref().unwrap_or(name),
        ];
        line.extend(fields[..=self.fields as usize].join(&b' '));
        line.push(terminator);
    }
}
