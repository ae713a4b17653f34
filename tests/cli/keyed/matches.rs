//! `--match` and `--match-regex`. The engine's own tests cover what counts as an address.

use serde_json::json;

use super::fields::{mask, tagged};
use super::hmac_sha256;
use super::lines::tag;
use crate::expect::{Exits, hex};
use crate::support::Scratch;

#[test]
fn every_kind_is_masked_and_counted() {
    let template = "<10.0.0.1>:80 [<2001:db8::1>]:443 12:30:45 <ann@x.org>. std::vector\r\n\n\
                    <00:1a:2b:3c:4d:5e> <123e4567-e89b-12d3-a456-426614174000> <10.0.0.2>";
    let input = template.replace(['<', '>'], "");
    mask("--match email,ip --match mac,uuid,ipv4", &input, 0)
        .prints(tagged(template))
        .says_only("hashkit: masked 1 email, 2 ipv4, 1 ipv6, 1 mac, 1 uuid\n");
    mask("--match email", &input, 0).prints(input.replace("ann@x.org", &tag("ann@x.org")));
}

#[test]
fn an_escaped_address_gets_the_tag_of_its_column() {
    let email = tag("ann@x.org");
    for (flags, input, expected) in [
        (
            "",
            "GET /?u=ann%40x.org&a=%20",
            format!("GET /?u={email}&a=%20"),
        ),
        (
            "",
            r#"{"u":"\nann\u0040x.org"}"#,
            format!(r#"{{"u":"\n{email}"}}"#),
        ),
        (
            "--jsonl",
            r#"{"ann\u0040x.org":"\u00e9 \"ann%40x.org\""}"#,
            format!(r#"{{"{email}":"\u00e9 \"{email}\""}}"#),
        ),
        (
            "--csv",
            r#"ann@x.org,"""a"",ann@x.org""#,
            format!(r#"{email},"""a"",{email}""#),
        ),
        (
            "--logfmt",
            r#"ann@x.org m="\"\tann@x.org" u=ann@x.org"#,
            format!(r#"{email} m="\"\t{email}" u={email}"#),
        ),
    ] {
        mask(&format!("--match email {flags}"), input, 0).prints(expected);
    }
}

#[test]
fn a_regex_masks_its_first_group_or_else_all_of_its_match() {
    for (flags, template) in [
        (
            r"--match-regex 'token=(\w+)' --match-regex '\d{4}'",
            "token=<ab> <1234> token=\n",
        ),
        (
            r"--match-regex 'a=(\w)|b=\w' --match-regex 'z*'",
            "a=<1> <b=2>\n",
        ),
        (r"--match-regex '^x.*$'", "<x y>\r\n"),
        (
            r"--match-regex 'token=(\w+)' --logfmt",
            "token=<ab> m=\"token=<cd>\"\n",
        ),
        (
            r"--match-regex '^\d+$' --logfmt",
            "a=<12> b=\"<34>\" c=5x\n",
        ),
        (
            r"--match-regex 'token=(.*)' --logfmt",
            "token=<a b> n=\"x y\" token=\"<c d>\"\n",
        ),
        (
            r#"--match-regex 'a="(\w+)"' --match-regex 'b=(\w+)' --logfmt"#,
            "a=\"<x>\" b=\"<y> z\"\n",
        ),
        (r"--match-regex '\S+@\S+' --logfmt", "a=<x@y> b=2\n"),
        (r"--match-regex '^tok=(\w+)'", "tok=<a>\rtok=<b>\r"),
        (r"--match-regex 'y.*' --csv", "\"x <y>\" ,2\n"),
        (r"--match-regex '.+' --tsv", "<a b>\t<c>\n"),
        (r"--match-regex '.+' --csv", "<a>,\"<b,c>\"\n"),
    ] {
        mask(flags, template.replace(['<', '>'], ""), 0).prints(tagged(template));
    }
}

#[test]
fn matches_that_overlap_are_masked_as_one() {
    for (flags, template, counts) in [
        (
            "--match-regex abc --match-regex bcd --match-regex de",
            "x<abcde>x",
            "1 of abc, 0 of bcd, 0 of de",
        ),
        ("--match-regex ab", "<ab><ab>", "2 of ab"),
        ("--match ip", "<::ffff:10.0.0.1>", "0 ipv4, 1 ipv6"),
        (
            "--match ipv4,email",
            "<ann@10.0.0.1.x.org>",
            "1 email, 0 ipv4",
        ),
        (
            "--match email --csv --field 1",
            "<to ann@x.org>,<bo@x.org>",
            "1 email",
        ),
    ] {
        mask(flags, template.replace(['<', '>'], ""), 0)
            .prints(tagged(template))
            .says_only(&format!("hashkit: masked {counts}\n"));
    }
}

#[test]
fn json_stays_valid_whatever_is_matched() {
    let input = r#"{"user":{"name":"Ann"},"n":41112,"s":"a\"1112\\","z":null,"1112":[true]}"#;
    let ran = mask(
        r#"--jsonl --field user.name --match-regex '"?1112\\?|null'"#,
        input,
        0,
    );
    let expected = json!({
        "user": {"name": tag("Ann")}, "n": tag("41112"), "s": format!("a{}", tag("\"1112\\")),
        "z": null, tag("1112"): [true],
    });
    assert_eq!(ran.objects(), [expected]);
    mask(r"--jsonl --match-regex '\w{5,}'", r#"["\ud83d abcde"]"#, 0)
        .prints(tagged(r#"["\ud83d <abcde>"]"#));
    mask("--jsonl --match email", "{\"a\":\"ann@x.org\n", 2)
        .says("--words")
        .never_shows("ann@");
}

#[test]
fn the_heading_is_searched_too() {
    let template = "# by <ann@x.org>\n\nto,<bo@x.org>\n<cy@x.org>,1,2\n,\n";
    mask(
        "--csv -H --comment '#' --match email",
        template.replace(['<', '>'], ""),
        0,
    )
    .prints(tagged(template))
    .says_only("hashkit: masked 3 email\n");
}

#[test]
fn lines_are_bytes_but_not_utf16() {
    let expected = [b"\0\xe9\xff ", tag("10.0.0.1").as_bytes(), b"\0\rx\x80"].concat();
    mask("--match ip", b"\0\xe9\xff 10.0.0.1\0\rx\x80", 0).prints(expected);
    let name = hex(&hmac_sha256("k", b"M\xfcller"));
    for pattern in [
        r"'u=(\w+)'",
        r"'u=(\S+)'",
        "'u=(.*) '",
        r"'u=((?-u)M\xfc\w+)'",
    ] {
        mask(&format!("--match-regex {pattern}"), b"u=M\xfcller x", 0)
            .prints(format!("u={name} x"));
    }
    let wide: Vec<u8> = "a\nann@x.org\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    mask("--match email", wide, 2)
        .says("UTF-16")
        .never_shows("@");
}

#[test]
fn threads_mask_every_address_of_an_archive() {
    let line = |n: u32| {
        format!(
            "<10.0.{}.{}> GET /{n}?u=<u{}@x.org>\n",
            n % 7,
            n % 251,
            n % 13
        )
    };
    let template: String = (0..40_000).map(line).collect();
    let scratch = Scratch::new();
    scratch.write("log", template.replace(['<', '>'], ""));
    for source in ["hashkit hmac log", "gzip < log | hashkit hmac"] {
        let ran = scratch
            .shell(&format!("{source} --key k -j4 --match email,ipv4"))
            .exits(0);
        assert!(
            ran.says("masked 40000 email, 40000 ipv4").stdout() == tagged(&template).as_bytes()
        );
    }
}

#[test]
fn each_line_is_written_before_the_next_is_awaited() {
    Scratch::new()
        .shell(
            "mkfifo in out; hashkit hmac --key k --match ip < in > out 2> err &
             exec 3> in 4< out; echo 'at ::1' >&3; head -1 <&4",
        )
        .exits(0)
        .prints(tagged("at <::1>\n"));
}
