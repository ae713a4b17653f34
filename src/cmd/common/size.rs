//! Parses sizes such as `64K` or `1GB`, with the units that coreutils uses.

/// Parses a whole number with an optional unit: `K M G T` (or `KiB` and so on) are powers of 1024,
/// and `KB MB GB TB` are powers of 1000. Use it as `#[arg(value_parser = size::parse)]`.
pub fn parse(text: &str) -> Result<u64, String> {
    let malformed =
        || "expected a whole number with an optional unit, such as 512, 64K or 1GB".to_owned();
    let (digits, unit) = text.split_at(
        text.find(|c: char| !c.is_ascii_digit())
            .unwrap_or(text.len()),
    );
    let scale = match unit.to_ascii_uppercase().as_bytes() {
        _ if digits.is_empty() => return Err(malformed()),
        [] => 1,
        [prefix, rest @ ..] => {
            let power = b"KMGT"
                .iter()
                .position(|known| known == prefix)
                .ok_or_else(malformed)?;
            let base: u64 = match rest {
                b"" | b"IB" => 1024,
                b"B" => 1000,
                _ => return Err(malformed()),
            };
            base.pow(power as u32 + 1)
        }
    };
    let size = digits
        .parse::<u64>()
        .ok()
        .and_then(|number| number.checked_mul(scale));
    size.ok_or_else(|| "the size is too large".to_owned())
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn units_are_those_of_coreutils() {
        for (text, size) in [
            ("0", 0),
            ("512", 512),
            ("2K", 2048),
            ("2k", 2048),
            ("2KiB", 2048),
            ("2KB", 2000),
            ("3M", 3 << 20),
            ("1GB", 1_000_000_000),
            ("1T", 1 << 40),
        ] {
            assert_eq!(parse(text), Ok(size), "{text}");
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in [
            "",
            "K",
            "-1",
            "1.5G",
            "1 K",
            "1X",
            "1KBB",
            "99999999T",
            "99999999999999999999",
        ] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
