//! Signature headers and secrets as their senders show them, and the manual's recipes for them.

use std::time::{SystemTime, UNIX_EPOCH};

use super::hmac_sha256;
use crate::expect::{Exits, Ran, base64, hex};
use crate::support::Scratch;

const BODY: &str = "{\"text\": \"100% \\n\"}\n";
const TIME: &str = "1780000000";

/// The script under this heading of the manual.
fn recipe(heading: &str) -> &'static str {
    let manual = include_str!("../../../docs/keys.md");
    let (_, section) = manual.split_once(&format!("### {heading}\n")).unwrap();
    let (_, block) = section.split_once("```sh\n").unwrap();
    block.split_once("```").unwrap().0
}

/// Each sender, with its secret, its header's name and that header's value.
fn deliveries() -> [(&'static str, String, &'static str, String); 5] {
    let stripe = |key| hex(&hmac_sha256(key, format!("{TIME}.{BODY}")));
    let standard = |key| base64(&hmac_sha256(key, format!("msg_1.{TIME}.{BODY}")));
    let slack = hex(&hmac_sha256("0123abcd", format!("v0:{TIME}:{BODY}")));
    let key = [0xfb; 32];
    [
        (
            "GitHub",
            "a secret".into(),
            "X-Hub-Signature-256",
            format!("sha256={}", hex(&hmac_sha256("a secret", BODY))),
        ),
        (
            "Shopify",
            "shpss_01".into(),
            "X-Shopify-Hmac-Sha256",
            base64(&hmac_sha256("shpss_01", BODY)),
        ),
        (
            "Slack",
            "0123abcd".into(),
            "x-slack-signature",
            format!("v0={slack}"),
        ),
        (
            "Stripe",
            "whsec_bmV3".into(),
            "Stripe-Signature",
            format!(
                "t={TIME},v1={},v1={},v0={}",
                stripe("old"),
                stripe("whsec_bmV3"),
                stripe("decoy")
            ),
        ),
        (
            "Standard Webhooks",
            format!("whsec_{}", base64(&key)),
            "webhook-signature",
            format!(
                "v1,{} v1a,{} v1,{}",
                standard([1; 32]),
                base64(&[2; 64]),
                standard(key)
            ),
        ),
    ]
}

#[test]
fn each_recipe_passes_its_delivery_and_no_other_body() {
    let scratch = Scratch::new();
    for (sender, secret, name, value) in deliveries() {
        for header in [format!("{name}: {value}\r"), value] {
            for (body, code) in [(BODY, 0), (BODY.trim_end(), 1)] {
                scratch.write("body", body);
                let mut script = scratch.shell(recipe(sender));
                script.envs([("SECRET", &secret), ("SIGNATURE", &header)]);
                if sender != "Stripe" {
                    script.envs([("ID", "msg_1"), ("TIME", TIME)]);
                }
                script.exits(code).never_shows(&secret);
            }
        }
    }
}

#[test]
fn the_recipe_for_the_time_takes_only_a_recent_number() {
    let scratch = Scratch::new();
    let now = SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap()
        .as_secs();
    for (time, code) in [
        (now.to_string(), 0),
        ((now - 1000).to_string(), 1),
        ((now + 1000).to_string(), 1),
        (format!("{now}+0"), 1),
        (String::new(), 1),
    ] {
        let mut script = scratch.shell(recipe("Checking the time"));
        script.env("TIME", time).exits(code);
    }
}

#[track_caller]
fn verify(key: &[&str], header: &str, code: i32) -> Ran {
    let args = [&["hmac", "--verify", header, "--key"], key].concat();
    Scratch::new().hashkit(args).write_stdin(BODY).exits(code)
}

#[test]
fn in_a_list_only_our_own_scheme_counts() {
    let (right, wrong) = (hex(&hmac_sha256("k", BODY)), hex(&hmac_sha256("x", BODY)));
    for (header, code) in [
        (format!("t=1,v1={right},v1={wrong}"), 0),
        (format!("t=1,\n  v1={wrong},\n  v1={right}"), 0),
        (format!("v1=00,v1=,v1={right},t=1"), 0),
        (format!("sha256={wrong}, sha256={right}"), 0),
        (format!("t=1,v1={wrong},v0={right}"), 1),
        (format!("v1,{wrong} v1a,{right} v2,{right}"), 1),
        (format!("sha256={wrong},sha512={right}"), 1),
        (format!("t=1,v0={right}"), 2),
        (format!("t={right}"), 2),
        (format!("t=1,v1={}", &right[..32]), 2),
        (format!("{wrong} {right}"), 2),
        (format!("X-Hub-Signature: sha1={right}"), 2),
        (format!("hmac-sha512: {right}"), 2),
        ("t=1,v1=".into(), 2),
        ("v1, v1,".into(), 2),
        ("Stripe-Signature:".into(), 2),
    ] {
        verify(&["k"], &header, code).never_shows(&right);
    }
}

#[test]
fn a_whsec_secret_is_decoded_only_on_request() {
    let as_text = ["whsec_a2V5cw=="];
    let [padded, unpadded] = [as_text[0], "whsec_a2V5cw"].map(|key| [key, "--key-format=base64"]);
    let [of_text, of_bytes] = [as_text[0], "keys"].map(|key| base64(&hmac_sha256(key, BODY)));
    verify(&as_text, &format!("v1,{of_text}"), 0);
    verify(&padded, &format!("v1,{of_bytes}"), 0);
    verify(&unpadded, &format!("v1,{of_bytes}"), 0);
    verify(&as_text, &format!("v1,{of_bytes}"), 1).says("needs --key-format base64");
    verify(&padded, &format!("t=1,v1={of_text}"), 1).says("drop --key-format base64");
    verify(&as_text, &format!("t=1,v1={of_bytes}"), 1).says("a dot and the body");
    verify(&["whsec_", "--key-format=base64"], &of_text, 2).says("empty");
}
