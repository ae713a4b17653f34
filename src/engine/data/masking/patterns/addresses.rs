//! Finds e-mail, IP and MAC addresses and UUIDs in text.
//!
//! Each kind of address must contain a certain byte, its anchor, such as `@`. The text is scanned
//! for anchors 64 bytes at a time, and a parser then extends the match in both directions from each
//! one. In doubt, text counts as an address: masking a version number does less harm than leaving
//! an address unmasked.

use std::ops::Range;

use bstr::ByteSlice;
use unicode_normalization::char::is_combining_mark;

use super::ip::{ipv4, ipv6};
use super::runs::{run_end, run_start};
use crate::engine::hash::kernel::count::{BITMAP_BLOCK_LEN, match_bitmap};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AddressKind {
    Email,
    Ipv4,
    Ipv6,
    Mac,
    Uuid,
}

impl AddressKind {
    pub const ALL: [Self; 5] = [Self::Email, Self::Ipv4, Self::Ipv6, Self::Mac, Self::Uuid];

    pub fn name(self) -> &'static str {
        match self {
            Self::Email => "email",
            Self::Ipv4 => "ipv4",
            Self::Ipv6 => "ipv6",
            Self::Mac => "mac",
            Self::Uuid => "uuid",
        }
    }
}

/// Finds addresses of the chosen kinds.
pub struct AddressFinder {
    /// Whether each kind is wanted, indexed by `AddressKind as usize`.
    wanted: [bool; AddressKind::ALL.len()],
    /// The bytes to scan for. An anchor that no wanted kind needs is replaced by another `@`.
    anchors: [u8; 4],
}

impl AddressFinder {
    pub fn new(kinds: &[AddressKind]) -> Self {
        use AddressKind::{Ipv4, Ipv6, Mac, Uuid};
        let anchor =
            |byte: u8, users: [AddressKind; 2]| match users.iter().any(|it| kinds.contains(it)) {
                true => byte,
                false => b'@',
            };
        Self {
            wanted: AddressKind::ALL.map(|kind| kinds.contains(&kind)),
            anchors: [
                b'@',
                anchor(b'.', [Ipv4, Mac]),
                anchor(b':', [Ipv6, Mac]),
                anchor(b'-', [Uuid, Mac]),
            ],
        }
    }

    /// Calls `found` with each address. Addresses of different kinds may overlap, and come in any
    /// order.
    pub fn find(&self, text: &[u8], mut found: impl FnMut(AddressKind, Range<usize>)) {
        use AddressKind::{Email, Ipv4, Ipv6, Mac, Uuid};
        // For each kind, the offset up to which its parser has already scanned. Earlier anchors are
        // skipped, so a long run of digits and dots is parsed once, and not once for each dot.
        let mut next = self
            .wanted
            .map(|is_wanted| if is_wanted { 0 } else { usize::MAX });
        for (index, block) in text.chunks(BITMAP_BLOCK_LEN).enumerate() {
            let mut anchors = match_bitmap(block, self.anchors);
            while anchors != 0 {
                let at = index * BITMAP_BLOCK_LEN + anchors.trailing_zeros() as usize;
                anchors &= anchors - 1;
                let mut read = |kind: AddressKind, parser: AddressParser| {
                    if at >= next[kind as usize] {
                        next[kind as usize] = parser(text, at, &mut |range| found(kind, range));
                    }
                };
                match text[at] {
                    b'@' => read(Email, email),
                    b'.' => read(Ipv4, ipv4),
                    b':' => read(Ipv6, ipv6),
                    _ => read(Uuid, uuid),
                }
                read(Mac, mac);
            }
        }
    }
}

/// A parser for one kind of address. It takes the text and the offset of an anchor, reports any
/// address around that anchor, and returns the offset up to which it has scanned.
type AddressParser = fn(&[u8], usize, &mut dyn FnMut(Range<usize>)) -> usize;

/// Parses an e-mail address around the `@` at offset `at`. RFC 5322 also allows `=`, `/`, `&` and
/// more in the local part, but in a log they are separators, as in `?user=ann@x.org`.
fn email(text: &[u8], at: usize, found: &mut dyn FnMut(Range<usize>)) -> usize {
    // A byte that is not UTF-8 may be a letter in Latin-1.
    let is_letter = |it: char| match it.is_ascii() {
        true => it.is_ascii_alphanumeric() || it == '_',
        false => it.is_alphanumeric() || is_combining_mark(it) || it == char::REPLACEMENT_CHARACTER,
    };
    let after = text[at + 1..].char_indices();
    let length = after
        .take_while(|&(_, _, it)| is_letter(it) || matches!(it, '.' | '-'))
        .last();
    let Some(length) = domain_length(&text[at + 1..][..length.map_or(0, |(_, end, _)| end)]) else {
        return at;
    };
    let end = at + 1 + length;
    let before = text[..at].char_indices().rev();
    let is_local = |it: char| is_letter(it) || matches!(it, '.' | '-' | '+' | '%' | '\'' | '’');
    let mut start = before
        .take_while(|&(_, _, it)| is_local(it))
        .last()
        .map_or(at, |(start, _, _)| start);
    // In `b'ann@x.org'` the apostrophe is a quote, and in `o'neil@x.org` it is not.
    let has_string_prefix = matches!(
        text[start..at],
        [b'b' | b'r' | b'u' | b'f' | b'E' | b'N', b'\'', ..]
    );
    if has_string_prefix || text.get(end) == Some(&b'\'') {
        start += text[start..at].find_byte(b'\'').unwrap_or(0);
    }
    let is_first = |&(_, _, it): &(usize, usize, char)| is_letter(it) || it == '+';
    if let Some((first, _, _)) = text[start..at].char_indices().find(is_first) {
        found(start + first..end);
    }
    at
}

/// Suffixes that are not top-level domains, as in systemd's `user@1000.service` and `logo@2x.png`.
const NOT_DOMAINS: [&[u8]; 9] = [
    b"service", b"slice", b"socket", b"timer", b"gif", b"jpg", b"png", b"svg", b"webp",
];

/// Returns the length of the longest prefix of `run` that is a domain name with a top-level domain.
/// `run` consists of letters, digits, dots and hyphens.
fn domain_length(run: &[u8]) -> Option<usize> {
    let run = &run[..run.find("..").unwrap_or(run.len())];
    let mut labels = run
        .rfind_iter(".")
        .filter(|&dot| dot > 0)
        .map(|dot| dot + 1);
    labels.find_map(|start| {
        let end = match run[start..] {
            [b'x', b'n', b'-', b'-', ..] | [(0x80..), ..] => {
                run_end(run, start, |&byte| byte != b'.')
            }
            // Other text may follow without a space, as in `ann@x.org-2` or in Chinese.
            [b'a'..=b'z' | b'A'..=b'Z', ..] => run_end(run, start, u8::is_ascii_alphanumeric),
            _ => start,
        };
        (end >= start + 2 && !NOT_DOMAINS.contains(&&run[start..end])).then_some(end)
    })
}

/// Parses a MAC address whose first separator is at offset `at`: six groups of hex digits separated
/// by colons or hyphens, or Cisco's three groups of four separated by dots.
fn mac(text: &[u8], at: usize, found: &mut dyn FnMut(Range<usize>)) -> usize {
    let (separator, start) = (text[at], run_start(text, at, u8::is_ascii_hexdigit));
    let lengths = match separator {
        // macOS leaves out leading zeros.
        b':' => 1..=2,
        b'-' => 2..=2,
        b'.' => 4..=4,
        _ => return at,
    };
    let group_end = |start: usize| {
        let end = run_end(text, start, u8::is_ascii_hexdigit);
        let ends_word = !text.get(end).is_some_and(u8::is_ascii_alphabetic);
        (lengths.contains(&(end - start)) && ends_word).then_some(end)
    };
    if !lengths.contains(&(at - start)) || text[..start].last().is_some_and(u8::is_ascii_alphabetic)
    {
        return at;
    }
    let (mut end, mut groups) = (at, 1);
    while text.get(end) == Some(&separator)
        && let Some(next) = group_end(end + 1)
    {
        (end, groups) = (next, groups + 1);
    }
    match (separator, groups, &text[start..at]) {
        (b':' | b'-', 6, _) | (b'.', 3, _) => found(start..end),
        // A DHCP client id is the type 01 and an address.
        (b':' | b'-', 7, b"01") => found(at + 1..end),
        // iptables logs a whole Ethernet header: two addresses and a type.
        (b':', 14, _) if end - start == 41 => [start..start + 17, start + 18..start + 35]
            .into_iter()
            .for_each(found),
        _ => {}
    }
    end
}

/// Parses a UUID whose first hyphen is at offset `hyphen`.
fn uuid(text: &[u8], hyphen: usize, found: &mut dyn FnMut(Range<usize>)) -> usize {
    const SHAPE: &[u8] = b"xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    let fits = |(&shape, byte): (&u8, &u8)| {
        *byte == b'-' && shape == b'-' || byte.is_ascii_hexdigit() && shape == b'x'
    };
    let range = hyphen
        .checked_sub(8)
        .map(|start| start..start + SHAPE.len());
    let is_uuid = |range: &Range<usize>| {
        text.get(range.clone())
            .is_some_and(|it| SHAPE.iter().zip(it).all(fits))
    };
    range.filter(is_uuid).into_iter().for_each(found);
    hyphen
}
