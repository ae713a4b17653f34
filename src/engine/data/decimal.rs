//! Parses decimal text into a scaled integer, for values that a float would round: the shares of a
//! split, and numeric timestamps.

/// A non-negative number, as a whole count of some power of ten.
#[derive(Debug, PartialEq)]
pub struct Scaled {
    /// The count, rounded down. It is `u128::MAX` if it would overflow.
    pub units: u128,
    /// Whether rounding down dropped a digit other than zero.
    pub inexact: bool,
}

/// Parses text such as `12`, `.5` or `1.5e3`, and multiplies it by 10^`places`. With two places,
/// `0.129` is 12 units, and inexact. Returns `None` for anything else, including a leading sign.
pub fn scaled(text: &[u8], places: i64) -> Option<Scaled> {
    let (mantissa, exponent) = match text.iter().position(|byte| matches!(byte, b'e' | b'E')) {
        Some(at) => (
            &text[..at],
            str::from_utf8(&text[at + 1..]).ok()?.parse().ok()?,
        ),
        None => (text, 0i16),
    };
    let mut halves = mantissa.splitn(2, |&byte| byte == b'.');
    let (whole, fraction) = (halves.next()?, halves.next().unwrap_or_default());
    if whole.is_empty() && fraction.is_empty() {
        return None;
    }
    let mut digits_left = whole.len() as i64 + places + i64::from(exponent);
    let (mut units, mut inexact) = (0u128, false);
    for &byte in whole.iter().chain(fraction) {
        let digit = char::from(byte).to_digit(10)?;
        match digits_left {
            1.. => units = units.saturating_mul(10).saturating_add(digit.into()),
            _ => inexact |= digit != 0,
        }
        digits_left -= 1;
    }
    let units = units.saturating_mul(10u128.saturating_pow(digits_left.max(0) as u32));
    Some(Scaled { units, inexact })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_move_with_the_point_and_the_exponent() {
        for (text, units, inexact) in [
            ("12", 1200, false),
            (".5", 50, false),
            ("5.", 500, false),
            ("0.1200", 12, false),
            ("0.129", 12, true),
            ("1.5E3", 150_000, false),
            ("15e-3", 1, true),
            ("0e999", 0, false),
            ("1e999", u128::MAX, false),
        ] {
            assert_eq!(
                scaled(text.as_bytes(), 2),
                Some(Scaled { units, inexact }),
                "{text}"
            );
        }
        for text in ["", ".", "e1", "1e", "1.2.3", "-1", "1,5", "nan"] {
            assert_eq!(scaled(text.as_bytes(), 2), None, "{text}");
        }
    }
}
