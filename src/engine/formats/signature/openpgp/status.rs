//! Parses `gpgv`'s status lines, as GnuPG's `doc/DETAILS` defines them. [`read`] produces a verdict
//! for each signature, and [`decide`] combines the verdicts.

use bstr::ByteSlice;

use super::super::{Refusal, SignatureError, Signer};

/// The result of checking one signature.
#[derive(Debug, PartialEq)]
pub enum GpgvVerdict {
    Good(Signer, Coverage),
    Refused(Refusal),
    ByUnknownKey(String),
    /// `gpgv` could not check the signature. The string is its message.
    Inconclusive(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coverage {
    Bytes,
    /// The text of the lines, but not their line endings.
    Text,
}

/// A keyword and its arguments.
type StatusLine<'a> = Vec<&'a str>;

/// Returns a verdict for each signature, and at least one. `texts` is the number of embedded texts
/// that `gpgv` should have seen: 1 for a clearsigned message, and 0 for a detached signature.
pub fn read(status_lines: &[u8], texts: usize, complaint: &str) -> Vec<GpgvVerdict> {
    let text = status_lines.to_str_lossy();
    let lines = text
        .lines()
        .filter_map(|line| line.strip_prefix("[GNUPG:] "));
    let lines: Vec<StatusLine<'_>> = lines.map(|line| line.split(' ').collect()).collect();
    let count = |keyword| lines.iter().filter(|line| line[0] == keyword).count();

    let signatures = lines.split(|line| line[0] == "NEWSIG").skip(1);
    let mut verdicts: Vec<_> = signatures.map(|own| judge(own, complaint)).collect();
    // With a second text in the output, nothing says which of them was signed.
    if count("PLAINTEXT") != texts || count("ERROR") + count("BADARMOR") > 0 {
        verdicts.retain(|verdict| !matches!(verdict, GpgvVerdict::Good(..)));
    }
    if verdicts.is_empty() {
        verdicts.push(GpgvVerdict::Inconclusive(complaint.to_owned()));
    }
    verdicts
}

/// Judges one signature by the lines between its NEWSIG and the next.
fn judge(lines: &[StatusLine<'_>], complaint: &str) -> GpgvVerdict {
    const UNKNOWN_ALGORITHM: &str = "4";
    const NO_PUBLIC_KEY: &str = "9";
    let inconclusive = || GpgvVerdict::Inconclusive(complaint.to_owned());
    let refusal = lines.iter().find_map(|line| {
        let key = (*line.get(1)?).to_owned();
        Some(GpgvVerdict::Refused(match line[..] {
            ["BADSIG", ..] => Refusal::Bad { key },
            ["REVKEYSIG", ..] => Refusal::RevokedKey { key },
            ["EXPKEYSIG", ..] => Refusal::ExpiredKey { key },
            ["EXPSIG", ..] => Refusal::ExpiredSignature { key },
            ["ERRSIG", _, _, _, _, _, NO_PUBLIC_KEY, ..] => {
                return Some(GpgvVerdict::ByUnknownKey(key));
            }
            ["ERRSIG", _, _, _, _, _, UNKNOWN_ALGORITHM, ..] => return Some(inconclusive()),
            ["ERRSIG", _, _, hash, ..] => match weak_hash(hash) {
                Some(hash) => Refusal::WeakHash { key, hash },
                None => Refusal::Rejected {
                    key,
                    reason: complaint.to_owned(),
                },
            },
            _ => return None,
        }))
    });
    refusal
        .or_else(|| judge_good(lines))
        .unwrap_or_else(inconclusive)
}

/// `None` unless GOODSIG and VALIDSIG are both there, and name the same key.
fn judge_good(lines: &[StatusLine<'_>]) -> Option<GpgvVerdict> {
    let arguments = |keyword| Some(&lines.iter().find(|line| line[0] == keyword)?[1..]);
    let (key_id, user_id) = arguments("GOODSIG")?.split_first()?;
    let [signing_key, _, _, _, _, _, _, hash, class, primary_key, ..] = *arguments("VALIDSIG")?
    else {
        return None;
    };
    // An ID is the end of a version 4 fingerprint, and the beginning of a later one.
    if !signing_key.ends_with(key_id) && !signing_key.starts_with(key_id) {
        return None;
    }
    let key = primary_key.to_owned();
    if let Some(hash) = weak_hash(hash) {
        return Some(GpgvVerdict::Refused(Refusal::WeakHash { key, hash }));
    }
    let coverage = match class {
        "00" => Coverage::Bytes,
        "01" => Coverage::Text,
        _ => return Some(GpgvVerdict::Refused(Refusal::NotOfDocument { key })),
    };
    let signer = Signer::OpenPgp {
        fingerprint: key,
        subkey: (signing_key != primary_key).then(|| signing_key.to_owned()),
        user_id: user_id.join(" "),
    };
    Some(GpgvVerdict::Good(signer, coverage))
}

/// Names the algorithm with this number (RFC 9580, section 9.5), unless it is SHA-2 or SHA-3.
fn weak_hash(number: &str) -> Option<&'static str> {
    match number {
        "8" | "9" | "10" | "11" | "12" | "14" => None,
        "1" => Some("MD5"),
        "2" => Some("SHA-1"),
        "3" => Some("RIPEMD-160"),
        _ => Some("an unknown hash"),
    }
}

/// Returns the signers of the good signatures. One good signature is enough, unless another is
/// reported as BAD.
pub fn decide(verdicts: Vec<GpgvVerdict>) -> Result<Vec<Signer>, SignatureError> {
    let (mut good, mut unknown_keys) = (Vec::new(), Vec::new());
    let (mut refusal, mut inconclusive) = (None, None);
    for verdict in verdicts {
        match verdict {
            GpgvVerdict::Refused(bad @ Refusal::Bad { .. }) => return Err(bad.into()),
            GpgvVerdict::Good(signer, _) => good.push(signer),
            GpgvVerdict::Refused(other) => refusal = refusal.or(Some(other)),
            GpgvVerdict::ByUnknownKey(key) => unknown_keys.push(key),
            GpgvVerdict::Inconclusive(message) => inconclusive = inconclusive.or(Some(message)),
        }
    }
    match (refusal, inconclusive) {
        _ if !good.is_empty() => Ok(good),
        (Some(refusal), _) => Err(refusal.into()),
        (None, Some(message)) => Err(SignatureError::NoVerdict(message)),
        (None, None) => Err(Refusal::OtherKeys {
            signers: unknown_keys,
        }
        .into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GOOD: &str = "NEWSIG\nGOODSIG 89AB A <a>\nVALIDSIG 456789AB d t 0 4 0 22 8 00 0123\n";

    fn outcome(lines: &str, texts: usize) -> String {
        let lines: String = lines.lines().map(|l| format!("[GNUPG:] {l}\n")).collect();
        match decide(read(lines.as_bytes(), texts, "why")) {
            Ok(signers) => format!("good: {}", signers[0]),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_good_signature_outweighs_all_but_a_bad_one() {
        let good = "good: OpenPGP key 0123 \"A <a>\", subkey 456789AB";
        assert_eq!(outcome(GOOD, 0), good);
        for other in ["ERRSIG CDEF 1 8 00 t 9 -", "EXPKEYSIG CDEF B", "NOVELTY"] {
            assert_eq!(outcome(&format!("NEWSIG\n{other}\n{GOOD}"), 0), good);
        }
        assert!(outcome(&format!("{GOOD}NEWSIG\nBADSIG CDEF B"), 0).starts_with("BAD"));
    }

    #[test]
    fn nothing_short_of_both_lines_for_one_signature_is_good() {
        for (from, to, cause) in [
            ("VALIDSIG", "NEWSIG\nVALIDSIG", "could not check"),
            ("GOODSIG 89AB", "GOODSIG CDEF", "could not check"),
            ("GOODSIG", "TRUST_FULLY GOODSIG", "could not check"),
            ("NEWSIG", "PLAINTEXT 62\nNEWSIG", "could not check"),
            ("NEWSIG", "ERROR proc_pkt 89\nNEWSIG", "could not check"),
            ("GOODSIG", "EXPSIG", "has expired"),
            ("GOODSIG", "EXPKEYSIG", "which has expired"),
            ("GOODSIG", "REVKEYSIG", "revoked"),
            (" 8 00", " 2 00", "SHA-1"),
            (" 8 00", " 99 00", "unknown hash"),
            (" 8 00", " 8 02", "not one of a document"),
        ] {
            let outcome = outcome(&GOOD.replace(from, to), 0);
            assert!(outcome.contains(cause), "{to}: {outcome}");
        }
        assert!(outcome(GOOD, 1).contains("could not check"));
        assert!(outcome("", 0).contains("could not check"));
    }
}
