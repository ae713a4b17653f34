//! Tells the name of a time zone from the other words that follow a timestamp, such as `INFO` or a
//! host name. It uses fixed lists, so that the result does not depend on the machine.

use super::words::{ends_name, ends_word, split_while};

pub enum ZoneName<'a> {
    Utc,
    Other(&'a [u8]),
}

/// Returns the zone name at the start of `text`, bare or in brackets, and the text that follows.
pub fn find(text: &[u8]) -> Option<(ZoneName<'_>, &[u8])> {
    let (inside, closer) = match text {
        [b'(', inside @ ..] => (inside, Some(b")")),
        [b'[', inside @ ..] => (inside, Some(b"]")),
        _ => (text, None),
    };
    inside.first().filter(|first| first.is_ascii_alphabetic())?;
    let (mut name, mut after) = split_while(inside, |byte| byte.is_ascii_alphanumeric());
    let has_area = after.starts_with(b"/") && is_area(name);
    if has_area {
        let belongs = |byte: u8| byte.is_ascii_alphanumeric() || b"/_+-".contains(&byte);
        (name, after) = split_while(inside, belongs);
    }
    let found = match name {
        b"UTC" | b"GMT" | b"Z" | b"utc" | b"gmt" | b"Etc/UTC" | b"Etc/GMT" => ZoneName::Utc,
        _ if has_area || is_abbreviation(name) || is_spelled_out(after) => ZoneName::Other(name),
        _ => return None,
    };
    let has_offset = matches!(after, [b'+' | b'-', b'0'..=b'9', ..]);
    match closer.and_then(|closer| after.strip_prefix(closer)) {
        Some(after) => ends_word(after).then_some((found, after)),
        None => (has_offset || ends_name(after)).then_some((found, after)),
    }
}

/// Returns whether `word` is the first part of a name in the tz database, such as `Europe/Paris`.
#[rustfmt::skip]
fn is_area(word: &[u8]) -> bool {
    matches!(
        word,
        b"Africa" | b"America" | b"Antarctica" | b"Arctic" | b"Asia" | b"Atlantic" | b"Australia"
            | b"Brazil" | b"Canada" | b"Chile" | b"Etc" | b"Europe" | b"Indian" | b"Mexico"
            | b"Pacific" | b"US"
    )
}

/// Returns whether `after`, the text after a word, continues a name like `Pacific Standard Time`.
fn is_spelled_out(after: &[u8]) -> bool {
    let endings: [&[u8]; 4] = [
        b" Standard Time",
        b" Daylight Time",
        b" Summer Time",
        b" European ",
    ];
    endings.iter().any(|ending| after.starts_with(ending))
}

/// Returns whether `word` is a zone abbreviation from the tz database, or a common one that Java
/// prints or people type. Georgia's `GET` is left out, since in a log it is an HTTP method.
#[rustfmt::skip]
fn is_abbreviation(word: &[u8]) -> bool {
    matches!(
        word,
        b"ACDT" | b"ACST" | b"ADT" | b"AEDT" | b"AEST" | b"AFT" | b"AKDT" | b"AKST" | b"ALMT"
            | b"AMST" | b"AMT" | b"ART" | b"AST" | b"AWDT" | b"AWST" | b"AZOST" | b"AZOT" | b"AZT"
            | b"BDT" | b"BNT" | b"BOT" | b"BRST" | b"BRT" | b"BST" | b"BTT" | b"CAT" | b"CDT"
            | b"CEST" | b"CET" | b"CHADT" | b"CHAST" | b"CLST" | b"CLT" | b"COT" | b"CST"
            | b"CST6CDT" | b"CVT" | b"ChST" | b"EAT" | b"ECT" | b"EDT" | b"EEST" | b"EET" | b"EST"
            | b"EST5EDT" | b"FJT" | b"GST" | b"GYT" | b"HADT" | b"HAST" | b"HDT" | b"HKT" | b"HST"
            | b"ICT" | b"IDT" | b"IRDT" | b"IRKT" | b"IRST" | b"IST" | b"JST" | b"KGT" | b"KRAT"
            | b"KST" | b"MDT" | b"MEST" | b"MESZ" | b"MET" | b"MEZ" | b"MMT" | b"MSD" | b"MSK"
            | b"MST" | b"MST7MDT" | b"MUT" | b"MVT" | b"MYT" | b"NDT" | b"NOVT" | b"NPT" | b"NST"
            | b"NZDT" | b"NZST" | b"OMST" | b"PDT" | b"PET" | b"PGT" | b"PHT" | b"PKT" | b"PST"
            | b"PST8PDT" | b"PYST" | b"PYT" | b"SAMT" | b"SAST" | b"SGT" | b"SST" | b"TJT" | b"TMT"
            | b"TRT" | b"ULAT" | b"UYT" | b"UZT" | b"VET" | b"VLAT" | b"WAT" | b"WEST" | b"WET"
            | b"WIB" | b"WIT" | b"WITA" | b"YAKT" | b"YEKT"
            | b"ET" | b"CT" | b"MT" | b"PT"
            | b"cdt" | b"cest" | b"cet" | b"cst" | b"edt" | b"mdt" | b"mst" | b"pdt" | b"pst"
    )
}
