//! base64url in keys, in tags and as an output format.

use base64ct::{Base64Url, Base64UrlUnpadded, Encoding};

use super::hmac_sha256;
use crate::expect::{Exits, digest};
use crate::support::Scratch;

/// RFC 7515 appendix A.1: a JSON Web Signature, whose key and tag are both base64url.
#[test]
fn a_json_web_token_verifies() {
    let key =
        "AyM1SysPpbyDfgZld3umj1qzKObwVMkoqQ-EstJQLr_T-1qS0gZH75aKtMN3Yj0iPS4hcgUuTwjAzZr1Z9CAow";
    let signed = "eyJ0eXAiOiJKV1QiLA0KICJhbGciOiJIUzI1NiJ9.eyJpc3MiOiJqb2UiLA0KICJleHAiOjEzMDA4MTkzODAsDQogImh0dHA6Ly9leGFtcGxlLmNvbS9pc19yb290Ijp0cnVlfQ";
    let tag = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk";
    let scratch = Scratch::new();
    scratch.write("signed", signed);
    for key in [
        format!("{key} --key-format base64url"),
        format!("{key}== --key-format base64"),
    ] {
        let hmac = |rest: &str| scratch.shell(&format!("hashkit hmac --key {key} {rest} signed"));
        hmac("--format base64url --no-names")
            .exits(0)
            .prints(format!("{tag}\n"));
        hmac(&format!("--verify {tag}")).exits(0);
        hmac(&format!("--verify e{}", &tag[1..])).exits(1);
        hmac(&format!("--verify {}", &tag[4..])).exits(2);
    }
}

/// A `-` may separate a prefix from a tag, or be any character of the tag itself.
#[test]
fn a_tag_may_have_hyphens_anywhere() {
    let scratch = Scratch::new();
    let tag_of = |message: &String| hmac_sha256("k", message);
    for position in [0, 2, 41] {
        let mut messages = (0..).map(|i: u32| i.to_string());
        let has_hyphen =
            |it: &String| Base64Url::encode_string(&tag_of(it)).as_bytes()[position] == b'-';
        let message = messages.find(has_hyphen).unwrap();
        let tag = Base64UrlUnpadded::encode_string(&tag_of(&message));
        for text in [
            tag.clone(),
            format!("{tag}="),
            format!("hmac-sha256-{tag}"),
            format!("t=1,v1={tag}"),
        ] {
            let args = ["hmac", "--key", "k", "--verify", &text];
            scratch.hashkit(args).write_stdin(message.clone()).exits(0);
        }
    }
}

#[test]
fn every_command_with_a_format_writes_it() {
    let scratch = Scratch::new();
    scratch.write("a", "a");
    scratch.write("table.csv", "id,n\na,1\n");
    let [plain, keyed] = [digest("sha256", "a"), hmac_sha256("k", "a").to_vec()]
        .map(|it| Base64UrlUnpadded::encode_string(&it));
    let random = scratch
        .hashkit("drbg -s 1 -n 200000 --format raw".split(' '))
        .exits(0);
    for (args, expected) in [
        ("sha256 --tag a", format!("SHA256 (a) = {plain}\n")),
        ("hmac --key k --lines a", format!("{keyed}  a\n")),
        (
            "hmac --key k --field id table.csv",
            format!("id,n\n{keyed},1\n"),
        ),
        (
            "drbg -s 1 -n 200000",
            Base64UrlUnpadded::encode_string(random.stdout()) + "\n",
        ),
    ] {
        let args = args.split(' ').chain(["--format", "base64url"]);
        scratch.hashkit(args).exits(0).prints(expected);
    }
}
