//! The text of `verify`'s messages. The engine reports problems and totals as data, and these
//! functions turn them into sentences, which name the flag that would help where there is one.

use std::fmt::Display;
use std::num::NonZeroU64;
use std::ops::Range;
use std::path::Path;

use crate::cmd::common::quote::{quote, quote_path};
use crate::cmd::common::report::cause;
use crate::cmd::name_messages::{ONLY_LINK, manifest_name};
use crate::engine::files::tree::path_bytes;
use crate::engine::files::verify::{Bag, BagVerdict, Finding, Outcome, Problem, Totals};
use crate::engine::formats::manifest::Checksum;
use crate::engine::formats::part_digest::MIB;
use crate::engine::formats::signature::NotAuthentic;
use crate::engine::hash::{Algorithm, Digest};

pub fn only_weak(algorithm: Algorithm) -> String {
    format!(
        "the only digest is {algorithm}, which can be forged; \
         a strong one such as SHA-2 is needed, or --allow-weak"
    )
}

/// Returns the message for a digest whose algorithm hashkit cannot compute.
pub fn only_foreign(algorithm: impl Display) -> String {
    format!(
        "{algorithm} is not an algorithm that can be checked here; a digest such as SHA-2 is needed"
    )
}

pub fn problem(problem: &Problem) -> String {
    match problem {
        Problem::Unreadable(error) => cause(error),
        Problem::OnlyWeak { line, algorithm } => {
            format!("manifest line {line}: {}", only_weak(*algorithm))
        }
        Problem::OnlyForeign { line, algorithm } => {
            format!("manifest line {line}: {}", only_foreign(algorithm))
        }
        Problem::ForeignManifest => "hashkit cannot compute its algorithm, so it was not checked".into(),
        Problem::NoDigest { line } => format!(
            "manifest line {line} lists it with no digest; --allow-unchecked lets that pass"
        ),
        Problem::Unsupported { line, why } => format!("manifest line {line}: {why}"),
        Problem::SubManifest { line } => format!(
            "manifest line {line}: this is a sub-Manifest, and the files that it lists are not \
             checked; name the FILEs, or use gemato for a whole repository"
        ),
        Problem::OnlyLink => ONLY_LINK.into(),
        Problem::Outside => {
            "listed by an absolute name, outside the folder of -C or --beside".into()
        }
        Problem::NoFileForEntry { line, manifest } => format!(
            "line {line} of {} names no file; give the FILE after the manifest",
            manifest_name(manifest)
        ),
        Problem::SeveralFilesForEntry { line } => format!(
            "ambiguous: manifest line {line} names no file, and several were given; give just one"
        ),
        Problem::TwoReadings { line, other } => {
            format!(
                "ambiguous: manifest line {line} could also mean {}",
                quote(other)
            )
        }
        Problem::SharedBaseName(first, second) => format!(
            "ambiguous: its base name fits both {} and {}; give the path as it is listed",
            quote(first),
            quote(second)
        ),
        Problem::PartSizeNeeded => {
            "not a regular file, so part sizes cannot be tried on it; give --part-size".into()
        }
        Problem::SeveralReadsNeeded => "not a regular file, so it cannot be read both for its part digest and for another; save it first".into(),
        Problem::NoPartSizeMatched { tried } => none_matched(tried),
        Problem::Signature(failure) => not_authentic(failure),
        Problem::NotListed { nearest: None } => "not listed in the manifest".into(),
        Problem::NotListed {
            nearest: Some((line, name)),
        } => format!(
            "not listed in the manifest, though line {line} names {}",
            quote(name)
        ),
    }
}

pub fn not_authentic(failure: &NotAuthentic) -> String {
    match &failure.signature_file {
        Some(file) if may_be_secret(file.name()) => {
            format!("--signature: {}", cause(&failure.cause))
        }
        Some(file) => format!(
            "signature {}: {}",
            manifest_name(file),
            cause(&failure.cause)
        ),
        None => cause(&failure.cause),
    }
}

/// Whether an operand may be a secret key that was given by mistake, and so must not be shown: it is
/// no file, and has a long run of base64.
pub fn may_be_secret(operand: &Path) -> bool {
    let mut runs =
        path_bytes(operand).split(|byte| !byte.is_ascii_alphanumeric() && !b"+/".contains(byte));
    runs.any(|run| run.len() >= 40) && !operand.exists()
}

pub const TEXT_MODE: &str = "note: the signature is in text mode, so it does not tell LF from CRLF";

pub fn link_mismatch(finding: &Finding, actual: Option<&[u8]>) -> String {
    let expected = quote(finding.link.as_deref().unwrap_or_default());
    match actual {
        Some(actual) => format!(
            "links to {}, but is listed as a link to {expected}",
            quote(actual)
        ),
        None => format!("not a link, but listed as a link to {expected}"),
    }
}

pub fn damaged_ranges(ranges: &[Range<u64>]) -> String {
    const MOST_SHOWN: usize = 8;

    let shown = ranges.iter().take(MOST_SHOWN);
    let mut words: Vec<String> = shown
        .map(|it| format!("{}..{}", it.start, it.end))
        .collect();
    if ranges.len() > MOST_SHOWN {
        let more = ranges.len() - MOST_SHOWN;
        words.push(format!("and {more} more that --json lists"));
    }
    format!(
        "by its checkpoints, it changed within bytes {}",
        words.join(", ")
    )
}

pub fn summary(totals: Totals) -> String {
    let Totals {
        ok,
        failed,
        missing,
        added,
        moved,
        errors,
        ignored,
        unchecked,
        ..
    } = totals;
    let plural = if errors == 1 { "" } else { "s" };
    let mut summary = format!(
        "{ok} ok, {failed} failed, {missing} missing, {added} added, {errors} error{plural}"
    );
    for (count, words) in [
        (moved, "moved"),
        (ignored, "absent and ignored"),
        (unchecked, "unchecked"),
        (totals.not_due, "not due"),
        (totals.still_due, "still due"),
    ] {
        if count > 0 {
            summary += &format!(", {count} {words}");
        }
    }
    let Totals {
        edited,
        damaged,
        unknown,
        ..
    } = totals;
    if edited + damaged + unknown > 0 {
        summary += &format!("; {damaged} damaged, {edited} edited, {unknown} of unknown cause");
    }
    summary
}

pub fn bag_verdict(bag: &Bag, verdict: BagVerdict) -> String {
    let words = match verdict {
        BagVerdict::Valid => "is complete and valid",
        BagVerdict::ValidSoFar => "is complete, and the files that were read match",
        BagVerdict::Complete => "is complete, but not valid",
        BagVerdict::Incomplete => "is not complete, and so not valid",
        BagVerdict::Undecided => "could not be checked in full",
    };
    format!(
        "{}: the bag {words}",
        quote_path(bag.root.folder().expect("a bag is opened by its folder"))
    )
}

pub const EMPTY: &str = "it is empty, and the digest of nothing vouches for no download";

/// Returns the message for a file whose digests, `actual`, are not in the `--search` document.
pub fn unmentioned(actual: &[Checksum]) -> String {
    let line = |it: &Checksum| format!("\n  actual {} {}", it.algorithm, it.digest);
    let lines: String = actual.iter().map(line).collect();
    format!("the document does not hold its digest{lines}")
}

/// Formats `digest` in hex, followed by `-COUNT` if it is a part digest with a count.
pub fn digest_of_parts(digest: Digest, count: Option<NonZeroU64>) -> String {
    count.map_or_else(|| digest.to_string(), |count| format!("{digest}-{count}"))
}

/// Formats a part size as a value for `--part-size`.
pub fn part_size(part_len: &NonZeroU64) -> String {
    match part_len.get() {
        len if len.is_multiple_of(MIB) => format!("{}M", len / MIB),
        len => len.to_string(),
    }
}

fn none_matched(tried: &[NonZeroU64]) -> String {
    let sizes: Vec<String> = tried.iter().map(part_size).collect();
    let fact = match sizes[..] {
        [] => "no usual part size gives that many parts".to_owned(),
        _ => format!("no match with a part size of {}", sizes.join(", ")),
    };
    format!("{fact}; either it differs, or the size is another, which --part-size gives")
}

pub fn status_word(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Ok(_) | Outcome::LinkOk | Outcome::Mentioned { .. } | Outcome::Signed(_) => "OK",
        Outcome::Unmentioned(_) | Outcome::Empty | Outcome::NotSigned(_) => "FAILED",
        Outcome::Failed(_) | Outcome::LinkFailed(_) | Outcome::Invalid(_) => "FAILED",
        Outcome::Missing => "MISSING",
        Outcome::Added => "ADDED",
        Outcome::Moved { .. } => "MOVED",
        Outcome::Unchecked => "UNCHECKED",
        Outcome::Error(_) => "ERROR",
    }
}
