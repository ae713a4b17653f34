//! Parses an IP address around one of its dots or colons. Most of the work is to decide where the
//! address ends, since logs put ports, labels and line numbers right next to it. Each parser
//! reports the address to `found`, and returns the offset up to which it has scanned.

use std::net::Ipv6Addr;
use std::ops::Range;

use arrayvec::ArrayVec;
use bstr::ByteSlice;

use super::runs::{run_end, run_start};

pub fn ipv4(text: &[u8], dot: usize, found: &mut dyn FnMut(Range<usize>)) -> usize {
    let start = run_start(text, dot, u8::is_ascii_digit);
    if start == dot {
        return dot;
    }
    // The address may have one extra number on each side. Longer sequences are OIDs or the like, so
    // seven numbers are enough to decide.
    let mut numbers = ArrayVec::<Range<usize>, 7>::from_iter(std::iter::once(start..dot));
    let mut end = dot;
    while let [b'.', b'0'..=b'9', ..] = text[end..] {
        let number = end + 1..run_end(text, end + 1, u8::is_ascii_digit);
        end = number.end;
        let _ = numbers.try_push(number);
    }
    if numbers.len() < 4 {
        return end;
    }
    let is_octet = |number: &Range<usize>| {
        number.len() < 3 || number.len() == 3 && text[number.clone()] <= b"255"[..]
    };
    let address = |numbers: &[Range<usize>]| {
        let (four, more) = numbers.split_first_chunk::<4>()?;
        // tcpdump and netstat write a port as a fifth number.
        let ends_there = more.is_empty() || more.len() == 1 && more[0].len() > 1;
        (ends_there && four.iter().all(is_octet)).then(|| four[0].start..four[3].end)
    };
    let word = &text[run_start(text, start, u8::is_ascii_alphabetic)..start];
    if word.eq_ignore_ascii_case(b"v") {
        return end;
    }
    // In `web01.10.0.0.1` and `20260131.10.0.0.1`, the first number is no part of the address.
    let may_be_prefix = !word.is_empty() || !is_octet(&numbers[0]);
    let after_prefix = may_be_prefix.then(|| address(&numbers[1..])).flatten();
    after_prefix
        .or_else(|| address(&numbers))
        .into_iter()
        .for_each(found);
    end
}

pub fn ipv6(text: &[u8], colon: usize, found: &mut dyn FnMut(Range<usize>)) -> usize {
    let mut start = run_start(text, colon, u8::is_ascii_hexdigit);
    let mut end = run_end(text, colon, |&byte| {
        byte.is_ascii_hexdigit() || byte == b':'
    });
    let (scanned_to, run) = (end, &text[colon..end]);
    // `12:30:45::` is a time and two colons, and eight groups without `::` take 13 bytes or more.
    let is_time = matches!(run, [_, _, _, b':', _, _, b':', b':']) && colon - start == 2;
    if is_time || run.len() < 13 && !run.windows(2).any(|pair| pair == b"::") {
        return scanned_to;
    }
    // Hex digits that are part of a word, such as the `c` of `src:` or the `d` of `std::vector`,
    // are excluded, along with their colon.
    if text[..start].last().is_some_and(u8::is_ascii_alphabetic) {
        start = colon + 1;
    }
    let before_group = |end: usize| run_start(text, end, u8::is_ascii_hexdigit).saturating_sub(1);
    if text.get(end).is_some_and(u8::is_ascii_alphabetic) {
        end = before_group(end);
    }
    // The last group may be the start of an IPv4 address.
    let mut dotted = end;
    for _ in 0..3 {
        if let [b'.', b'0'..=b'9', ..] = text[dotted..] {
            dotted = run_end(text, dotted + 1, u8::is_ascii_digit);
        }
    }
    // Up to two groups or colons at each end may be something else: a line number, a label, a port
    // or punctuation. Of the candidates that are valid addresses, the one that drops the fewest
    // groups wins. Ties go to one that starts as most real addresses do (`2xxx:` or `fxxx:`), and
    // then to one that drops only a port.
    let after_group = |start: usize| {
        text.len()
            .min(run_end(text, start, u8::is_ascii_hexdigit) + 1)
    };
    let starts = [start, after_group(start), after_group(after_group(start))];
    let ends = [
        (0, dotted),
        (0, end),
        (1, before_group(end)),
        (2, before_group(before_group(end))),
    ];
    let mut candidates = ArrayVec::<_, 12>::new();
    for (dropped_before, start) in starts.into_iter().enumerate() {
        for (dropped_after, stop) in ends {
            if let Some(candidate) = text.get(start..stop).filter(|it| is_ipv6(it)) {
                let is_usual = matches!(candidate, [b'2' | b'f' | b'F', _, _, _, b':', ..]);
                let drops_letter = text[stop.min(end)..end].iter().any(u8::is_ascii_alphabetic);
                let rank = (
                    dropped_before + dropped_after,
                    !is_usual,
                    drops_letter,
                    dropped_before,
                );
                candidates.push((rank, start..stop));
            }
        }
    }
    let best = candidates.into_iter().min_by_key(|(rank, _)| *rank);
    best.into_iter().for_each(|(_, range)| found(range));
    scanned_to
}

fn is_ipv6(text: &[u8]) -> bool {
    /// `ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255`
    const LONGEST: usize = 45;
    if text.len() > LONGEST {
        return false;
    }
    // A path in source code, such as `face::add`, is a valid address too.
    let is_code = !text.iter().any(u8::is_ascii_digit) && text.find_iter(":").count() == 2;
    !is_code && str::from_utf8(text).is_ok_and(|it| it.parse::<Ipv6Addr>().is_ok())
}
