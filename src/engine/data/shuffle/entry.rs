//! A record as a pile stores it: a header of 16 bytes, and then the record's bytes.

/// The header holds the word, and then the record's length above the index of its output.
pub const HEADER_LEN: usize = 16;
/// That leaves 40 bits for the length. No command line has room for 2^24 outputs.
const PART_BITS: u32 = 24;

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The random number that decides the record's place.
    pub word: u64,
    pub part: usize,
    pub record: &'a [u8],
}

impl<'a> Entry<'a> {
    #[inline(always)]
    pub fn header(self) -> [u8; HEADER_LEN] {
        let length_and_part = (self.record.len() as u64) << PART_BITS | self.part as u64;
        (u128::from(self.word) | u128::from(length_and_part) << 64).to_le_bytes()
    }

    /// Reads the entry that starts `bytes`.
    #[inline(always)]
    pub fn at(bytes: &'a [u8]) -> Self {
        let (&header, rest) = bytes.split_first_chunk().expect("an entry is stored whole");
        let header = u128::from_le_bytes(header);
        let length_and_part = (header >> 64) as u64;
        Self {
            word: header as u64,
            part: (length_and_part % (1 << PART_BITS)) as usize,
            record: &rest[..(length_and_part >> PART_BITS) as usize],
        }
    }

    /// Returns the entries that lie end to end in `bytes`, each with its offset.
    #[inline(always)]
    pub fn all_in(bytes: &'a [u8]) -> impl Iterator<Item = (usize, Self)> {
        let mut end = 0;
        std::iter::from_fn(move || {
            let start = end;
            let entry = (start < bytes.len()).then(|| Self::at(&bytes[start..]))?;
            end += HEADER_LEN + entry.record.len();
            Some((start, entry))
        })
    }
}
