//! Finds e-mail, IP and MAC addresses and UUIDs in text.
//!
//! Each kind has a byte that it cannot do without, such as `@`. Those bytes are found 64 at a time,
//! and an address is read outwards from there. In doubt, text counts as an address: masking a
//! version number does less harm than leaving an address.

use std::net::Ipv6Addr;
use std::ops::Range;

use bstr::ByteSlice;

use crate::engine::kernel::count::{WINDOW, matches};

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

/// Looks for some kinds of address.
pub struct AddressFinder {
    /// By `AddressKind as usize`.
    wanted: [bool; AddressKind::ALL.len()],
    /// The bytes from which those are read. One that is not needed is `@` again.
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

    /// Shows `found` each address. Those of different kinds may overlap, and come in any order.
    pub fn find(&self, text: &[u8], mut found: impl FnMut(AddressKind, Range<usize>)) {
        use AddressKind::{Email, Ipv4, Ipv6, Mac, Uuid};
        // For each kind, the offset below which anchors have been dealt with. So a long run of
        // digits and dots is read once, and not once for each dot.
        let mut next = self
            .wanted
            .map(|is_wanted| if is_wanted { 0 } else { usize::MAX });
        for (index, window) in text.chunks(WINDOW).enumerate() {
            let mut anchors = matches(window, self.anchors);
            while anchors != 0 {
                let at = index * WINDOW + anchors.trailing_zeros() as usize;
                anchors &= anchors - 1;
                let mut read = |kind: AddressKind, reader: Reader| {
                    if at >= next[kind as usize] {
                        next[kind as usize] = reader(text, at, &mut |range| found(kind, range));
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

/// Reads outwards from an anchor, reports any address, and returns how far it has dealt with.
type Reader = fn(&[u8], usize, &mut dyn FnMut(Range<usize>)) -> usize;

/// Where the bytes of one class that end at `end` begin.
#[inline]
fn run_start(text: &[u8], end: usize, is_member: impl Fn(&u8) -> bool) -> usize {
    text[..end]
        .iter()
        .rposition(|byte| !is_member(byte))
        .map_or(0, |last| last + 1)
}

/// Where the bytes of one class that begin at `start` end.
#[inline]
fn run_end(text: &[u8], start: usize, is_member: impl Fn(&u8) -> bool) -> usize {
    start
        + text[start..]
            .iter()
            .take_while(|byte| is_member(byte))
            .count()
}

/// RFC 5322 also allows `=`, `/`, `&` and more before the `@`. In a log those end the text before.
fn email(text: &[u8], at: usize, found: &mut dyn FnMut(Range<usize>)) -> usize {
    // A byte that is not UTF-8 may be a letter in Latin-1. The last range has the accents of NFD.
    let is_letter = |it: char| {
        it.is_alphanumeric()
            || matches!(
                it,
                '_' | char::REPLACEMENT_CHARACTER | '\u{300}'..='\u{36f}'
            )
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
    if text.get(end) == Some(&b'\'') {
        start += text[start..at].find_byte(b'\'').unwrap_or(0);
    }
    let is_first = |&(_, _, it): &(usize, usize, char)| is_letter(it) || it == '+';
    if let Some((first, _, _)) = text[start..at].char_indices().find(is_first) {
        found(start + first..end);
    }
    at
}

/// How much of a run of letters, dots and hyphens is a name with a top-level domain.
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
            // Text may follow without a blank, as in `ann@x.org-2` or in Chinese.
            [b'a'..=b'z' | b'A'..=b'Z', ..] => run_end(run, start, u8::is_ascii_alphanumeric),
            _ => start,
        };
        (end >= start + 2).then_some(end)
    })
}

fn ipv4(text: &[u8], dot: usize, found: &mut dyn FnMut(Range<usize>)) -> usize {
    let start = run_start(text, dot, u8::is_ascii_digit);
    if start == dot {
        return dot;
    }
    let is_octet =
        |digits: &[u8]| digits.len() < 3 || digits.len() == 3 && digits <= b"255".as_slice();
    let (mut numbers, mut end, mut last) = (1, dot, start);
    let (mut are_octets, mut fourth_end) = (is_octet(&text[start..dot]), dot);
    while let [b'.', b'0'..=b'9', ..] = text[end..] {
        (last, end) = (end + 1, run_end(text, end + 1, u8::is_ascii_digit));
        numbers += 1;
        if numbers <= 4 {
            (are_octets, fourth_end) = (are_octets && is_octet(&text[last..end]), end);
        }
    }
    // tcpdump and netstat write a port as a fifth number. Longer runs are OIDs and the like.
    let has_four = numbers == 4 || numbers == 5 && end - last > 1;
    let word = || &text[run_start(text, start, u8::is_ascii_alphabetic)..start];
    if has_four && are_octets && !word().eq_ignore_ascii_case(b"v") {
        found(start..fourth_end);
    }
    end
}

fn ipv6(text: &[u8], colon: usize, found: &mut dyn FnMut(Range<usize>)) -> usize {
    let mut start = run_start(text, colon, u8::is_ascii_hexdigit);
    let mut end = run_end(text, colon, |&byte| {
        byte.is_ascii_hexdigit() || byte == b':'
    });
    let (dealt_with, run) = (end, &text[colon..end]);
    // `12:30:45::` is a time and two colons, and eight groups without `::` take 13 bytes or more.
    let is_time = matches!(run, [_, _, _, b':', _, _, b':', b':']) && colon - start == 2;
    if is_time || run.len() < 13 && !run.windows(2).any(|pair| pair == b"::") {
        return dealt_with;
    }
    // A group that is part of a word, as in `src:` and `std::vector`, goes with its colon.
    if text[..start].last().is_some_and(u8::is_ascii_alphabetic) {
        start = colon + 1;
    }
    if text.get(end).is_some_and(u8::is_ascii_alphabetic) {
        end = run_start(text, end, u8::is_ascii_hexdigit) - 1;
    }
    // It may end in an IPv4 address.
    let mut dotted = end;
    for _ in 0..3 {
        if let [b'.', b'0'..=b'9', ..] = text[dotted..] {
            dotted = run_end(text, dotted + 1, u8::is_ascii_digit);
        }
    }
    // Or there may be one more group, or a colon, at either end: a label, a port or punctuation.
    let before_last = run_start(text, end, u8::is_ascii_hexdigit).saturating_sub(1);
    let has_port = text[before_last..end]
        .iter()
        .skip(1)
        .all(u8::is_ascii_digit);
    let (whole, without_last, without_first) = (start..end, start..before_last, colon + 1..end);
    let [second, third] = match has_port {
        true => [without_last, without_first],
        false => [without_first, without_last],
    };
    let readings = [
        start..dotted,
        whole,
        second,
        colon + 1..dotted,
        third,
        colon + 1..before_last,
    ];
    let is_address = |range: &Range<usize>| text.get(range.clone()).is_some_and(is_ipv6);
    readings
        .into_iter()
        .find(is_address)
        .into_iter()
        .for_each(found);
    dealt_with
}

fn is_ipv6(text: &[u8]) -> bool {
    /// `ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255`
    const LONGEST: usize = 45;
    // Mapped bytes can change after they have been checked for UTF-8.
    let Ok(copy) = arrayvec::ArrayVec::<u8, LONGEST>::try_from(text) else {
        return false;
    };
    let is_code = !copy.iter().any(u8::is_ascii_digit) && copy.find_iter(":").count() == 2;
    !is_code && str::from_utf8(&copy).is_ok_and(|it| it.parse::<Ipv6Addr>().is_ok())
}

/// Six pairs of hex digits with colons or hyphens between them, or Cisco's three groups of four.
fn mac(text: &[u8], at: usize, found: &mut dyn FnMut(Range<usize>)) -> usize {
    let (separator, digits) = (text[at], if text[at] == b'.' { 4 } else { 2 });
    let is_group = |start: usize| {
        let group = text.get(start..start + digits);
        group.is_some_and(|group| group.iter().all(u8::is_ascii_hexdigit))
            && !text
                .get(start + digits)
                .is_some_and(u8::is_ascii_alphanumeric)
    };
    let start = at
        .checked_sub(digits)
        .filter(|&start| separator != b'@' && is_group(start));
    let Some(start) =
        start.filter(|&start| !text[..start].last().is_some_and(u8::is_ascii_alphanumeric))
    else {
        return at;
    };
    let (mut end, mut groups) = (at, 1);
    while text.get(end) == Some(&separator) && is_group(end + 1) {
        (end, groups) = (end + 1 + digits, groups + 1);
    }
    match groups * digits / 2 {
        6 => found(start..end),
        // iptables logs a whole Ethernet header: two addresses and a type.
        14 if separator == b':' => [start..start + 17, start + 18..start + 35]
            .into_iter()
            .for_each(found),
        _ => {}
    }
    end
}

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
