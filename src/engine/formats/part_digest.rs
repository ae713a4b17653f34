//! Helpers for part digests, as S3 reports them for a multipart upload: `DIGEST-COUNT`, where
//! DIGEST is the digest of the concatenated digests of the parts, and COUNT is the number of parts.
//! The size of a part is not recorded, so [`likely_lens`] guesses it.

use std::num::NonZeroU64;

use bstr::ByteSlice;

pub const MIB: u64 = 1 << 20;
/// The default part sizes of the AWS CLI and boto3, rclone, MinIO's clients, s3cmd and s5cmd.
const USUAL_PART_MIB: [u64; 5] = [8, 5, 16, 15, 50];
/// The most parts that S3 allows in one upload.
const MAX_PARTS: u64 = 10_000;

/// Removes the quotes around an ETag, whether they are plain or escaped for JSON or XML.
pub fn unquote(mut text: &[u8]) -> &[u8] {
    for quote in ["\"", "\\\"", "&quot;"].map(str::as_bytes) {
        let inside = (text.strip_prefix(quote)).and_then(|rest| rest.strip_suffix(quote));
        text = inside.unwrap_or(text);
    }
    text
}

/// Splits `DIGEST-COUNT`.
pub fn split_count(text: &[u8]) -> Option<(&[u8], NonZeroU64)> {
    let (digest, count) = text.rsplit_once_str("-")?;
    let count = Some(count).filter(|count| count.iter().all(u8::is_ascii_digit))?;
    Some((digest, count.to_str().ok()?.parse().ok()?))
}

/// Returns the number of parts in an input. An empty input has one empty part.
pub fn count(input_len: u64, part_len: NonZeroU64) -> NonZeroU64 {
    NonZeroU64::new(input_len.div_ceil(part_len.get())).unwrap_or(NonZeroU64::MIN)
}

/// Returns the part sizes that would split the input into `part_count` parts, the likeliest first:
/// the usual defaults, the size that the AWS SDK for Go grows to so as to stay within
/// [`MAX_PARTS`], and then the smallest whole number of MiB.
pub fn likely_lens(input_len: u64, part_count: NonZeroU64) -> Vec<NonZeroU64> {
    let least_mib = input_len.div_ceil(part_count.get()).div_ceil(MIB);
    let usual = USUAL_PART_MIB.into_iter().map(|mib| mib * MIB);
    let sizes = usual.chain([input_len / MAX_PARTS + 1, least_mib.saturating_mul(MIB)]);
    let mut fitting = Vec::new();
    for part_len in sizes.filter_map(NonZeroU64::new) {
        if count(input_len, part_len) == part_count && !fitting.contains(&part_len) {
            fitting.push(part_len);
        }
    }
    // All the sizes that give one part give the same digest.
    if part_count.get() == 1 {
        fitting.truncate(1);
    }
    fitting
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_sizes_come_first_and_all_give_the_count() {
        for (len, part_count, expected_mib) in [
            (9 * MIB, 2, &[8, 5][..]),
            (17 * MIB, 2, &[16, 15, 9]),
            (16 * MIB, 2, &[8, 15]),
            (700 * MIB + 1, 7, &[101]),
            (0, 1, &[8]),
            (60 * MIB, 1, &[60]),
            (100, 2, &[]),
            (10 * MIB, u64::MAX, &[]),
        ] {
            let lens = likely_lens(len, NonZeroU64::new(part_count).unwrap());
            let mib: Vec<u64> = lens.iter().map(|len| len.get() / MIB).collect();
            assert_eq!(mib, expected_mib, "{len} bytes in {part_count}");
        }
    }

    #[test]
    fn the_size_that_the_go_sdk_grows_to_is_tried() {
        let lens = likely_lens(100_000_000_000, NonZeroU64::new(10_000).unwrap());
        assert_eq!(lens, [NonZeroU64::new(10_000_001).unwrap()]);
    }
}
