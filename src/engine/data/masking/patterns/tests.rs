//! What counts as an address, and where it ends.

use std::net::{Ipv4Addr, Ipv6Addr};

use proptest::prelude::*;
use proptest::sample::select;

use super::AddressKind::{Email, Ipv4, Ipv6, Mac, Uuid};
use super::*;
use crate::engine::hash::random::fit::seeded_cases;

/// Returns `text` with each match replaced by its decoded value between `<` and `>`.
fn shown(kinds: &[AddressKind], text: &str) -> String {
    let mut all = Vec::new();
    Patterns::new(kinds, Vec::new()).find(
        text.as_bytes(),
        true,
        &mut PatternScratch::default(),
        |it| {
            all.push((it.range, String::from_utf8_lossy(it.value).into_owned()));
        },
    );
    all.sort_by_key(|(range, _)| Reverse(range.start));
    let mut text = text.to_owned();
    for (range, value) in all {
        text.replace_range(range, &format!("<{value}>"));
    }
    text
}

/// Each template is text with its addresses between `<` and `>`.
#[track_caller]
fn assert_finds(kind: AddressKind, templates: &[&str]) {
    for template in templates {
        assert_eq!(shown(&[kind], &template.replace(['<', '>'], "")), *template);
    }
}

#[test]
fn email_addresses() {
    assert_finds(
        Email,
        &[
            "<ann@x.org>",
            "Write to <Ann.Lee+tag@mail.x-y.co.uk>. Or (<b_1@x.org>), or...",
            "/?u=<ann@x.org>&v=<bo@x.org>;mailto:<cy@x.org>?a",
            "<o'neil@x.ie> '<o'neil@x.ie>' b'<ann@x.org>' “<ann@x.org>”",
            "<josé@münchen.de> <jose\u{301}@x.org> <иван@почта.рф> <a@x.xn--p1ai> <ann@x.org>发送",
            "<ann@x.org>-2 <ann@x.org>.2 <ann@x.org>...so <+4412@sms.x.org>",
            "<लक्ष्मी@x.org> <ann@ก้อง.com> N'<ann@x.org> ' '%<dave@x.org>%' <ann@x.org>.png",
            "user@1000.service logo@2x.png root@localhost @x.org pkg@1.2.3 a@ a@.org a@x.c u@10.0.0.1",
        ],
    );
}

#[test]
fn ipv4_addresses() {
    assert_finds(
        Ipv4,
        &[
            "<10.0.0.1>",
            "<10.0.0.1>:443 [<255.255.255.255>] from <1.2.3.4>. <10.0.0.0>/8 <1.1.1.1>-<1.1.1.9>",
            "<10.0.0.1>.51234 host_<192.168.001.002>.log dev<1.2.3.4> <4.3.2.1>.in-addr.arpa",
            "web01.<10.1.2.3> 20260131.<10.1.2.3>.log ip<10.0.0.1>.443 '%<192.168.0.1>%' #011<10.1.2.3>#012",
            "1.2.3 1.2.3.256 1000.2.3.4 1.2.3.4.5 1.3.6.1.4.1 v1.2.3.4 1..2.3.4",
        ],
    );
}

#[test]
fn ipv6_addresses() {
    assert_finds(
        Ipv6,
        &[
            "<::1>",
            "[<2001:db8::1>]:443 <2001:DB8::>/32 <fe80::1>%eth0 to <2001:db8::a>. <2001:db8::1>: closed",
            "src:<2001:db8::1> ip:<::1> IPv6:<fe80::1>:error :<2001:db8::1> see.<2001:db8::1>",
            "<1:2:3:4:5:6:7:8> <1:2:3:4:5:6:7:8>:443 add:<1:2:3:4:5:6:7:f> <2001:db8::1>:54321",
            "<::ffff:10.0.0.1>:80 <2001:db8::1>.443 <dead:beef::cafe> host_<2001:db8::1>_a",
            "tcp <2001:db8::1>:54321: reset <2001:db8:1:2:3:4:5:6>:54321: a.log:12345:<2001:db8::1>",
            "12:<2001:db8:1:2:3:4:5:7334> a.log.1:<2001:db8:1:2:3:4:5:7334> <64:ff9b::1>",
            "12:30:45 12:30:45.123 12:30:45:: 31/Jan/2026:09:30:00 00:1a:2b:3c:4d:5e",
            "std::vector a::b Foo::add ::face() :: x::y1 Vec2::add u8::MAX",
        ],
    );
}

#[test]
fn mac_addresses_and_uuids() {
    assert_finds(
        Mac,
        &[
            "<00:1a:2b:3c:4d:5e>",
            "mac:<00:1A:2B:3C:4D:5E>: <00-1a-2b-3c-4d-5e>. <001a.2b3c.4d5e>",
            "at <0:1a:2b:3:4d:5e> id 01:<00:1a:2b:3c:4d:5e>",
            "MAC=<00:11:22:33:44:55>:<66:77:88:99:aa:bb>:08:00",
            "12:30:45 00:1a:2b:3c:4d 00:1a-2b:3c:4d:5e 00:11:22:33:44:55:66:77 00@11@22@33@44@55",
        ],
    );
    assert_finds(
        Uuid,
        &[
            "<123e4567-e89b-12d3-a456-426614174000>",
            "req-<123E4567-E89B-12D3-A456-426614174000>.json 123e4567-e89b-12d3-a456-42661417400",
        ],
    );
}

#[test]
fn escapes_are_decoded_first() {
    for (text, expected) in [
        (
            "?q=to%20ann%40x%2Eorg%2C%20hi",
            "?q=to%20<ann@x.org>%2C%20hi",
        ),
        (
            "next=%253Fu%253Dann%2540x.org",
            "next=%253Fu%253D<ann@x.org>",
        ),
        (
            r"hi\nann\u0040x.org\u003e \\u003cbo\\u0040x.org",
            r"hi\n<ann@x.org>\u003e \\u003c<bo@x.org>",
        ),
        (
            r"jos%C3%A9@x.org \ud835\udc00@x.org \x22a@x.org\x22",
            r"<josé@x.org> <𝐀@x.org> \x22<a@x.org>\x22",
        ),
        ("%5B2001%3Adb8%3A%3A1%5D", "%5B<2001:db8::1>%5D"),
        ("\x1b[1;32mann@x.org\x1b[0m", "\x1b[1;32m<ann@x.org>\x1b[0m"),
        ("LIKE '%45.0.0.1%' 100% %", "LIKE '%<45.0.0.1>%' 100% %"),
        (
            "#033[38:5:1mann@x.org \x1b(Bbo@x.org",
            "#033[38:5:1m<ann@x.org> \x1b(B<bo@x.org>",
        ),
        (r"\n@app.route \ud800 \u12", r"\n@app.route \ud800 \u12"),
    ] {
        assert_eq!(shown(&[Email, Ipv4, Ipv6], text), expected);
    }
}

proptest! {
    #![proptest_config(seeded_cases(500))]

    #[test]
    fn what_the_standard_library_writes_is_found(
        four in any::<u32>(),
        groups in proptest::array::uniform8(prop_oneof![Just(0u16), 1..16u16, any::<u16>()]),
        (before, after) in select(&[("", ""), ("[", "]:80"), ("at ", "."), ("ip=", ","), ("addr:", ": no")][..]),
        padding in 0..70usize,
    ) {
        let six = Ipv6Addr::from([0x2001, groups[1], groups[2], groups[3], groups[4], groups[5], groups[6], groups[7]]);
        for (kind, address) in [(Ipv4, Ipv4Addr::from(four).to_string()), (Ipv6, six.to_string())] {
            assert_finds(kind, &[&format!("{:padding$}{before}<{address}>{after}", "")]);
        }
    }

    #[test]
    fn any_text_gives_matches_within_it(text in r"([0-9a-fxu:.@%\\'é-]|::|%40|\\u00|\x1b\[){0,40}") {
        let patterns = Patterns::new(&AddressKind::ALL, Vec::new());
        patterns.find(text.as_bytes(), true, &mut PatternScratch::default(), |it| {
            assert!(it.range.len() >= it.value.len() && it.range.end <= text.len() && !it.value.is_empty());
        });
    }
}
