//! Inputs for which no flag may be needed to avoid a wrong result, a loss or a leak.

use crate::support::Scratch;
use crate::tree::run;

const MASK: &str = "hashkit hmac --key k --bits 64";

#[test]
fn a_list_that_was_cut_within_a_digest_fails_c() {
    let scratch = Scratch::new();
    run(
        &scratch,
        "echo 1 >a; echo 2 >b; hashkit sha256 a b >SUMS",
        0,
    );
    for kept in [1, 16, 32, 40, 56, 61] {
        run(
            &scratch,
            &format!("head -c $((68 + {kept})) SUMS | hashkit sha256 -c"),
            1,
        );
    }
    run(&scratch, "sed '2s/^.....//' SUMS | hashkit sha256 -c", 1);
    run(
        &scratch,
        "(cat SUMS; hashkit md5 a; hashkit sha1 --no-names a) | hashkit sha256 -c",
        0,
    );
}

#[test]
fn lines_get_the_same_tags_however_they_were_saved() {
    let scratch = Scratch::new();
    scratch.write("plain", "ann\nbob\n");
    scratch.write("packed", crate::sample::gzip("ann\nbob\n"));
    scratch.write(
        "wide",
        crate::expect::utf16("ann\r\nbob\r\n", u16::to_le_bytes),
    );
    scratch.write("mac", "ann\rbob\r");
    let script = format!(
        "for file in packed wide mac; do {MASK} --lines $file | cmp - <({MASK} --lines plain); done"
    );
    run(&scratch, &script, 0).says_only("");
}

#[test]
fn a_byte_order_mark_is_written_only_at_the_start() {
    let scratch = Scratch::new();
    scratch.write("a.jsonl", "\u{feff}{\"a\":1}\n");
    scratch.write("b.jsonl", "\u{feff}{\"a\":2}\n");
    for command in [
        "sample -p 1",
        "sample -n 2",
        "split --to 100% -",
        "hmac --key k --match email",
    ] {
        run(&scratch, &format!("hashkit {command} a.jsonl b.jsonl"), 0)
            .prints("\u{feff}{\"a\":1}\n{\"a\":2}\n");
    }
    run(&scratch, "hashkit sample -n 2 -r a.jsonl", 0).prints("\u{feff}{\"a\":1}\n{\"a\":1}\n");
    run(&scratch, "hashkit sample -p 1 --line-number a.jsonl", 0).prints("1\t{\"a\":1}\n");
}

#[test]
fn keys_that_were_already_sampled_give_no_wrong_share() {
    let scratch = Scratch::new();
    run(
        &scratch,
        "seq 100000 | hashkit sample -p 10% -k 1 >some; hashkit sample -p 1% -k 1 some",
        0,
    );
    for flags in ["--rest rest", "--add-weight w"] {
        run(
            &scratch,
            &format!("hashkit sample -p 80% -k 1 {flags} some"),
            2,
        )
        .says("--salt");
        run(
            &scratch,
            &format!("hashkit sample -p 80% -k 1 {flags} some --salt 2"),
            0,
        );
    }
    let split = "hashkit split -k 1 --to 40% a --to 20% b --to 40% c";
    run(
        &scratch,
        &format!("seq 20000 | {split}; cat a c >both; {split} both"),
        2,
    )
    .says("--salt");
}

#[test]
fn a_run_that_fails_before_any_record_leaves_the_rest_alone() {
    let scratch = Scratch::new();
    scratch.write("users.csv", "id,email\n1,a@x.org\n");
    scratch.write("rest", "precious\n");
    run(
        &scratch,
        "hashkit sample -p 50% -k emial --rest rest users.csv",
        2,
    );
    assert_eq!(scratch.read("rest"), b"precious\n");
}

#[test]
fn nothing_is_printed_until_each_field_has_been_seen() {
    let scratch = Scratch::new();
    let others = "{\"n\":1}\n".repeat(300_000);
    scratch.write("log.jsonl", format!("{others}{{\"email\":\"a@x.org\"}}\n"));
    let mask = format!("{MASK} --missing keep log.jsonl --field");
    run(&scratch, &format!("{mask} emial"), 2)
        .prints("")
        .says("no record had the field");
    let ran = run(&scratch, &format!("{mask} email"), 0).never_shows("a@x.org");
    assert!(
        ran.stdout()
            .starts_with(format!("{others}{{\"email\":").as_bytes())
    );
}

#[test]
fn a_secret_given_as_a_signature_is_not_shown() {
    let (scratch, secret) = (Scratch::new(), "A".repeat(60));
    let key = crate::verify::signatures::AUTHOR.key();
    let script = format!(
        "echo 1 >a; hashkit sha256 a >SUMS; hashkit verify SUMS --pubkey {key} --signature {secret}"
    );
    run(&scratch, &script, 2)
        .says("--signature: ")
        .never_shows(&secret);
}

#[test]
fn a_listing_leaves_out_a_signature_with_two_extensions() {
    let script = "touch a SUMS.sigstore.json; hashkit sha256 -r . >SUMS; cut -c 67- SUMS";
    run(&Scratch::new(), script, 0).prints("./a\n");
}
