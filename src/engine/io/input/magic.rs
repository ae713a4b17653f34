//! Magic numbers: patterns that identify a file format by its first bytes. A pattern is a list of
//! [`Part`]s, built with [`at`] for exact bytes and [`between`] for a range of values in each byte.

/// A magic number. Every part must match, and the bytes between parts may be anything. The parts
/// must be sorted by offset.
#[derive(Debug, PartialEq)]
pub struct Magic(pub &'static [Part]);

/// A sequence of bytes at `offset`, with an inclusive range of values for each byte.
#[derive(Debug, PartialEq)]
pub struct Part {
    offset: usize,
    least: &'static [u8],
    greatest: &'static [u8],
}

pub const fn at(offset: usize, bytes: &'static [u8]) -> Part {
    between(offset, bytes, bytes)
}

/// Matches if each byte from `offset` on is between the corresponding bytes of `least` and
/// `greatest`. For example, `between(0, b"BZh1", b"BZh9")` matches `BZh5`.
pub const fn between(offset: usize, least: &'static [u8], greatest: &'static [u8]) -> Part {
    assert!(least.len() == greatest.len() && offset + least.len() <= LENGTH);
    Part {
        offset,
        least,
        greatest,
    }
}

/// The number of bytes needed to test any magic number. That of a SAS transport file is the
/// longest.
pub const LENGTH: usize = 641;

impl Magic {
    pub fn matches(&self, start: &[u8]) -> bool {
        self.end() <= start.len() && self.agrees_with(start)
    }

    /// Whether `start` is a proper prefix of this magic number. This is always false for one that
    /// begins at a later offset, as tar's does, since every short input would qualify.
    pub fn could_match_with_more(&self, start: &[u8]) -> bool {
        self.0[0].offset == 0 && start.len() < self.end() && self.agrees_with(start)
    }

    fn end(&self) -> usize {
        (self.0.last()).map_or(0, |part| part.offset + part.least.len())
    }

    /// Whether the bytes that `start` has match. Bytes beyond its end are not checked.
    fn agrees_with(&self, start: &[u8]) -> bool {
        self.0.iter().all(|part| {
            let bytes = start.iter().skip(part.offset);
            (bytes.zip(part.least.iter().zip(part.greatest)))
                .all(|(byte, (least, greatest))| (least..=greatest).contains(&byte))
        })
    }
}
