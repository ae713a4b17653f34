//! Parses a field as a sampling weight, which must be a finite, non-negative number. [`parse`]
//! handles every case, and [`small_integer`] is a fast path for short integers.

use std::ops::Range;

/// The smallest positive float.
pub const SMALLEST: f64 = f64::from_bits(1);

/// A parsed number, classified by whether it can be used as a weight.
#[derive(Debug, PartialEq)]
pub enum Weight {
    /// A valid weight.
    Plain(f64),
    /// Positive, but so small that it rounds to zero as an `f64`.
    Tiny,
    /// NaN or an infinity, which programs often write for a missing value.
    NotFinite,
    /// Negative, or too large for a float.
    OutOfRange,
}

/// Parses `text` as a decimal number, ignoring blanks around it. `None` if it is not a number.
pub fn parse(text: &[u8]) -> Option<Weight> {
    let text = text.trim_ascii();
    let weight: f64 = str::from_utf8(text).ok()?.parse().ok()?;
    let underflowed = weight == 0.0 && !is_written_zero(text);
    Some(match weight {
        _ if underflowed && weight.is_sign_positive() => Weight::Tiny,
        0.0..=f64::MAX if !underflowed => Weight::Plain(weight),
        _ if !text.iter().any(u8::is_ascii_digit) => Weight::NotFinite,
        _ => Weight::OutOfRange,
    })
}

/// Whether `number` is exactly zero as written, like `0.0e5`, and does not just round to zero, like
/// `1e-400`.
pub fn is_written_zero(number: &[u8]) -> bool {
    let mut mantissa = number.iter().take_while(|byte| !b"eE".contains(byte));
    !mantissa.any(|byte| matches!(byte, b'1'..=b'9'))
}

/// Parses `ahead[field]` if it is one to eight digits, by arithmetic on one 64-bit word (SWAR).
/// Returns `None` otherwise, or if `ahead` has fewer than eight bytes from the start of the field.
#[inline(always)]
pub fn small_integer(ahead: &[u8], field: Range<usize>) -> Option<u32> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let unused = 8usize
        .checked_sub(field.len())
        .filter(|&unused| unused < 8)?;
    let text = u64::from_le_bytes(*ahead[field.start..].first_chunk()?);
    // The shift drops what follows the field, and brings in leading zeros.
    let digits = (text ^ (EACH_BYTE * u64::from(b'0'))) << (8 * unused);
    let above_nine = (digits | digits.wrapping_add(EACH_BYTE * (0x80 - 10))) & (EACH_BYTE * 0x80);
    if above_nine != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let quads = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(quads as u32 * 10_000 + (quads >> 32) as u32)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::hash::random::fit::seeded_cases;

    #[test]
    fn only_a_written_zero_is_zero() {
        let many_zeros = format!("0.{}1", "0".repeat(400));
        for (text, expected) in [
            ("0", Weight::Plain(0.0)),
            ("-0.00E-999", Weight::Plain(0.0)),
            ("0e400", Weight::Plain(0.0)),
            ("5e-324", Weight::Plain(SMALLEST)),
            ("2e-324", Weight::Tiny),
            (" +1E-400 ", Weight::Tiny),
            (&many_zeros, Weight::Tiny),
            ("-1e-400", Weight::OutOfRange),
            ("1e400", Weight::OutOfRange),
            ("-Infinity", Weight::NotFinite),
        ] {
            assert_eq!(parse(text.as_bytes()), Some(expected), "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded_cases(1000))]

        #[test]
        fn small_integers_agree_with_the_standard_library(text in "[0-9]{0,9}|[0-9/:. ÿ]{1,4}", after in ".{8}") {
            let expected = text.parse().ok().filter(|_| text.len() <= 8);
            prop_assert_eq!(small_integer((text.clone() + &after).as_bytes(), 0..text.len()), expected);
        }
    }
}
