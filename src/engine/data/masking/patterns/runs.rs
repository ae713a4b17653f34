//! Finds the ends of a run: consecutive bytes of one class, such as digits. The address parsers use
//! these to extend a match in both directions from one byte.

/// Returns the start of the run of `is_member` bytes that ends at `end`.
#[inline]
pub fn run_start(text: &[u8], end: usize, is_member: impl Fn(&u8) -> bool) -> usize {
    text[..end]
        .iter()
        .rposition(|byte| !is_member(byte))
        .map_or(0, |last| last + 1)
}

/// Returns the end of the run of `is_member` bytes that begins at `start`.
#[inline]
pub fn run_end(text: &[u8], start: usize, is_member: impl Fn(&u8) -> bool) -> usize {
    start
        + text[start..]
            .iter()
            .take_while(|byte| is_member(byte))
            .count()
}
