//! Magic numbers: patterns for the first bytes of an input.

/// Every part must match, and the bytes between parts may be anything. Parts are in order of offset.
#[derive(Debug, PartialEq)]
pub struct Magic(pub &'static [Part]);

/// The least and the greatest value of each byte, from `offset` on.
#[derive(Debug, PartialEq)]
pub struct Part {
    offset: usize,
    least: &'static [u8],
    greatest: &'static [u8],
}

pub const fn at(offset: usize, bytes: &'static [u8]) -> Part {
    between(offset, bytes, bytes)
}

pub const fn between(offset: usize, least: &'static [u8], greatest: &'static [u8]) -> Part {
    assert!(least.len() == greatest.len() && offset + least.len() <= LENGTH);
    Part {
        offset,
        least,
        greatest,
    }
}

/// Bytes enough for any magic number. That of a SAS transport file is the longest.
pub const LENGTH: usize = 641;

impl Magic {
    pub fn matches(&self, start: &[u8]) -> bool {
        self.end() <= start.len() && self.fits(start)
    }

    /// Whether `start` is the beginning of this magic number, but not all of it. It is never so for
    /// one at a later offset, as tar's is, since every short input would qualify.
    pub fn begins_with(&self, start: &[u8]) -> bool {
        self.0[0].offset == 0 && start.len() < self.end() && self.fits(start)
    }

    fn end(&self) -> usize {
        (self.0.last()).map_or(0, |part| part.offset + part.least.len())
    }

    /// Whether the two agree as far as both go.
    fn fits(&self, start: &[u8]) -> bool {
        self.0.iter().all(|part| {
            let bytes = start.iter().skip(part.offset);
            (bytes.zip(part.least.iter().zip(part.greatest)))
                .all(|(byte, (least, greatest))| (least..=greatest).contains(&byte))
        })
    }
}
