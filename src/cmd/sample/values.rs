//! Parsers for the values of flags. `draw` shares the first three.

use std::ffi::OsStr;

/// The bytes of `--seed`. An empty one would give every run of a faulty script the same draws.
pub fn seed(text: Option<&OsStr>) -> anyhow::Result<Option<&[u8]>> {
    if text.is_some_and(OsStr::is_empty) {
        anyhow::bail!("the seed is empty; was a variable unset?");
    }
    Ok(text.map(OsStr::as_encoded_bytes))
}

/// A number of things. One too large to count to means as many as there are.
pub fn count(text: &str) -> Result<u64, &'static str> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("expected a whole number, 0 or more");
    }
    Ok(text.parse().unwrap_or(u64::MAX))
}

/// From 0 to 1, or from 0% to 100%.
pub fn probability(text: &str) -> Result<f64, &'static str> {
    // Moving the exponent rounds once, so that 0.7% is exactly the number that 0.007 is.
    let in_hundredths = |percent: &str| {
        let (digits, exponent) = percent.split_once(['e', 'E']).unwrap_or((percent, "0"));
        let exponent = exponent.parse::<i16>().ok()?;
        format!("{digits}e{}", i32::from(exponent) - 2).parse().ok()
    };
    let number = text
        .strip_suffix('%')
        .map_or_else(|| text.parse().ok(), in_hundredths);
    number
        .filter(|number| (0.0..=1.0).contains(number))
        .ok_or("expected a probability from 0 to 1, or a percentage such as 5%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_is_exactly_its_fraction() {
        for (percent, fraction) in [("0.7%", 0.007), ("100%", 1.0), ("1e-3%", 1e-5), ("0%", 0.0)] {
            assert_eq!(probability(percent), Ok(fraction));
        }
    }

    #[test]
    fn anything_outside_the_range_is_no_probability() {
        for text in [
            "", "%", "5", "101%", "-0.1", "nan", "nan%", "inf", "0,5", "1e%",
        ] {
            assert!(probability(text).is_err(), "{text}");
        }
    }
}
